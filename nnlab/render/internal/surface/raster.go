package surface

import (
	"encoding/binary"
	"image"
	"image/color"
	"image/draw"
	"math"
	"slices"

	"git.sr.ht/~sbinet/gg"
	xfont "golang.org/x/image/font"
	"golang.org/x/image/math/fixed"
	"golang.org/x/image/vector"
	"gonum.org/v1/plot/font"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/vgimg"
)

// raster is gonum/plot's image canvas, but with level and upright edges on whole dots.
type raster struct {
	*vgimg.Canvas
	context *gg.Context
	dots    *image.RGBA
	brush   brush
	zoom    vg.Length
	ink     color.Color
	width   vg.Length
	dashes  []vg.Length
	phase   vg.Length
	faces   map[font.Face]xfont.Face
}

func (r *raster) SetColor(c color.Color) {
	r.ink = c
	r.Canvas.SetColor(c)
}

func (r *raster) SetLineWidth(width vg.Length) {
	r.width = width
	r.Canvas.SetLineWidth(width)
}

func (r *raster) SetLineDash(pattern []vg.Length, offset vg.Length) {
	r.dashes, r.phase = pattern, offset
	r.Canvas.SetLineDash(pattern, offset)
}

func (r *raster) dot(p vg.Point) (x, y float64) {
	return r.context.TransformPoint(float64(p.X*r.zoom), float64(p.Y*r.zoom))
}

// snap returns the dots that lie between two corners: at least one each way.
func (r *raster) snap(a, b vg.Point) image.Rectangle {
	dot := func(p vg.Point) image.Point {
		x, y := r.dot(p)
		return image.Pt(int(math.Floor(x+0.501)), int(math.Floor(y+0.501)))
	}
	box := image.Rectangle{dot(a), dot(b)}.Canon()
	box.Max = image.Pt(max(box.Max.X, box.Min.X+1), max(box.Max.Y, box.Min.Y+1))
	return box
}

func (r *raster) fillBox(a, b vg.Point) {
	draw.Draw(r.dots, r.snap(a, b), image.NewUniform(r.ink), image.Point{}, draw.Over)
}

func (r *raster) Fill(p vg.Path) {
	switch {
	case len(p) == 5 && slices.EqualFunc(p, vg.Rectangle{Min: p[0].Pos, Max: p[2].Pos}.Path(), sameStep):
		r.fillBox(p[0].Pos, p[2].Pos)
	case len(p) > 0 && p[len(p)-1].Type == vg.CloseComp && isLong(p[:len(p)-1]):
		outline := vector.NewRasterizer(r.dots.Rect.Dx(), r.dots.Rect.Dy())
		step := outline.MoveTo
		for _, corner := range p[:len(p)-1] {
			x, y := r.dot(corner.Pos)
			step(float32(x), float32(y))
			step = outline.LineTo
		}
		outline.ClosePath()
		outline.Draw(r.dots, r.dots.Rect, image.NewUniform(r.ink), image.Point{})
	default:
		r.Canvas.Fill(p)
	}
}

// isLong reports whether p is a chain of lines too long for gonum/plot's rasteriser,
// whose time grows with the square of the length if the chain zigzags.
func isLong(p vg.Path) bool {
	return len(p) > 600 && !slices.ContainsFunc(p[1:], func(c vg.PathComp) bool { return c.Type != vg.LineComp })
}

func sameStep(a, b vg.PathComp) bool { return a.Type == b.Type && a.Pos == b.Pos }

