package vec_test

import (
	"slices"
	"testing"

	"gonum.org/v1/gonum/floats"
	"pgregory.net/rapid"

	"github.com/nnlab-go/course/nnlab/internal/testkit"
	"github.com/nnlab-go/course/nnlab/internal/vec"
)

func TestPullsAndDistancesAgreeWithGonum(t *testing.T) {
	testkit.Property(t, func(r *rapid.T) {
		numbers := func(n int, low float64) []float64 {
			return rapid.SliceOfN(rapid.Float64Range(low, 1), n, n).Draw(r, "numbers")
		}
		rows, width := rapid.IntRange(1, 9).Draw(r, "rows"), rapid.IntRange(1, 19).Draw(r, "width")
		stride := width + rapid.IntRange(0, 2).Draw(r, "unused columns")
		matrix, x, next, pulls, start := numbers(rows*stride, -1), numbers(width, -1), numbers(width, -1), numbers(rows, 0), numbers(rows, 0)
		want, wantDistances := slices.Clone(matrix), slices.Clone(start)
		for i, pull := range pulls {
			row := want[i*stride:][:width]
			floats.AddScaled(row, 0.5*pull, floats.SubTo(make([]float64, width), x, row))
			wantDistances[i] += floats.Distance(row, next, 2) * floats.Distance(row, next, 2)
		}
		fused, apart := slices.Clone(start), slices.Clone(start)
		vec.PullRows(fused, matrix, stride, 0.5, pulls, x, next)
		vec.AddSquaredDistances(apart, matrix, stride, next)
		if !floats.EqualApprox(slices.Concat(matrix, fused, apart), slices.Concat(want, wantDistances, wantDistances), 1e-12) {
			r.Fatalf("got %v with distances %v and %v, want %v with %v", matrix, fused, apart, want, wantDistances)
		}
	})
}
