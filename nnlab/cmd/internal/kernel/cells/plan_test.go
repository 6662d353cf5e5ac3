package cells

import (
	"strings"
	"testing"

	"github.com/nnlab-go/course/nnlab/internal/lists"
	"github.com/nnlab-go/course/nnlab/internal/testkit"
)

func TestOnlyCellsWithTheSameDeclarationsAreBuiltAsOne(t *testing.T) {
	_, machine, _ := run(
		"fmt.Println(0)", "var x = 1", "fmt.Println(x)", "fmt.Println(math.Pi)", "fmt.Println(x + 1)", "fmt.Println(0)",
		"%test\nfmt.Println(6)", `import math "math/big"`, "fmt.Println(math.NewInt(8))",
	)
	var plan Plan
	plan.Add(machine.programs...)
	sizes := func() []int { return lists.Map(machine.programs, func(p Program) int { return len(plan.BatchOf(p)) }) }
	testkit.Equal(t, "sizes", sizes(), []int{2, 1, 2, 2, 2, 2, 1, 2, 2})

	batch := plan.BatchOf(machine.programs[3])
	testkit.Equal(t, "turn", batch.TurnOf(machine.programs[3]), 1)
	testkit.Contains(t, batch.Source("turn"), "fmt.Println(0)", "fmt.Println(math.Pi)", `"math"`, "}[turn]()")
	testkit.Equal(t, "imports of fmt", strings.Count(batch.Source("turn"), `"fmt"`), 1)

	plan.Halve(batch)
	plan.Halve(batch)
	plan.Add(machine.programs...)
	testkit.Equal(t, "sizes after halving", sizes(), []int{1, 1, 2, 1, 2, 1, 1, 2, 2})
	testkit.Equal(t, "source of one", plan.BatchOf(batch[0]).Source("turn"), batch[0].Source)
}

func TestAHelperIsBuiltWithOtherCellsOnlyIfItMeansNothingToThem(t *testing.T) {
	for _, c := range []struct {
		first, second string
		together      bool
	}{
		{"fmt.Println(1)", "func twice() {}\nconst limit = 2\ntwice()", true},
		{"twice()", "func twice() {}", false},                       // the first must fail
		{"fmt.Println(max(1, 2))", "func max(a, b int) int", false}, // the first means Go's own
		{"const limit = 1", "const limit = 2", false},
		{"fmt.Println(1)", "func init_a() {}", false},
		{"type T int\nfmt.Println(T(1))", "func (T) String() string { return `` }", false},
	} {
		_, machine, _ := run(c.first, c.second)
		var plan Plan
		plan.Add(machine.programs...)
		testkit.Equal(t, c.second, len(plan.BatchOf(machine.programs[0])) == 2, c.together)
	}
}

func TestABatchNamesEachCellAsItsProgramsDo(t *testing.T) {
	_, machine, _ := run("func first() {}", "func second() {}", "var x = 1", "second()\nx++", "first()\nsecond()\nx++")
	var plan Plan
	plan.Add(machine.programs[3:]...)
	batch := plan.BatchOf(machine.programs[3])
	testkit.Equal(t, "size", len(batch), 2)
	for _, program := range batch {
		for name, code := range program.Cells {
			if name != "this-cell" {
				testkit.Equal(t, code, strings.Count(batch.Source("turn"), name+":"), 1)
			}
		}
	}
}
