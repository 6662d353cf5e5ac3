package lesson

import (
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"github.com/nnlab-go/course/nnlab/cmd/internal/ipynb"
	"github.com/nnlab-go/course/nnlab/internal/testkit"
)

func lessonOf(sources ...string) (*Lesson, error) {
	nb := &ipynb.Notebook{}
	for _, source := range sources {
		nb.Cells = append(nb.Cells, ipynb.Cell{Type: ipynb.Code, Source: ipynb.Text(source)})
	}
	return New(nb)
}

func TestTheTeachersLinesStand(t *testing.T) {
	l, err := lessonOf("var net = build()", "%%\nseed := 1\nvar runs []Run\n// BEGIN SOLUTION x\nx := 2\nruns = more()\n// END SOLUTION\nnnlab.Show(check.It(net, seed, runs, x))")
	testkit.Equal(t, "error", err, nil)
	const before, show = "seed := 1; var runs []Run; ", "nnlab.Show(check.It(net, seed, runs, x))"
	for answer, want := range map[string]string{
		before + "x := 3; " + show + "; after()":                       before + "x := 3; CHECK; after()",
		"x := 3":                                                       before + "x := 3; CHECK",
		"seed := 7; var runs []Run; x := seed":                         before + "x := seed; CHECK",
		"seed := 1; runs := mine(); x := 3":                            "seed := 1; runs := mine(); x := 3; CHECK",
		before + "net := net.Copy(); x := net.net":                     before + "your_net := net.Copy(); x := your_net.net; CHECK",
		before + "x := 3; nnlab.Show(check.It(net, 5, runs, x))":       before + "x := 3; CHECK",
		"var net = other()\nvar check = 1\nfunc mine() {}\n%%\nx := 3": "func mine() {}; " + before + "x := 3; CHECK",
	} {
		source := l.Join(l.Steps[1], answer, true).Source
		got := strings.NewReplacer("%%\n", "", "\n", "; ", ShowAt+"(0)(check.It(net, seed, runs, x))", "CHECK").Replace(source)
		testkit.Equal(t, answer, got, want)
	}
}

func TestACheckThatAStudentsCopyWouldReplaceIsRefused(t *testing.T) {
	_, err := lessonOf("%%\nfor range 3 {\n// BEGIN SOLUTION x\nx := 2\n// END SOLUTION\nnnlab.Show(check.It(x))\n}")
	testkit.Contains(t, fmt.Sprint(err), "cell 1: line 2 holds both a solution and a check")
}

func TestEachLessonKnowsItsOwnCopyFromAnother(t *testing.T) {
	solutions, err := filepath.Glob("../../../../../../notebooks/solutions/*.ipynb")
	testkit.Equal(t, "found lessons", err == nil && len(solutions) > 10, true)
	copies := map[string]*ipynb.Notebook{}
	for _, path := range solutions {
		copies[path], err = ipynb.Read(strings.Replace(path, "solutions/", "", 1))
		testkit.Equal(t, "error", err, nil)
	}
	for i, path := range solutions {
		solution, err := ipynb.Read(path)
		testkit.Equal(t, "error", err, nil)
		l, err := New(solution)
		testkit.Equal(t, path, err, nil)
		for _, other := range []string{path, solutions[(i+3)%len(solutions)]} {
			testkit.Equal(t, path+" takes "+other, l.Match(copies[other]).Fits("a title of the student's own"), other == path)
		}
		own := l.Match(copies[path])
		testkit.Equal(t, path+" is answered or outdated", own.IsAnswered() || own.IsOtherVersion, false)
		for at, s := range l.Steps {
			testkit.Equal(t, fmt.Sprint(path, " has a question at ", at), s.IsWritten() && l.Question(at) == "", false)
		}
	}
}
