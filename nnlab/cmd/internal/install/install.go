package install

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"runtime"
	"slices"
)

// Install registers the kernel with the Jupyter of the environment at prefix, or
// else with every Jupyter of this user, and returns the kernel's folder.
func (s *Setup) Install(ctx context.Context, prefix string) (folder string, err error) {
	data, err := jupyterData(prefix)
	if err != nil {
		return "", err
	}
	if err := os.MkdirAll(filepath.Dir(kernelFolder(data)), 0o777); err != nil {
		return "", fmt.Errorf("the kernel cannot be installed there: %w", err)
	}
	return kernelFolder(data), s.register(ctx, data)
}

// Upgrade points the installed kernels at this version.
func (s *Setup) Upgrade(ctx context.Context) error {
	// A kernel that was started before an upgrade runs the older program, which must not undo it.
	if self, _ := os.Executable(); sameFile(self, s.Program()) {
		return nil
	}
	for _, program := range s.installedKernels() {
		if program != s.Program() {
			fmt.Fprintln(s.progress, "The installed kernel will use this version of nnlab from its next start.")
			return s.register(ctx)
		}
	}
	return nil
}

func sameFile(a, b string) bool {
	one, oneErr := os.Stat(a)
	other, otherErr := os.Stat(b)
	return oneErr == nil && otherErr == nil && os.SameFile(one, other)
}

// register writes the kernel into these data folders of Jupyter and those that have it already.
func (s *Setup) register(ctx context.Context, folders ...string) error {
	if err := s.Kernel(ctx); err != nil {
		return err
	}
	if err := s.Warm(ctx); err != nil {
		return err
	}
	missing := s.extras(ctx)
	finish := s.announce("Providing pandoc and typst")
	missing = errors.Join(missing, s.provideTypesetters(ctx))
	finish()
	if ctx.Err() != nil {
		return ctx.Err()
	}
	if missing != nil {
		fmt.Fprintf(s.progress, "Cells will run, but not all is there yet: %v\n\nRun \"nnlab install\" again to finish.\n", missing)
	}
	folders = slices.AppendSeq(folders, maps.Keys(s.installedKernels()))
	slices.Sort(folders)
	folders = slices.Compact(folders)
	err := writeJSON(s.installedList(), folders)
	for _, data := range folders {
		err = errors.Join(err, s.writeKernelSpec(data))
	}
	s.prune()
	return err
}

// extras provides at once what nnlab's own lab would provide in the background.
func (s *Setup) extras(ctx context.Context) error {
	defer s.announce("Providing completion and live figures")()
	return errors.Join(s.build(ctx, gopls), s.makeAssets(ctx))
}

func (s *Setup) installedList() string { return filepath.Join(s.Cache, "installed-kernels.json") }

// installedKernels maps each data folder that still has the kernel to the program that it runs.
func (s *Setup) installedKernels() map[string]string {
	var folders []string
	_ = readJSON(s.installedList(), &folders) // there is no list until the first Install
	programs := map[string]string{}
	for _, data := range folders {
		var spec struct{ Argv []string }
		if readJSON(filepath.Join(kernelFolder(data), "kernel.json"), &spec) == nil && len(spec.Argv) > 0 {
			programs[data] = spec.Argv[0]
		}
	}
	return programs
}

// jupyterData returns the folder in which Jupyter and VS Code look for kernels.
func jupyterData(prefix string) (string, error) {
	if prefix != "" {
		return filepath.Abs(filepath.Join(prefix, "share", "jupyter"))
	}
	if chosen := os.Getenv("JUPYTER_DATA_DIR"); chosen != "" {
		return filepath.Abs(chosen)
	}
	home, err := os.UserHomeDir()
	if runtime.GOOS == "darwin" {
		return filepath.Join(home, "Library", "Jupyter"), err
	}
	return filepath.Join(cmp.Or(os.Getenv("XDG_DATA_HOME"), filepath.Join(home, ".local", "share")), "jupyter"), err
}
