package render

import (
	"image"
	"image/color"
	"math"
	"slices"

	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"github.com/nnlab-go/course/nnlab/internal/lists"
)

// Lengths are screen pixels, and y grows downwards.
type (
	length = vg.Length
	point  = vg.Point
	box    = vg.Rectangle
)

func pt(x, y length) point { return point{X: x, Y: y} }

func boxAt(corner point, width, height length) box {
	return box{Min: corner, Max: corner.Add(pt(width, height))}
}

func boxAround(centre point, width, height length) box {
	return boxAt(centre.Sub(pt(width/2, height/2)), width, height)
}

func union(a, b box) box {
	return box{Min: pt(min(a.Min.X, b.Min.X), min(a.Min.Y, b.Min.Y)), Max: pt(max(a.Max.X, b.Max.X), max(a.Max.Y, b.Max.Y))}
}

func middle(b box) point { return b.Min.Add(b.Size().Scale(0.5)) }

// nearestIn returns the point of b that is nearest to p.
func nearestIn(b box, p point) point {
	return pt(min(max(p.X, b.Min.X), b.Max.X), min(max(p.Y, b.Min.Y), b.Max.Y))
}

// overlap is the area that two boxes share.
func overlap(a, b box) length {
	return max(0, min(a.Max.X, b.Max.X)-max(a.Min.X, b.Min.X)) * max(0, min(a.Max.Y, b.Max.Y)-max(a.Min.Y, b.Min.Y))
}

func norm(p point) length { return length(math.Hypot(float64(p.X), float64(p.Y))) }

// toward returns the point at a distance from a, on the way to b.
func toward(a, b point, distance length) point {
	return a.Add(b.Sub(a).Scale(distance / max(norm(b.Sub(a)), 1e-9)))
}

func polar(radius length, angle float64) point {
	sin, cos := math.Sincos(angle)
	return pt(length(cos), length(sin)).Scale(radius)
}

func ceil(l length) length { return length(math.Ceil(float64(l) - 1e-6)) }

// pen draws on a gonum/plot canvas, measuring from a top left corner.
type pen struct {
	canvas vg.Canvas
	corner point   // on the canvas, where y grows upwards
	survey *survey // if not nil, it is told where charts and tiles go
}

// penOn returns a pen at the top left corner of c.
func penOn(c draw.Canvas) pen { return pen{canvas: c.Canvas, corner: pt(c.Min.X, c.Max.Y)} }

func (p pen) at(q point) point { return pt(p.corner.X+q.X, p.corner.Y-q.Y) }

func (p pen) moved(x, y length) pen { return pen{p.canvas, p.at(pt(x, y)), p.survey} }

// area is the part of the canvas under b.
func (p pen) area(b box) draw.Canvas {
	return draw.Canvas{Canvas: p.canvas, Rectangle: box{Min: p.at(pt(b.Min.X, b.Max.Y)), Max: p.at(pt(b.Max.X, b.Min.Y))}}
}

func (p pen) path(points []point) vg.Path {
	path := make(vg.Path, 0, len(points)+1)
	path.Move(p.at(points[0]))
	for _, q := range points[1:] {
		path.Line(p.at(q))
	}
	return path
}

func stroke(ink color.Color, width length, dashes ...length) draw.LineStyle {
	return draw.LineStyle{Color: ink, Width: width, Dashes: dashes}
}

func (p pen) line(style draw.LineStyle, points ...point) { p.polylines(style, points) }

// polylines draws short lines several to a path, which keeps a file small.
func (p pen) polylines(style draw.LineStyle, lines ...[]point) {
	const batch = 48
	(&draw.Canvas{Canvas: p.canvas}).SetLineStyle(style)
	var path vg.Path
	for i, line := range lines {
		path = append(path, p.path(line)...)
		if i == len(lines)-1 || len(path)+len(lines[i+1]) > batch {
			p.canvas.Stroke(path)
			path = nil
		}
	}
}

func (p pen) polygon(ink color.Color, points ...point) {
	path := p.path(points)
	path.Close()
	p.canvas.SetColor(ink)
	p.canvas.Fill(path)
}

func (p pen) fill(ink color.Color, b box) {
	p.canvas.SetColor(ink)
	p.canvas.Fill(p.area(b).Path())
}

// frame draws a border just outside b.
func (p pen) frame(ink color.Color, width length, b box) {
	size, outer := b.Size(), b.Min.Sub(pt(width, width))
	p.fill(ink, boxAt(outer, size.X+2*width, width))
	p.fill(ink, boxAt(pt(outer.X, b.Max.Y), size.X+2*width, width))
	p.fill(ink, boxAt(pt(outer.X, b.Min.Y), width, size.Y))
	p.fill(ink, boxAt(pt(b.Max.X, b.Min.Y), width, size.Y))
}

func (p pen) disc(ink color.Color, centre point, radius length) {
	p.canvas.SetColor(ink)
	draw.CircleGlyph{}.DrawGlyph(&draw.Canvas{Canvas: p.canvas}, draw.GlyphStyle{Radius: radius}, p.at(centre))
}

func (p pen) image(b box, img image.Image) { p.canvas.DrawImage(p.area(b).Rectangle, img) }

// arrow draws a line through points, with a head whose tip is the last of them.
func (p pen) arrow(style draw.LineStyle, points []point) {
	tip, size := points[len(points)-1], 7+1.6*style.Width
	shaft := points[:len(points)-1]
	for len(shaft) > 1 && norm(shaft[len(shaft)-1].Sub(tip)) < size {
		shaft = shaft[:len(shaft)-1]
	}
	from := shaft[len(shaft)-1]
	base := toward(tip, from, size)
	side := across(base.Sub(tip)).Scale(0.42)
	p.line(style, append(slices.Clip(shaft), toward(tip, from, size-1))...)
	p.polygon(style.Color, tip, base.Add(side), base.Sub(side))
}

// across turns a direction through a right angle.
func across(direction point) point { return pt(-direction.Y, direction.X) }

// curve returns points along the bend from a to b that leans towards control.
func curve(a, control, b point, steps int) []point {
	return lists.Make(steps+1, func(i int) point {
		t := length(i) / length(steps)
		return a.Scale((1 - t) * (1 - t)).Add(control.Scale(2 * t * (1 - t))).Add(b.Scale(t * t))
	})
}
