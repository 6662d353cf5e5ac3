package render

import (
	"slices"
	"strings"
	"sync"
	"unicode"

	"codeberg.org/go-fonts/dejavu/dejavusans"
	"golang.org/x/image/font/opentype"
	"gonum.org/v1/plot/font"
	"gonum.org/v1/plot/text"
	"gonum.org/v1/plot/vg"

	"github.com/nnlab-go/course/nnlab/internal/mistake"
)

// leading is the height of a line, as a multiple of the size of its type.
const leading = 1.3

// typesetter sets text for gonum/plot. Unlike the plain handler it centres each line
// in its height, and supplies superscripts, subscripts and symbols that the font lacks.
type typesetter struct{}

func (typesetter) Cache() *font.Cache { return font.DefaultCache }

func (typesetter) Extents(f font.Font) font.Extents {
	return font.Extents{Ascent: leading * f.Size, Height: leading * f.Size}
}

func (typesetter) Lines(s string) []string { return strings.Split(strings.TrimRight(s, "\n"), "\n") }

func (typesetter) Box(line string, f font.Font) (width, height, depth length) {
	_, width = spans(line, f)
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
		all, width := spans(line, style.Font)
		x, baseline := at.X+width*length(style.XAlign), top-size*((length(i)+0.5)*leading+halfCapital)
		for _, s := range all {
			c.FillString(s.face, pt(x+s.start, baseline+s.rise), s.text)
		}
	}
}

// span is a stretch of a line in one font and size.
type span struct {
	text        string
	face        font.Face
	start, rise length
}

var (
	superscripts = []rune("⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁼⁽⁾ⁿⁱʲᵏᵗˣᵀ")
	subscripts   = []rune("₀₁₂₃₄₅₆₇₈₉₊₋₌₍₎ₙᵢⱼₖₜₓ")
	fullSize     = []rune("0123456789+−=()nijktxT")
)

// symbolFont has the mathematical signs, ticks and crosses that Liberation does not.
var symbolFont = sync.OnceValue(func() font.Face {
	return font.Face{Font: font.Font{Typeface: "DejaVu", Variant: "Sans"}, Face: mistake.Must(opentype.Parse(dejavusans.TTF))}
})

func spans(line string, f font.Font) (all []span, width length) {
	usual := font.DefaultCache.Lookup(f, f.Size)
	var letters strings.Builder
	var current span
	finish := func() {
		current.text, current.start = letters.String(), width
		if current.text != "" {
			all = append(all, current)
			width += current.face.Width(current.text)
		}
		letters.Reset()
	}
	for _, r := range line {
		letter, face, rise := glyph(r, usual)
		if face != current.face || rise != current.rise {
			finish()
			current = span{face: face, rise: rise}
		}
		letters.WriteRune(letter)
	}
	finish()
	return all, width
}

// glyph returns the letter to draw for r, its type, and how far it is raised.
func glyph(r rune, usual font.Face) (letter rune, face font.Face, rise length) {
	size, small := usual.Font.Size, usual
	small.Font.Size *= 0.72
	switch {
	case unicode.IsControl(r) || r == 0xfffe || r == 0xffff: // none of which XML allows
		return ' ', usual, 0
	case r <= unicode.MaxASCII:
	case slices.Contains(superscripts, r):
		return fullSize[slices.Index(superscripts, r)], small, 0.36 * size
	case slices.Contains(subscripts, r):
		return fullSize[slices.Index(subscripts, r)], small, -0.18 * size
	default:
		if index, _ := usual.Face.GlyphIndex(nil, r); index == 0 {
			face = symbolFont()
			face.Font.Size = size
			return r, face, 0
		}
	}
	return r, usual, 0
}
