package surface

import (
	"encoding/binary"
	"fmt"
	"hash/crc32"
	"image"
	"image/color"
	"image/draw"
	"math"
	"slices"

	"git.sr.ht/~sbinet/gg"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/vgimg"
)

// maxDots bounds the memory that one picture takes, at 4 bytes a dot.
const maxDots = 64 << 20

// PNG draws d with zoom dots to a screen pixel, or fewer if it is very large.
func PNG(d Drawing, zoom int) ([]byte, error) {
	width, height := int(math.Ceil(float64(d.Width))), int(math.Ceil(float64(d.Height)))
	if zoom = min(zoom, int(math.Sqrt(maxDots/float64(width*height)))); zoom < 1 {
		return nil, fmt.Errorf("a picture of %d × %d pixels is too large: show less at a time, or save it as .svg or .pdf", width, height)
	}
	dots := image.NewRGBA(image.Rect(0, 0, width*zoom, height*zoom))
	context := gg.NewContextForRGBA(dots)
	context.SetLineCapButt()
	context.InvertY()
	canvas := vgimg.NewWith(vgimg.UseImageWithContext(dots, context), vgimg.UseDPI(72*zoom))
	d.Draw(&raster{Canvas: canvas, context: context, dots: dots, zoom: vg.Length(zoom)})
	file, err := encode(indexed(dots))
	if err != nil {
		return nil, err
	}
	return withResolution(file, 96*zoom), nil
}

// withResolution adds the chunk from which a word processor takes a picture's size.
func withResolution(file []byte, dotsPerInch int) []byte {
	const afterHeader = 33
	perMeter := uint32(float64(dotsPerInch)/0.0254 + 0.5)
	be := binary.BigEndian
	chunk := append(be.AppendUint32(be.AppendUint32([]byte("\x00\x00\x00\x09pHYs"), perMeter), perMeter), 1)
	return slices.Insert(file, afterHeader, be.AppendUint32(chunk, crc32.ChecksumIEEE(chunk[4:]))...)
}

// raster is gonum/plot's image canvas, but with level and upright edges on whole dots.
type raster struct {
	*vgimg.Canvas
	context *gg.Context
	dots    *image.RGBA
	zoom    vg.Length
	ink     color.Color
	width   vg.Length
	dashed  bool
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
	r.dashed = len(pattern) > 0
	r.Canvas.SetLineDash(pattern, offset)
}

// snap returns the dots that lie between two corners: at least one each way.
func (r *raster) snap(a, b vg.Point) image.Rectangle {
	dot := func(p vg.Point) image.Point {
		x, y := r.context.TransformPoint(float64(p.X*r.zoom), float64(p.Y*r.zoom))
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
	if len(p) == 5 && slices.EqualFunc(p, vg.Rectangle{Min: p[0].Pos, Max: p[2].Pos}.Path(), sameStep) {
		r.fillBox(p[0].Pos, p[2].Pos)
	} else {
		r.Canvas.Fill(p)
	}
}

func sameStep(a, b vg.PathComp) bool { return a.Type == b.Type && a.Pos == b.Pos }

func (r *raster) Stroke(p vg.Path) {
	if len(p) == 2 && p[1].Type == vg.LineComp && !r.dashed && r.width > 0 {
		a, b := p[0].Pos, p[1].Pos
		if half := (vg.Point{X: r.width / 2}); a.X == b.X {
			r.fillBox(a.Sub(half), b.Add(half))
			return
		} else if half = (vg.Point{Y: r.width / 2}); a.Y == b.Y {
			r.fillBox(a.Sub(half), b.Add(half))
			return
		}
	}
	// The rasteriser's time grows with the square of a path's length, so a long one
	// goes in pieces, which share a stroke to keep their joints round.
	const long, piece = 600, 24
	if len(p) > long && !slices.ContainsFunc(p[1:], func(c vg.PathComp) bool { return c.Type != vg.LineComp }) {
		for ; len(p) > piece; p = p[piece-2:] {
			r.Canvas.Stroke(p[:piece])
		}
	}
	r.Canvas.Stroke(p)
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
