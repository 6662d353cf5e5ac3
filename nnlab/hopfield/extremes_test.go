package hopfield_test

import (
	"fmt"
	"math"
	"slices"
	"testing"

	"github.com/nnlab-go/course/nnlab/hopfield"
	"github.com/nnlab-go/course/nnlab/internal/testkit"
	"github.com/nnlab-go/course/nnlab/matrix"
	"github.com/nnlab-go/course/nnlab/pattern"
)

func TestATieIsJudgedOnTheUnitsOwnTerms(t *testing.T) {
	for name, c := range map[string]struct {
		convention hopfield.Convention
		own, other []float64 // the weights onto unit 0 and unit 1
		state      string
		want       float64
	}{
		"a huge weight elsewhere":    {hopfield.Lab, []float64{0, -0.3}, []float64{1e12}, "#####", -0.3},
		"tiny weights":               {hopfield.Lab, []float64{0, -1e-30}, []float64{1}, "#####", -1e-30},
		"huge weights that cancel":   {hopfield.Lab, []float64{0, 1e12, -1e12, -0.3}, nil, "#####", -0.3},
		"huge whole numbers":         {hopfield.Lab, []float64{0, 1e15, -1e15, -1}, nil, "#####", -1},
		"a huge weight that is idle": {hopfield.Griffioen, []float64{0, 1e20, 0.3}, nil, "#.###", 0.3},
		"a tie beside one":           {hopfield.Griffioen, []float64{0, 1e20, 0.1, 0.2, -0.3}, nil, "#.###", 0},
		"a tie of tiny weights":      {hopfield.Syllabus, []float64{0, 1e-31, 2e-31, -3e-31}, []float64{1}, "#####", 0},
	} {
		w := matrix.Zeros(5, 5)
		copy(w[0], c.own)
		copy(w[1], c.other)
		net, state := hopfield.FromWeights(c.convention, w), pattern.Draw(c.state)
		testkit.Equal(t, name+": input", net.Inputs(state)[0], c.want)
		on := c.want > 0 || c.want == 0 && c.convention == hopfield.Lab
		testkit.Equal(t, name+": on", net.Recall(state, hopfield.PickNeurons(1)).Final.IsOn(0), on)
	}
}

func TestAHugeInputThatHasGoneLeavesNothingBehind(t *testing.T) {
	net := hopfield.FromWeights(hopfield.Griffioen, [][]float64{{0, 1e20, 0.3}, {0, 0, 0}, {0, 0, 0}})
	run := net.Run(pattern.Draw(".##"), hopfield.PickNeurons(2, 1))
	testkit.Equal(t, "after the sender has turned off", fmt.Sprint(run.Steps[1].Input, run.Steps[1].Output), "0.3 1")
	net.SetWeight(0, 1, 0)
	testkit.Equal(t, "after the weight is taken away", net.Inputs(pattern.Draw(".##"))[0], 0.3)
}

// Two patterns that differ in one unit leave it without weights.
func TestThePseudoInverseTiesAsOnPaper(t *testing.T) {
	p := randomPatterns(6, 30, 1)
	net := hopfield.Store(hopfield.PseudoInverse, append(p[2:], p[0].TurnOn(7), p[0].TurnOff(7))...)
	testkit.Equal(t, "input", net.Inputs(p[1])[7], 0)
}

func TestWeightsThatRunAwayAreRefusedAndChangeNothing(t *testing.T) {
	many := randomPatterns(10_000, 16, 1)
	for _, count := range []int{6000, len(many)} { // the first gives weights that are huge but finite
		net := hopfield.Store(hopfield.Storkey, many[:3]...)
		before := net.Copy()
		testkit.Stops(t, fmt.Sprintf("the Storkey rule cannot store %d patterns in 16 units", count), func() { net.Store(many[:count]...) })
		testkit.Equal(t, "the net", net, before)
	}
	for want, learn := range map[string]func(w matrix.Matrix, _ []float64){
		"the odd rule cannot store 1 pattern": func(w matrix.Matrix, _ []float64) { w[0][1], w[9][8] = 1, math.NaN() },
		"grows past 1e+100":                   func(w matrix.Matrix, _ []float64) { w[0][1], w[9][8] = 1, math.Inf(-1) },
		"has left 3 numbers in row 9":         func(w matrix.Matrix, _ []float64) { w[0][1], w[9] = 1, w[9][:3] },
	} {
		net := hopfield.New(hopfield.OwnRule("odd", learn), 1, 16)
		testkit.Stops(t, want, func() { net.Store(many[0]) })
		testkit.Equal(t, "weight and memories", fmt.Sprint(net.Weight(0, 1), net.Stored()), "0 []")
	}
	testkit.Equal(t, "a pseudo-inverse that spans all units", hopfield.Store(hopfield.PseudoInverse, many...).Weights(), matrix.Zeros(16, 16))
}

func TestWhatWouldFillTheMemoryIsRefused(t *testing.T) {
	p := pattern.AllOn(128, 128)
	net := hopfield.Store(hopfield.Dense(3), p)
	testkit.Stops(t, "takes at most 65536 patterns times repeats", func() { net.Test([]pattern.Pattern{p}, hopfield.Repeats(1_000_000)) })
	testkit.Stops(t, "holds at most 3051 patterns", func() { net.Store(slices.Repeat([]pattern.Pattern{p}, 4000)...) })
}
