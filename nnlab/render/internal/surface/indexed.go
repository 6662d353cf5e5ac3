package surface

import (
	"encoding/binary"
	"image"
	"image/color"
	"math"
)

// indexed reduces an opaque picture to at most 256 colours, which makes its PNG several
// times smaller and quicker to write. A figure has few flat colours, which are
// kept; only the blends along smoothed edges move, to a close neighbour.
func indexed(dots *image.RGBA) *image.Paletted {
	var shades shadeTable
	eachRun(dots.Pix, func(rgba uint32, _, length int) {
		s := shades.find(rgba)
		s.count += length
		s.flat = s.flat || length >= flatRun
	})
	out := image.NewPaletted(dots.Rect, choose(shades.all))
	eachRun(dots.Pix, func(rgba uint32, start, length int) {
		if index := shades.find(rgba).index; index != 0 {
			run := out.Pix[start:][:length]
			for i := range run {
				run[i] = index
			}
		}
	})
	return out
}

// eachRun visits each stretch of dots of one colour.
func eachRun(pix []byte, visit func(rgba uint32, start, length int)) {
	le := binary.LittleEndian
	for start := 0; start < len(pix); {
		rgba, end := le.Uint32(pix[start:]), start+4
		for pair := uint64(rgba)<<32 | uint64(rgba); end+8 <= len(pix) && le.Uint64(pix[end:]) == pair; {
			end += 8
		}
		if end < len(pix) && le.Uint32(pix[end:]) == rgba {
			end += 4
		}
		visit(rgba, start/4, (end-start)/4)
		start = end
	}
}

// A colour is flat if it fills flatRun dots in a row. Any other may move by the
// distance unseen, which leaves about 50 steps between ink and paper.
const flatRun, unseen = 12, 35

// shade is one colour of a picture, and the entry of the palette that stands in for it.
type shade struct {
	rgba  uint32
	count int
	flat  bool
	index uint8
}

type shadeTable struct {
	all    []*shade // in order of appearance, so that a picture always gives the same file
	byRGBA map[uint32]*shade
	recent [1 << 12]*shade // spares most look-ups in the map
}

func (t *shadeTable) find(rgba uint32) *shade {
	slot := &t.recent[rgba*2654435761>>20]
	if *slot != nil && (*slot).rgba == rgba {
		return *slot
	}
	*slot = t.byRGBA[rgba]
	if *slot == nil {
		if t.byRGBA == nil {
			t.byRGBA = make(map[uint32]*shade, 1024)
		}
		*slot = &shade{rgba: rgba}
		t.byRGBA[rgba] = *slot
		t.all = append(t.all, *slot)
	}
	return *slot
}

// choose builds a palette by adding, again and again, the shade that is served
// worst so far: far from any entry, and on many dots.
func choose(shades []*shade) color.Palette {
	var palette color.Palette
	distances := make([]int, len(shades))
	for i := range distances {
		distances[i] = math.MaxInt32
	}
	for next := shades[0]; next != nil && len(palette) < 256; {
		added, worst := next.rgba, 0
		next = nil
		for i, s := range shades {
			if d := distance(s.rgba, added); d < distances[i] {
				distances[i], s.index = d, uint8(len(palette))
			}
			if harm := distances[i] * s.count; harm > worst && (s.flat || distances[i] > unseen) {
				next, worst = s, harm
			}
		}
		palette = append(palette, color.RGBA{uint8(added), uint8(added >> 8), uint8(added >> 16), 255})
	}
	return palette
}

func distance(a, b uint32) int {
	r, g, blue := int(a&255)-int(b&255), int(a>>8&255)-int(b>>8&255), int(a>>16&255)-int(b>>16&255)
	return r*r + g*g + blue*blue
}
