package render

import (
	"strings"

	"github.com/nnlab-go/course/nnlab/figure"
	"github.com/nnlab-go/course/nnlab/render/internal/look"
)

// proseWidth is the length of line that is easy to read.
const proseWidth = 600

func textBlock(t figure.Text, r room) block {
	style := bodyType
	if t.Fixed {
		style.Font.Variant, style.Font.Size = "Mono", 12
	} else if !r.fill {
		r.width = min(r.width, proseWidth)
	}
	return style.block(strings.ReplaceAll(t.Body, "\t", "    "), r.width)
}

func verdictBlock(v figure.Verdict, r room) block {
	const left, padding = 36, 10
	if !r.fill {
		r.width = min(r.width, proseWidth)
	}
	ink, _ := look.Verdict(v.Outcome)
	width := r.width - left - padding
	words := column(2, 0, bodyType.bold().block(headline(v), width), bodyType.block(v.Message, width)).indented(left, padding)
	whole := boxAt(point{}, words.width+padding, words.height+padding)
	return block{width: whole.Max.X, height: whole.Max.Y, draw: func(p pen) {
		tint := look.Mix(look.Paper, ink, 0.12)
		p.fill(tint, whole)
		p.fill(ink, boxAt(point{}, 4, whole.Max.Y))
		words.draw(p)
		// The font has no tick or cross.
		switch p, style := p.moved(20, padding+8), stroke(ink, 2); v.Outcome {
		case figure.Passed:
			p.line(style, pt(-5, 0), pt(-1.5, 4), pt(5, -5))
		case figure.Failed:
			p.line(style, pt(-4, -4), pt(4, 4))
			p.line(style, pt(-4, 4), pt(4, -4))
		default:
			p.disc(ink, point{}, 5.5)
			p.disc(tint, point{}, 4)
		}
	}}
}

// headline is a verdict without its message.
func headline(v figure.Verdict) string {
	v.Message = ""
	return v.String()
}
