package surface

import (
	"image"
	"image/color"
	"math"
)

// A brush draws chains of straight lines with a round tip, in a time that follows the dots
// that they cover. gonum/plot's rasteriser takes several times as long over a noisy trace.
type brush struct {
	dots    *image.RGBA
	cover   []uint8 // of each dot, by the chain so far
	touched []int32
}

// line covers the dots that lie within a radius of the line from x0, y0 to x1, y1.
func (b *brush) line(x0, y0, x1, y1, radius float64) {
	width, height := b.dots.Rect.Dx(), b.dots.Rect.Dy()
	if b.cover == nil {
		b.cover = make([]uint8, width*height)
	}
	x0, y0, x1, y1 = x0-0.5, y0-0.5, x1-0.5, y1-0.5 // so that the middle of a dot is a whole number
	dx, dy, reach := x1-x0, y1-y0, radius+0.5
	perLength := 1 / max(dx*dx+dy*dy, 1e-12)
	left, right := max(int(math.Ceil(min(x0, x1)-reach)), 0), min(int(max(x0, x1)+reach), width-1)
	slope, halfRow := 0.0, float64(width)+math.Abs(dx)
	if math.Abs(dy) > 1e-3 {
		slope, halfRow = dx/dy, reach*math.Hypot(dx, dy)/math.Abs(dy)
	}
	for y := max(int(min(y0, y1)-reach), 0); y <= min(int(max(y0, y1)+reach), height-1); y++ {
		down := float64(y) - y0
		middle := x0 + down*slope
		for x := max(int(middle-halfRow), left); x <= min(int(middle+halfRow), right); x++ {
			at := y*width + x
			if b.cover[at] == 255 {
				continue
			}
			across := float64(x) - x0
			along := within01((across*dx + down*dy) * perLength)
			offX, offY := across-along*dx, down-along*dy
			if cover := uint8(255 * within01(reach-math.Sqrt(offX*offX+offY*offY))); cover > b.cover[at] {
				if b.cover[at] == 0 {
					b.touched = append(b.touched, int32(at))
				}
				b.cover[at] = cover
			}
		}
	}
}

func within01(v float64) float64 {
	if v < 0 {
		return 0
	} else if v > 1 {
		return 1
	}
	return v
}

// paint inks what the lines have covered, and starts a new chain.
func (b *brush) paint(ink color.Color) {
	c := color.NRGBAModel.Convert(ink).(color.NRGBA)
	for _, at := range b.touched {
		share, dot := int(b.cover[at])*int(c.A), b.dots.Pix[4*at:][:3]
		for i, part := range [3]uint8{c.R, c.G, c.B} {
			dot[i] = uint8((int(part)*share + int(dot[i])*(255*255-share)) / (255 * 255))
		}
		b.cover[at] = 0
	}
	b.touched = b.touched[:0]
}
