package mistake_test

import (
	"errors"
	"slices"
	"strings"
	"testing"

	"gonum.org/v1/gonum/floats"

	"github.com/nnlab-go/course/nnlab/exercise"
	"github.com/nnlab-go/course/nnlab/hopfield"
	"github.com/nnlab-go/course/nnlab/internal/lists"
	"github.com/nnlab-go/course/nnlab/internal/mistake"
	"github.com/nnlab-go/course/nnlab/internal/parallel"
	"github.com/nnlab-go/course/nnlab/internal/testkit"
)

// crash meets a run-time error in nnlab's code. This file stands for the student's.
func crash() { lists.Make(-1, func(int) int { return 0 }) }

func TestACrashInNnlabIsNobodysMistake(t *testing.T) {
	for name, f := range map[string]func(){
		"directly":     crash,
		"past a Catch": func() { t.Errorf("Catch returned %v", mistake.Catch(crash)) },
		"in a worker":  func() { parallel.For(8, func(int) { crash() }) },
		"in a check": func() {
			exercise.Check("1.1", func() exercise.Verdict { crash(); return exercise.Right("yes") }, 1)
		},
	} {
		err := mistake.CatchAll(f)
		bug, ok := errors.AsType[*mistake.Bug](err)
		if !ok || bug.InLibrary || err.Error() != bug.Error() {
			t.Fatalf("%s: got %v", name, err)
		}
		testkit.Contains(t, err.Error(), "nnlab itself went wrong", "out of range", "lists.Make")
	}
}

func TestACrashInALibraryThatNnlabCalled(t *testing.T) {
	err := mistake.CatchAll(func() { lists.Map([][]float64{{}}, floats.Max) })
	if bug, ok := errors.AsType[*mistake.Bug](err); !ok || !bug.InLibrary {
		t.Errorf("got %v", err)
	}
}

func TestTheStudentsOwnCrashIsNoBug(t *testing.T) {
	var none []int
	var net *hopfield.Net
	for want, f := range map[string]func(){
		"index out of range": func() { lists.Map([]int{3}, func(i int) int { return none[i] }) },
		"slices.Max":         func() { parallel.For(2, func(int) { _ = slices.Max(none) }) },
		"floats":             func() { floats.Max(nil) },
		"mine":               func() { panic("mine") },
		"nil pointer":        func() { net.Copy() },
	} {
		if err := mistake.Catch(f); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}
