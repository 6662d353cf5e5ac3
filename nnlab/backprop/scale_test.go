package backprop

import (
	"slices"
	"testing"

	"github.com/nnlab-go/course/nnlab/dataset"
	"github.com/nnlab-go/course/nnlab/figure"
	"github.com/nnlab-go/course/nnlab/internal/testkit"
)

func pairs(rows ...[]float64) dataset.Task {
	return dataset.FromRows([]string{"x", "y"}, rows).Inputs("x").Outputs("y")
}

func oneUnit(rule Rule) *Net {
	net := New(1)
	net.Rule = rule
	net.Connect(net.AddLayer("output", 1), net.AddLayer("input", 1))
	return net
}

var (
	lowPairs, highPairs = pairs([]float64{1, 2}, []float64{3, 4}), pairs([]float64{7, 8}, []float64{9, 10})
	onAll               = Schedule{Epochs: 2000, AllCases: true}
)

func TestANetKeepsTheScaleThatItFirstLearnedIn(t *testing.T) {
	net := oneUnit(Linear)
	first := net.Train(lowPairs, onAll)
	testkit.Near(t, "first", first.Predict(2)[0], 3, 1e-6)
	for name, same := range map[string]*Net{"itself": net, "copy": net.Copy(), "kept": testkit.Kept(t, net), "of the run": testkit.Kept(t, first).Net()} {
		second := same.Train(highPairs, onAll)
		testkit.Equal(t, name, second.Until(0).Predict(2), first.Predict(2))
		testkit.Near(t, name+": no new error", second.Until(0).TrainingError(), 0, 1e-6)
		testkit.Contains(t, second.String(), "scaled as in the net's first training")
	}
	far := net.Train(pairs([]float64{1, 2e9}, []float64{3, 4e9}), Schedule{Epochs: 1})
	testkit.Near(t, "with a test set, far outside the range", far.Until(0).Predict(2)[0], 3, 1e-6)
	testkit.Stops(t, "keeps the scale", func() { net.Train(lowPairs.Unscaled(), onAll) })
}

func TestALaterInputLayerGetsItsOwnScale(t *testing.T) {
	net := oneUnit(Linear)
	net.Train(lowPairs, onAll)
	net.Connect(net.Layers()[0], net.AddLayer("more", 1))
	run := net.Train(dataset.FromRows([]string{"x", "z", "y"}, [][]int{{1, 50, 1}}).Inputs("x", "z").Outputs("y"), onAll)
	testkit.Equal(t, "factors", slices.Concat(run.Cases.Inputs.Factors, run.Cases.Outputs.Factors), []float64{3, 50, 4})
}

func TestTargetsBeyondTheFirstRangeAreNamed(t *testing.T) {
	net := oneUnit(Logistic)
	net.Train(lowPairs, onAll)
	testkit.Contains(t, net.Train(highPairs, onAll).Trouble(), `"y" is 8 for case 1`, "from 0 to 4")
}

func TestScalingCanBeLeftOff(t *testing.T) {
	net := oneUnit(Logistic)
	net.Eta = 2
	net.Train(pairs([]float64{0, 0.1}, []float64{2, 0.9}).Unscaled(), onAll)
	net.Layers()[1].SetActivations(2)
	net.Upsweep()
	testkit.Near(t, "the unit's own activation", net.Layers()[0].Activation(0), 0.9, 1e-6)
}

func TestNegativeOutputsAreLearned(t *testing.T) {
	change := pairs([]float64{1, -6}, []float64{2, -3}, []float64{3, 0}, []float64{4, 3})
	for _, rule := range []Rule{Logistic, Linear} {
		run := Train(change, Config{Rule: rule, Eta: 0.5, Epochs: 2000, AllCases: true, Seed: 1})
		testkit.Near(t, string(rule), run.Predict(2)[0], -3, 0.7)
	}
	signs := dataset.FromRows([]string{"a", "b", "y"}, [][]int{{0, 0, -1}, {0, 1, -1}, {1, 0, -1}, {1, 1, 1}}).Inputs("a", "b").Outputs("y")
	run := Train(signs, Config{Rule: Threshold, Eta: 0.1, Epochs: 100, AllCases: true, Seed: 1})
	testkit.Equal(t, "a perceptron", run.Predictions().Numbers("predicted y"), []float64{-1, -1, -1, 1})
	testkit.Equal(t, "colours", run.Boundary().Content.(figure.Chart).Field.Scale.Min, -1)
}

func TestARunShowsEverySetting(t *testing.T) {
	config := Config{Hidden: 2, Eta: 0.123456, Momentum: 0.25, Epochs: 20, AllCases: true}
	run := Train(logic.Outputs("xor"), config)
	for _, shown := range []string{run.String(), run.Figure().Footnote, run.Boundaries().Footnote} {
		testkit.Contains(t, shown, "2–2–1", "Rule logistic, Eta 0.123456, Momentum 0.25, Epochs 20, Tests 10", "AllCases", run.seedNote())
	}
	testkit.Contains(t, TrainRates(logic.Outputs("xor"), config, 0.123456).Figure().String(), "η = 0.123456", "Momentum 0.25, Epochs 20", "Seed ")
	config.Seed = run.Seed()
	testkit.Equal(t, "repeated", Train(logic.Outputs("xor"), config).String(), run.String())
}

func TestWhatIsTooLargeIsRefusedAtOnce(t *testing.T) {
	testkit.Stops(t, "too much memory", func() { TrainRates(wages, Config{Hidden: 60_000, Epochs: 10}, slices.Repeat([]float64{1}, 1000)...) })
	testkit.Stops(t, "number of layers", func() {
		for net := New(1); ; {
			net.AddLayer("", 1)
		}
	})
	run := Train(wages, Config{Eta: 0.1, Epochs: 1, Seed: 1})
	run.Checkpoints = slices.Repeat(run.Checkpoints[:1], MaxTests+1)
	testkit.Stops(t, "set fewer Tests", func() { run.Sheets() })
}
