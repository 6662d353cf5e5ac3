package install

import (
	"context"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"time"
)

// Shared is an installation that one user makes and all others only read:
//
//	cache/     nnlab's cache
//	modules/   Go's modules
//	compiled/  Go's build cache, to which each user's own cache can have links
//	env/       JupyterHub and JupyterLab, with the kernel, the settings and the typesetters
type Shared struct {
	setup *Setup
	dir   string
}

// NewShared puts the kernel in dir, which from now on holds this program's cache.
func NewShared(ctx context.Context, source fs.FS, dir string, progress io.Writer) (Shared, error) {
	if err := os.Setenv(CacheEnv, filepath.Join(dir, "cache")); err != nil {
		return Shared{}, err
	}
	s, err := New(source, progress)
	if err != nil {
		return Shared{}, err
	}
	return Shared{s, dir}, s.Kernel(ctx)
}

// Go returns the path of the go program, which every user will run.
func (h Shared) Go() string { return h.setup.goPath }

func (h Shared) at(name string) string { return filepath.Join(h.dir, name) }

// Complete provides all the rest, so that users need no network.
func (h Shared) Complete(ctx context.Context, hubPackage string) error {
	if err := h.installJupyter(ctx, hubPackage); err != nil {
		return err
	}
	if err := h.compile(ctx); err != nil {
		return err
	}
	if err := h.setup.extras(ctx); err != nil {
		return err
	}
	return errors.Join(
		h.setup.copyProgram(), // it hands out the notebooks, which may be all that has changed
		h.setup.writeKernelSpec(h.at("env/share/jupyter")),
		writeLabSettings(h.at("env/etc/jupyter"), object{}),
	)
}

// Environment returns the variables that a user's server needs.
func (h Shared) Environment() map[string]string {
	path := []string{h.setup.in(), h.at("env/bin"), filepath.Dir(h.Go()), "/usr/local/bin:/usr/bin:/bin"}
	environment := map[string]string{CacheEnv: h.setup.Cache, GoEnv: h.Go(), "LANG": "C.UTF-8", "PATH": strings.Join(path, ":")}
	for _, setting := range h.goSettings() {
		name, value, _ := strings.Cut(setting, "=")
		environment[name] = value
	}
	return environment
}

// installJupyter has only conda-forge's route, since the hub's proxy needs Node.js.
func (h Shared) installJupyter(ctx context.Context, hubPackage string) error {
	env, mark := h.at("env"), h.at("env/nnlab-installed")
	return h.setup.once(ctx, mark, "Setting up JupyterHub (this can take a few minutes)", func() error {
		conda := firstConda()
		if conda == "" {
			return errors.New("JupyterHub is installed by micromamba, which was not found. " + getMicromamba)
		}
		os.RemoveAll(env)
		create := condaCreate(conda, env, hubPackage, jupyterPackage, Pandoc.spec(), Typst.spec())
		if _, err := output(command(ctx, create...)); err != nil {
			return err
		}
		// Students cannot keep what Python compiles, so each would compile it again at each start.
		_ = command(ctx, python(env), "-m", "compileall", "-q", "-j0", filepath.Join(env, "lib")).Run() // some test files never compile
		return os.WriteFile(mark, nil, 0o666)
	})
}

// goSettings must be the same here as in a student's cell, or Go would compile everything again.
func (h Shared) goSettings() []string {
	return []string{"GOMODCACHE=" + h.at("modules"), "GOPROXY=off", "GOSUMDB=off", "GOTOOLCHAIN=local", "GOENV=off", "GOFLAGS=", "CGO_ENABLED=0"}
}

func (h Shared) compile(ctx context.Context) error {
	defer h.setup.announce("Compiling the toolkit for the class")()
	download := h.setup.goCommand(ctx, h.Go(), "mod", "download")
	download.Env = append(download.Env, "GOMODCACHE="+h.at("modules"))
	if _, err := output(download); err != nil {
		return err
	}
	if _, err := h.setup.compileToolkit(ctx, append(h.goSettings(), "GOCACHE="+h.at("compiled"))...); err != nil {
		return err
	}
	// Go drops what has not been used for five days, and a student's use leaves no mark here.
	farAhead := time.Now().AddDate(10, 0, 0)
	return filepath.WalkDir(h.at("compiled"), func(path string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		return os.Chtimes(path, time.Time{}, farAhead)
	})
}
