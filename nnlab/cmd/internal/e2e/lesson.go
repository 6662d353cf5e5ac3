package e2e

import (
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/nnlab-go/course/nnlab/cmd/internal/ipynb"
	"github.com/nnlab-go/course/nnlab/cmd/internal/kernel"
	"github.com/nnlab-go/course/nnlab/figure"
)

// Lesson is the paths of the two copies of a notebook.
type Lesson struct{ Solution, Student string }

// Notebooks returns the names of those in a folder of the module.
func Notebooks(t *testing.T, folder string) []string {
	t.Helper()
	found, err := fs.Glob(os.DirFS(filepath.Join(Root(t), folder)), "*.ipynb")
	Must(t, err)
	return found
}

// EachLesson runs test on every notebook, side by side.
func EachLesson(t *testing.T, test func(*testing.T, Lesson)) {
	t.Helper()
	t.Parallel()
	folder := filepath.Join(Root(t), "notebooks")
	for _, name := range Notebooks(t, "notebooks/solutions") {
		t.Run(strings.TrimSuffix(name, ".ipynb"), func(t *testing.T) {
			t.Parallel()
			test(t, Lesson{filepath.Join(folder, "solutions", name), filepath.Join(folder, name)})
		})
	}
}

// Read returns a notebook and its file's content.
func Read(t *testing.T, path string) (*ipynb.Notebook, []byte) {
	t.Helper()
	nb, err := ipynb.Read(path)
	Must(t, err)
	data, err := os.ReadFile(path)
	Must(t, err)
	return nb, data
}

// Execute runs a notebook alone in a new folder, which gets any files that it saves.
func Execute(t *testing.T, path string) *ipynb.Notebook {
	t.Helper()
	nb, _ := Read(t, path)
	path = filepath.Join(t.TempDir(), filepath.Base(path))
	Must(t, nb.Write(path))
	if out, err := exec.CommandContext(t.Context(), Program(t), "run", path, "-o", path).CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, out)
	}
	nb, _ = Read(t, path)
	return nb
}

// RequireClean wants no error, no stderr, and at least one check, all with this outcome.
func RequireClean(t *testing.T, nb *ipynb.Notebook, want figure.Outcome) {
	t.Helper()
	for i, cell := range nb.Cells {
		for _, output := range cell.Outputs {
			if output.Type == ipynb.Error || output.Name == "stderr" {
				t.Errorf("cell %d complains: %s", i+1, output)
			}
		}
		for outcome := range kernel.Checks(&ipynb.Notebook{Cells: []ipynb.Cell{cell}}) {
			if outcome != want {
				t.Errorf("cell %d has a check that is %s, not %s:\n%.600s", i+1, outcome, want, Text(cell.Outputs))
			}
		}
	}
	if kernel.Checks(nb)[want] == 0 {
		t.Errorf("no check is %s", want)
	}
}
