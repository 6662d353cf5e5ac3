package look_test

import (
	"image"
	"math"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/nnlab-go/course/nnlab/figure"
	"github.com/nnlab-go/course/nnlab/internal/testkit"
	"github.com/nnlab-go/course/nnlab/render/internal/look"
)

func resolve(f figure.Figure) look.Chart { return look.Resolve(f.Content.(figure.Chart)) }

func labels(a look.Axis) []string {
	var all []string
	for _, tick := range a.Ticks(7) {
		if tick.Label != "" {
			all = append(all, tick.Label)
		}
	}
	return all
}

func lineOf(ys ...float64) figure.Figure { return figure.Lines(make([]int, len(ys)), ys) }

func TestTicksAreRound(t *testing.T) {
	for want, f := range map[string]figure.Figure{
		"0.0 0.2 0.4 0.6 0.8 1.0":       lineOf(0, 0.37, 1),
		"0 1 2":                         lineOf(0, 1, 2),
		"−1 0 1":                        lineOf(0, 0),
		"−10,000 −5,000 0 5,000 10,000": lineOf(-1e4, 1e4),
		"−8,000 −6,000 −4,000 −2,000 0": lineOf(-8000, 0),
		"1990 1995 2000 2005":           lineOf(1990, 2005),
		"100 1,000 10,000 100,000":      lineOf(100, 1e5).LogY(),
		"0 1×10⁻⁹ 2×10⁻⁹ 3×10⁻⁹ 4×10⁻⁹":                            lineOf(0, 4e-9),
		"−1.5×10³⁰⁸ −1×10³⁰⁸ −5×10³⁰⁷ 0 5×10³⁰⁷ 1×10³⁰⁸ 1.5×10³⁰⁸": lineOf(-1.7e308, 1.7e308),
		"0.1 0.2 0.5 1 2 5 10": lineOf(1, 1).LogY(),
		"0.001 0.01 0.1 1":     lineOf(1, 0, 0.001).LogY(),
		"10⁻¹⁰ 10⁻⁸ 10⁻⁶ 10⁻⁴ 10⁻² 10⁰": lineOf(1e-10, 1).LogY(),
	} {
		testkit.Equal(t, "ticks", strings.Join(labels(resolve(f).Y), " "), want)
	}
}

func TestAnyDataGetAnAxisWithDistinctTicks(t *testing.T) {
	testkit.Property(t, func(t *rapid.T) {
		low := rapid.Float64().Draw(t, "low")
		high := rapid.OneOf(rapid.Float64(), rapid.Map(rapid.Float64Range(0, 1), func(less float64) float64 { return low * (1 - less) })).Draw(t, "high")
		f := lineOf(low, high)
		if rapid.Bool().Draw(t, "log") {
			f = f.LogY()
		}
		c := resolve(f)
		for _, v := range []float64{low, high} {
			if place := c.Y.Place(v); c.Shows(0, v) && !(place >= 0 && place <= 1) {
				t.Fatalf("%v is at %v on an axis from %v to %v", v, place, c.Y.Min, c.Y.Max)
			}
		}
		if all := labels(c.Y); len(all) < 1 || len(all) > 12 || len(slices.Compact(slices.Clone(all))) != len(all) {
			t.Fatalf("the axis from %v to %v has the ticks %q", c.Y.Min, c.Y.Max, all)
		}
	})
}

func TestBarsStandOnZeroSideBySide(t *testing.T) {
	c := resolve(figure.Bars([]string{"a", "b"}, []int{5, 6}, []int{7, 8}))
	testkit.Equal(t, "the foot of the axis", c.Y.Min, 0)
	first, second := c.Series[0], c.Series[1]
	if first.Right != second.Left || first.Left != -second.Right || second.Right >= 0.5 {
		t.Errorf("the bars run from %v to %v and from %v to %v", first.Left, first.Right, second.Left, second.Right)
	}
}

func TestLogAxisSaysWhatItLeavesOut(t *testing.T) {
	c := resolve(lineOf(1, 2, 0, -1, 3).LogY())
	testkit.Contains(t, c.Note, "2 values of 0 or below are left out")
	testkit.Equal(t, "the line breaks", c.Runs(c.Series[0], 100, 100), [][]int{{0, 1}, {4}})
	testkit.Equal(t, "an empty bin is not a value", resolve(figure.Histogram([]int{1, 3}).LogY()).Note, "")
}

func TestZeroHasTheMiddleColour(t *testing.T) {
	cells := look.Cells(figure.Tile{Rows: 1, Cols: 4, Values: []float64{-1, 0, 4, math.NaN()}})
	testkit.Equal(t, "shades", cells.Pix, []uint8{48, look.Shades / 2, look.Shades - 1, look.Shades})
}

func TestCellTexts(t *testing.T) {
	for want, values := range map[string][]float64{
		"−2 0 10": {-2, 0, 10}, "0.5 −1.0": {0.5, -1}, "1.00 0.33 0.00 ": {1, 1.0 / 3, -1e-5, math.NaN()}, "1e−09": {1e-9},
		"2.30 0.05 0.04": {2.3, 0.0523, 0.04}, "2.3 0.1": {2.3, 0.1}, "−8,000 5": {-8000, 5}, "−8,000 10,000": {-8000, 1e4},
	} {
		testkit.Equal(t, "texts", strings.Join(look.CellTexts(figure.Tile{Values: values}), " "), want)
	}
}

func TestThinningKeepsTheShapeOfALine(t *testing.T) {
	const n, side = 100_000, 200
	for name, x := range map[string]func(i float64) float64{
		"trace": func(i float64) float64 { return i },
		"orbit": func(i float64) float64 { return math.Cos(i / 200) },
	} {
		xs, ys, all := make([]float64, n), make([]float64, n), make([]int, n)
		for i := range n {
			xs[i], ys[i], all[i] = x(float64(i)), math.Sin(float64(i)/200), i
		}
		ys[54321] = 3
		c := resolve(figure.Lines(xs, ys))
		ink := func(runs ...[]int) look.Coverage {
			inked := look.NewCoverage(side, side)
			for _, run := range runs {
				for k := 1; k < len(run); k++ {
					i, j := run[k-1], run[k]
					inked.Stroke(side*c.X.Place(xs[i]), side*c.Y.Place(ys[i]), side*c.X.Place(xs[j]), side*c.Y.Place(ys[j]))
				}
			}
			return inked
		}
		runs := c.Runs(c.Series[0], side, side)
		if kept := slices.Concat(runs...); len(kept) > n/20 || !slices.Contains(kept, 54321) {
			t.Errorf("%s: %d points are kept, and the spike must be one", name, len(kept))
		}
		whole, thinned := ink(all), ink(runs...)
		for i := range side * side {
			if dot := image.Rect(i%side, i/side, i%side+1, i/side+1); whole.Count(dot) > 0 && thinned.Count(dot.Inset(-1)) == 0 {
				t.Fatalf("%s: the thinned line misses %v", name, dot.Min)
			}
		}
	}
}
