package vec

import (
	"math"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/nnlab-go/course/nnlab/internal/random"
	"github.com/nnlab-go/course/nnlab/internal/testkit"
)

func TestAddMarkedRowsNeverOverflows(t *testing.T) {
	testkit.Property(t, func(t *rapid.T) {
		const rows = 64
		m, marks := NewWhole(rows, rapid.IntRange(1, 40).Draw(t, "width")), ^uint64(0)>>rapid.IntRange(0, rows).Draw(t, "unmarked")
		m.Largest = rapid.SampledFrom([]int{0, 3, 511, 512, 8191, 8192, math.MaxInt16}).Draw(t, "largest")
		row := rapid.SliceOfN(rapid.SampledFrom([]int{-m.Largest, m.Largest / 3, m.Largest}), m.Width, m.Width).Draw(t, "every row")
		got, want := make([]int32, m.Width), make([]int32, m.Width)
		for r := range rows {
			for i, number := range row {
				m.Row(r)[i] = int16(number)
				want[i] -= int32(2 * number * int(marks>>r&1))
			}
		}
		if AddMarkedRows(got, -2, []uint64{marks}, &m); !slices.Equal(got, want) {
			t.Fatalf("got %v, want %v", got, want)
		}
	})
}

func TestAnOuterSumAddsUpAnyProduct(t *testing.T) {
	testkit.Property(t, func(t *rapid.T) {
		table, s := rapid.SliceOfN(rapid.IntRange(-9, 9), 4, 4).Draw(t, "table"), random.New(rapid.Int().Draw(t, "seed"))
		index := map[bool]int{true: 1}
		product := func(xi, xj bool) int { return table[2*index[xi]+index[xj]] }
		vectors, length := make([][]uint64, 1+s.IntN(MaxOuters)), 1+s.IntN(128)
		for k := range vectors {
			vectors[k] = []uint64{s.Uint64(), s.Uint64()}
		}
		first, j := s.IntN(length), s.IntN(length)
		got, want := make([]int16, length-first), make([]int16, length-first)
		for _, x := range vectors {
			for i := first; i < length; i++ {
				want[i-first] += int16(product(x[i/64]>>(i%64)&1 == 1, x[j/64]>>(j%64)&1 == 1))
			}
		}
		NewOuterSum(vectors, length, product).Column(got, first, j)
		if !slices.Equal(got, want) {
			t.Fatalf("got %v, want %v", got, want)
		}
	})
}
