package figure

import (
	"math"
	"slices"

	"github.com/nnlab-go/course/nnlab/internal/lists"
	"github.com/nnlab-go/course/nnlab/internal/mistake"
)

// Number is a type that can be plotted.
type Number interface {
	~int | ~int8 | ~int16 | ~int32 | ~int64 | ~float32 | ~float64
}

// Lines draws one line for each of ys, against xs.
func Lines[X, Y Number](xs []X, ys ...[]Y) Figure {
	return New(Chart{Series: series(StyleLine, floats(xs), ys)})
}

// Scatter draws one set of points for each of ys, against xs.
func Scatter[X, Y Number](xs []X, ys ...[]Y) Figure {
	return New(Chart{Series: series(StylePoints, floats(xs), ys)})
}

// Bars draws a bar for each name. Several lists of heights stand side by side.
func Bars[Y Number](names []string, heights ...[]Y) Figure {
	for _, list := range heights {
		if len(list) != len(names) {
			mistake.Panicf("there are %d names but %d heights for the bars", len(names), len(list))
		}
	}
	xs := floats(lists.Below[int](len(names)))
	return New(Chart{X: Axis{Names: slices.Clone(names)}, Series: series(StyleBars, xs, heights)})
}

// Histogram counts how many values fall in each of a row of equal bins. The bins
// have round edges, and whole numbers in a small range get a bin each.
func Histogram[T Number](values []T) Figure {
	xs := floats(values)
	if len(xs) == 0 {
		mistake.Panicf("the histogram has no values to count")
	}
	mistake.Check(mistake.NotFinite("the histogram", xs))
	start, width := binEdges(xs)
	// The nudge keeps a value such as 0.3 out of the bin that ends at 3 × 0.1.
	bin := func(x float64) int { return int((x-start)/width + 1e-9) }
	counts := make([]float64, bin(slices.Max(xs))+1)
	for _, x := range xs {
		counts[bin(x)]++
	}
	centres := lists.Make(len(counts), func(i int) float64 { return start + (float64(i)+0.5)*width })
	return New(Chart{Y: Axis{Label: "count"}, Series: []Series{{Style: StyleBins, X: centres, Y: counts}}})
}

func binEdges(xs []float64) (start, width float64) {
	low, high := slices.Min(xs), slices.Max(xs)
	if math.IsInf(high-low, 0) {
		mistake.Panicf("the values from %v to %v lie too far apart for a histogram", low, high)
	}
	whole := !slices.ContainsFunc(xs, func(x float64) bool { return x != math.Round(x) })
	rough := (high - low) / min(60, 2*math.Cbrt(float64(len(xs)))+2) // about the Rice rule
	switch {
	case indistinct(low, high) && math.Abs(high) > 1e12:
		mistake.Panicf("the values are all about %.4g, which is too large for a bin of their own: subtract that from them", high)
	case indistinct(low, high), whole && (high-low <= 40 || rough < 2):
		return low - 0.5, 1
	}
	width = math.Pow(10, math.Floor(math.Log10(rough)))
	for _, step := range []float64{5, 2} {
		if step*width <= rough {
			width *= step
			break
		}
	}
	return width * math.Floor(low/width), width
}

func series[Y Number](style Style, xs []float64, ys [][]Y) []Series {
	return lists.Map(ys, func(y []Y) Series { return Series{Style: style, X: xs, Y: floats(y)} })
}

func floats[T Number](values []T) []float64 {
	return lists.Map(values, func(v T) float64 { return float64(v) })
}
