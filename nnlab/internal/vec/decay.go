package vec

import (
	"math"
	"slices"
)

// SumDualDecays sets sum to start, and takes each of decays that is not empty a step
// further. Start may be sum. If asked to, it then sets in to 0.
//
//	slow[i] *= keepSlow; fast[i] *= keepFast; sum[i] += slow[i] − fast[i]; slow[i], fast[i] += gain·in[i]
func SumDualDecays(sum, start []float64, decays []DualDecay, in []float64, clearIn bool) {
	start, in = start[:len(sum)], in[:len(sum)]
	for k := range decays {
		fit(len(decays[k].Slow) == 0 || len(decays[k].Slow) == len(sum) && len(decays[k].Fast) == len(sum))
	}
	if vectored(len(sum)) {
		sumDualDecays(sum, &start[0], decays, &in[0], clearIn)
		return
	}
	for k := range decays {
		if d := &decays[k]; len(d.Slow) > 0 {
			addDualDecay(sum, start, d, in)
			start = sum
		}
	}
	if copy(sum, start); clearIn {
		clear(in)
	}
}

func addDualDecay(sum, start []float64, d *DualDecay, in []float64) {
	start, in = start[:len(sum)], in[:len(sum)]
	slow, fast, keepSlow, keepFast, gain := d.Slow[:len(sum)], d.Fast[:len(sum)], d.KeepSlow, d.KeepFast, d.Gain
	for i := range sum {
		a, b, more := slow[i]*keepSlow, fast[i]*keepFast, gain*in[i]
		sum[i] = start[i] + (a - b)
		slow[i], fast[i] = a+more, b+more
	}
}

// Relax follows dx/dt = −leak·x + a[i]·(toA − x) + b[i]·(toB − x) + c[i]·(toC − x) for one
// unit of time, to within 1e-12. Written as drive − rate·x, that gives
//
//	x[i] = drive/rate + (x[i] − drive/rate)·e^−rate
//
// The rate must not be negative. Up to a rate of 1 it does without math.Exp, by
// the (6, 6) Padé approximant, which also holds at a rate of 0.
func Relax(x []float64, leak float64, a []float64, toA float64, b []float64, toB float64, c []float64, toC float64) {
	a, b, c = a[:len(x)], b[:len(x)], c[:len(x)]
	if vectored(len(x)) {
		relax(x, leak, &a[0], toA, &b[0], toB, &c[0], toC)
		return
	}
	for i := 0; i < len(x); i++ {
		var drive, rate float64
		// The inner loop has no call, so that its values stay in registers.
		for ; uint(i) < uint(len(x)); i++ {
			if drive, rate = a[i]*toA+b[i]*toB+c[i]*toC, leak+a[i]+b[i]+c[i]; rate > 1 {
				break
			}
			square := rate * rate
			even := 0.5 + square*(5.0/88+square*(1.0/1584+square*(1.0/1330560)))
			odd := 0.25 + square*(1.0/132+square*(1.0/31680))
			x[i] += (drive - rate*x[i]) * (odd + odd) / (even + rate*odd)
		}
		if i < len(x) {
			rest := drive / rate
			x[i] = rest + (x[i]-rest)*math.Exp(-rate)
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

// AddSparseRows adds some rows of a sparse matrix to sums. Row r is the entries k from
// starts[r] to before starts[r+1], each of which does sums[at[k]] += values[k].
// The caller sees to it that starts rises, and that at stays within sums and
// names no place twice in a row of the matrix.
func AddSparseRows(sums []float64, rows, starts, at []int32, values []float64) {
	for _, r := range rows {
		fit(uint(r) < uint(len(starts)-1))
	}
	fit(int(starts[len(starts)-1]) == len(at) && len(at) == len(values))
	if useAVX2 && len(at) > 0 {
		addSparseRows(&sums[0], rows, &starts[0], &at[0], &values[0])
		return
	}
	for _, r := range rows {
		scatter(sums, at[starts[r]:starts[r+1]], values[starts[r]:])
	}
}

// Inlined, its loop would run out of registers.
//
//go:noinline
func scatter(sums []float64, at []int32, values []float64) {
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
