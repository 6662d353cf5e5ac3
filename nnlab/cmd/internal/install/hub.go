package install

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"syscall"
	"time"
)

const hubPackage = "jupyterhub>=5.4,<6"

// A hub is a folder that root owns and every student can read:
//
//	cache/     nnlab's cache
//	modules/   Go's modules
//	compiled/  Go's build cache, to which each student's own cache has links
//	env/       JupyterHub and JupyterLab, with the kernel and the settings
//
// Beside these are the files of the folder hub in the source, which do the rest.
type hub struct {
	*Setup
	dir string
}

// Hub sets up JupyterHub in dir, or upgrades it, and returns the command that starts it.
func Hub(ctx context.Context, source fs.FS, dir string, progress io.Writer) (start string, err error) {
	syscall.Umask(0o022)
	if err := claimHubFolder(dir); err != nil {
		return "", err
	}
	if err := os.Setenv(CacheEnv, filepath.Join(dir, "cache")); err != nil {
		return "", err
	}
	s, err := New(source, progress)
	if err != nil {
		return "", err
	}
	h := hub{s, dir}
	for _, step := range []func(context.Context) error{s.Kernel, h.checkGo, h.installJupyter, h.compile, s.extras} {
		if err := step(ctx); err != nil {
			return "", err
		}
	}
	return h.at("start"), h.configure()
}

func (h hub) at(name string) string { return filepath.Join(h.dir, name) }

// The kernels' sockets are in the folder, and their paths may have only 107 bytes.
var hubFolder = regexp.MustCompile(`^[\w./-]{1,40}$`)

const hubMark = "nnlab-hub"

func claimHubFolder(dir string) error {
	if os.Geteuid() != 0 {
		return errors.New("a hub starts each server as its student, so only root can set one up")
	}
	if !hubFolder.MatchString(dir) {
		return fmt.Errorf("%s cannot hold a hub: choose a path of at most 40 letters and digits, such as /opt/nnlab", dir)
	}
	if entries, _ := os.ReadDir(dir); len(entries) > 0 && !exists(filepath.Join(dir, hubMark)) {
		return fmt.Errorf("%s holds other files: choose a new folder", dir)
	}
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return err
	}
	if err := checkShared(dir); err != nil {
		return err
	}
	return os.WriteFile(filepath.Join(dir, hubMark), nil, 0o666)
}

func (h hub) checkGo(context.Context) error { return checkShared(h.goPath) }

// checkShared fails unless every student can reach path, and only root can replace it.
func checkShared(path string) error {
	path, err := filepath.EvalSymlinks(path)
	if err != nil {
		return err
	}
	for at := path; at != "/"; at = filepath.Dir(at) {
		info, err := os.Stat(at)
		if err != nil {
			return err
		}
		sticky := at != path && info.Mode()&fs.ModeSticky != 0
		if info.Sys().(*syscall.Stat_t).Uid != 0 || info.Mode()&0o022 != 0 && !sticky {
			return fmt.Errorf("every student will run what is in %s, but others than root can change %s", path, at)
		} else if info.Mode()&0o001 == 0 {
			return fmt.Errorf("every student needs %s, but cannot enter %s", path, at)
		}
	}
	return nil
}

// installJupyter has only conda-forge's route, since the hub's proxy needs Node.js.
func (h hub) installJupyter(ctx context.Context) error {
	env, mark := h.at("env"), h.at("env/nnlab-installed")
	return h.once(ctx, mark, "Setting up JupyterHub (this can take a few minutes)", func() error {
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
func (h hub) goSettings() []string {
	return []string{"GOMODCACHE=" + h.at("modules"), "GOPROXY=off", "GOSUMDB=off", "GOTOOLCHAIN=local", "GOENV=off", "GOFLAGS=", "CGO_ENABLED=0"}
}

func (h hub) compile(ctx context.Context) error {
	defer h.announce("Compiling the toolkit for the class")()
	download := h.goCommand(ctx, h.goPath, "mod", "download")
	download.Env = append(download.Env, h.goSettings()[0])
	if _, err := output(download); err != nil {
		return err
	}
	if err := h.compileToolkit(ctx, append(h.goSettings(), "GOCACHE="+h.at("compiled"))...); err != nil {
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

func (h hub) configure() error {
	environment := object{
		CacheEnv: h.Cache, GoEnv: h.goPath, "LANG": "C.UTF-8",
		"PATH": strings.Join([]string{h.in(), h.at("env/bin"), filepath.Dir(h.goPath), "/usr/local/bin:/usr/bin:/bin"}, ":"),
	}
	for _, setting := range h.goSettings() {
		name, value, _ := strings.Cut(setting, "=")
		environment[name] = value
	}
	err := errors.Join(
		h.copyProgram(), // it hands out the notebooks, which may be all that has changed
		writeJSON(h.at("environment.json"), environment),
		h.writeKernelSpec(h.at("env/share/jupyter")),
		writeLabSettings(h.at("env/etc/jupyter"), object{}),
	)
	for name, mode := range map[string]fs.FileMode{"start": 0o700, "start-student": 0o755, "jupyterhub_config.py": 0o644, "limits.py": 0o644, "settings.py": 0o600} {
		if name == "settings.py" && exists(h.at(name)) {
			continue // the teacher's own
		}
		text, readErr := fs.ReadFile(h.source, "nnlab/cmd/internal/class/hub/"+name)
		err = errors.Join(err, readErr, os.WriteFile(h.at(name), text, mode))
	}
	return err
}
