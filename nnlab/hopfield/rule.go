package hopfield

import (
	"math"

	"github.com/nnlab-go/course/nnlab/internal/vec"
)

// Convention is a choice of states, of what happens at an input of exactly 0,
// and of Hebb's rule to go with them.
type Convention int

const (
	// Lab has states 1 and -1. An input of 0 turns a unit on.
	Lab Convention = iota + 1
	// Syllabus has states 1 and -1. An input of 0 turns a unit off.
	Syllabus
	// Griffioen has states 1 and 0. An input of 0 turns a unit off, and a unit
	// only learns while it is on.
	Griffioen
)

// Off is the state of a unit that is off. A unit that is on has state 1.
func (c Convention) Off() int8 {
	if c == Griffioen {
		return 0
	}
	return -1
}

// threshold is the update rule: a unit turns on if its input is above it, and
// otherwise off. Margin is too small to matter, except at an input of 0.
func (c Convention) threshold(margin float64) float64 {
	if c == Lab {
		return -margin
	}
	return margin
}

// totalInput is u_i = Σ w_ij·a_j. A sum that is no more than the rounding of its own
// terms counts as 0, so that 0.1 + 0.2 − 0.3 ties as it does on paper.
func totalInput(w *weights, a []float64, i int) float64 {
	u, size := 0.0, 0.0
	for j := range a {
		u += w.At(i, j) * a[j]
		size += math.Abs(w.At(i, j) * a[j])
	}
	if math.Abs(u) <= min(1e-13*size, 0.5) { // whole numbers that differ never tie
		return 0
	}
	return u
}

// chanceOn is the update rule at a temperature: the chance that a unit turns on.
func chanceOn(input, temperature float64) float64 { return 1 / (1 + math.Exp(-2*input/temperature)) }

// hebb is the learning rule, for the weights that leave one sender. A weight gains
// 1 for each pattern in which its two units agree, and loses 1 for each in which
// they differ. That is 1 for every pattern, less 2 for each difference.
// Times is 1, or -1 to unlearn.
func (c Convention) hebb(weights []int16, times int, senderOn patternSet, receivers batch) {
	gain, perDifference := receivers.patterns, -2
	if c == Griffioen {
		// A silent receiver does not learn. That leaves 1 for every pattern in
		// which the sender is on, less 1 for each difference.
		gain, perDifference = vec.CountOnes(senderOn), -1
	}
	vec.AddDistances(weights, int16(times*gain), int16(times*perDifference), senderOn, receivers.sets, receivers.units)
}
