package hopfield_test

import (
	"fmt"
	"math"
	"runtime"
	"slices"
	"testing"

	"github.com/nnlab-go/course/nnlab/hopfield"
	"github.com/nnlab-go/course/nnlab/internal/testkit"
	"github.com/nnlab-go/course/nnlab/matrix"
	"github.com/nnlab-go/course/nnlab/pattern"
	"github.com/nnlab-go/course/nnlab/unit"
)

func TestMistakesGetOneSentence(t *testing.T) {
	on := pattern.AllOn(10, 10)
	net, small := hopfield.Store(hopfield.Lab, on), hopfield.FromWeights(hopfield.Lab, threeNeurons)
	for want, misuse := range map[string]func(){
		"the cue has 99 units but the net has 100":           func() { net.Run(pattern.AllOn(9, 11)) },
		"the pattern has 3 units but the net has 100":        func() { net.Store(pattern.Of(1, 1, 1)) },
		"must be square, but it has 1 rows":                  func() { hopfield.FromWeights(hopfield.Lab, [][]float64{{0, 1}}) },
		"row 1 of the weight matrix has NaN":                 func() { hopfield.FromWeights(hopfield.Lab, [][]float64{{0, 1}, {math.NaN(), 0}}) },
		"the diagonal of a Hopfield net's weights must be 0": func() { hopfield.FromWeights(hopfield.Lab, matrix.Identity(2)) },
		"in the lab convention a unit is 1 or -1":            func() { small.Run(pattern.Of(1, 0, 1)) },
		"in the Griffioen convention a unit is 1 or 0":       func() { hopfield.Store(hopfield.Griffioen, pattern.Of(1, -1)) },
		"the noise rate is 10, but it must be from 0 to 1":   func() { hopfield.Noise(10) },
		"the share of weights to lesion is -0.1":             func() { net.Lesioned(-0.1) },
		"start again from an intact net":                     func() { net.Lesioned(0.5).Lesioned(0.2) },
		"there is no unit 100":                               func() { net.Run(on, hopfield.Clamp(100)) },
		"the neuron to pick is 0":                            func() { net.Run(on, hopfield.PickNeurons(0)) },
		"Run does not take Repeats":                          func() { net.Run(on, hopfield.Repeats(2)) },
		"give only one of":                                   func() { net.Run(on, hopfield.Synchronous(), hopfield.WithoutReplacement()) },
		"shrink the picture":                                 func() { hopfield.Store(hopfield.Lab, pattern.AllOn(1000, 1000)) },
		"no patterns to store":                               func() { hopfield.Store(hopfield.Lab) },
		"no patterns to test":                                func() { net.Test(nil) },
		"needs a convention":                                 func() { hopfield.New(nil, 2, 2) },
		"only Hebb's rule can unlearn":                       func() { hopfield.Store(hopfield.Storkey, on).Unlearn(on) },
		"has no matrix of weights":                           func() { hopfield.Store(hopfield.Dense(3), on).Weights() },
		"use Recall":                                         func() { small.Run(pattern.Of(1, 1, 1), hopfield.Temperature(1), hopfield.Limit(2_000_000)) },
	} {
		testkit.Stops(t, want, misuse)
	}
}

func TestDecimalWeightsTieAsOnPaper(t *testing.T) {
	weights := [][]float64{{0, 0.1, 0.2, -0.3}, {0, 0, 0, 0}, {0, 0, 0, 0}, {0, 0, 0, 0}}
	for c, want := range map[hopfield.Convention]int{hopfield.Lab: 1, hopfield.Syllabus: -1} {
		step := hopfield.FromWeights(c, weights).Run(pattern.Of(-want, 1, 1, 1), hopfield.PickNeurons(1)).Steps[0]
		testkit.Equal(t, c.String(), fmt.Sprint(step.Input, step.Output), fmt.Sprint(0, want))
	}
}

func TestWeightsDoNotOverflow(t *testing.T) {
	net := hopfield.Store(hopfield.Lab, slices.Repeat([]pattern.Pattern{pattern.Draw("#.")}, 40_000)...)
	testkit.Equal(t, "weight", net.Weight(0, 1), -40_000)
	testkit.Equal(t, "times", net.Stored()[0].Times, 40_000)
}

func TestARunWithoutASeedShowsOneThatRepeatsIt(t *testing.T) {
	p := pattern.Random(10, 10, 1)
	net, seeds := hopfield.Store(hopfield.Lab, p), map[int]bool{}
	for range 5 {
		run := net.Run(p, hopfield.Noise(0.3))
		seeds[run.Seed] = true
		testkit.Contains(t, run.Figure().String(), fmt.Sprintf("Seed %d.", run.Seed))
		testkit.Equal(t, "again", net.Run(p, hopfield.Noise(0.3), hopfield.Seed(run.Seed)), run)
	}
	testkit.Equal(t, "the seeds differ", len(seeds) > 1, true)
}

