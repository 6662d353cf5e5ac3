package surface

import (
	"encoding/binary"
	"image"
	"image/color"
	"image/draw"
	"math"
	"slices"

	"git.sr.ht/~sbinet/gg"
	xdraw "golang.org/x/image/draw"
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
	return len(p) > 100 && !slices.ContainsFunc(p[1:], func(c vg.PathComp) bool { return c.Type != vg.LineComp })
}

func sameStep(a, b vg.PathComp) bool { return a.Type == b.Type && a.Pos == b.Pos }

func (r *raster) Stroke(p vg.Path) {
	if len(p) == 2 && p[1].Type == vg.LineComp && len(r.dashes) == 0 && r.width > 0 {
		a, b := p[0].Pos, p[1].Pos
		half := vg.Point{Y: r.width / 2}
		if a.X == b.X {
			half = vg.Point{X: r.width / 2}
		}
		if a.X == b.X || a.Y == b.Y {
			r.fillBox(a.Sub(half), b.Add(half))
			return
		}
	}
	if isLong(p) {
		const piece = 24 // each shares a stroke with the next, to keep the joint round
		defer r.Canvas.SetLineDash(r.dashes, r.phase)
		for phase := r.phase; len(p) > piece; p = p[piece-2:] {
			r.Canvas.Stroke(p[:piece])
			for i := range piece - 2 {
				phase += vg.Length(math.Hypot(float64(p[i+1].Pos.X-p[i].Pos.X), float64(p[i+1].Pos.Y-p[i].Pos.Y)))
			}
			r.Canvas.SetLineDash(r.dashes, phase)
		}
	}
	r.Canvas.Stroke(p)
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

// DrawImage gives each dot the colour of the nearest cell of a paletted image, and scales others smoothly.
func (r *raster) DrawImage(to vg.Rectangle, img image.Image) {
	cells, ok := img.(*image.Paletted)
	box, size := r.snap(to.Min, to.Max), img.Bounds().Size()
	if !ok {
		xdraw.ApproxBiLinear.Scale(r.dots, box, img, img.Bounds(), draw.Over, nil)
		return
	}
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
