package render

import (
	"cmp"
	"encoding/base64"
	"encoding/json"
	"fmt"
	"html"
	"slices"
	"strings"

	"github.com/nnlab-go/course/nnlab/figure"
	"github.com/nnlab-go/course/nnlab/render/internal/look"
	"github.com/nnlab-go/course/nnlab/render/internal/surface"
)

// HTML returns f as a fragment of a page, with no script and no style sheet. A picture
// is a PNG on a white card. Tables and text take the colours of the page.
func HTML(f figure.Figure) (string, error) { return new(page).of(f) }

// page collects HTML, and the first error in making it.
type page struct {
	strings.Builder
	live bool
	err  error
}

func (p *page) of(f figure.Figure) (string, error) {
	if err := f.Check(); err != nil {
		return "", err
	}
	p.figure(f)
	return p.String(), p.err
}

func (p *page) fail(err error) { p.err = cmp.Or(p.err, err) }

func (p *page) printf(format string, args ...any) { fmt.Fprintf(p, format, args...) }

// escape keeps text from being read as HTML, or as a formula: MathJax pairs no
// delimiters that are in different elements.
func escape(text string) string {
	return formulaBreaker.Replace(html.EscapeString(strings.ToValidUTF8(text, "\ufffd")))
}

var formulaBreaker = strings.NewReplacer("$", "<span>$</span>", `\`, `<span>\</span>`)

// isPicture reports whether f holds nothing that a page shows better as text.
func isPicture(f figure.Figure) bool {
	if f.Widget != nil {
		return false
	}
	switch c := f.Content.(type) {
	case figure.Table, figure.Text, figure.Verdict, figure.Player, figure.Foreign:
		return false
	case figure.Panels:
		const mostRows = 6 // more would make one unwieldy image
		return len(c.Figures) <= mostRows*c.Columns && !slices.ContainsFunc(c.Figures, func(part figure.Figure) bool { return !isPicture(part) })
	}
	return true
}

func (p *page) figure(f figure.Figure) {
	if w := f.Widget; w != nil {
		f.Widget = nil
		p.widget(w.Name, func(p *page) { p.figure(f) }, func() any { return json.RawMessage(w.Data) }, w.Needs...)
		return
	}
	f = withRoomToPlay(f)
	if player, ok := f.Content.(figure.Player); ok {
		p.player(f, player)
		return
	} else if isPicture(f) {
		p.picture(f)
		return
	}
	p.printf(`<div class="tex2jax_ignore mathjax_ignore"`)
	if f.AltText != "" {
		p.printf(` role="group" aria-label="%s"`, html.EscapeString(f.AltText))
	}
	p.printf(`>`)
	if f.Heading != "" {
		p.printf(`<div style="font-weight:bold;margin:4px 0">%s</div>`, escape(f.Heading))
	}
	switch c := f.Content.(type) {
	case figure.Table:
		p.table(c)
	case figure.Text:
		p.text(c)
	case figure.Verdict:
		p.verdict(c)
	case figure.Panels:
		p.panels(c)
	case figure.Foreign:
		p.foreign(c, f.Description())
	}
	if f.Footnote != "" {
		p.printf(`<div style="font-size:90%%;opacity:0.8;max-width:60em;margin:4px 0;white-space:pre-wrap">%s</div>`, escape(f.Footnote))
	}
	p.printf(`</div>`)
}

// cardStyle lets a picture shrink only while its words can be read. Past that, its output scrolls.
func cardStyle(width length) string {
	least := ceil(width * smallestType / noteType.Font.Size)
	return fmt.Sprintf("max-width:100%%;min-width:%.0fpx;height:auto;background-color:#fff;border-radius:6px", least)
}

func (p *page) image(d surface.Drawing, style string) string {
	file, err := surface.PNG(d, screenZoom)
	p.fail(err)
	return strings.TrimSuffix(imageTag(file, d.Width, d.Description, style), ">") + vectorAttribute(d) + ">"
}

func imageTag(png []byte, width length, alt, style string) string {
	return fmt.Sprintf(`<img src="%s" width="%.0f" alt="%s" style="%s">`, dataURL("png", png), width, html.EscapeString(alt), style)
}

func dataURL(format string, image []byte) string {
	return "data:image/" + format + ";base64," + base64.StdEncoding.EncodeToString(image)
}

func (p *page) text(t figure.Text) {
	if t.Fixed {
		// A page drops the first line break after <pre>, so it gets one that is not the text's.
		p.printf("<pre style=\"margin:4px 0;line-height:1.3;white-space:pre;max-height:40em;overflow:auto\">\n%s</pre>", escape(t.Body))
	} else {
		p.printf(`<div style="margin:4px 0;max-width:60em;white-space:pre-wrap">%s</div>`, escape(t.Body))
	}
}

func (p *page) verdict(v figure.Verdict) {
	ink, sign := look.Verdict(v.Outcome)
	p.printf(`<div style="margin:4px 0;padding:8px 12px;max-width:60em;border-radius:4px;border-left:4px solid %s;background-color:%s;white-space:pre-wrap">`,
		look.CSS(ink), look.CSS(look.Fade(ink, 0.14)))
	p.printf(`<b><span style="color:%s">%s</span> %s</b> %s</div>`, look.CSS(ink), sign, escape(headline(v)), escape(v.Message))
}

func (p *page) panels(panels figure.Panels) {
	for line := range slices.Chunk(panels.Figures, panels.Columns) {
		p.printf(`<div>`)
		for _, f := range line {
			if len(line) == 1 {
				p.printf(`<div style="margin:0 0 8px 0">`)
			} else {
				p.printf(`<div style="display:inline-block;vertical-align:top;max-width:100%%;margin:0 20px 8px 0">`)
			}
			p.figure(f)
			p.printf(`</div>`)
		}
		p.printf(`</div>`)
	}
}

func (p *page) table(t figure.Table) {
	// JupyterLab aligns every cell right, and other pages left, so each cell says which.
	styles := make([]string, t.Columns())
	for j := range styles {
		styles[j] = "text-align:left;padding:3px 10px"
		if t.Numeric(j) {
			styles[j] = "text-align:right;padding:3px 10px"
		}
	}
	p.printf(`<div style="display:inline-block;vertical-align:top;max-width:100%%;max-height:32em;overflow:auto">`)
	p.printf(`<table style="border-collapse:collapse;color:inherit;margin:0;font-size:13px;font-variant-numeric:tabular-nums">`)
	if len(t.Header) > 0 {
		p.printf(`<thead><tr style="border-bottom:1px solid %s">`, look.CSS(look.Border))
		for j, name := range t.Header {
			p.printf(`<th scope="col" style="%s">%s</th>`, styles[j], escape(name))
		}
		p.printf(`</tr></thead>`)
	}
	p.printf(`<tbody>`)
	for i, texts := range t.Texts() {
		p.printf(`<tr>`)
		for j, text := range texts {
			p.printf(`<td style="%s">`, styles[j])
			if tile, ok := t.Rows[i][j].(figure.Tile); ok {
				p.WriteString(p.image(smallTile(tile).drawing(0, text), "max-width:none;margin:0;vertical-align:middle"))
			} else {
				p.WriteString(escape(text))
			}
			p.printf(`</td>`)
		}
		p.printf(`</tr>`)
	}
	p.printf(`</tbody></table></div>`)
}
