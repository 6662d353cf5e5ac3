package kohonen_test

import (
	"fmt"
	"math"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/nnlab-go/course/nnlab"
	"github.com/nnlab-go/course/nnlab/figure"
	"github.com/nnlab-go/course/nnlab/internal/random"
	"github.com/nnlab-go/course/nnlab/internal/testkit"
	"github.com/nnlab-go/course/nnlab/kohonen"
	"github.com/nnlab-go/course/nnlab/matrix"
	"github.com/nnlab-go/course/nnlab/pattern"
	"github.com/nnlab-go/course/nnlab/unit"
)

func TestOneStepGivesTheWorkedExample(t *testing.T) {
	chain := kohonen.Chain(0.2, 0.5, 0.9)
	chain.Eta, chain.Sigma = 0.5, 1
	testkit.Equal(t, "winner", chain.Learn(0.6), 1)
	for i, want := range []float64{0.321306, 0.55, 0.809020} {
		testkit.Near(t, "weight", chain.Weight(i, 0), want, 1e-6)
	}
	testkit.Equal(t, "winner of a tie", kohonen.Chain(0, 0.25, 0.75).Winner(0.5), 1)
}

func TestAStepFollowsTheFormula(t *testing.T) {
	testkit.Property(t, func(r *rapid.T) {
		width, height := rapid.IntRange(1, 6).Draw(r, "width"), rapid.IntRange(1, 6).Draw(r, "height")
		x := rapid.SliceOfN(rapid.Float64Range(-2, 2), 1, 9).Draw(r, "x")
		m := kohonen.New(width, height)
		m.AddInputs(len(x), rapid.Int().Draw(r, "seed"))
		m.Eta, m.Sigma = rapid.Float64Range(0, 1).Draw(r, "eta"), rapid.Float64Range(0.001, 5).Draw(r, "sigma")
		before := m.Weights()
		gaps := make([]float64, len(before))
		for i, row := range before {
			for j := range row {
				gaps[i] = math.Hypot(gaps[i], x[j]-row[j])
			}
		}
		c := slices.Index(gaps, slices.Min(gaps))
		m.Learn(x...)
		for i, row := range before {
			d := math.Hypot(float64(i%width-c%width), float64(i/width-c/width))
			for j, w := range row {
				if want := w + m.Eta*math.Exp(-d*d/(2*m.Sigma*m.Sigma))*(x[j]-w); math.Abs(m.Weight(i, j)-want) > 1e-12 {
					r.Fatalf("weight %d, %d is %v, want %v", i, j, m.Weight(i, j), want)
				}
			}
		}
	})
}

// With one case there is no chance left, so training must equal single steps on the schedule.
func TestTrainingFollowsTheSchedule(t *testing.T) {
	const steps = 5
	run := kohonen.Train(kohonen.Points([][]float64{{3}}), kohonen.Config{Width: 6, Height: 1, Steps: steps, Seed: 1})
	chain := kohonen.Chain(run.Snapshots[0].Weights...)
	for step := range steps {
		share := float64(step) / (steps - 1)
		chain.Eta, chain.Sigma = 0.5*math.Pow(0.01/0.5, share), 3*math.Pow(0.5/3, share)
		chain.Learn(3)
	}
	for i := range 6 {
		testkit.Near(t, "weight", run.Map.Weight(i, 0), chain.Weight(i, 0), 1e-12)
	}
	testkit.Equal(t, "snapshots", len(run.Snapshots), steps+1)
}

func TestTrainingIsSingleSteps(t *testing.T) {
	const steps, inputs = 2000, 37
	for _, origin := range []float64{0, 1e6} {
		stream, rows := random.New(7), make([][]float64, 50)
		for i := range rows {
			for range inputs {
				rows[i] = append(rows[i], origin+stream.Float64())
			}
		}
		run := kohonen.Train(kohonen.Points(rows), kohonen.Config{Width: 7, Height: 5, Steps: steps, Seed: 1})
		m, cases := kohonen.New(7, 5), random.New(1).Split(0)
		m.AddInputs(inputs, 1)
		for step := range steps {
			share := float64(step) / (steps - 1)
			m.Eta, m.Sigma = 0.5*math.Pow(0.01/0.5, share), 3.5*math.Pow(0.5/3.5, share)
			m.Learn(rows[cases.IntN(len(rows))]...)
		}
		got := slices.Concat(run.Map.Weights()...)
		for i, want := range slices.Concat(m.Weights()...) {
			testkit.Near(t, "weight", got[i], want, 1e-13*(1+origin))
		}
	}
}

