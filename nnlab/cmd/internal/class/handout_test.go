package class

import (
	"path/filepath"
	"strings"
	"testing"

	"github.com/nnlab-go/course/nnlab/cmd/internal/e2e"
	"github.com/nnlab-go/course/nnlab/internal/testkit"
)

func TestHandoutMakesCopiesAndLosesNoSolutions(t *testing.T) {
	handOut := func(solutions, dir string) error {
		_, err := HandOut(solutions, dir)
		return err
	}
	mine, out := filepath.Join(t.TempDir(), "week [3]"), filepath.Join(t.TempDir(), "new")
	e2e.WriteNotebook(t, filepath.Join(mine, "a.ipynb"), "%%\n// BEGIN SOLUTION n\nn := 42\n// END SOLUTION")
	solved := e2e.Contents(t, mine)
	for _, from := range []string{mine, filepath.Join(mine, "a.ipynb")} {
		e2e.Must(t, handOut(from, out))
		handed := e2e.Contents(t, out)["a.ipynb"]
		testkit.Equal(t, "stub and answer", []bool{strings.Contains(handed, "n := nnlab.Todo"), strings.Contains(handed, "n := 42")}, []bool{true, false})
	}
	for _, mistaken := range [][2]string{{out, mine}, {mine, mine}} {
		testkit.Contains(t, handOut(mistaken[0], mistaken[1]).Error(), "left as it is")
	}
	testkit.Equal(t, "the solutions", e2e.Contents(t, mine), solved)

	e2e.WriteNotebook(t, filepath.Join(mine, "b.ipynb"), "// BEGIN SOLUTION\nsecret()")
	testkit.Contains(t, handOut(mine, out).Error(), "b.ipynb", "never ends")
	testkit.Equal(t, "copies", len(e2e.Contents(t, out)), 1)
	testkit.Contains(t, handOut(t.TempDir(), out).Error(), "no notebooks")
}
