package report

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/mazznoer/csscolorparser"
	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"
)

// A look is what CSS says of some text, as far as every format can follow it.
type look struct {
	paint
	bold, italic, underlined, struck bool
}

// paint is the colours of letters and of their ground, as rrggbb, or "" for the usual.
type paint struct{ ink, ground string }

// name is that of a style in a DOCX.
func (p paint) name() string { return "Colour-" + p.ink + "-" + p.ground }

// spellOutLooks gives each text below parent tags for the look that it inherits, since pandoc reads no CSS.
func (j *job) spellOutLooks(parent *html.Node, inherited look) {
	for _, n := range slices.Collect(parent.ChildNodes()) {
		switch {
		case n.DataAtom == atom.Pre:
		case n.DataAtom == atom.Code, has(n, "data-formula"), n.Type == html.TextNode && strings.TrimSpace(n.Data) != "":
			j.dress(n, inherited.within(n))
		default:
			j.spellOutLooks(n, inherited.within(n))
		}
	}
}

func (j *job) dress(n *html.Node, l look) {
	wrap := func(wanted bool, tag atom.Atom, keysAndValues ...string) {
		if wanted {
			parent, next := n.Parent, n.NextSibling
			parent.RemoveChild(n)
			n = wrapped(n, tag, keysAndValues...)
			parent.InsertBefore(n, next)
		}
	}
	wrap(l.paint != paint{}, atom.Span, "data-ink", l.ink, "data-ground", l.ground, "data-paint", l.name())
	wrap(l.bold, atom.Strong)
	wrap(l.italic, atom.Em)
	wrap(l.underlined, atom.U)
	wrap(l.struck, atom.S)
	if l.paint != (paint{}) && !slices.Contains(j.paints, l.paint) {
		j.paints = append(j.paints, l.paint)
	}
}

// within returns the look inside an element.
func (l look) within(n *html.Node) look {
	l.ink, l.ground = hexOf(attribute(n, "color"), l.ink), hexOf(attribute(n, "bgcolor"), l.ground)
	l.bold = l.bold || n.DataAtom == atom.Th && n.Parent.Parent.DataAtom != atom.Thead
	for rule := range strings.SplitSeq(strings.ToLower(attribute(n, "style")), ";") {
		property, value, _ := strings.Cut(strings.ReplaceAll(rule, "!important", ""), ":")
		switch value = strings.TrimSpace(value); strings.TrimSpace(property) {
		case "color":
			l.ink = hexOf(value, l.ink)
		case "background", "background-color":
			l.ground = hexOf(value, l.ground)
		case "font-weight":
			l.bold = slices.Contains([]string{"bold", "bolder", "600", "700", "800", "900"}, value)
		case "font-style":
			l.italic = value != "normal"
		case "text-decoration":
			l.underlined, l.struck = strings.Contains(value, "underline"), strings.Contains(value, "line-through")
		}
	}
	return l
}

// hexOf returns a CSS colour as it shows on white.
func hexOf(css, otherwise string) string {
	c, err := csscolorparser.Parse(css)
	if err != nil || c.A == 0 {
		return otherwise
	}
	onWhite := func(v float64) int { return int(255*(1-c.A+c.A*min(max(v, 0), 1)) + 0.5) }
	return fmt.Sprintf("%02x%02x%02x", onWhite(c.R), onWhite(c.G), onWhite(c.B))
}

// wordStyle returns the XML that defines the paint in a DOCX.
func (p paint) wordStyle() string {
	return fmt.Sprintf(`<w:style w:type="character" w:customStyle="1" w:styleId="%s"><w:name w:val="%[1]s"/><w:rPr>`+
		`<w:color w:val="%s"/><w:shd w:val="clear" w:color="auto" w:fill="%s"/></w:rPr></w:style>`, p.name(), cmp.Or(p.ink, "auto"), cmp.Or(p.ground, "auto"))
}