func TestACopyGoesItsOwnWay(t *testing.T) {
	m := kohonen.Chain(0.2, 0.5, 0.9)
	m.SetFlags(1, unit.Deactivated)
	c := m.Copy()
	testkit.Equal(t, "winner", c.Learn(0.6), 2)
	testkit.Equal(t, "the original", m.Weights(), matrix.Matrix{{0.2}, {0.5}, {0.9}})
	m.Learn(0.6)
	testkit.Equal(t, "after the same step", m.Weights(), c.Weights())
}

func TestAChainOrdersItself(t *testing.T) {
	const runs = 200
	stream, meanError := random.New(1), 0.0
	for seed := 1; seed <= runs; seed++ {
		rows := make([][]float64, 2000)
		for i := range rows {
			rows[i] = []float64{stream.Float64()}
		}
		run := kohonen.Train(kohonen.Points(rows), kohonen.Config{Width: 10, Height: 1, Steps: 2000, Seed: seed})
		weights := slices.Concat(run.Map.Weights()...)
		if weights[0] > weights[1] {
			slices.Reverse(weights)
		}
		if !slices.IsSorted(weights) || !run.IsOrdered() {
			t.Errorf("seed %d gives %v", seed, weights)
		}
		meanError += run.QuantizationError() / runs
	}
	testkit.Near(t, "quantisation error", meanError, 0.028, 0.001)
}

func TestErrorsOfChainsWorkedByHand(t *testing.T) {
	even := kohonen.Run{Map: kohonen.Chain(0.05, 0.15, 0.25, 0.35, 0.45, 0.55, 0.65, 0.75, 0.85, 0.95), Data: kohonen.Line()}
	testkit.Near(t, "the best quantisation error of ten units", even.QuantizationError(), 0.025, 1e-4)
	folded := kohonen.Run{Map: kohonen.Chain(0, 1, 0.2), Data: kohonen.Points([][]float64{{0.05}, {0.9}})}
	testkit.Near(t, "topographic error", folded.TopographicError(), 0.5, 0)
	testkit.Equal(t, "ordered", folded.IsOrdered(), false)
}

func TestASheetUnfoldsOverASquare(t *testing.T) {
	for seed := 1; seed <= 20; seed++ {
		run := kohonen.Train(kohonen.Square(), kohonen.Config{Seed: seed})
		w, signedArea, area := run.Map.Weights(), 0.0, 0.0
		for i := range 90 {
			if i%10 < 9 {
				cell := (w[i+1][0]-w[i][0])*(w[i+10][1]-w[i][1]) - (w[i+1][1]-w[i][1])*(w[i+10][0]-w[i][0])
				signedArea, area = signedArea+cell, area+math.Abs(cell)
			}
		}
		if math.Abs(signedArea) != area || area < 0.5 || run.TopographicError() > 0.03 {
			t.Errorf("seed %d: the cells cover %v, of which %v faces one way: %v", seed, area, signedArea, run)
		}
	}
	alone := kohonen.Train(kohonen.Square(), kohonen.Config{Sigma: 0.01, Seed: 1})
	if alone.TopographicError() < 0.8 {
		t.Errorf("order without a neighbourhood: %v", alone)
	}
}

func TestFlags(t *testing.T) {
	chain := kohonen.Chain(0.2, 0.5, 0.9)
	chain.SetActivation(0, 1)
	chain.SetFlags(0, unit.Clamped)
	chain.SetActivation(1, 1)
	chain.SetFlags(1, unit.Deactivated)
	testkit.Equal(t, "winner", chain.Learn(0.6), 2)
	for i, want := range []float64{0.4, 0.5, 0.75} {
		testkit.Near(t, "weight", chain.Weight(i, 0), want, 1e-12)
	}
	chain.SetFlags(0, unit.Deactivated)
	chain.SetFlags(2, unit.Deactivated)
	before := chain.Weights()
	testkit.Equal(t, "winner of none", chain.Learn(0.6), kohonen.NoWinner)
	testkit.Equal(t, "weights", chain.Weights(), before)
}

