package render

import (
	"image"
	"image/color"
	"math"
	"slices"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"github.com/nnlab-go/course/nnlab/figure"
	"github.com/nnlab-go/course/nnlab/internal/lists"
	"github.com/nnlab-go/course/nnlab/render/internal/look"
)

// dataPlotter draws all that lies between the axes of a chart.
type dataPlotter struct {
	chart  look.Chart
	labels []placedLabel // where it last drew them, which is where a live chart has them too
}

// stage is a chart and the area on which its data are drawn.
type stage struct {
	look.Chart
	pen
	width, height length
}

func (d *dataPlotter) Plot(c draw.Canvas, p *plot.Plot) {
	st := stage{d.chart, penOn(c), c.Size().X, c.Size().Y}
	st.X.Min, st.X.Max, st.Y.Min, st.Y.Max = p.X.Min, p.X.Max, p.Y.Min, p.Y.Max
	if st.Field != nil {
		st.field()
	} else {
		st.gridLines(p)
	}
	runs := st.runs()
	for i, s := range st.Series {
		st.fills(s, runs[i])
	}
	for _, g := range st.Guides {
		if from, to, shown := st.guide(g); shown {
			st.line(stroke(look.Muted, 1, 4, 3), from, to)
		}
	}
	for i, s := range st.Series {
		if crowded(s) {
			st.cloud(s)
		} else {
			st.strokes(s, runs[i])
		}
	}
	d.labels = st.placeLabels(runs)
	for _, l := range d.labels {
		st.label(l)
	}
}

// runs returns the points to draw of each series that is not crowded.
func (st stage) runs() [][][]int {
	runs := make([][][]int, len(st.Series))
	for i, s := range st.Series {
		if !crowded(s) {
			runs[i] = st.Runs(s, int(screenZoom*st.width), int(screenZoom*st.height))
		}
	}
	return runs
}

// fills draws the part of a series that goes under all lines.
func (st stage) fills(s look.Series, runs [][]int) {
	if s.IsBars() {
		st.bars(s, slices.Concat(runs...))
	} else if !s.IsDots() {
		st.band(s, runs)
	}
}

func (st stage) strokes(s look.Series, runs [][]int) {
	switch {
	case s.IsBars():
		st.whiskers(s, look.Ink, slices.Concat(runs...))
	case s.IsDots():
		st.whiskers(s, s.Ink, slices.Concat(runs...))
		st.dots(s, slices.Concat(runs...))
	default:
		st.lines(s, runs)
	}
}

func crowded(s look.Series) bool { return s.IsDots() && len(s.Y) >= look.Crowd && len(s.Low) == 0 }

func (st stage) place(x, y float64) point {
	return pt(st.width*length(st.X.Place(x)), st.height*length(1-st.Y.Place(y)))
}

// centre is the place of point i of s, or of the middle of its bar's end.
func (st stage) centre(s look.Series, i int) point {
	return st.place(s.X[i]+(s.Left+s.Right)/2, s.Y[i])
}

// window cuts shapes off at the edges of the data area.
func (st stage) window() *draw.Canvas {
	return &draw.Canvas{Rectangle: boxAt(point{}, st.width, st.height)}
}

func (st stage) clamp(p point) point { return nearestIn(st.window().Rectangle, p) }

// between is the part of the data area between two corners.
func (st stage) between(a, b point) box {
	a, b = st.clamp(a), st.clamp(b)
	return union(box{Min: a, Max: a}, box{Min: b, Max: b})
}

func (st stage) gridLines(p *plot.Plot) {
	style := stroke(look.Faint, 1)
	for _, tick := range p.Y.Tick.Marker.Ticks(p.Y.Min, p.Y.Max) {
		if y := st.place(st.X.Min, tick.Value).Y; !tick.IsMinor() && y > -0.5 && y < st.height-1 {
			st.line(style, pt(0, y), pt(st.width, y))
		}
	}
	if len(st.X.Names) > 0 || slices.ContainsFunc(st.Series, look.Series.IsBars) {
		return
	}
	for _, tick := range p.X.Tick.Marker.Ticks(p.X.Min, p.X.Max) {
		if x := st.place(tick.Value, st.Y.Min).X; !tick.IsMinor() && x > 1 && x < st.width+0.5 {
			st.line(style, pt(x, 0), pt(x, st.height))
		}
	}
}

func (st stage) guide(g figure.Guide) (from, to point, shown bool) {
	if g.Vertical {
		x := st.place(g.At, st.Y.Min).X
		return pt(x, 0), pt(x, st.height), st.window().ContainsX(x)
	}
	y := st.place(st.X.Min, g.At).Y
	return pt(0, y), pt(st.width, y), st.window().ContainsY(y)
}

func lineStyle(s look.Series) draw.LineStyle {
	return stroke(s.Ink, length(s.Size), lists.Map(s.Dashes(), vg.Points)...)
}

