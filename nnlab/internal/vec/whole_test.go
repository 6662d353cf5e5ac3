package vec

import (
	"math"
	"slices"
	"testing"

	"pgregory.net/rapid"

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

func TestReachAddsUpTheSizesInAColumn(t *testing.T) {
	m := NewWhole(3, 40)
	m.Row(0)[39], m.Row(1)[39], m.Row(2)[0] = 20_000, -30_000, 32_000
	testkit.Equal(t, "two rows", m.Reach(), 50_000)
	m.Row(2)[39] = 20_000
	testkit.Equal(t, "too large to say", m.Reach(), math.MaxUint16)
}
