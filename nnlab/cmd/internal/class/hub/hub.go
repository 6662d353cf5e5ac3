// Package hub sets up JupyterHub for a class. A hub is a folder that root owns and every student
// can read. It holds a shared installation of nnlab, and the files beside this one, which do the rest.
package hub

import (
	"context"
	"embed"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"syscall"

	"github.com/nnlab-go/course/nnlab/cmd/internal/install"
)

const condaPackage = "jupyterhub>=5.4,<6"

//go:embed start start-student *.py
var files embed.FS

var modes = map[string]fs.FileMode{
	"start": 0o700, "start-student": 0o755, "jupyterhub_config.py": 0o644, "limits.py": 0o644, "settings.py": 0o600,
}

// SetUp sets up a hub in dir, or upgrades it, and returns the command that starts it.
func SetUp(ctx context.Context, source fs.FS, dir string, progress io.Writer) (start string, err error) {
	syscall.Umask(0o022)
	if err := claim(dir); err != nil {
		return "", err
	}
	shared, err := install.NewShared(ctx, source, dir, progress)
	if err != nil {
		return "", err
	}
	if err := checkShared(shared.Go()); err != nil {
		return "", err
	}
	if err := shared.Complete(ctx, condaPackage); err != nil {
		return "", err
	}
	return filepath.Join(dir, "start"), writeFiles(dir, shared.Environment())
}

func writeFiles(dir string, environment map[string]string) error {
	for name, mode := range modes {
		path := filepath.Join(dir, name)
		if name == "settings.py" && exists(path) {
			continue // the teacher's own
		}
		text, err := files.ReadFile(name)
		if err != nil {
			return err
		}
		if err := os.WriteFile(path, text, mode); err != nil {
			return err
		}
	}
	text, err := json.MarshalIndent(environment, "", " ")
	if err != nil {
		return err
	}
	return os.WriteFile(filepath.Join(dir, "environment.json"), text, 0o644)
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}

// The kernels' sockets are in the folder, and their paths may have only 107 bytes.
var usableFolder = regexp.MustCompile(`^[\w./-]{1,40}$`)

const mark = "nnlab-hub"

func claim(dir string) error {
	if os.Geteuid() != 0 {
		return errors.New("a hub starts each server as its student, so only root can set one up")
	}
	if !usableFolder.MatchString(dir) {
		return fmt.Errorf("%s cannot hold a hub: choose a path of at most 40 letters and digits, such as /opt/nnlab", dir)
	}
	if entries, _ := os.ReadDir(dir); len(entries) > 0 && !exists(filepath.Join(dir, mark)) {
		return fmt.Errorf("%s holds other files: choose a new folder", dir)
	}
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return err
	}
	if err := checkShared(dir); err != nil {
		return err
	}
	return os.WriteFile(filepath.Join(dir, mark), nil, 0o666)
}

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
		}
		if info.Mode()&0o001 == 0 {
			return fmt.Errorf("every student needs %s, but cannot enter %s", path, at)
		}
	}
	return nil
}