func TestErrorsNeedALiveUnit(t *testing.T) {
	run := kohonen.Train(kohonen.Points([][]float64{{3}}), kohonen.Config{Width: 2, Height: 1, Steps: 10, Seed: 1})
	run.Map.SetFlags(0, unit.Deactivated)
	testkit.Near(t, "error", run.QuantizationError(), math.Abs(run.Map.Weight(1, 0)-3), 1e-12)
	run.Map.SetFlags(1, unit.Deactivated)
	testkit.Stops(t, "none can win", func() { run.QuantizationError() })
}

func TestDigitsGetTheirOwnRegions(t *testing.T) {
	run := kohonen.Train(kohonen.Pictures(slices.Concat(nnlab.DigitVariants(0), nnlab.DigitVariants(1))...), kohonen.Config{Width: 4, Steps: 1000, Seed: 1})
	table, digitAt := run.Table(), map[[2]float64]string{}
	for i, label := range table.Texts("label") {
		place := [2]float64{table.Numbers("column")[i], table.Numbers("row")[i]}
		if other, taken := digitAt[place]; taken && other != label {
			t.Errorf("the unit at %v wins both digits", place)
		}
		digitAt[place] = label
	}
	testkit.Contains(t, run.Figure().Description(), "16 pictures of 16 × 16")
}

func TestMunicipalitiesThatVoteAlikeLieTogether(t *testing.T) {
	votes := nnlab.Dataset("votes").Shares("valid_votes", "pvda", "vvd", "cda", "d66", "groenlinks", "sp", "rpf", "sgp", "gpv")
	run := kohonen.Train(kohonen.Cases(votes.Inputs("*_share")), kohonen.Config{Width: 12, Height: 9, Seed: 1})
	if near := run.Neighbors("urk"); !slices.Contains(near, "Staphorst") || slices.Contains(near, "Amsterdam") {
		t.Errorf("the neighbours of Urk are %q", near)
	}
	testkit.Contains(t, run.Planes("sgp_share").String(), "sgp_share", "9 × 12")
	testkit.Stops(t, `did you mean "Amsterdam"`, func() { run.Labels("Amsterdan") })
	testkit.Equal(t, "kept", testkit.Kept(t, run).Figure(), run.Figure())
}

func TestARunShowsItsSeedAndRepeats(t *testing.T) {
	run := kohonen.Train(kohonen.Square(), kohonen.Config{Width: 3, Steps: 100})
	again := kohonen.Train(kohonen.Square(), run.Config)
	testkit.Equal(t, "weights", again.Map.Weights(), run.Map.Weights())
	testkit.Contains(t, run.Figure().String(), "Step 0", "Step 100", "Seed ")
}

func TestTinyMapsCanBeShown(t *testing.T) {
	for _, rows := range [][][]float64{{{1}}, {{1, 1}}, {{1, 1, 1}}} {
		run := kohonen.Train(kohonen.Points(rows).Labeled("only"), kohonen.Config{Width: 1, Steps: 1, Seed: 1})
		testkit.Contains(t, run.Figure().String()+run.Errors().String()+run.Labels().String()+run.Data.Figure().String(), "topographic error 0.", "Cases: 1.")
	}
}

