package vec

import (
	"math"
	"slices"
)

// AddDualDecay lets two traces decay, adds their difference to sum, and then
// raises both by gain times in:
//
//	x[i] *= keepX; y[i] *= keepY; sum[i] += x[i] − y[i]; x[i], y[i] += gain·in[i]
func AddDualDecay(sum, x, y, in []float64, keepX, keepY, gain float64) {
	x, y, in = x[:len(sum)], y[:len(sum)], in[:len(sum)]
	if vectored(len(sum)) {
		addDualDecay(sum, x, y, in, keepX, keepY, gain)
		return
	}
	for i := range sum {
		a, b, more := x[i]*keepX, y[i]*keepY, gain*in[i]
		sum[i] += a - b
		x[i], y[i] = a+more, b+more
	}
}

// Relax follows dx/dt = drive − rate·x for one unit of time, to within 1e-12:
//
//	x[i] = drive[i]/rate[i] + (x[i] − drive[i]/rate[i])·e^−rate[i]
//
// Rates must not be negative. Up to a rate of 1 it does without math.Exp, by
// the (6, 6) Padé approximant, which also holds at a rate of 0.
func Relax(x, drive, rate []float64) {
	drive, rate = drive[:len(x)], rate[:len(x)]
	if vectored(len(x)) {
		relax(x, drive, rate)
		return
	}
	for i := 0; i < len(x); i++ {
		// The inner loop has no call, so that its values stay in registers.
		for ; uint(i) < uint(len(x)) && rate[i] <= 1; i++ {
			g := rate[i]
			square := g * g
			even := 0.5 + square*(5.0/88+square*(1.0/1584+square*(1.0/1330560)))
			odd := 0.25 + square*(1.0/132+square*(1.0/31680))
			x[i] += (drive[i] - g*x[i]) * (odd + odd) / (even + g*odd)
		}
		if i < len(x) {
			rest := drive[i] / rate[i]
			x[i] = rest + (x[i]-rest)*math.Exp(-rate[i])
		}
	}
}

// AppendAtLeast appends to found each i for which x[i] ≥ level.
func AppendAtLeast(found []int32, x []float64, level float64) []int32 {
	if vectored(len(x)) {
		found = slices.Grow(found, len(x))
		return found[:len(found)+listAtLeast(found[len(found):cap(found)], x, level)]
	}
	for i, v := range x {
		if v >= level {
			found = append(found, int32(i))
		}
	}
	return found
}

// Scatter does sums[at[k]] += values[k]. Inlined, its loop would run out of registers.
//
//go:noinline
func Scatter(sums []float64, at []int32, values []float64) {
	values = values[:len(at)]
	for k, i := range at {
		sums[i] += values[k]
	}
}

// FlushTiny sets numbers within 1e-100 of 0 to 0. Left to decay, they would become
// subnormal, which some processors multiply a hundred times more slowly.
func FlushTiny(x []float64) { Flush(x, 1e-100) }

// Flush sets numbers that are smaller in size than level to 0.
func Flush(x []float64, level float64) {
	if vectored(len(x)) {
		flush(x, level)
		return
	}
	for i, v := range x {
		if math.Abs(v) < level {
			x[i] = 0
		}
	}
}

// SetDecayed does y[i] = e^(−rate·x[i]). What is below 1e-300 need not be exact.
func SetDecayed(y []float64, rate float64, x []float64) {
	x = x[:len(y)]
	if vectored(len(y)) {
		decayed(y, rate, x)
		return
	}
	for i, v := range x {
		y[i] = math.Exp(-rate * v)
	}
}
