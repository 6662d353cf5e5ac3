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
