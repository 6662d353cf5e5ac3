package backprop

import (
	"math"
	"slices"
	"testing"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"

	"github.com/nnlab-go/course/nnlab/dataset"
	"github.com/nnlab-go/course/nnlab/dataset/builtin"
	"github.com/nnlab-go/course/nnlab/experiment"
	"github.com/nnlab-go/course/nnlab/figure"
	"github.com/nnlab-go/course/nnlab/internal/mistake"
	"github.com/nnlab-go/course/nnlab/internal/random"
	"github.com/nnlab-go/course/nnlab/internal/testkit"
	"github.com/nnlab-go/course/nnlab/unit"
)

const wage = "wage_usd_per_hour"

var (
	wageTable = mistake.Must(builtin.Table("wages"))
	wages     = wageTable.Inputs("education_years", "age", "female", "south").Outputs(wage, "union_member")
	logic     = dataset.FromRows([]string{"a", "b", "and", "xor"}, [][]int{{0, 0, 0, 0}, {0, 1, 0, 1}, {1, 0, 0, 1}, {1, 1, 1, 0}}).Inputs("a", "b")
)

func TestABuiltNetGivesTheNumbersOfTheOneCallForm(t *testing.T) {
	want := Train(wages, Config{Hidden: 2, Eta: 0.3, Momentum: 0.5, Epochs: 8, Tests: 4, Seed: 7})
	net := New(7)
	net.Eta, net.Momentum = 0.3, 0.5
	output, input, hidden := net.AddLayer("", 2), net.AddLayer("", 4), net.AddLayer("", 2)
	top := net.Connect(output, hidden)
	net.Connect(hidden, input)
	input.SetFlags(0, unit.Clamped)
	first := net.Train(wages, Schedule{Epochs: 4, Tests: 1})
	net = testkit.Kept(t, net)
	second := net.Train(wages, Schedule{Epochs: 4, Tests: 1})
	testkit.Equal(t, "half way", first.Predictions(), want.Until(4).Predictions())
	testkit.Equal(t, "the net itself learned", top.Weights(), want.Until(4).Net().Tracts()[1].Weights())
	testkit.Equal(t, "continued", testkit.Kept(t, second).Errors(), want.Errors())
	testkit.Equal(t, "epochs", want.epochs(), []float64{0, 2, 4, 6, 8})
	testkit.Equal(t, "split", []int{len(want.Training), len(want.Test)}, []int{400, 134})
}

func TestTestCasesAreNeverLearned(t *testing.T) {
	config := Config{Hidden: 3, Eta: 0.5, Epochs: 3, Seed: 2}
	run := Train(wages, config)
	flipped := wageTable.Numbers("union_member")
	for _, c := range run.Test {
		flipped[c] = 1 - flipped[c]
	}
	other := Train(wageTable.With(dataset.Numbers("other", flipped)).Inputs(run.Cases.Inputs.Names...).Outputs(wage, "other"), config)
	testkit.Equal(t, "weights", other.Net().State().Tracts, run.Net().State().Tracts)
}

func TestErrorsFollowFromThePredictions(t *testing.T) {
	run := Train(wages, Config{HiddenLayers: []int{5, 3}, Eta: 1, Epochs: 10, Seed: 3})
	rmse := func(a, b []float64) float64 { return floats.Distance(a, b, 2) / math.Sqrt(float64(len(a))) }
	all := run.Predictions()
	test := all.Equal("set", "test")
	mean := stat.Mean(all.Equal("set", "training").Numbers(wage), nil)
	row := run.Errors().Equal("output", wage).Equal("cases", "test")
	testkit.Near(t, "in dollars", row.Numbers("error")[0], rmse(test.Numbers(wage), test.Numbers("predicted "+wage)), 1e-9)
	testkit.Near(t, "scaled", run.TestError(wage), row.Numbers("error")[0]/44.5, 1e-12)
	testkit.Near(t, "baseline", run.BaselineError(wage)*44.5, rmse(test.Numbers(wage), slices.Repeat([]float64{mean}, 134)), 1e-9)
	testkit.Near(t, "overall", run.OverallError(wage)*44.5, rmse(all.Numbers(wage), all.Numbers("predicted "+wage)), 1e-9)
	testkit.Equal(t, "a new case", run.Predict(8, 35, 1, 0)[0], all.Numbers("predicted " + wage)[0])
	testkit.Equal(t, "worst", run.Worst(1, wage).Numbers(wage), []float64{44.5})
	sheets := run.Sheets()
	testkit.Equal(t, "sheets", []any{len(sheets), sheets[1].Len(), sheets[12].Name()}, []any{14, 5*5 + 3*6 + 2*4, "epoch 10"})
	testkit.Contains(t, run.Weights().String(), "education_years", "hidden B 2", "union_member", "bias")
	testkit.Contains(t, run.Figure().String(), "test baseline", "4–5–3–2", "Seed 3")
	testkit.Equal(t, "scatter", run.Scatter(wage).Content.(figure.Chart).Series[1].Y, test.Numbers("predicted "+wage))
}

