package hopfield

import "math"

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

// hebb is the learning rule: Δw_ij, for a pattern in which the receiver has state ai
// and the sender aj. The changes for all the patterns add up.
func (c Convention) hebb(ai, aj int) int {
	if c == Griffioen {
		return ai * (2*aj - 1)
	}
	return ai * aj
}

// totalInput is u_i = Σ_j w_ij·a_j. A sum that is no more than the rounding of its own
// terms counts as 0, so that 0.1 + 0.2 − 0.3 ties as it does on paper.
//
// A run does not add this up at every pick: when a_j changes, circuit.go adds
// w_ij times that change to every u_i.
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

// turnsOn is the update rule, for a unit whose total input is u.
func turnsOn[U number](c Convention, u U) bool {
	if c == Lab {
		return u >= 0
	}
	return u > 0
}

// firstUnstable returns the position of the first of the picked units that the update
// rule would change, or else their number.
func firstUnstable[U number](c Convention, picks []int32, on unitSet, u func(i int) U) int {
	for k, i := range picks {
		if turnsOn(c, u(int(i))) != on.has(int(i)) {
			return k
		}
	}
	return len(picks)
}

// chanceOn is the update rule at a temperature: the chance that the unit turns on.
func chanceOn(u, temperature float64) float64 { return 1 / (1 + math.Exp(-2*u/temperature)) }

// energy is E = −½ Σ_i Σ_j w_ij·a_i·a_j, which is −½ Σ_i a_i·u_i.
func energy(units int, a, u func(i int) float64) float64 {
	e := 0.0
	for i := range units {
		e -= a(i) * u(i) / 2
	}
	return e
}
