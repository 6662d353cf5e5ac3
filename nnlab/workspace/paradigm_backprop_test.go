package workspace_test

import (
	"testing"

	"github.com/nnlab-go/course/nnlab/backprop"
	"github.com/nnlab-go/course/nnlab/dataset"
	"github.com/nnlab-go/course/nnlab/internal/testkit"
	"github.com/nnlab-go/course/nnlab/matrix"
	"github.com/nnlab-go/course/nnlab/workspace"
)

func sampleBackprop() *workspace.Backprop {
	ws := workspace.NewBackprop(1)
	ws.Params.Eta, ws.Params.Momentum = 0.5, 0.9
	input, hidden, output := ws.InsertLayer("input", 2, 1), ws.InsertLayer("hidden", 3, 1), ws.InsertLayer("output", 2, 1)
	ws.InsertTract(hidden, input)
	ws.InsertTract(output, hidden)
	input.SetActivation(0.2, 0.9)
	input.Clamp()
	output.Set(workspace.Target, 1, 0)
	ws.Upsweep()
	ws.Downsweep()
	hidden.Node(2).Deactivate()
	return ws
}

// Mazur's (2015) worked example, with biases that learn.
func TestSweepsGiveTheWorkedExample(t *testing.T) {
	ws := workspace.NewBackprop()
	ws.Params.Eta = 0.5
	input, hidden, output := ws.InsertLayer("input", 2, 1), ws.InsertLayer("hidden", 2, 1), ws.InsertLayer("output", 2, 1)
	ws.InsertTract(hidden, input).SetWeights(matrix.Matrix{{0.15, 0.20}, {0.25, 0.30}})
	ws.InsertTract(output, hidden).SetWeights(matrix.Matrix{{0.40, 0.45}, {0.50, 0.55}})
	hidden.Set(workspace.Bias, 0.35)
	output.Set(workspace.Bias, 0.60)
	input.SetActivation(0.05, 0.10)
	output.Set(workspace.Target, 0.01, 0.99)
	ws.Upsweep()
	testkit.Near(t, "first output", output.Node(0).Activation(), 0.751365070, 1e-9)
	ws.Downsweep()
	testkit.Near(t, "a weight", ws.Tract(output, hidden).Weight(1, 0), 0.511301270, 1e-9)
	ws.Upsweep()
	testkit.Near(t, "error", ws.SquaredError(), 0.280471447, 1e-9)
}

func TestTrainingRunsOnTheWorkspaceItself(t *testing.T) {
	task := dataset.FromRows([]string{"a", "b", "y"}, [][]int{{0, 0, 0}, {0, 1, 1}, {1, 0, 1}, {1, 1, 0}}).Inputs("a", "b").Outputs("y")
	ws := workspace.NewBackprop(3)
	ws.Params.Eta = 0.5
	input, hidden, output := ws.InsertLayer("input", 2, 1), ws.InsertLayer("hidden", 2, 2), ws.InsertLayer("output", 1, 1)
	ws.InsertTract(hidden, input)
	top := ws.InsertTract(output, hidden)
	run := ws.Train(task, backprop.Schedule{Epochs: 20})
	oneCall := backprop.Train(task, backprop.Config{Hidden: 4, Eta: 0.5, Epochs: 20, Seed: 3})
	testkit.Equal(t, "errors", run.Table(), oneCall.Table())
	testkit.Equal(t, "weights", top.Weights(), oneCall.Net().Tracts()[1].Weights())
	testkit.Equal(t, "copy", ws.Net().State(), oneCall.Net().State())
}

func TestAParameterIsCheckedAgainAfterEachChange(t *testing.T) {
	ws := sampleBackprop()
	ws.Params.CycleSteps = 0
	for range 2 {
		testkit.Stops(t, "CycleSteps is 0", ws.Upsweep)
	}
	ws.Params = workspace.BackpropParams{}
	testkit.Stops(t, "CycleSteps is 0", ws.Upsweep)
}

func BenchmarkBackpropLearn(b *testing.B) {
	x := []float64{0.1, 0.9, 0.4, 0.7}
	b.Run("direct", func(b *testing.B) {
		net := backprop.New(1)
		input, hidden, output := net.AddLayer("input", len(x)), net.AddLayer("hidden", 10), net.AddLayer("output", 1)
		net.Connect(hidden, input)
		net.Connect(output, hidden)
		for b.Loop() {
			input.SetActivations(x...)
			output.SetTargets(0.7)
			net.Upsweep()
			net.Downsweep()
		}
	})
	b.Run("workspace", func(b *testing.B) {
		ws := workspace.NewBackprop(1)
		input, hidden, output := ws.InsertLayer("input", len(x), 1), ws.InsertLayer("hidden", 10, 1), ws.InsertLayer("output", 1, 1)
		ws.InsertTract(hidden, input)
		ws.InsertTract(output, hidden)
		for b.Loop() {
			input.SetActivation(x...)
			output.Set(workspace.Target, 0.7)
			ws.Upsweep()
			ws.Downsweep()
		}
	})
}
