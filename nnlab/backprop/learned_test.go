package backprop_test

import (
	"encoding/json"
	"math"
	"slices"
	"testing"

	"github.com/nnlab-go/course/nnlab/backprop"
	"github.com/nnlab-go/course/nnlab/dataset"
	"github.com/nnlab-go/course/nnlab/internal/mistake"
	"github.com/nnlab-go/course/nnlab/internal/testkit"
	"github.com/nnlab-go/course/nnlab/pattern"
	"github.com/nnlab-go/course/nnlab/unit"
)

func TestCrossEntropyLeavesOutTheSlope(t *testing.T) {
	net := backprop.New(1)
	net.Rule, net.Eta = backprop.CrossEntropy, 1
	input, output := net.AddLayer("input", 1), net.AddLayer("output", 1)
	tract := net.Connect(output, input)
	tract.SetWeight(0, 0, -10)
	output.SetBiases(0)
	input.SetActivations(1)
	output.SetTargets(1)
	net.Upsweep()
	net.Downsweep()
	testkit.Near(t, "weight", tract.Weight(0, 0), -10+1-1/(1+math.Exp(10)), 1e-12)
}

func TestStartingWeightsHaveTheirOwnReach(t *testing.T) {
	net := backprop.New(1)
	tract := net.Connect(net.AddLayer("output", 20), net.AddLayer("input", 20))
	usual := tract.Weights()
	tract.StartWithin(3)
	tract.StartWithin(0.1)
	testkit.Equal(t, "a fifth of the usual weights", tract.Weights().Equal(usual.Times(0.2)), true)
	testkit.Stops(t, "reach", func() { tract.StartWithin(-1) })
}

func elmanNet() (net *backprop.Net, input, hidden, context *backprop.Layer) {
	net = backprop.New(1)
	input, hidden = net.AddLayer("input", 1), net.AddLayer("hidden", 2)
	context = net.AddContext("context", hidden)
	net.Connect(hidden, input)
	net.Connect(hidden, context)
	net.Connect(net.AddLayer("output", 1), hidden)
	return net, input, hidden, context
}

func TestAContextHoldsTheLastHiddenState(t *testing.T) {
	net, _, hidden, context := elmanNet()
	net.Upsweep()
	testkit.Equal(t, "at the start", context.Activations(), []float64{0.5, 0.5})
	before := hidden.Activations()
	context.SetFlags(1, unit.Clamped)
	net.Upsweep()
	testkit.Equal(t, "a step later", context.Activations(), []float64{before[0], 0.5})

	var saved backprop.State
	mistake.Check(json.Unmarshal(mistake.Must(json.Marshal(net.State())), &saved))
	twins := []*backprop.Net{mistake.Must(backprop.Restore(saved)), testkit.Kept(t, net)}
	net.Upsweep()
	for _, twin := range twins {
		twin.Upsweep()
		testkit.Equal(t, "a copy's next step", twin.State(), net.State())
	}
	net.Reset()
	net.Upsweep()
	testkit.Equal(t, "after a reset", context.Activation(0), 0.5)
}

var bits = []float64{1, 0, 1, 1, 0, 0, 0, 1, 1}

func bitTask() dataset.Task { return dataset.New(dataset.Numbers("bit", bits)).PredictNext("bit") }

func TestAStreamIsLearnedInOrderAndTestedOnItsEnd(t *testing.T) {
	net, _, _, _ := elmanNet()
	run := net.Train(bitTask(), backprop.Schedule{Epochs: 2, Tests: 2})
	testkit.Equal(t, "test cases", run.Test, []int{6, 7})

	byHand, input, _, _ := elmanNet()
	for range 2 {
		byHand.Reset()
		for i := range 6 {
			input.SetActivations(bits[i])
			byHand.Layers()[3].SetTargets(bits[i+1])
			byHand.Upsweep()
			byHand.Downsweep()
		}
	}
	testkit.Equal(t, "weights", net.State().Tracts, byHand.State().Tracts)
}

