package semantics_test

import (
	"testing"

	"github.com/nnlab-go/course/nnlab"
	"github.com/nnlab-go/course/nnlab/backprop"
	"github.com/nnlab-go/course/nnlab/classics"
	check "github.com/nnlab-go/course/nnlab/exercise/semantics"
	"github.com/nnlab-go/course/nnlab/experiment"
	"github.com/nnlab-go/course/nnlab/internal/testkit"
)

func TestChecks(t *testing.T) {
	net := backprop.New(1)
	item, relation := net.AddLayer("item", 8), net.AddLayer("relation", 4)
	representation, hidden := net.AddLayer("representation", 8), net.AddLayer("hidden", 15)
	net.Connect(representation, item)
	net.Connect(hidden, representation)
	net.Connect(hidden, relation)
	net.Connect(net.AddLayer("answer", 36), hidden)
	run := net.Train(classics.LivingThings().Marked(), backprop.Schedule{Epochs: 1500, Tests: 30, AllCases: true})
	early := run.Until(300).Activations("representation").MeansBy("item").Distances()
	oak, salmon, canary := early.Between("robin", "oak"), early.Between("robin", "salmon"), early.Between("robin", "canary")
	results := experiment.Vary("net", "usual", "wide").Repeats(4).Run(func(t experiment.Trial) {
		t.Record("true tree", t.Text("net") == "wide" || t.Repeat == 1)
	})

	testkit.Right(t, check.Stages(run, 200, 600, 1000), check.EarlyDistances(run, oak+0.05, salmon, canary), check.TrueTrees(results, 0.25, 1))
	testkit.Blank(t, check.Stages(run, nnlab.Todo, nnlab.Todo, nnlab.Todo))
	testkit.Wrong(t, `"tree, flower, bird or fish"`, check.Stages(run, 200, 450, 1050))
	testkit.Wrong(t, "to the salmon", check.EarlyDistances(run, oak, oak, canary))
	testkit.Wrong(t, `row "wide"`, check.TrueTrees(results, 0.25, 4))
}
