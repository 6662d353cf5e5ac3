// Package e2e gives tests the real thing: the nnlab program, its kernel,
// JupyterLab and two browsers. Under -short, a test that asks for one is skipped.
// Tests share the user's cache of tools, and work only in temporary folders.
// They are in the packages below this one, since Go's time limit is for a whole package.
package e2e

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"github.com/gofrs/flock"

	"github.com/nnlab-go/course/nnlab/cmd/internal/ipynb"
)

// Module is the import path of the module.
const Module = "github.com/nnlab-go/course"

// SetUp is a set-up cell for a test's own notebook.
const SetUp = `%noautoget
import (
	"fmt"
	"` + Module + `/nnlab"
	"` + Module + `/nnlab/exercise"
	"` + Module + `/nnlab/pattern"
)

func init_zz() { nnlab.Run(main) }`

// Succeed runs a command in dir, and returns all that it prints.
func Succeed(t testing.TB, dir string, argv ...string) string {
	t.Helper()
	cmd := exec.Command(argv[0], argv[1:]...)
	cmd.Dir = dir
	out, err := cmd.CombinedOutput()
	if err != nil {
		t.Fatalf("%s: %v\n%s", cmd, err, out)
	}
	return string(out)
}

// Go runs the go command and returns what it prints.
func Go(t testing.TB, args ...string) string {
	t.Helper()
	out, err := goOutput(args...)
	Must(t, err)
	return out
}

func goOutput(args ...string) (string, error) {
	out, err := exec.Command("go", args...).Output()
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		err = fmt.Errorf("go %s: %w\n%s", strings.Join(args, " "), err, exit.Stderr)
	}
	return strings.TrimSpace(string(out)), err
}

var root = sync.OnceValues(func() (string, error) {
	modfile, err := goOutput("env", "GOMOD")
	if err != nil {
		return "", err
	}
	// Go reuses a test's result until something that it opened changes, and cannot
	// see what a child process reads. So open every folder of the module.
	folder := filepath.Dir(modfile)
	return folder, filepath.WalkDir(folder, func(path string, entry fs.DirEntry, err error) error {
		if err == nil && entry.IsDir() && path != folder && (entry.Name()[0] == '.' || entry.Name() == "nnlab-work") {
			return fs.SkipDir
		}
		return err
	})
})

// Root returns the module's folder.
func Root(t testing.TB) string {
	t.Helper()
	folder, err := root()
	Must(t, err)
	return folder
}

var program = sync.OnceValues(func() (string, error) {
	// Two packages' tests would both write it to Go's cache, and a file that is being written cannot be run.
	lock := flock.New(filepath.Join(os.TempDir(), fmt.Sprintf("nnlab-program-%d.lock", os.Getuid())))
	if err := lock.Lock(); err != nil {
		return "", err
	}
	defer lock.Close()
	return goOutput("tool", "-n", "nnlab")
})

// Program returns the path of the nnlab program, built from this checkout.
func Program(t testing.TB) string {
	t.Helper()
	if testing.Short() {
		t.Skip("needs the real kernel, which -short leaves out")
	}
	Root(t)
	path, err := program()
	Must(t, err)
	return path
}

// Thorough is true if NNLAB_THOROUGH is set. The slowest tests then try every case, and not only a few.
var Thorough = os.Getenv("NNLAB_THOROUGH") != ""

// AllOr returns all cases if the run is [Thorough], and otherwise the few.
func AllOr[T any](all []T, few ...T) []T {
	if Thorough {
		return all
	}
	return few
}

// Must ends the test on an error.
func Must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// WriteNotebook writes a notebook of code cells.
func WriteNotebook(t testing.TB, path string, cells ...string) {
	t.Helper()
	nb := ipynb.Notebook{Major: 4, Minor: 5, Metadata: map[string]any{
		"kernelspec": map[string]any{"name": "nnlab", "display_name": "Go (nnlab)", "language": "go"},
	}}
	for i, code := range cells {
		cell := ipynb.Cell{Type: ipynb.Code, ID: fmt.Sprint("c", i), Metadata: map[string]any{}, Source: ipynb.Text(code)}
		cell.Clear()
		nb.Cells = append(nb.Cells, cell)
	}
	Must(t, errors.Join(os.MkdirAll(filepath.Dir(path), 0o777), nb.Write(path)))
}

// Contents returns the text of every file in and below dir, by its path from there.
func Contents(t *testing.T, dir string) map[string]string {
	t.Helper()
	files := map[string]string{}
	Must(t, fs.WalkDir(os.DirFS(dir), ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		data, err := os.ReadFile(filepath.Join(dir, name))
		files[name] = string(data)
		return err
	}))
	return files
}
