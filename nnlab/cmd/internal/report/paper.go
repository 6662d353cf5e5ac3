package report

import (
	"encoding/base64"
	"errors"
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
	pointsPerPixel = 0.48 // a figure has two dots to a pixel, so 300 to the inch
)

// fitToPaper turns the outputs into HTML that pandoc can read, and sizes what may be too wide.
func (j *job) fitToPaper() (err error) {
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
		case shown:
			root := parse(p.Text)
			err = errors.Join(err, j.simplify(root))
			p.Text = markup(root)
		}
		fitted = append(fitted, p)
	}
	j.Parts = fitted
	return err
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

// simplify rewrites what an output says in CSS, which pandoc ignores, as roles that the reader knows.
func (j *job) simplify(n *html.Node) (err error) {
	for _, child := range slices.Collect(n.ChildNodes()) {
		if child.DataAtom == atom.Script || child.DataAtom == atom.Style {
			n.RemoveChild(child)
		} else {
			err = errors.Join(err, j.simplify(child))
		}
	}
	switch n.DataAtom {
	case atom.Img:
		return j.moveToFile(n)
	case atom.Pre:
		n.Attr = []html.Attribute{{Key: "data-points", Val: fmt.Sprint(fixedSize(textOf(n)))}}
	case atom.Table:
		fitTable(n)
	case atom.Div:
		style := attribute(n, "style")
		if strings.Contains(style, "pre-wrap") {
			keepLineBreaks(n)
		}
		n.Attr = []html.Attribute{{Key: "class", Val: roleOf(style, textOf(n))}}
	}
	return err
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
			text.Parent.InsertBefore(&html.Node{Type: html.TextNode, Data: line}, text)
			text.Parent.InsertBefore(element(atom.Br), text)
		}
	}
}

// moveToFile spares pandoc the reading of megabytes of base64.
func (j *job) moveToFile(img *html.Node) error {
	_, encoded, inline := strings.Cut(attribute(img, "src"), ";base64,")
	content, err := base64.StdEncoding.DecodeString(encoded)
	if !inline || err != nil {
		return nil // the reader finds it or notes that it is missing
	}
	j.files++
	name := fmt.Sprint("figure-", j.files)
	img.Attr = []html.Attribute{{Key: "src", Val: "scratch:" + name}, {Key: "alt", Val: attribute(img, "alt")}, {Key: "width", Val: attribute(img, "width")}}
	return j.put(name, content)
}
