package report

import (
	"encoding/json"
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"github.com/nnlab-go/course/nnlab/internal/web"
)

// noteWhatOnlyABrowserDraws names the charts of an output that have no picture for paper.
func (j *job) noteWhatOnlyABrowserDraws(root *html.Node, place string) {
	const advice = "is not in this report, since only a browser can draw it. Run its cell in JupyterLab, or paste a screenshot into a Markdown cell."
	hasWords := false
	for n := range root.Descendants() {
		if n.Type != html.TextNode || n.Parent.DataAtom == atom.Style {
			continue
		}
		if strings.HasPrefix(n.Data, "This go-echarts chart has no still picture.") || n.Parent.DataAtom == atom.Script && strings.Contains(n.Data, "echarts.init(") {
			j.note("The go-echarts chart %s%s %s", titleOfChart(n), place, advice)
			hasWords = true
		}
		hasWords = hasWords || n.Parent.DataAtom != atom.Script && strings.TrimSpace(n.Data) != ""
	}
	if !hasWords && len(all(root, atom.Img, atom.Svg)) == 0 && len(all(root, atom.Div, atom.Canvas, atom.Iframe, atom.Video)) > 0 &&
		len(all(root, atom.Script, atom.Iframe, atom.Video)) > 0 {
		j.note("An output %s %s", place, advice)
	}
}

// titleOfChart looks in the data of the widget round n. It returns the title in quotes and a space, or "".
func titleOfChart(n *html.Node) string {
	for widget := range n.Ancestors() {
		scripts := all(widget, atom.Script)
		if !has(widget, "data-nnlab-widget") || len(scripts) == 0 {
			continue
		}
		var chart struct {
			Deflated string
			Options  struct{ Title struct{ Text string } }
		}
		// A title that cannot be read is left out.
		_ = json.Unmarshal([]byte(textOf(scripts[0])), &chart)
		whole, _ := web.Unpack(chart.Deflated)
		_ = json.Unmarshal(whole, &chart)
		if title := chart.Options.Title.Text; title != "" {
			return "“" + shortened(title) + "” "
		}
	}
	return ""
}
