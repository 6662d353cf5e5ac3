package install

import (
	"context"
	"os"
	"path/filepath"
	"strings"

	"github.com/nnlab-go/course/nnlab/cmd/internal/kernel"
	"github.com/nnlab-go/course/nnlab/internal/backend"
	"github.com/nnlab-go/course/nnlab/internal/cell"
)

// ServeKernel runs GoNB for the client that wrote connectionFile, until either
// stops it or ctx ends. Call it after Kernel. Completion needs gopls, which
// costs time and memory that a notebook run without a browser can spare.
func (s *Setup) ServeKernel(ctx context.Context, connectionFile string, completion bool) error {
	held, err := s.hold()
	if err != nil {
		return err
	}
	defer held.Close()
	path := []string{filepath.Dir(s.path(goShim)), filepath.Dir(s.path(importShim))}
	if completion {
		path = append(path, filepath.Dir(s.goplsScript()))
	}
	path = append(path, filepath.Dir(s.goPath), os.Getenv("PATH"))
	packages, remove, err := s.listPackages(ctx)
	if err != nil {
		return err
	}
	defer remove()
	return kernel.Relay(ctx, connectionFile, func(connectionFile string) error {
		cmd := command(ctx, s.path(gonb), "--raw_error", "--go_work", s.in("source"), "--kernel", connectionFile)
		cmd.Env = append(cmd.Environ(), "PATH="+strings.Join(path, ":"), GoEnv+"="+s.goPath, backend.ProgramEnv+"="+s.Program(),
			cell.MarksEnv+"=1", packagesEnv+"="+packages, "NNLAB_GOIMPORTS="+s.path(goimports), "GOWORK=", "GOOS=", "GOARCH=")
		cmd.Stderr = os.Stderr
		return cmd.Run()
	})
}

// KernelName is the name by which notebooks ask for the kernel.
const KernelName = "nnlab"

// writeKernelSpec registers the kernel in one of Jupyter's data folders. The
// environment that it records makes the kernel independent of Jupyter's PATH.
func (s *Setup) writeKernelSpec(jupyterData string) error {
	err := writeJSON(filepath.Join(kernelFolder(jupyterData), "kernel.json"), object{
		"argv":           []string{s.Program(), "kernel", "--completion", "{connection_file}"},
		"display_name":   "Go (nnlab)",
		"language":       "go",
		"interrupt_mode": "message",
		"env":            object{CacheEnv: s.Cache, GoEnv: s.goPath},
	})
	if err != nil {
		return err
	}
	return s.Assets().Place(kernelFolder(jupyterData))
}

func kernelFolder(jupyterData string) string {
	return filepath.Join(jupyterData, "kernels", KernelName)
}
