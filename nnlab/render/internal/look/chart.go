package look

import (
	"fmt"
	"image/color"
	"math"
	"slices"

	"github.com/nnlab-go/course/nnlab/figure"
	"github.com/nnlab-go/course/nnlab/internal/lists"
)

// Chart is a chart with nothing left open.
type Chart struct {
	X, Y   Axis
	Field  *figure.Field
	Series []Series
	Guides []figure.Guide
	Square bool
	Note   string // says what is left out; it belongs under the chart
}

// Series is a series and the way in which it is marked.
type Series struct {
	figure.Series
	Ink         color.NRGBA
	Variant     int     // which symbol or dashes tell it from the others without colour
	Size        float64 // the width of a line, or the radius of a point
	Opacity     float64
	Left, Right float64 // the edges of a bar, from its x
}

// IsBars reports whether the series is drawn as bars.
func (s Series) IsBars() bool { return s.Style == figure.StyleBars || s.Style == figure.StyleBins }

// IsDots reports whether each point has a mark of its own, and no line joins them.
func (s Series) IsDots() bool { return s.Style == figure.StylePoints || s.Style == figure.StyleTicks }

var dashes = [][]float64{nil, {7, 4}, {2, 3}, {9, 3, 2, 3}}

// Dashes returns the lengths of the dashes and gaps of a line, or nil if it is solid.
func (s Series) Dashes() []float64 {
	if s.Style == figure.StyleDashed {
		return dashes[1+s.Variant%(len(dashes)-1)]
	}
	return dashes[s.Variant%len(dashes)]
}

// Trace returns the corners of the line through ys at the positions in run.
func (s Series) Trace(ys []float64, run []int) (corners []figure.Point) {
	for n, i := range run {
		if s.Style == figure.StyleSteps && n > 0 {
			corners = append(corners, figure.Point{X: s.X[i], Y: ys[run[n-1]]})
		}
		corners = append(corners, figure.Point{X: s.X[i], Y: ys[i]})
	}
	return corners
}

// Outline goes out along the top of the band and back along its bottom.
func (s Series) Outline(run []int) []figure.Point {
	back := s.Trace(s.Low, run)
	slices.Reverse(back)
	return append(s.Trace(s.High, run), back...)
}

// TickHeight is the height of the strokes of a raster, which leaves a little space between its rows.
func (c Chart) TickHeight(height float64) float64 {
	return min(max(0.8*height/(c.Y.Max-c.Y.Min), 1.5), 14)
}

// needsSideRoom is false for a trace or a spike raster, which runs from edge to edge.
func (s Series) needsSideRoom() bool {
	return s.IsBars() || s.Style == figure.StylePoints || s.Style == figure.StyleSegments || len(s.Labels) > 0 ||
		s.Style != figure.StyleTicks && !slices.IsSorted(s.X)
}

// Resolve settles all that c leaves open.
func Resolve(c figure.Chart) Chart {
	r := Chart{Field: c.Field, Square: c.Square}
	r.Guides = lists.Filter(c.Guides, func(g figure.Guide) bool { return g.At > 0 || g.Vertical && !c.X.Log || !g.Vertical && !c.Y.Log })
	r.Series = lists.Make(len(c.Series), func(i int) Series { return mark(c.Series[i], i) })
	r.placeBars()
	r.X, r.Y = r.axes(c.X, c.Y)
	switch n := r.leftOut() + len(c.Guides) - len(r.Guides); {
	case n == 1:
		r.Note = "1 value of 0 or below is left out: a logarithmic axis cannot show it."
	case n > 1:
		r.Note = fmt.Sprintf("%d values of 0 or below are left out: a logarithmic axis cannot show them.", n)
	}
	return r
}

func mark(s figure.Series, position int) Series {
	if s.Color > 0 {
		position = s.Color - 1
	}
	m := Series{Series: s, Ink: Palette[position%len(Palette)], Variant: position / len(Palette), Size: 2, Opacity: 1}
	n := float64(len(s.Y))
	switch {
	case s.Style == figure.StylePoints:
		m.Variant += position
		m.Size, m.Opacity = fadeWith(n, 3.6, 1.5), fadeWith(n, 0.95, 0.3)
	case s.Style == figure.StyleSegments, s.Style == figure.StyleTicks:
		m.Size = 1
	case n > 400:
		m.Size = 1.25
	}
	if s.Color == figure.Grey {
		m.Ink, m.Variant = Border, 0
	}
	return m
}

