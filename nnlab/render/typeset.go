package render

import (
	"slices"
	"strings"
	"unicode"

	"gonum.org/v1/plot/font"
	"gonum.org/v1/plot/text"
	"gonum.org/v1/plot/vg"
)

// leading is the height of a line, as a multiple of the size of its type.
const leading = 1.3

// typesetter sets text for gonum/plot. Unlike the plain handler it centres each line
// in its height, and makes superscripts and subscripts, many of which the font lacks.
type typesetter struct{}

func (typesetter) Cache() *font.Cache { return font.DefaultCache }

func (typesetter) Extents(f font.Font) font.Extents {
	return font.Extents{Ascent: leading * f.Size, Height: leading * f.Size}
}

func (typesetter) Lines(s string) []string { return strings.Split(strings.TrimRight(s, "\n"), "\n") }

func (typesetter) Box(line string, f font.Font) (width, height, depth length) {
	for _, s := range spans(line, f) {
		width += s.face.Width(s.text)
	}
	return width, leading * f.Size, 0
}

func (t typesetter) Draw(c vg.Canvas, s string, style text.Style, at point) {
	c.SetColor(style.Color)
	if style.Rotation != 0 {
		c.Push()
		defer c.Pop()
		c.Translate(at)
		c.Rotate(style.Rotation)
		at = point{}
	}
	const halfCapital = 0.35
	lines, size := t.Lines(s), style.Font.Size
	top := at.Y + length(len(lines))*leading*size*length(1+style.YAlign)
	for i, line := range lines {
		width, _, _ := t.Box(line, style.Font)
		x, baseline := at.X+width*length(style.XAlign), top-size*((length(i)+0.5)*leading+halfCapital)
		for _, s := range spans(line, style.Font) {
			c.FillString(s.face, pt(x, baseline+s.rise), s.text)
			x += s.face.Width(s.text)
		}
	}
}

// span is a stretch of a line in one size of type.
type span struct {
	text string
	face font.Face
	rise length
}

var (
	superscripts = []rune("⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁼⁽⁾ⁿⁱʲᵏᵗˣᵀ")
	subscripts   = []rune("₀₁₂₃₄₅₆₇₈₉₊₋₌₍₎ₙᵢⱼₖₜₓ")
	fullSize     = []rune("0123456789+−=()nijktxT")
)

func spans(line string, f font.Font) []span {
	var all []span
	for line != "" {
		var letters strings.Builder
		var rise length
		rest := ""
		for at, r := range line {
			letter, own := shifted(r)
			if at > 0 && own != rise {
				rest = line[at:]
				break
			}
			rise = own
			letters.WriteRune(letter)
		}
		size := f.Size
		if rise != 0 {
			size *= 0.72
		}
		all, line = append(all, span{letters.String(), font.DefaultCache.Lookup(f, size), rise * f.Size}), rest
	}
	return all
}

// shifted returns the letter to draw for r, and how far it is raised as a share of the size.
func shifted(r rune) (letter rune, rise length) {
	if unicode.IsControl(r) || r == 0xfffe || r == 0xffff { // none of which XML allows
		return ' ', 0
	} else if r <= unicode.MaxASCII {
		return r, 0
	} else if i := slices.Index(superscripts, r); i >= 0 {
		return fullSize[i], 0.36
	} else if i := slices.Index(subscripts, r); i >= 0 {
		return fullSize[i], -0.18
	}
	return r, 0
}
