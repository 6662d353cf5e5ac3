package vec

import (
	"math"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/nnlab-go/course/nnlab/internal/testkit"
)

func TestAddWholeRowsNeverOverflows(t *testing.T) {
	testkit.Property(t, func(t *rapid.T) {
		width, largest := rapid.IntRange(1, 40).Draw(t, "width"), rapid.SampledFrom([]int16{0, 3, 8191, 8192, math.MaxInt16}).Draw(t, "largest")
		matrix := rapid.SliceOfN(rapid.SampledFrom([]int16{-largest, largest / 3, largest}), 3*width, 3*width).Draw(t, "matrix")
		rows := rapid.SliceOfN(rapid.Int32Range(0, 2), 0, 20).Draw(t, "rows")
		got, want := make([]int32, width), make([]int32, width)
		for _, row := range rows {
			for i := range want {
				want[i] -= 2 * int32(matrix[int(row)*width+i])
			}
		}
		if AddWholeRows(got, -2, matrix, rows, int(largest)); !slices.Equal(got, want) {
			t.Fatalf("got %v, want %v", got, want)
		}
	})
}
