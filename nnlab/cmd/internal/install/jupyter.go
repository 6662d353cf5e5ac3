package install

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
)

const jupyterPackage = "jupyterlab>=4.4,<5"

// An installer is a program that can put JupyterLab in a new environment.
type installer struct {
	program string
	steps   func(program, env string) [][]string
}

// installers are in order of preference.
var installers = []installer{
	{"micromamba", condaSteps},
	{"mamba", condaSteps},
	{"conda", condaSteps},
	{"uv", func(uv, env string) [][]string {
		return [][]string{{uv, "venv", "--no-project", env}, {uv, "pip", "install", "--compile-bytecode", "--python", python(env), jupyterPackage}}
	}},
	{"python3", func(python3, env string) [][]string {
		return [][]string{{python3, "-m", "venv", env}, {python(env), "-m", "pip", "install", jupyterPackage}}
	}},
}

// availableCondas are in order of preference.
func availableCondas() []string {
	return slices.DeleteFunc([]string{"micromamba", "mamba", "conda"}, func(conda string) bool { return !found(conda) })
}

func condaSteps(conda, env string) [][]string {
	return [][]string{condaCreate(conda, env, jupyterPackage)}
}

func condaCreate(conda, env string, specs ...string) []string {
	return append([]string{conda, "create", "--yes", "--prefix", env, "--override-channels", "--channel", "conda-forge"}, specs...)
}

func python(env string) string { return filepath.Join(env, "bin", "python") }

var errNoInstaller = errors.New("JupyterLab was not found, nor a program that can install it: " +
	"install micromamba (https://mamba.readthedocs.io), uv (https://docs.astral.sh/uv) or Python 3 with venv, then start nnlab again")

func (s *Setup) inJupyter(name string) string { return filepath.Join(s.Cache, "jupyter", name) }

// The choice of JupyterLab is written down, since trying one takes a second.
func (s *Setup) choiceFile() string { return s.inJupyter("command.json") }

func (s *Setup) chosenJupyter() (argv []string, ok bool) {
	err := readJSON(s.choiceFile(), &argv)
	return argv, err == nil && len(argv) > 0 && found(argv[0])
}

// jupyter returns the command that starts JupyterLab, installing it if need be.
func (s *Setup) jupyter(ctx context.Context) ([]string, error) {
	if _, ok := s.chosenJupyter(); !ok {
		os.Remove(s.choiceFile())
	}
	err := s.once(ctx, s.choiceFile(), "Setting up JupyterLab (this can take a few minutes)", func() error {
		argv, _, err := s.existingJupyter(ctx)
		if err != nil {
			argv, err = s.installJupyter(ctx)
		}
		if err != nil {
			return err
		}
		return writeJSON(s.choiceFile(), argv)
	})
	if err != nil {
		return nil, err
	}
	var argv []string
	err = readJSON(s.choiceFile(), &argv)
	return argv, err
}

// existingJupyter returns a JupyterLab that works: nnlab's own, or the one on the PATH.
func (s *Setup) existingJupyter(ctx context.Context) (argv []string, version string, err error) {
	if exists(s.installedMark()) {
		if version, err = jupyterVersion(ctx, s.ownJupyter()); err == nil {
			return s.ownJupyter(), version, nil
		}
	}
	path, err := exec.LookPath("jupyter-lab")
	if err != nil {
		return nil, "", err
	}
	version, err = jupyterVersion(ctx, []string{path})
	return []string{path}, version, err
}

// ownJupyter goes through Python, since a script's #! line cannot hold a space.
func (s *Setup) ownJupyter() []string {
	return []string{python(s.inJupyter("env")), "-I", "-m", "jupyterlab"}
}

// installedMark is missing from an environment whose installation was interrupted.
func (s *Setup) installedMark() string { return s.inJupyter("env/nnlab-installed") }

func jupyterVersion(ctx context.Context, argv []string) (string, error) {
	version, err := output(command(ctx, slices.Concat(argv, []string{"--version"})...))
	var major int
	if _, _ = fmt.Sscanf(version, "%d.", &major); err == nil && major < 4 {
		err = fmt.Errorf("%s is version %s, but nnlab needs 4 or later", argv[0], version)
	}
	return version, err
}

func availableInstallers() []installer {
	return slices.DeleteFunc(slices.Clone(installers), func(i installer) bool { return !found(i.program) })
}

// installJupyter tries each installer that is there, since one may be unable to
// reach its packages, or be a Python without venv.
func (s *Setup) installJupyter(ctx context.Context) ([]string, error) {
	var failures []error
	for _, i := range availableInstallers() {
		err := s.installWith(ctx, i)
		if err == nil || ctx.Err() != nil {
			return s.ownJupyter(), err
		}
		failures = append(failures, err)
	}
	if failures == nil {
		return nil, errNoInstaller
	}
	return nil, fmt.Errorf("JupyterLab could not be installed. Check the network and start nnlab again, "+
		"or install micromamba (https://mamba.readthedocs.io) first.\n\n%w", errors.Join(failures...))
}

func (s *Setup) installWith(ctx context.Context, i installer) error {
	env := s.inJupyter("env")
	if err := os.RemoveAll(env); err != nil {
		return err
	}
	for _, step := range i.steps(i.program, env) {
		if _, err := output(s.installerCommand(ctx, i.program, step)); err != nil {
			return err
		}
	}
	if _, err := jupyterVersion(ctx, s.ownJupyter()); err != nil {
		return err
	}
	return os.WriteFile(s.installedMark(), nil, 0o666)
}

// installerCommand keeps all that an installer downloads inside the cache.
func (s *Setup) installerCommand(ctx context.Context, program string, step []string) *exec.Cmd {
	cmd := command(ctx, step...)
	cmd.Env = append(cmd.Environ(), "CONDA_REGISTER_ENVS=false", "UV_PYTHON_INSTALL_DIR="+s.inJupyter("python"))
	for name := range strings.FieldsSeq("MAMBA_ROOT_PREFIX CONDA_PKGS_DIRS UV_CACHE_DIR PIP_CACHE_DIR") {
		cmd.Env = append(cmd.Env, name+"="+s.inJupyter("downloads/"+program))
	}
	return cmd
}
