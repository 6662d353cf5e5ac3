package report

import (
	"slices"
	"strings"
	"testing"

	"github.com/nnlab-go/course/nnlab/cmd/internal/e2e"
	"github.com/nnlab-go/course/nnlab/cmd/internal/ipynb"
	"github.com/nnlab-go/course/nnlab/internal/testkit"
)

func solution() Source {
	const answer = "**Your answer**\n<!-- BEGIN SOLUTION -->\nmodel prose\n<!-- END SOLUTION -->"
	return notebook("lab.ipynb",
		markdown("# Lab\nlesson one\n## Theory\nlesson two"),
		ran("demo()", prints("demo output")),
		markdown("## Exercise 1\nlesson three\n```\n# no heading\n```\n### 1.1 Look"),
		ran("trace()", prints("trace output")),
		markdown("### 1.2 Try\nlesson four"),
		ran("// BEGIN SOLUTION\nmodel()\n// END SOLUTION", prints("model output")),
		markdown(answer),
		markdown("## Handing in\nlesson five"),
		ran("%%\nnnlab.HandIn(\"Your Name\", \"pdf\")", prints("write your name")))
}

func handedOut(t *testing.T) Source {
	t.Helper()
	source := solution()
	student, err := source.StudentCopy()
	e2e.Must(t, err)
	for i := range student.Cells {
		student.Cells[i].Count, student.Cells[i].Outputs = source.Cells[i].Count, source.Cells[i].Outputs
	}
	return Source{Notebook: student, Path: source.Path}
}

func texts(source Source, o Options) (texts []string) {
	for _, p := range documentOf(source, o).Parts {
		texts = append(texts, p.Text)
	}
	return texts
}

func TestAnswersOfASolution(t *testing.T) {
	testkit.Equal(t, "parts", texts(solution(), Options{Answers: true}),
		[]string{"## Exercise 1", "### 1.1 Look", "trace output", "### 1.2 Try", "lesson four", "model()", "model output", "**Your answer**\nmodel prose"})
	lacks(t, strings.Join(texts(solution(), Options{NoCode: true}), "\n"), "demo()", "model()")
}

func TestAnswersOfAnUntouchedCopy(t *testing.T) {
	source := handedOut(t)
	source.Cells[8].Source = "%%\nnnlab.HandIn(\"Zoë\", \"docx\")"
	text := strings.Join(texts(source, Options{Answers: true}), "\n")
	testkit.Contains(t, text, "Write your code here", "Not answered.")
	lacks(t, text, "lesson one", "lesson two", "lesson three", "lesson five", "demo", "Theory", "Hand", "Double-click")
	testkit.Equal(t, "notes", documentOf(source, Options{Answers: true}).Notes, []string{"1 question has no written answer, under “1.2 Try”."})
}

func TestWorkAnywhereIsHandedIn(t *testing.T) {
	for at := range solution().Cells {
		for what, change := range map[string]func(*ipynb.Notebook){
			"an edit":     func(nb *ipynb.Notebook) { nb.Cells[at].Source += "\nMINE" },
			"a new cell":  func(nb *ipynb.Notebook) { nb.Cells = slices.Insert(nb.Cells, at, markdown("MINE")) },
			"new code":    func(nb *ipynb.Notebook) { nb.Cells = slices.Insert(nb.Cells, at+1, ran("x()", prints("MINE"))) },
			"a raw cell":  func(nb *ipynb.Notebook) { nb.Cells[at].Type, nb.Cells[at].Source = "raw", "MINE" },
			"a copy":      func(nb *ipynb.Notebook) { nb.Cells[1].ID, nb.Cells[1].Outputs = "new", []ipynb.Output{prints("MINE")} },
			"no metadata": func(nb *ipynb.Notebook) { nb.Cells[at].Metadata, nb.Cells[at].Source = nil, "MINE" },
		} {
			source := handedOut(t)
			if change(source.Notebook); !strings.Contains(strings.Join(texts(source, Options{Answers: true}), "\n"), "MINE") {
				t.Errorf("%s at cell %d is lost", what, at)
			}
		}
	}
}

func TestANotebookOfOnesOwnIsAllAnswers(t *testing.T) {
	source := notebook("mine.ipynb", markdown("thoughts"), ran("code()", prints("10%\r100%\n")))
	testkit.Equal(t, "parts", texts(source, Options{Answers: true})[1:], []string{"thoughts", "code()", "100%"})
}