func TestStatesAreNamed(t *testing.T) {
	p := randomPatterns(6, 200, 1)
	for i := range p {
		p[i] = p[i].Named(string(rune('A' + i)))
	}
	net := hopfield.Store(hopfield.Lab, p...)
	testkit.Equal(t, "stored", net.Identify(p[1]).String(), "the stored pattern “B”")
	testkit.Equal(t, "inverse", net.Identify(p[2].Inverse()).String(), "the inverse of “C”")
	testkit.Equal(t, "near", net.Identify(p[3].TurnOff(slices.Collect(p[3].Active())[:2]...)).String(), "nearest to “D”, 2 units away")
	testkit.Equal(t, "mixture", net.Identify(pattern.Mixture(p[0], p[1].Inverse(), p[4])).String(), "a mixture of “A”, the inverse of “B” and “E”")
	five := net.Identify(pattern.Mixture(p[1:]...))
	testkit.Equal(t, "five", fmt.Sprintf("%v %d", five.Kind, len(five.Parts)), "mixture 5")
	both := hopfield.Store(hopfield.Lab, p[0], p[0].Inverse().Named("not A"))
	testkit.Equal(t, "an inverse that is stored too", both.Identify(p[0].Inverse()).String(), "the stored pattern “not A”")
}

func TestANetShowsWhatItHolds(t *testing.T) {
	a, b := pattern.Draw("#..#").Named("A"), pattern.Draw("##..").Named("B")
	net := hopfield.Store(hopfield.Lab, a, b, a)
	testkit.Contains(t, net.Figure().String(), "A: stored 2×", "B: stored 1×", "1 ↔ 4 weight 1")
	testkit.Contains(t, net.Lesioned(0.5, hopfield.Seed(3)).Figure().String(), "cut 50% of the weights (seed 3)")
	testkit.Contains(t, net.Test([]pattern.Pattern{a, b}, hopfield.Seed(1)).Figure().String(), "cue", "result", "expected", "came back")
}

func TestNetsAndRunsSurviveBeingKept(t *testing.T) {
	p := randomPatterns(3, 50, 1)
	net := hopfield.Store(hopfield.Griffioen, p...).Lesioned(0.2)
	run := net.Run(p[0], hopfield.Noise(0.2), hopfield.Limit(500))
	testkit.Equal(t, "net", testkit.Kept(t, net), net)
	testkit.Equal(t, "run", testkit.Kept(t, run).Trace(), run.Trace())
}

func TestOnlyTractsAndLiveUnitsLearn(t *testing.T) {
	net := hopfield.New(hopfield.Syllabus, 1, 4)
	tract := hopfield.Tract{To: hopfield.Span{First: 0, Len: 2}, From: hopfield.Span{First: 0, Len: 4}}
	net.StoreIn([]hopfield.Tract{tract}, []unit.Flags{unit.Clamped, 0, unit.Deactivated, 0}, pattern.Draw("#.##"))
	testkit.Equal(t, "weights", net.Weights(), matrix.Matrix{{0, -1, 0, 1}, {-1, 0, 0, -1}, {0, 0, 0, 0}, {0, 0, 0, 0}})
}

func TestFourThousandUnitsFitInAHundredMegabytes(t *testing.T) {
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	p := []pattern.Pattern{pattern.Random(64, 64, 1), pattern.Random(64, 64, 2)}
	net := hopfield.Store(hopfield.Lab, p...)
	run := net.Run(p[0], hopfield.Noise(0.2), hopfield.Seed(1))
	testkit.Contains(t, net.Figure().String()+run.Figure().String(), "4096 units", "the stored pattern")
	if runtime.ReadMemStats(&after); after.TotalAlloc-before.TotalAlloc > 100e6 {
		t.Errorf("allocated %d MB", (after.TotalAlloc-before.TotalAlloc)/1e6)
	}
}

func TestALargeNetIsTestedAsItRecalls(t *testing.T) {
	var patterns []pattern.Pattern
	for seed := range 130 {
		patterns = append(patterns, pattern.Random(1, 777, seed))
	}
	for _, c := range []hopfield.Convention{hopfield.Lab, hopfield.Griffioen} {
		net := hopfield.Store(c, patterns...)
		options := []hopfield.Option{hopfield.Synchronous(), hopfield.Limit(3), hopfield.Deactivate(5, 700), hopfield.Clamp(6, 776)}
		for _, results := range allResults(net.Test(patterns[:70], append(options, hopfield.Noise(0.2), hopfield.Seed(1))...)) {
			testkit.Equal(t, "final state", results[0].Final.String(), net.Recall(results[0].Cue, options...).Final.String())
		}
	}
}
