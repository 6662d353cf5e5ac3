package render

import (
	"gonum.org/v1/plot"
	"gonum.org/v1/plot/vg/draw"

	"github.com/nnlab-go/course/nnlab/render/internal/look"
)

// surround draws the legend above the data and the colour bar beside them, in
// room that it claims from the plot, so that neither covers anything.
type surround struct {
	legend     block
	bar        func(height length) block
	right, top length // the room
}

const legendGap, barGap = 8, 14

func (s surround) GlyphBoxes(*plot.Plot) []plot.GlyphBox {
	return []plot.GlyphBox{{X: 1, Y: 1, Rectangle: boxAt(point{}, s.right, s.top)}}
}

func (s surround) Plot(c draw.Canvas, _ *plot.Plot) {
	s.legend.draw(penOn(c).moved(0, -s.legend.height-legendGap))
	if s.bar != nil {
		s.bar(c.Size().Y).draw(penOn(c).moved(c.Size().X+barGap, 0))
	}
}

const signHeight = 12

func signWidth(s look.Series) length {
	if s.IsBars() || s.IsDots() {
		return signHeight
	}
	return 22
}

func legendEntries(c look.Chart, width length) []block {
	var entries []block
	for _, s := range c.Legend() {
		sign := block{width: signWidth(s), height: signHeight}
		centre := pt(signHeight/2, signHeight/2)
		switch {
		case s.IsBars():
			sign.draw = func(p pen) { p.fill(look.Fade(s.Ink, s.Opacity), boxAround(centre, signHeight, signHeight)) }
		case s.IsDots():
			sign.draw = func(p pen) { drawDot(p, s, s.Ink, centre, 4, signHeight) }
		default:
			sign.draw = func(p pen) {
				style := lineStyle(s)
				style.Width = 2
				p.line(style, pt(0, centre.Y), pt(signWidth(s), centre.Y))
			}
		}
		entries = append(entries, entry(sign, s.Name, max(width, 100)))
	}
	return entries
}
