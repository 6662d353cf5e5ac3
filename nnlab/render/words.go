package render

import (
	"image/color"
	"sort"
	"strings"

	xfont "golang.org/x/image/font"
	"gonum.org/v1/plot/font"
	"gonum.org/v1/plot/text"

	"github.com/nnlab-go/course/nnlab/render/internal/look"
)

// lettering is a style of text.
type lettering struct{ text.Style }

// smallestType is the size below which nothing is written, in screen pixels.
const smallestType = 11

// The styles of text. Each hangs from its top left corner until it is aligned otherwise.
var (
	titleType = sans(15, look.Ink).bold()
	panelType = sans(13, look.Ink).bold()
	bodyType  = sans(13, look.Ink)
	labelType = sans(12, look.Ink)
	tickType  = sans(12, look.Muted)
	noteType  = sans(11.5, look.Muted)
)

func sans(size length, ink color.Color) lettering {
	return lettering{text.Style{
		Color: ink, Font: font.Font{Typeface: "Liberation", Variant: "Sans", Size: size}, YAlign: text.YTop, Handler: typesetter{},
	}}
}

func (l lettering) bold() lettering {
	l.Font.Weight = xfont.WeightBold
	return l
}

// aligned sets which part of the text is at its place: from 0, the left or top, to 1.
func (l lettering) aligned(x, y float64) lettering {
	l.XAlign, l.YAlign = text.XAlignment(-x), text.YAlignment(y-1)
	return l
}

func (l lettering) turned(radians float64) lettering {
	l.Rotation = radians
	return l
}

// height is 0 for no text.
func (l lettering) height(s string) length {
	if s == "" {
		return 0
	}
	return length(len(l.Handler.Lines(s))) * leading * l.Font.Size
}

func (l lettering) widest(texts ...string) (width length) {
	for _, s := range texts {
		width = max(width, l.Width(s))
	}
	return width
}

// fitting returns the longest start of s that fits in width: at least one letter.
func (l lettering) fitting(s string, width length) string {
	if length(len(s)) <= width && l.Width(s) <= width+0.01 {
		return s
	}
	var ends []int
	for at := range s {
		ends = append(ends, at)
		if length(len(ends)) > width {
			break // no letter is narrower than a pixel
		}
	}
	if length(len(ends)) <= width {
		ends = append(ends, len(s))
	}
	n := sort.Search(len(ends), func(i int) bool { return l.Width(s[:ends[i]]) > width+0.01 })
	return s[:ends[min(max(n-1, 1), len(ends)-1)]]
}

// wrap breaks s into lines no wider than width, between words where it can.
func (l lettering) wrap(s string, width length) string {
	var lines []string
	width = max(width, l.Font.Size)
	for line := range strings.SplitSeq(s, "\n") {
		for {
			start := l.fitting(line, width)
			if start == line {
				break
			}
			if space := strings.LastIndexByte(line[:len(start)+1], ' '); space > 0 {
				start = line[:space]
			}
			if aside := strings.LastIndex(start, " ("); aside > 0 && !strings.Contains(start[aside:], ")") && l.fitting(line[aside+1:], width) == line[aside+1:] {
				start = line[:aside] // a short remark in brackets stays in one piece
			}
			lines = append(lines, start)
			line = strings.TrimLeft(line[len(start):], " ")
		}
		lines = append(lines, line)
	}
	return strings.Join(lines, "\n")
}

// shorten puts s on one line no wider than width, ending it in "…" if need be.
func (l lettering) shorten(s string, width length) string {
	s = strings.ReplaceAll(s, "\n", " ")
	if l.fitting(s, width) == s {
		return s
	}
	return strings.TrimRight(l.fitting(s, max(width-l.Width("…"), l.Font.Size)), " ") + "…"
}

// block is s wrapped to a width, as a part of a figure.
func (l lettering) block(s string, width length) block {
	s = l.wrap(s, width)
	own := l.Width(s)
	return block{width: own, height: l.height(s), draw: func(p pen) { p.write(l, pt(-own*length(l.XAlign), 0), s) }}
}

func (p pen) write(l lettering, at point, s string) {
	if s != "" {
		l.Handler.Draw(p.canvas, s, l.Style, p.at(at))
	}
}
