package coursetest

import (
	"bytes"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/nnlab-go/course/nnlab/figure"
	"github.com/nnlab-go/course/nnlab/internal/ipynb"
	"github.com/nnlab-go/course/nnlab/internal/kernel"
	"github.com/nnlab-go/course/nnlab/internal/labtest"
	"github.com/nnlab-go/course/nnlab/internal/testkit"
)

// A lesson is the paths of the two copies of a notebook.
type lesson struct{ solution, student string }

func names(t *testing.T, folder string) []string {
	t.Helper()
	found, err := fs.Glob(os.DirFS(filepath.Join(labtest.Root(t), folder)), "*.ipynb")
	labtest.Must(t, err)
	return found
}

// eachLesson runs test on every notebook, side by side.
func eachLesson(t *testing.T, test func(*testing.T, lesson)) {
	t.Helper()
	t.Parallel()
	folder := filepath.Join(labtest.Root(t), "notebooks")
	for _, name := range names(t, "notebooks/solutions") {
		t.Run(strings.TrimSuffix(name, ".ipynb"), func(t *testing.T) {
			t.Parallel()
			test(t, lesson{filepath.Join(folder, "solutions", name), filepath.Join(folder, name)})
		})
	}
}

func read(t *testing.T, path string) (*ipynb.Notebook, []byte) {
	t.Helper()
	nb, err := ipynb.Read(path)
	labtest.Must(t, err)
	data, err := os.ReadFile(path)
	labtest.Must(t, err)
	return nb, data
}

func TestEveryNotebookHasBothCopies(t *testing.T) {
	solutions := names(t, "notebooks/solutions")
	if len(solutions) == 0 {
		t.Fatal("there are no notebooks")
	}
	testkit.Equal(t, "student copies", names(t, "notebooks"), solutions)
}

func TestStudentCopiesAreCurrent(t *testing.T) {
	eachLesson(t, func(t *testing.T, l lesson) {
		solution, _ := read(t, l.solution)
		student, err := solution.StudentCopy()
		labtest.Must(t, err)
		want, err := student.Bytes()
		labtest.Must(t, err)
		if _, got := read(t, l.student); !bytes.Equal(got, want) {
			t.Error("the student copy is out of date: run go generate ./notebooks")
		}
	})
}

// This finds the solutions in its own way, so as not to share a fault with the generator.
func TestStudentCopiesHoldNoSolution(t *testing.T) {
	block := regexp.MustCompile(`(?s)BEGIN SOLUTION.*?END SOLUTION`)
	eachLesson(t, func(t *testing.T, l lesson) {
		solution, _ := read(t, l.solution)
		student, _ := read(t, l.student)
		whole, handedOut := sources(solution), sources(student)
		lessonText := block.ReplaceAllString(whole, "")
		for _, answer := range block.FindAllString(whole, -1) {
			for line := range strings.Lines(answer) {
				if line = strings.TrimSpace(line); len(line) > 11 && strings.Contains(handedOut, line) && !strings.Contains(lessonText, line) {
					t.Errorf("the student copy gives away %q", line)
				}
			}
		}
		for i, cell := range student.Cells {
			if cell.Type == ipynb.Code && (len(cell.Outputs) > 0 || string(cell.Count) != "null") {
				t.Errorf("cell %d still has its outputs or count", i+1)
			}
		}
	})
}

func sources(nb *ipynb.Notebook) string {
	var text strings.Builder
	for _, cell := range nb.Cells {
		text.WriteString(string(cell.Source) + "\n")
	}
	return text.String()
}

var (
	machinePath = regexp.MustCompile(`/(tmp|home|root|work|Users|var/folders)/\S*|gonb_[0-9a-f]{8}`)
	picture     = regexp.MustCompile(`base64,[A-Za-z0-9+/=]+`)
)

func TestSolutionsAreSavedWithTheirOutputs(t *testing.T) {
	eachLesson(t, func(t *testing.T, l lesson) {
		nb, data := read(t, l.solution)
		if len(data) >= 4e6 {
			t.Errorf("it has %d bytes, and the limit is 4 MB", len(data))
		}
		for i, cell := range nb.Cells {
			if cell.Type == ipynb.Code && cell.Source != "" && string(cell.Count) == "null" {
				t.Errorf("cell %d has not been run: use go tool nnlab run NOTEBOOK -o NOTEBOOK", i+1)
			}
			for _, output := range cell.Outputs {
				text := output.String() + picture.ReplaceAllString(output.Data.Text("text/html"), "")
				if path := machinePath.FindString(text); path != "" {
					t.Errorf("cell %d shows the path %s", i+1, path)
				}
			}
		}
		requireClean(t, nb, figure.Passed)
	})
}

func TestSolutionsPassOnTheKernel(t *testing.T) {
	eachLesson(t, func(t *testing.T, l lesson) { requireClean(t, execute(t, l.solution), figure.Passed) })
}

func TestStudentCopiesRunCleanOnTheKernel(t *testing.T) {
	eachLesson(t, func(t *testing.T, l lesson) { requireClean(t, execute(t, l.student), figure.Unanswered) })
}

// execute runs a notebook alone in a new folder, which gets any files that it saves.
func execute(t *testing.T, path string) *ipynb.Notebook {
	t.Helper()
	nb, _ := read(t, path)
	path = filepath.Join(t.TempDir(), filepath.Base(path))
	labtest.Must(t, nb.Write(path))
	if out, err := exec.CommandContext(t.Context(), labtest.Program(t), "run", path, "-o", path).CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, out)
	}
	nb, _ = read(t, path)
	return nb
}

// requireClean wants no error, no stderr, and at least one check, all with this outcome.
func requireClean(t *testing.T, nb *ipynb.Notebook, want figure.Outcome) {
	t.Helper()
	for i, cell := range nb.Cells {
		for _, output := range cell.Outputs {
			if output.Type == ipynb.Error || output.Name == "stderr" {
				t.Errorf("cell %d complains: %s", i+1, output)
			}
		}
		for outcome := range kernel.Checks(&ipynb.Notebook{Cells: []ipynb.Cell{cell}}) {
			if outcome != want {
				t.Errorf("cell %d has a check that is %s, not %s:\n%.600s", i+1, outcome, want, labtest.Text(cell.Outputs))
			}
		}
	}
	if kernel.Checks(nb)[want] == 0 {
		t.Errorf("no check is %s", want)
	}
}