func TestXOR(t *testing.T) {
	xor := logic.Outputs("xor")
	solved := experiment.Vary("hidden", 0, 2, 4).Repeats(200).Seed(1).Run(func(t experiment.Trial) {
		cases := Train(xor, Config{Hidden: t.Int("hidden"), Eta: 0.5, Momentum: 0.9, Epochs: 2000, Tests: 1, AllCases: true, Seed: t.Seed}).Predictions()
		t.Record("solved", floats.EqualApprox(cases.Numbers("xor"), cases.Numbers("predicted xor"), 0.1))
	})
	_, shares := solved.Curve()
	testkit.Equal(t, "no hidden units", shares[0], 0)
	testkit.Near(t, "2 hidden units", shares[1], 0.8, 0.08)
	testkit.Near(t, "4 hidden units", shares[2], 1, 0.01)
}

func TestThePerceptronLearnsOnlyWhatALineSeparates(t *testing.T) {
	run := Train(logic.Outputs("and", "xor"), Config{Rule: Threshold, Eta: 0.1, Epochs: 100, AllCases: true, Seed: 1})
	testkit.Equal(t, "and", run.TrainingError("and"), 0)
	if run.TrainingError("xor") < 0.5 {
		t.Errorf("xor has an error of only %v", run.TrainingError("xor"))
	}
	testkit.Stops(t, "no test cases", func() { run.TestError() })
}

func TestTheDeltaRuleIsLinearRegression(t *testing.T) {
	run := Train(wageTable.Inputs("education_years").Outputs(wage), Config{Rule: Linear, Eta: 0.001, Epochs: 3000, AllCases: true, Seed: 1})
	intercept, slope := stat.LinearRegression(wageTable.Numbers("education_years"), wageTable.Numbers(wage), nil, false)
	for _, years := range []float64{8, 16} {
		testkit.Near(t, "wage", run.Predict(years)[0], intercept+slope*years, 0.2)
	}
}

func TestTheBoundaryIsWhereTheOutputIsOneHalf(t *testing.T) {
	run := Train(logic.Outputs("and"), Config{Eta: 1, Epochs: 200, Tests: 4, AllCases: true, Seed: 1})
	chart := run.Boundary().Content.(figure.Chart)
	line := chart.Series[0]
	if topRight, bottomLeft := chart.Field.Values[boundarySide-1], chart.Field.Values[boundarySide*(boundarySide-1)]; len(line.X) < 50 || topRight < 0.9 || bottomLeft > 0.1 {
		t.Fatalf("%d points, and corners of %v and %v", len(line.X), topRight, bottomLeft)
	}
	for i := range line.X {
		testkit.Near(t, "output on the line", run.Predict(line.X[i], line.Y[i])[0], 0.5, 1e-3)
	}
	testkit.Equal(t, "high targets", chart.Series[2].X, []float64{1})
	testkit.Equal(t, "frames", len(run.Boundaries().Content.(figure.Player).Still.Content.(figure.Panels).Figures), 5)
}

func TestDivergenceIsReportedInWords(t *testing.T) {
	run := Train(wages, Config{Rule: Linear, Eta: 5, Epochs: 20, Tests: 2, Seed: 1})
	testkit.Contains(t, run.Figure().String(), "diverged between epochs 0 and 10")
	testkit.Equal(t, "no error to compare", math.IsNaN(run.TestError()), true)
	net := Config{Rule: Linear, Eta: 5, Seed: 1}.build(wages.Prepare())
	before := net.Tracts()[0].Weights()
	net.Train(wages, Schedule{Epochs: 5})
	testkit.Equal(t, "weights", net.Tracts()[0].Weights(), before)
	testkit.Contains(t, Train(wages, Config{Eta: 1000, Epochs: 20, Seed: 1}).Trouble(), "diverged", "lower Eta")
	testkit.Contains(t, Train(wages, Config{Eta: 1e-5, Epochs: 2, Seed: 1}).Trouble(), "more epochs")
	testkit.Equal(t, "a good run", Train(wages, Config{Eta: 0.1, Epochs: 20, Seed: 1}).Trouble(), "")
}