// trace returns the places of the corners of a line.
func (st stage) trace(corners []figure.Point) []point {
	return slices.Compact(lists.Map(corners, func(c figure.Point) point { return st.place(c.X, c.Y) }))
}

func (st stage) lines(s look.Series, runs [][]int) {
	style := lineStyle(s)
	var pieces [][]point
	for _, run := range runs {
		points := st.trace(s.Trace(s.Y, run))
		if len(points) == 1 && st.window().Contains(points[0]) {
			st.disc(s.Ink, points[0], 1.5*style.Width)
		}
		pieces = append(pieces, st.window().ClipLinesXY(points)...)
	}
	if st.Field != nil {
		st.polylines(stroke(look.Fade(look.Paper, 0.8), style.Width+2), pieces...)
	}
	st.polylines(style, pieces...)
}

func (st stage) band(s look.Series, runs [][]int) {
	if len(s.Low) == 0 {
		return
	}
	for _, run := range runs {
		if outline := st.window().ClipPolygonXY(st.trace(s.Outline(run))); len(outline) > 2 {
			st.polygon(look.Fade(s.Ink, 0.18), outline...)
		}
	}
}

func (st stage) bar(s look.Series, i int) box {
	return st.between(st.place(s.X[i]+s.Left, 0), st.place(s.X[i]+s.Right, s.Y[i]))
}

func (st stage) bars(s look.Series, shown []int) {
	for _, i := range shown {
		b := st.bar(s, i)
		if b.Size().X > 5 {
			b.Min.X, b.Max.X = b.Min.X+0.5, b.Max.X-0.5
		}
		if b.Size().X > 0 && b.Size().Y > 0 {
			st.fill(look.Fade(s.Ink, s.Opacity), b)
		}
	}
	if y := st.place(st.X.Min, 0).Y; y > 0 && y < st.height {
		st.line(stroke(look.Border, 1), pt(0, y), pt(st.width, y))
	}
}

func (st stage) whiskers(s look.Series, ink color.Color, shown []int) {
	if len(s.Low) == 0 {
		return
	}
	style := stroke(ink, 1)
	for _, i := range shown {
		x := s.X[i] + (s.Left+s.Right)/2
		ends := []point{st.place(x, s.Low[i]), st.place(x, s.High[i])}
		for _, piece := range st.window().ClipLinesXY(ends) {
			st.line(style, piece...)
		}
		for _, end := range ends {
			if st.window().Contains(end) {
				st.line(style, end.Sub(pt(3.5, 0)), end.Add(pt(3.5, 0)))
			}
		}
	}
}

func (st stage) tickHeight() length { return length(st.TickHeight(float64(st.height))) }

func (st stage) dots(s look.Series, shown []int) {
	for _, i := range shown {
		if at := st.centre(s, i); st.window().Contains(at) {
			if st.Field != nil && s.Style == figure.StylePoints {
				drawDot(st.pen, s, look.Paper, at, length(s.Size)+1.2, 0)
			}
			drawDot(st.pen, s, look.Fade(s.Ink, s.Opacity), at, length(s.Size), st.tickHeight())
		}
	}
}

// symbols are the corners of the marks that follow the disc, each of about its area.
var symbols = [][]point{
	nil,
	{{X: -0.9, Y: -0.9}, {X: 0.9, Y: -0.9}, {X: 0.9, Y: 0.9}, {X: -0.9, Y: 0.9}},
	{{Y: -1.35}, {X: 1.25, Y: 0.9}, {X: -1.25, Y: 0.9}},
	{{Y: -1.3}, {X: 1.2}, {Y: 1.3}, {X: -1.2}},
	{{Y: 1.35}, {X: 1.25, Y: -0.9}, {X: -1.25, Y: -0.9}},
}

func drawDot(p pen, s look.Series, ink color.Color, at point, radius, tickHeight length) {
	corners := symbols[s.Variant%len(symbols)]
	switch {
	case s.Style == figure.StyleTicks:
		p.fill(ink, boxAround(at, length(s.Size), tickHeight))
	case corners == nil || crowded(s):
		p.disc(ink, at, radius)
	default:
		p.polygon(ink, lists.Map(corners, func(corner point) point { return at.Add(corner.Scale(radius)) })...)
	}
}

// cloud draws a crowd of dots as one image, which is quick and keeps a file small.
func (st stage) cloud(s look.Series) {
	var stamp []image.Point
	radius, height := screenZoom*s.Size, int(screenZoom*st.tickHeight())
	for y := -max(height, int(radius)); y <= max(height, int(radius)); y++ {
		for x := -int(radius); x <= int(radius); x++ {
			inTick := (x == 0 || x == -1) && y >= -height/2 && y < height-height/2
			if inDisc := math.Hypot(float64(x), float64(y)) < radius; s.Style == figure.StyleTicks && inTick || s.Style == figure.StylePoints && inDisc {
				stamp = append(stamp, image.Pt(x, y))
			}
		}
	}
	st.image(st.window().Rectangle, st.Cloud(s, int(screenZoom*st.width), int(screenZoom*st.height), stamp))
}