func TestMistakesWithAContext(t *testing.T) {
	net, input, hidden, context := elmanNet()
	testkit.Stops(t, "only copies", func() { net.Connect(context, input) })
	testkit.Stops(t, "of this net", func() { backprop.New(1).AddContext("context", hidden) })
	testkit.Stops(t, "keep their order", func() { net.Train(bitTask().Table().Marked(), backprop.Schedule{Epochs: 1}) })
	testkit.Stops(t, "set Hidden too", func() { backprop.Train(bitTask(), backprop.Config{Context: true, Eta: 1, Epochs: 1}) })
	net.Connect(hidden, net.AddContext("echo", input))
	testkit.Stops(t, "receives no tract", net.Upsweep)
}

func pairs(cues, targets string) dataset.Task {
	draw := func(text string) []pattern.Pattern {
		return []pattern.Pattern{pattern.Draw(text[:2]), pattern.Draw(text[3:])}
	}
	return dataset.FromPatterns(draw(cues), draw(targets))
}

func TestAnotherTaskIsTestedAtEachCheckpoint(t *testing.T) {
	own := pairs("#. .#", "#. .#")
	run := backprop.Train(own, backprop.Config{Hidden: 3, Eta: 1, Rule: backprop.CrossEntropy, Epochs: 200, Tests: 2, AllCases: true, Seed: 1})
	for _, epoch := range run.Epochs() {
		again := run.On(own).Until(epoch)
		testkit.Near(t, "error on its own task", again.OverallError(), run.Until(epoch).TrainingError(), 1e-15)
	}
	other := run.On(pairs("#. .#", "#. ##"))
	testkit.Equal(t, "shares right", []float64{run.Correct(), other.Correct(), other.Correct("output 1")}, []float64{1, 0.5, 1})
	epochs, shares := other.CorrectCurve()
	testkit.Equal(t, "curve", []any{epochs, shares[2]}, []any{[]int{0, 100, 200}, 0.5})
	testkit.Near(t, "error of the wrong case", other.CaseErrors("output 0").Numbers("error")[1], 1, 0.02)
	testkit.Contains(t, other.Figure().String(), "Tested on 2 cases of another task")
	testkit.Equal(t, "trouble", other.Trouble(), "")
	testkit.Equal(t, "sheets", len(other.Sheets()), len(run.Sheets()))
	testkit.Stops(t, "use TestError", func() { other.TrainingError() })
	testkit.Stops(t, "the task needs 1 input", func() { run.On(bitTask()) })
}

func TestActivationsAreThoseOfEachCheckpoint(t *testing.T) {
	run := backprop.Train(pairs("#. .#", "#. .#"), backprop.Config{Hidden: 2, Eta: 1, Epochs: 10, Tests: 2, AllCases: true, Seed: 1})
	history := run.ActivationHistory("Hidden")
	testkit.Equal(t, "columns", history.Names(), []string{"epoch", "cue", "hidden 0", "hidden 1"})
	testkit.Equal(t, "epochs", history.Numbers("epoch"), []float64{0, 0, 5, 5, 10, 10})
	testkit.Equal(t, "dimensions", history.Points().Columns, []string{"hidden 0", "hidden 1"})
	net := run.Until(5).Net()
	net.Layers()[0].SetActivations(0, 1)
	net.Upsweep()
	testkit.Equal(t, "in the history", history.Numbers("hidden 1")[3], net.Layers()[1].Activation(1))
	testkit.Equal(t, "at one checkpoint", run.Until(5).Activations("hidden").Points().Values[1], net.Layers()[1].Activations())
	testkit.Equal(t, "outputs keep their names", slices.Contains(run.Activations("output").Names(), "output 1"), true)
	testkit.Stops(t, "hidden", func() { run.Activations("hiden") })
}
