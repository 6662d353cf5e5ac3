package report

import (
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"
)

// The page, in points. The files in layout agree with these.
const (
	textWidth      = 482  // A4 less margins of 2 cm
	textHeight     = 640  // the most for a picture
	pointsPerPixel = 0.48 // a figure has two dots to a pixel, so 300 to the inch
)

// fitToPaper turns prose and outputs into HTML that pandoc can read, and sizes what may be too wide.
func (j *job) fitToPaper() error {
	const mostLines = 1000 // typst's time grows with the square of the pages that one block fills
	var fitted []part
	for _, p := range j.Parts {
		switch p.Kind {
		case printed, failure:
			p.Size = fixedSize(p.Text)
			for lines := range slices.Chunk(strings.Split(p.Text, "\n"), mostLines) {
				p.Text = strings.Join(lines, "\n")
				fitted = append(fitted, p)
			}
			continue
		case prose, shown:
			root, err := j.read(p)
			if err != nil {
				return err
			}
			simplify(root, p.Kind == shown)
			p.Text = markup(root)
		}
		fitted = append(fitted, p)
	}
	j.Parts = fitted
	return nil
}

// fixedSize returns the largest size of type at which no line must be broken. Text
// that fits at none is broken, at a size that is easy to read.
func fixedSize(text string) float64 {
	const letterWidth, padding = 0.605, 12
	longest := 0
	for line := range strings.SplitSeq(text, "\n") {
		longest = max(longest, utf8.RuneCountInString(line)+7*strings.Count(line, "\t"))
	}
	for _, size := range []float64{8, 7, 6, 5} {
		if float64(longest)*letterWidth*size <= textWidth-padding {
			return size
		}
	}
	return 7
}

// attributesOnPaper leaves out those that pandoc would hand to typst as code, such as id and lang.
var attributesOnPaper = strings.Fields(`align alt class colspan height href rowspan src start style type width
	data-formula data-ground data-ink data-note data-paint data-points data-widths`)

// simplify rewrites what an output says in CSS, which pandoc ignores, as roles that the reader knows.
func simplify(n *html.Node, isOutput bool) {
	for _, child := range slices.Collect(n.ChildNodes()) {
		if child.DataAtom == atom.Script || child.DataAtom == atom.Style {
			n.RemoveChild(child)
		} else {
			simplify(child, isOutput)
		}
	}
	n.Attr = slices.DeleteFunc(n.Attr, func(a html.Attribute) bool { return !slices.Contains(attributesOnPaper, a.Key) })
	switch {
	case n.DataAtom == atom.Table:
		fitTable(n)
	case n.DataAtom == atom.Pre && isOutput:
		n.Attr = attributes("data-points", fmt.Sprint(fixedSize(textOf(n))))
	case n.DataAtom == atom.Div && isOutput:
		style := attribute(n, "style")
		if strings.Contains(style, "pre-wrap") {
			keepLineBreaks(n)
		}
		n.Attr = attributes("class", roleOf(style, textOf(n)))
	}
}

func roleOf(style, text string) string {
	switch {
	case strings.Contains(style, "border-left") && strings.HasPrefix(text, "✓"):
		return "Passed"
	case strings.Contains(style, "border-left") && strings.HasPrefix(text, "✗"):
		return "Failed"
	case strings.Contains(style, "border-left"):
		return "Open"
	case strings.Contains(style, "font-weight:bold"):
		return "Legend"
	case strings.Contains(style, "font-size:90%"):
		return "Aside"
	}
	return ""
}

func keepLineBreaks(n *html.Node) {
	for _, text := range slices.Collect(n.Descendants()) {
		for text.Type == html.TextNode && strings.Contains(text.Data, "\n") {
			line, rest, _ := strings.Cut(text.Data, "\n")
			text.Data = rest
			text.Parent.InsertBefore(textNode(line), text)
			text.Parent.InsertBefore(element(atom.Br), text)
		}
	}
}