func TestMistakesNameTheValue(t *testing.T) {
	square, chain := kohonen.Square(), kohonen.Chain(0.5)
	train := func(c kohonen.Config) func() { return func() { kohonen.Train(square, c) } }
	wide := kohonen.Train(kohonen.Points([][]float64{{1, 2, 3}}), kohonen.Config{Steps: 1})
	for want, misuse := range map[string]func(){
		"-2 wide":                          train(kohonen.Config{Width: -2}),
		"300 wide and 300 high":            train(kohonen.Config{Width: 300}),
		"Steps is -1":                      train(kohonen.Config{Steps: -1}),
		"Eta is 2":                         train(kohonen.Config{Eta: 2}),
		"FinalSigma is -1":                 train(kohonen.Config{FinalSigma: -1}),
		"Sigma is NaN":                     train(kohonen.Config{Sigma: math.NaN()}),
		"data have not been made":          func() { kohonen.Train(kohonen.Data{}, kohonen.Config{}) },
		"data are empty":                   func() { kohonen.Pictures() },
		"has 1 values but case 0 has 2":    func() { kohonen.Points([][]float64{{1, 2}, {3}}) },
		"has 4 values but case 0 has 9":    func() { kohonen.Pictures(pattern.AllOn(3, 3), pattern.AllOn(2, 2)) },
		"case 0 has NaN at position 1":     func() { kohonen.Points([][]float64{{1, math.NaN()}}) },
		"case 0 has 1e+200":                func() { kohonen.Points([][]float64{{1e200}}) },
		"2 values but the map takes 1":     func() { chain.Learn(1, 2) },
		"is +Inf":                          func() { chain.Learn(math.Inf(1)) },
		"0 wide":                           func() { kohonen.Chain() },
		"keeps none of the 1000":           func() { square.Where(func([]float64) bool { return false }) },
		"cases of 1 values cannot be":      func() { square.Plus(kohonen.Line()) },
		"1 labels for 1000 cases":          func() { square.Labeled("a") },
		"this one has 3":                   func() { wide.Mesh() },
		"no labels":                        func() { wide.Labels() },
		"needs data made by Pictures":      func() { wide.Prototypes() },
		"the map has not been trained yet": func() { kohonen.Run{}.Figure() },
	} {
		testkit.Stops(t, want, misuse)
	}
}

func TestAMapKeepsTheScaleThatItLearnedIn(t *testing.T) {
	table := nnlab.Table([]string{"age", "income"}, [][]float64{{20, 1000}, {40, 2000}, {80, 8000}})
	all, young := kohonen.Cases(table.Inputs("age", "income")), kohonen.Cases(table.Head(2).Inputs("age", "income"))
	run := testkit.Kept(t, kohonen.Train(all, kohonen.Config{Width: 9, Height: 1, FinalSigma: 0.01, Seed: 1}))
	winner := run.Map.Winner(40, 2000)
	testkit.Near(t, "a scaled weight", run.Map.Weight(winner, 1), 0.25, 1e-6)
	testkit.Equal(t, "a case of another table", run.Map.Winner(young.Case(1)...), winner)
	run.Map.Learn(40, 2000)
	run.Data = young
	testkit.Near(t, "error on another table", run.QuantizationError(), 0, 1e-6)
	testkit.Equal(t, "Where", all.Where(func(x []float64) bool { return x[0] < 50 }).Len(), 2)
	testkit.Equal(t, "Plus", young.Plus(all), kohonen.Cases(table.Cases(1, 2, 1, 2, 3).Inputs("age", "income")))

	unscaled := kohonen.Train(kohonen.Cases(table.Head(1).Inputs("age").Unscaled()), kohonen.Config{Width: 1, Seed: 1})
	testkit.Near(t, "an unscaled weight", unscaled.Map.Weight(0, 0), 20, 1e-9)
}

func TestEveryViewShowsWhatWasFilledIn(t *testing.T) {
	run := kohonen.Train(kohonen.Square(), kohonen.Config{Width: 3, Steps: 10, Eta: 0, Sigma: 1.23456, Seed: 0})
	for _, view := range []figure.Figure{run.Figure(), run.Mesh(), run.UMatrix(), run.Planes(), run.Errors()} {
		testkit.Contains(t, view.Footnote, "3 × 3 units after 10 steps, η from 0.5 to 0.01, σ from 1.23456 to 0.5", fmt.Sprintf("Seed %d.", run.Config.Seed))
	}
	testkit.Contains(t, run.Map.Figure().Footnote, fmt.Sprintf("Seed %d.", run.Config.Seed))
}
