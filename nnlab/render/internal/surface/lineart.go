package surface

import (
	"image"
	"image/color"
	"math"

	"gonum.org/v1/plot/font"
	"gonum.org/v1/plot/vg"
)

// mostSteps bounds the paths of line art. More are a cloud, which dots show as well.
const mostSteps = 20_000

// LineArt is a compact [SVG], if d is mostly words and lines, and not too many. Its
// images have one dot to a cell, so enlarge them for a viewer that smooths.
func LineArt(d Drawing) (svg []byte, ok bool) {
	var c census
	d.Draw(&c)
	if c.words == 0 || c.strokes <= c.images || c.steps > mostSteps {
		return nil, false
	}
	svg, err := svgOf(d, func(c vg.Canvas) vg.Canvas { return coarse{c} })
	return svg, err == nil
}

// census is a canvas that only counts.
type census struct{ words, strokes, images, steps int }

func (c *census) FillString(font.Face, vg.Point, string) { c.words++ }
func (c *census) DrawImage(vg.Rectangle, image.Image)    { c.images++ }
func (c *census) Fill(p vg.Path)                         { c.steps += len(p) }

func (c *census) Stroke(p vg.Path) {
	c.strokes++
	c.steps += len(p)
}

func (*census) SetLineWidth(vg.Length)             {}
func (*census) SetLineDash([]vg.Length, vg.Length) {}
func (*census) SetColor(color.Color)               {}
func (*census) Rotate(float64)                     {}
func (*census) Translate(vg.Point)                 {}
func (*census) Scale(_, _ float64)                 {}
func (*census) Push()                              {}
func (*census) Pop()                               {}

// coarse is a canvas that rounds paths to tenths of a pixel, which saves digits.
type coarse struct{ vg.Canvas }

func (c coarse) Stroke(p vg.Path) { c.Canvas.Stroke(rounded(p)) }
func (c coarse) Fill(p vg.Path)   { c.Canvas.Fill(rounded(p)) }

func rounded(p vg.Path) vg.Path {
	tenths := func(l vg.Length) vg.Length { return vg.Length(math.Round(float64(l)*10) / 10) }
	steps := make(vg.Path, len(p))
	for i, step := range p {
		step.Pos = vg.Point{X: tenths(step.Pos.X), Y: tenths(step.Pos.Y)}
		steps[i] = step
	}
	return steps
}
