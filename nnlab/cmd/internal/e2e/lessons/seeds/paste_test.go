package seeds

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/nnlab-go/course/nnlab/cmd/internal/e2e"
	"github.com/nnlab-go/course/nnlab/cmd/internal/ipynb"
	"github.com/nnlab-go/course/nnlab/cmd/internal/kernel"
	"github.com/nnlab-go/course/nnlab/figure"
)

var (
	goBlock    = regexp.MustCompile("(?s)```go\n(.*?)```")
	answerLine = regexp.MustCompile(`(?m)^(?:(\w+) := nnlab\.Todo|// Write your code here).*\n?`)
)

// pasted is the statements of a student's cell with an example in it. The example
// takes the place of the lines that it answers, and stands above any others.
func pasted(cell, example string) string {
	first := answerLine.FindStringIndex(cell)[0]
	rest := answerLine.ReplaceAllStringFunc(cell[first:], func(line string) string {
		if name := answerLine.FindStringSubmatch(line)[1]; name != "" && strings.Contains("\n"+example, "\n"+name+" := ") {
			return ""
		}
		return line
	})
	return cell[mainStart.FindStringIndex(cell)[0]:first] + example + rest
}

// Each example is pasted as its text says, and run just before the model answer. It
// must run, must not be the answer, and must leave all later answers right.
func TestExamplesCanBePastedAsTheyAre(t *testing.T) {
	if testing.Short() {
		t.Skip("compiles the notebooks")
	}
	root := e2e.Root(t)
	ownFiles := strings.NewReplacer(`"my-digit.jpg"`, fmt.Sprintf("%q", filepath.Join(root, "images", "6.png")),
		`"my-data.csv"`, fmt.Sprintf("%q", filepath.Join(root, "data", "wages_cps1985.csv")))
	e2e.EachLesson(t, func(t *testing.T, l e2e.Lesson) {
		solution, _ := e2e.Read(t, l.Solution)
		student, _ := e2e.Read(t, l.Student)
		tried := &ipynb.Notebook{}
		for i, cell := range solution.Cells {
			tried.Cells = append(tried.Cells, cell)
			if block := goBlock.FindStringSubmatch(string(cell.Source)); block != nil {
				code := pasted(string(student.Cells[i+1].Source), ownFiles.Replace(block[1]))
				tried.Cells = append(tried.Cells, ipynb.Cell{Type: ipynb.Code, Source: ipynb.Text(code)})
			}
		}
		if len(tried.Cells) == len(solution.Cells) {
			return
		}
		passed, faults := runShifted(t, compile(t, join(t, tried)), 0)
		if want := kernel.Checks(solution)[figure.Passed]; passed != want || slices.ContainsFunc(faults, isNoVerdict) {
			t.Errorf("%d checks passed, want %d\n%s", passed, want, strings.Join(faults, "\n"))
		}
	})
}

func isNoVerdict(fault string) bool {
	return !strings.Contains(fault, string(figure.Failed)) && !strings.Contains(fault, string(figure.Unanswered))
}

// In the other folder each digit has the picture of the next, so the model answers
// that name digits turn wrong, while the search for the largest set still succeeds.
func TestTheHopfieldLabRunsOnOtherDigits(t *testing.T) {
	if testing.Short() {
		t.Skip("compiles a notebook")
	}
	t.Parallel()
	folder := t.TempDir()
	for digit := range 10 {
		e2e.Must(t, os.Symlink(filepath.Join(e2e.Root(t), "images", fmt.Sprint((digit+1)%10, ".png")), filepath.Join(folder, fmt.Sprint(digit, ".png"))))
	}
	nb, _ := e2e.Read(t, filepath.Join(e2e.Root(t), "notebooks", "solutions", "01-hopfield-lab.ipynb"))
	source := strings.Replace(join(t, nb), `digitFolder = ""`, fmt.Sprintf("digitFolder = %q", folder), 1)
	_, faults := runShifted(t, compile(t, source), 0)
	said := strings.Join(faults, "")
	if slices.ContainsFunc(faults, isNoVerdict) || strings.Contains(said, "4.3") || !strings.Contains(said, "4.1") || !strings.Contains(said, "4.2") {
		t.Errorf("the model answers for the course's digits got:\n%s", said)
	}
}
