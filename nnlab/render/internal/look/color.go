// Package look makes the decisions that a figure leaves open: colours, ranges,
// ticks, sizes and which points are worth drawing. It draws nothing, so that
// every way of drawing a figure can share them. Lengths are in screen pixels.
package look

import (
	"fmt"
	"image"
	"image/color"
	"math"

	"github.com/nnlab-go/course/nnlab/figure"
)

// The colours of everything but data.
var (
	Paper   = rgb(0xffffff)
	Ink     = rgb(0x1f2328)
	Muted   = rgb(0x59616b) // captions, ticks and axes
	Border  = rgb(0x8c949e)
	Faint   = rgb(0xe6e8eb) // grid lines
	Missing = rgb(0xa6a6a6)
)

// The colours of weights, which match the ends of the diverging scale.
var (
	Positive = rgb(0xc03a35)
	Negative = rgb(0x2b72b2)
)

// Palette is Okabe and Ito's colours, which stay apart under colour blindness,
// with brown in place of their yellow, which is too faint on white.
var Palette = []color.NRGBA{
	rgb(0x0072b2), rgb(0xd55e00), rgb(0x009e73), rgb(0xcc79a7),
	rgb(0xe69f00), rgb(0x56b4e9), rgb(0x24292f), rgb(0x8c6d31),
}

// stops are evenly spaced along each scale: viridis, ColorBrewer's RdBu, and dark to light.
var stops = map[figure.Colors][]uint32{
	figure.Sequential: {0x440154, 0x482878, 0x3e4989, 0x31688e, 0x26828e, 0x1f9e89, 0x35b779, 0x6ece58, 0xb5de2b, 0xfde725},
	figure.Diverging:  {0x2166ac, 0x4393c3, 0x92c5de, 0xd1e5f0, 0xf7f7f7, 0xfddbc7, 0xf4a582, 0xd6604d, 0xb2182b},
	figure.Activity:   {0x1f2328, 0xffffff},
}

// Shades is the number of colours in a scale. It is odd, so that 0 has the middle one.
const Shades = 129

// Ramp returns the Shades colours of a scale from low to high, and then Missing.
func Ramp(kind figure.Colors) color.Palette {
	ramp := make(color.Palette, 0, Shades+1)
	along := stops[kind]
	for i := range Shades {
		at := float64(i*(len(along)-1)) / (Shades - 1)
		below := min(int(at), len(along)-2)
		ramp = append(ramp, Mix(rgb(along[below]), rgb(along[below+1]), at-float64(below)))
	}
	return append(ramp, Missing)
}

// Cells returns a tile as an image with one pixel for each cell.
func Cells(t figure.Tile) *image.Paletted {
	scale := Scale(t)
	cells := image.NewPaletted(image.Rect(0, 0, t.Cols, t.Rows), Ramp(scale.Colors))
	for i, v := range t.Values {
		cells.Pix[i] = Shades
		if !math.IsNaN(v) {
			cells.Pix[i] = uint8(min(max(share(scale.Min, scale.Max, v), 0), 1)*(Shades-1) + 0.5)
		}
	}
	return cells
}

// Mix returns the colour that lies a share of the way from a to b.
func Mix(a, b color.NRGBA, share float64) color.NRGBA {
	mix := func(a, b uint8) uint8 { return uint8(float64(a)*(1-share) + float64(b)*share + 0.5) }
	return color.NRGBA{mix(a.R, b.R), mix(a.G, b.G), mix(a.B, b.B), 255}
}

// Fade returns c with an opacity from 0 to 1.
func Fade(c color.NRGBA, opacity float64) color.NRGBA {
	c.A = uint8(opacity*255 + 0.5)
	return c
}

// InkOn returns the colour of text that reads best on a background.
func InkOn(background color.Color) color.NRGBA {
	if color.GrayModel.Convert(background).(color.Gray).Y < 125 {
		return Paper
	}
	return Ink
}

// CSS writes a colour for a style sheet.
func CSS(c color.NRGBA) string {
	return fmt.Sprintf("rgba(%d,%d,%d,%.2g)", c.R, c.G, c.B, float64(c.A)/255)
}

// Verdict returns the colour and the sign that go with an outcome.
func Verdict(outcome figure.Outcome) (color.NRGBA, string) {
	switch outcome {
	case figure.Passed:
		return rgb(0x009e73), "✓"
	case figure.Failed:
		return rgb(0xd97a00), "✗"
	}
	return Border, "○"
}

func rgb(hex uint32) color.NRGBA {
	return color.NRGBA{uint8(hex >> 16), uint8(hex >> 8), uint8(hex), 255}
}
