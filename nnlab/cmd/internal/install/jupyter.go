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

// An installer is the commands that put JupyterLab in a new environment.
type installer [][]string

func (i installer) program() string { return filepath.Base(i[0][0]) }

// installers returns those that this machine has, in order of preference.
func installers(env string) (all []installer) {
	for _, conda := range condas() {
		all = append(all, installer{condaCreate(conda, env, jupyterPackage)})
	}
	for _, uv := range locate("uv") {
		all = append(all, installer{
			{uv, "venv", "--no-project", env},
			{uv, "pip", "install", "--compile-bytecode", "--python", python(env), jupyterPackage},
		})
	}
	if python3, err := exec.LookPath("python3"); err == nil {
		all = append(all, installer{{python3, "-m", "venv", env}, {python(env), "-m", "pip", "install", jupyterPackage}})
	}
	return all
}

func python(env string) string { return filepath.Join(env, "bin", "python") }

var errNoInstaller = errors.New("JupyterLab was not found, nor micromamba, which can install it. " + getMicromamba)

func (s *Setup) inJupyter(name string) string { return filepath.Join(s.Cache, "jupyter", name) }

// The choice of JupyterLab is written down, since trying one takes a second.
func (s *Setup) choiceFile() string { return s.inJupyter("command.json") }

func (s *Setup) chosenJupyter() (argv []string, ok bool) {
	err := readJSON(s.choiceFile(), &argv)
	return argv, err == nil && len(argv) > 0 && exists(argv[0])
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
		if version, err := jupyterVersion(ctx, s.ownJupyter()); err == nil {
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

// ownJupyter calls Python, since the jupyter-lab script fails in a cache whose path has a space.
func (s *Setup) ownJupyter() []string {
	return []string{python(s.inJupyter("env")), "-I", "-m", "jupyterlab"}
}

// installedMark is missing from an environment whose installation was interrupted.
func (s *Setup) installedMark() string { return s.inJupyter("env/nnlab-installed") }

func jupyterVersion(ctx context.Context, argv []string) (string, error) {
	version, err := output(command(ctx, slices.Concat(argv, []string{"--version"})...))
	var major int
	_, _ = fmt.Sscanf(version, "%d.", &major) // anything else counts as 0
	if err == nil && major < 4 {
		err = fmt.Errorf("%s is version %s, but nnlab needs 4 or later", argv[0], version)
	}
	return version, err
}

// installJupyter tries each installer that is there, since one may be unable to
// reach its packages, or be a Python without venv.
func (s *Setup) installJupyter(ctx context.Context) ([]string, error) {
	var failures []error
	for _, i := range installers(s.inJupyter("env")) {
		err := s.installWith(ctx, i)
		if err == nil || ctx.Err() != nil {
			return s.ownJupyter(), err
		}
		failures = append(failures, err)
	}
	if failures == nil {
		return nil, errNoInstaller
	}
	advice := "Check the network, and start nnlab again."
	if len(condas()) == 0 {
		advice = "It is best installed by micromamba, which was not found. " + getMicromamba
	}
	return nil, fmt.Errorf("JupyterLab could not be installed:\n\n%w\n\n%s", errors.Join(failures...), advice)
}

func (s *Setup) installWith(ctx context.Context, i installer) error {
	env := s.inJupyter("env")
	if err := os.RemoveAll(env); err != nil {
		return err
	}
	for _, step := range i {
		if _, err := output(s.installerCommand(ctx, step)); err != nil {
			return err
		}
	}
	if _, err := jupyterVersion(ctx, s.ownJupyter()); err != nil {
		return err
	}
	return os.WriteFile(s.installedMark(), nil, 0o666)
}

// installerCommand keeps all that an installer downloads inside the cache.
func (s *Setup) installerCommand(ctx context.Context, step []string) *exec.Cmd {
	cmd := command(ctx, step...)
	cmd.Env = append(cmd.Environ(), "CONDA_REGISTER_ENVS=false", "UV_PYTHON_INSTALL_DIR="+s.inJupyter("python"))
	for name := range strings.FieldsSeq("MAMBA_ROOT_PREFIX CONDA_PKGS_DIRS UV_CACHE_DIR PIP_CACHE_DIR") {
		cmd.Env = append(cmd.Env, name+"="+s.inJupyter("downloads/"+filepath.Base(step[0])))
	}
	return cmd
}
