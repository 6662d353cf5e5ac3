package lessons

import (
	"bytes"
	"regexp"
	"strings"
	"testing"

	"github.com/nnlab-go/course/nnlab/cmd/internal/e2e"
	"github.com/nnlab-go/course/nnlab/cmd/internal/ipynb"
	"github.com/nnlab-go/course/nnlab/figure"
	"github.com/nnlab-go/course/nnlab/internal/testkit"
)

func TestEveryNotebookHasBothCopies(t *testing.T) {
	solutions := e2e.Notebooks(t, "notebooks/solutions")
	if len(solutions) == 0 {
		t.Fatal("there are no notebooks")
	}
	testkit.Equal(t, "student copies", e2e.Notebooks(t, "notebooks"), solutions)
}

func TestStudentCopiesAreCurrent(t *testing.T) {
	e2e.EachLesson(t, func(t *testing.T, l e2e.Lesson) {
		solution, _ := e2e.Read(t, l.Solution)
		student, err := solution.StudentCopy()
		e2e.Must(t, err)
		want, err := student.Bytes()
		e2e.Must(t, err)
		if _, got := e2e.Read(t, l.Student); !bytes.Equal(got, want) {
			t.Error("the student copy is out of date: run go generate ./notebooks")
		}
	})
}

// This finds the solutions in its own way, so as not to share a fault with the generator.
func TestStudentCopiesHoldNoSolution(t *testing.T) {
	block := regexp.MustCompile(`(?s)BEGIN SOLUTION.*?END SOLUTION`)
	e2e.EachLesson(t, func(t *testing.T, l e2e.Lesson) {
		solution, _ := e2e.Read(t, l.Solution)
		student, _ := e2e.Read(t, l.Student)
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
	e2e.EachLesson(t, func(t *testing.T, l e2e.Lesson) {
		nb, data := e2e.Read(t, l.Solution)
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
		e2e.RequireClean(t, nb, figure.Passed)
		student, _ := e2e.Read(t, l.Student)
		testkit.Equal(t, "checks that a report counts", nb.Tally().Outcomes[figure.Passed], student.ChecksHandedOut())
		for i, cell := range nb.Cells {
			if !cell.HasLastingID() {
				t.Errorf("cell %d has the id %q: use go tool nnlab run NOTEBOOK -o NOTEBOOK", i+1, cell.ID)
			}
		}
	})
}