// fadeWith goes from few at 30 points to many at 10,000, since a crowd needs lighter marks.
func fadeWith(points, few, many float64) float64 {
	return few + (many-few)*min(max(share(math.Log(30), math.Log(1e4), math.Log(points)), 0), 1)
}

// placeBars stands bars side by side, and lets overlapping histograms show through.
func (c *Chart) placeBars() {
	var bars, bins []*Series
	var xs []float64
	for i := range c.Series {
		switch s := &c.Series[i]; s.Style {
		case figure.StyleBars:
			bars = append(bars, s)
			xs = append(xs, s.X...)
		case figure.StyleBins:
			bins = append(bins, s)
		}
	}
	group := 0.76 * smallestGap(xs)
	for i, s := range bars {
		s.Left = group * (float64(i)/float64(len(bars)) - 0.5)
		s.Right = s.Left + group/float64(len(bars))
	}
	for _, s := range bins {
		s.Right = smallestGap(slices.Clone(s.X)) / 2
		s.Left = -s.Right
		if len(bins) > 1 {
			s.Opacity = 0.6
		}
	}
}

// smallestGap sorts xs and returns the least distance between two that differ, or 1.
func smallestGap(xs []float64) float64 {
	slices.Sort(xs)
	gap := math.Inf(1)
	for i := 1; i < len(xs); i++ {
		if xs[i] > xs[i-1] {
			gap = min(gap, xs[i]-xs[i-1])
		}
	}
	if math.IsInf(gap, 1) {
		return 1
	}
	return gap
}

// axes settles the ranges that leave room for all that is on the chart.
func (c Chart) axes(level, upright figure.Axis) (Axis, Axis) {
	x, y := extentOf(level.Log, nil), extentOf(upright.Log, nil)
	y.padding = markRoom
	for _, s := range c.Series {
		own := extentOf(level.Log, s.X)
		if own.low <= own.high {
			x.stretch(own.low, own.high, own.low+s.Left, own.high+s.Right)
		}
		x.whole = x.whole && own.whole
		y.add(s.Y...)
		y.add(s.Low...)
		y.add(s.High...)
		if s.needsSideRoom() {
			x.padding = markRoom
		}
		if s.IsBars() {
			y.add(0)
			y.fromZero = true
			if len(s.Labels) > 0 {
				y.padding = labelRoom
			}
		}
		if s.Style == figure.StyleTicks && own.low <= own.high {
			y.stretch(slices.Min(s.Y)-0.5, slices.Max(s.Y)+0.5)
		}
	}
	for _, g := range c.Guides {
		if g.Vertical {
			if g.At <= x.low || g.At >= x.high {
				x.padding = markRoom
			}
			x.stretch(g.At)
		} else {
			y.stretch(g.At)
		}
	}
	if f := c.Field; f != nil {
		x.cover(f.Left, f.Right, f.Cols)
		y.cover(f.Top, f.Bottom, f.Rows)
	}
	return settle(level, x), settle(upright, y)
}

// cover takes in a field of cells, which needs no room round it unless data lie outside.
func (e *extent) cover(from, to float64, cells int) {
	low, high := min(from, to), max(from, to)
	e.exact = true
	if e.low >= low && e.high <= high {
		e.padding = 0
	}
	e.whole = high-low == float64(cells) && low+0.5 == math.Trunc(low+0.5)
	e.stretch(low, high)
}

// Shows reports whether the axes have a place for the point.
func (c Chart) Shows(x, y float64) bool { return (!c.X.Log || x > 0) && (!c.Y.Log || y > 0) }

func (c Chart) leftOut() (n int) {
	for _, s := range c.Series {
		for i, y := range s.Y {
			emptyBin := s.Style == figure.StyleBins && y == 0
			if !c.Shows(s.X[i], y) && !emptyBin {
				n++
			}
		}
	}
	return n
}

// Legend returns the first series of each name.
func (c Chart) Legend() []Series {
	var named []Series
	seen := map[string]bool{"": true}
	for _, s := range c.Series {
		if !seen[s.Name] {
			named = append(named, s)
			seen[s.Name] = true
		}
	}
	return named
}
