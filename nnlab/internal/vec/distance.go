package vec

import "math"

// SquaredDistances does distances[i] = Σ (m[i][j] − x[j])², over the listed j.
func SquaredDistances(distances []float64, m *Matrix, x []float64, listed []int) {
	fit(len(distances) == m.rows && len(x) == m.columns)
	if vectored(m.rows) {
		for _, j := range listed {
			fit(uint(j) < uint(len(x)))
		}
		squaredDistances(&distances[0], m, x, listed)
		return
	}
	clear(distances)
	if useWasm {
		for _, j := range listed {
			addSquaresAround(&distances[0], &m.Column(j)[0], m.rows, x[j])
		}
		return
	}
	for ; len(listed) >= 4; listed = listed[4:] {
		a, b, c, d := listed[0], listed[1], listed[2], listed[3]
		addFourSquares(distances, m.Column(a), m.Column(b), m.Column(c), m.Column(d), x[a], x[b], x[c], x[d])
	}
	for _, j := range listed {
		centre := x[j]
		for i, v := range m.Column(j) {
			distances[i] += (v - centre) * (v - centre)
		}
	}
}

// Inlined, its loop would run out of registers.
//
//go:noinline
func addFourSquares(sums, a, b, c, d []float64, w, x, y, z float64) {
	a, b, c, d = a[:len(sums)], b[:len(sums)], c[:len(sums)], d[:len(sums)]
	for i := range sums {
		e, f, g, h := a[i]-w, b[i]-x, c[i]-y, d[i]-z
		sums[i] = sums[i] + e*e + f*f + g*g + h*h
	}
}

// IndexOfLeast returns the first index of the least number below +Inf, or else -1.
func IndexOfLeast(x []float64) int {
	index, lowest := -1, math.Inf(1)
	if useWasm && len(x) > 0 {
		return indexOfLeastBelow(&x[0], len(x), lowest)
	}
	if vectored(len(x)) {
		if found := indexOfLeast(x); found < len(x) && x[found] < lowest {
			return found
		}
	}
	for i, v := range x {
		if v < lowest {
			index, lowest = i, v
		}
	}
	return index
}
