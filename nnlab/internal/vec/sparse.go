package vec

import "slices"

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
