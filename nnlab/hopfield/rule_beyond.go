package hopfield

import (
	"math"

	"gonum.org/v1/gonum/floats"

	"github.com/nnlab-go/course/nnlab/internal/vec"
	"github.com/nnlab-go/course/nnlab/matrix"
)

// storkey stores one pattern x. It is Hebb's rule, less what the net would have made
// of each of the two units without the other: h_ij is the input of i without that from j.
func storkey(w matrix.Matrix, x []float64) {
	perUnit, u := 1/float64(len(x)), make([]float64, len(x))
	for i := range x {
		u[i] = vec.Dot(w[i], x)
	}
	for i, row := range w {
		for j, wij := range row {
			hij, hji := u[i]-wij*x[j], u[j]-wij*x[i] // the rule keeps w_ji equal to w_ij
			row[j] += perUnit * (x[i]*x[j] - x[i]*hji - hij*x[j])
		}
		row[i] = 0
	}
}

// project stores one pattern x in weights that project onto the patterns so far.
// It learns only the part r = x − W·x that those do not explain: ΔW = r·rᵀ/(r·r).
func project(w matrix.Matrix, x []float64) {
	r := make([]float64, len(x))
	for i := range x {
		r[i] = x[i] - vec.Dot(w[i], x)
	}
	size := vec.Dot(r, r)
	if size < 1e-9 {
		return // x is a combination of earlier patterns
	}
	vec.Scale(r, 1/math.Sqrt(size)) // both factors alike, so that W stays exactly symmetric
	for i := range x {
		vec.AddScaled(w[i], r[i], r)
	}
}

// denseInputs gives each unit the energy that it saves by being on, not off,
// where the energy is -Σ f(match) over the stored patterns.
func denseInputs(inputs []float64, patterns [][]float64, matches, state []float64, f func(match float64) float64) {
	clear(inputs)
	own := 0.0
	for k, x := range patterns {
		// A flip would lower the match by 2 where state and pattern agree, and raise it elsewhere.
		now := f(matches[k])
		ifAgreeing, ifDiffering := now-f(matches[k]-2), f(matches[k]+2)-now
		vec.AddScaled(inputs, (ifAgreeing+ifDiffering)/2, x)
		own += (ifAgreeing - ifDiffering) / 2
	}
	vec.AddScaled(inputs, own, state)
	for i, sent := range state {
		if sent == 0 { // a deactivated unit is halfway between the two
			inputs[i] = 0
			for k, x := range patterns {
				inputs[i] += x[i] * (f(matches[k]+1) - f(matches[k]-1))
			}
		}
	}
}

// Attention is how a modern Hopfield net shares itself out over its stored
// patterns, given a state: softmax(beta × the match of each). It adds up to 1.
func Attention(patterns [][]float64, state []float64, beta float64) []float64 {
	shares := matches(patterns, state, beta)
	total := floats.LogSumExp(shares)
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
		vec.AddScaled(next, share, patterns[k])
	}
	return next
}

// ModernEnergy is the energy that [ModernUpdate] never raises.
func ModernEnergy(patterns [][]float64, state []float64, beta float64) float64 {
	attraction, longest := floats.LogSumExp(matches(patterns, state, beta)), 0.0
	for _, x := range patterns {
		longest = max(longest, vec.Dot(x, x))
	}
	return (math.Log(float64(len(patterns)))-attraction)/beta + (vec.Dot(state, state)+longest)/2
}
