package jets_test

import (
	"testing"

	"github.com/nnlab-go/course/nnlab"
	check "github.com/nnlab-go/course/nnlab/exercise/jets"
	"github.com/nnlab-go/course/nnlab/internal/testkit"
	"github.com/nnlab-go/course/nnlab/workspace"
)

func creeping(step float64) func(workspace.Connection) float64 {
	return func(c workspace.Connection) float64 { return c.Eta*c.Receiver*(c.Sender/c.AllSenders-c.Weight) + step }
}

func TestChecks(t *testing.T) {
	testkit.Right(t, check.TwoCycles(0.34, 0.56), check.Description([]string{"Burglar", "40s"}), check.Stereotype(0), check.Guesses(5),
		check.FalseMemory(130), check.NoDeadNodes(creeping(0.001)))
	testkit.Blank(t, check.Description(nnlab.Todo), check.NoDeadNodes(nnlab.Todo))
	testkit.Wrong(t, "add it to that start", check.TwoCycles(0.44, 0.56))
	testkit.Wrong(t, "mind the decay", check.TwoCycles(0.34, 0.6))
	testkit.Wrong(t, "only properties", check.Description([]string{"earl"}), check.Description([]string{"_Earl"}))
	testkit.Wrong(t, "two cues", check.Description([]string{"40s", "burglar", "Sharks"}))
	testkit.Wrong(t, "No one name", check.Description([]string{"40s"}))
	testkit.Wrong(t, "brings back Ken", check.Description([]string{"Sharks", "20s"}))
	testkit.Wrong(t, "all three at once", check.Stereotype(9))
	testkit.Wrong(t, "Lance counts too", check.Guesses(4))
	testkit.Wrong(t, "crosses", check.FalseMemory(100))
	testkit.Wrong(t, "creep up", check.NoDeadNodes(creeping(0)))
	testkit.Wrong(t, "specialists", check.NoDeadNodes(creeping(0.01)), check.NoDeadNodes(func(workspace.Connection) float64 { return 0 }))
}
