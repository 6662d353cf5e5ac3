package hopfield

import (
	"math"

	"github.com/nnlab-go/course/nnlab/matrix"
)

// storkey stores one pattern x. It is Hebb's rule, less what the net would have
// made of each of the two units without the other.
func storkey(w matrix.Matrix, x []float64) {
	n := float64(len(x))
	inputs := make([]float64, len(x))
	for i := range x {
		inputs[i] = dot(w[i], x)
	}
	for i := range x {
		for j := range i {
			hi, hj := inputs[i]-w[i][j]*x[j], inputs[j]-w[j][i]*x[i]
			change := (x[i]*x[j] - x[i]*hj - hi*x[j]) / n
			w[i][j] += change
			w[j][i] += change
		}
	}
}

// project stores one pattern x in weights that project onto the patterns so far.
// It learns only the part of x that those do not explain.
func project(w matrix.Matrix, x []float64) {
	novel := make([]float64, len(x))
	for i := range x {
		novel[i] = x[i] - dot(w[i], x)
	}
	size := dot(novel, novel)
	if size < 1e-9 {
		return // x is a combination of earlier patterns
	}
	for i := range x {
		for j := range x {
			w[i][j] += novel[i] * novel[j] / size
		}
	}
}

// denseInputs gives each unit the energy that it saves by being on, not off,
// where the energy is -Σ f(match) over the stored patterns.
func denseInputs(inputs []float64, patterns [][]float64, state []float64, f func(match float64) float64) {
	clear(inputs)
	for _, x := range patterns {
		match := dot(x, state)
		// The other units' share of the match depends on what this one adds to it.
		var gain [3]float64
		for own := -1.0; own <= 1; own++ {
			gain[int(own)+1] = f(match-own+1) - f(match-own-1)
		}
		for i := range x {
			inputs[i] += x[i] * gain[int(x[i]*state[i])+1]
		}
	}
}

// Attention is how a modern Hopfield net shares itself out over its stored
// patterns, given a state: softmax(beta × the match of each). It adds up to 1.
func Attention(patterns [][]float64, state []float64, beta float64) []float64 {
	shares := matches(patterns, state, beta)
	total := logSumExp(shares)
	for k := range shares {
		shares[k] = math.Exp(shares[k] - total)
	}
	return shares
}

// ModernUpdate returns the next state of a modern Hopfield net: the mean of the
// stored patterns, weighted by [Attention]. States may be any numbers.
func ModernUpdate(patterns [][]float64, state []float64, beta float64) []float64 {
	next := make([]float64, len(state))
	for k, share := range Attention(patterns, state, beta) {
		for i, x := range patterns[k] {
			next[i] += share * x
		}
	}
	return next
}

// ModernEnergy is the energy that [ModernUpdate] never raises.
func ModernEnergy(patterns [][]float64, state []float64, beta float64) float64 {
	attraction, longest := logSumExp(matches(patterns, state, beta)), 0.0
	for _, x := range patterns {
		longest = max(longest, dot(x, x))
	}
	return (math.Log(float64(len(patterns)))-attraction)/beta + (dot(state, state)+longest)/2
}