func (r *raster) Stroke(p vg.Path) {
	if len(p) == 2 && p[1].Type == vg.LineComp && len(r.dashes) == 0 && r.width > 0 {
		a, b := p[0].Pos, p[1].Pos
		if half := (vg.Point{X: r.width / 2}); a.X == b.X {
			r.fillBox(a.Sub(half), b.Add(half))
			return
		} else if half = (vg.Point{Y: r.width / 2}); a.Y == b.Y {
			r.fillBox(a.Sub(half), b.Add(half))
			return
		}
	}
	if r.width*r.zoom < 1 || slices.ContainsFunc(p, func(c vg.PathComp) bool { return c.Type > vg.LineComp }) {
		r.Canvas.Stroke(p) // a hairline or a curve
		return
	}
	var along vg.Length
	for i, step := range p {
		if step.Type == vg.MoveComp || i == 0 {
			along = r.phase
		} else {
			along = r.dashed(p[i-1].Pos, step.Pos, along)
		}
	}
	r.brush.paint(r.ink)
}

// dashed brushes the line from a to b, which starts some way along the dashes. It returns how far along it ends.
func (r *raster) dashed(a, b vg.Point, start vg.Length) (end vg.Length) {
	length := vg.Length(math.Hypot(float64(b.X-a.X), float64(b.Y-a.Y)))
	brush := func(from, to vg.Length) {
		x0, y0 := r.dot(a.Add(b.Sub(a).Scale(from / max(length, 1e-9))))
		x1, y1 := r.dot(a.Add(b.Sub(a).Scale(to / max(length, 1e-9))))
		r.brush.line(x0, y0, x1, y1, float64(r.width*r.zoom)/2)
	}
	if len(r.dashes) == 0 {
		brush(0, length)
		return 0
	}
	for i, at := 0, -start; at <= length; i++ {
		dash := r.dashes[i%len(r.dashes)]
		if i%(2*len(r.dashes)) == 0 {
			end = length - at
		}
		tip := min(0.4*r.width, dash/2) // what the round tip adds to each end
		if from, to := max(at+tip, 0), min(at+dash-tip, length); i%2 == 0 && from <= to+1e-9 {
			brush(from, to)
		}
		at += max(dash, 0.1)
	}
	return end
}

// FillString puts level text straight on the dots, which is quicker and sharper than resampling it.
func (r *raster) FillString(face font.Face, at vg.Point, text string) {
	x, y := r.dot(at)
	if nextX, nextY := r.dot(at.Add(vg.Point{X: 1, Y: 1})); math.Hypot(nextX-x-float64(r.zoom), y-nextY-float64(r.zoom)) > 1e-6 {
		r.Canvas.FillString(face, at, text)
		return
	}
	if r.faces[face] == nil {
		r.faces[face] = face.FontFace(r.DPI())
	}
	start := fixed.P(int(math.Round(x)), int(math.Round(y)))
	(&xfont.Drawer{Dst: r.dots, Src: image.NewUniform(r.ink), Face: r.faces[face], Dot: start}).DrawString(text)
}

// DrawImage gives each dot the colour of the nearest pixel of img.
func (r *raster) DrawImage(to vg.Rectangle, img image.Image) {
	cells, ok := img.(*image.Paletted)
	if !ok {
		r.Canvas.DrawImage(to, img)
		return
	}
	box, size := r.snap(to.Min, to.Max), cells.Rect.Size()
	var colors [256]uint32
	for i, c := range cells.Palette {
		rgba := color.RGBAModel.Convert(c).(color.RGBA)
		colors[i] = binary.LittleEndian.Uint32([]byte{rgba.R, rgba.G, rgba.B, rgba.A})
	}
	line, source := image.NewRGBA(image.Rect(0, 0, box.Dx(), 1)), -1
	op := draw.Over
	if cells.Opaque() {
		op = draw.Src
	}
	for y := range box.Dy() {
		if row := (2*y + 1) * size.Y / (2 * box.Dy()); row != source {
			source = row
			for x := range box.Dx() {
				binary.LittleEndian.PutUint32(line.Pix[4*x:], colors[cells.Pix[row*cells.Stride+(2*x+1)*size.X/(2*box.Dx())]])
			}
		}
		draw.Draw(r.dots, line.Rect.Add(box.Min).Add(image.Pt(0, y)), line, image.Point{}, op)
	}
}