func TestTrainingIsSingleSweeps(t *testing.T) {
	for _, settings := range []Settings{{0.3, 0, Logistic, false}, {0.05, 0.5, Linear, false}, {0.3, 0, Logistic, true}} {
		net := New(1)
		net.Settings = settings
		left, right := net.AddLayer("left", 3), net.AddLayer("right", 1)
		low, high, output := net.AddLayer("low", 13), net.AddLayer("high", 5), net.AddLayer("output", 2)
		for _, ends := range [][2]*Layer{{low, left}, {high, low}, {output, high}, {output, right}} {
			net.Connect(ends[0], ends[1])
		}
		left.SetFlags(1, unit.Deactivated)
		low.SetFlags(2, unit.Clamped)
		byHand, cases := net.Copy(), wages.Prepare()
		run := net.Train(wages, Schedule{Epochs: 2})
		layers, inputs, targets := byHand.layers, cases.Inputs.Scaled(), cases.Outputs.Scaled()
		for range 2 {
			order := slices.Clone(run.Training)
			random.Shuffle(&byHand.stream, order)
			for _, c := range order {
				layers[0].SetActivations(inputs[4*c:][:3]...)
				layers[1].SetActivations(inputs[4*c+3])
				layers[4].SetTargets(targets[2*c:][:2]...)
				byHand.Upsweep()
				byHand.Downsweep()
			}
		}
		for i, l := range net.order {
			for k, tract := range l.incoming() {
				testkit.Equal(t, "weights onto "+l.name, tract.Weights(), byHand.order[i].incoming()[k].Weights())
			}
		}
	}
}

func TestTrainRatesIsTrainAtEachRate(t *testing.T) {
	for _, config := range []Config{{}, {Momentum: 0.5}, {Hidden: 2}, {Rule: Linear}} {
		config.Epochs, config.Seed = 6, 4
		etas := []float64{0.01, 5, 0.2, 0.3, 0.05}
		runs := TrainRates(wages, config, etas...)
		for i, run := range runs {
			config.Eta = etas[i]
			alone := Train(wages, config)
			testkit.Equal(t, "stop", run.Stopped, alone.Stopped)
			if !floats.EqualApprox(run.Table().Numbers("error"), alone.Table().Numbers("error"), 1e-9) {
				t.Errorf("%+v:\n%v\nbut alone:\n%v", config, run, alone)
			}
		}
		testkit.Contains(t, runs.Figure().String(), "η = 0.05", "test cases")
	}
}

func TestTrainingMisuse(t *testing.T) {
	for want, config := range map[string]Config{
		"learning rate is 0":  {Epochs: 10},
		"has no epochs":       {Eta: 1},
		"but 4 would":         {Eta: 1, Epochs: 100, Tests: 3},
		"not both":            {Hidden: 1, HiddenLayers: []int{1}},
		`units of "hidden"`:   {Hidden: -1},
		"only ever off or on": {Eta: 1, Epochs: 1, Rule: Threshold},
		"fewer Tests":         {Eta: 1, Epochs: 10000, Tests: 10000, Hidden: 1000},
	} {
		testkit.Stops(t, want, func() { Train(wages, config) })
	}
	net, _, _ := mazur()
	testkit.Stops(t, "needs 4 input and 2 output units, but the net has 2 and 2", func() { net.Train(wages, Schedule{Epochs: 1}) })
	net.AddLayer("spare", 2)
	testkit.Stops(t, `"spare" has no tract`, func() { net.Train(wages, Schedule{Epochs: 1}) })
	net.busy.Store(true)
	testkit.Stops(t, "the same net at once", func() { net.Train(wages, Schedule{Epochs: 1}) })
	negative := dataset.FromRows([]string{"x", "y"}, [][]int{{1, -1}, {2, 1}}).Inputs("x").Outputs("y")
	testkit.Stops(t, "can only answer from 0 to 1", func() { Train(negative.Unscaled(), Config{Eta: 1, Epochs: 1}) })
	testkit.Stops(t, "no run yet", func() { Run{}.Figure() })
}

// BenchmarkSmall is a net of the size that the exercises use.
func BenchmarkSmall(b *testing.B) {
	for b.Loop() {
		Train(wages, Config{Hidden: 8, Eta: 0.1, Epochs: 200, Seed: 1})
	}
}
