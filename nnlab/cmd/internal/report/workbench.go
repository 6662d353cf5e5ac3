package report

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"golang.org/x/net/html"

	"github.com/nnlab-go/course/nnlab/cmd/internal/ipynb"
	"github.com/nnlab-go/course/nnlab/internal/lists"
)

// addBenchWorks shows the latest work on a cell's workbenches. That takes the place of
// their still pictures in the parts from first on, which show only how they began.
func (d *document) addBenchWorks(works []ipynb.BenchWork, first int, withCode bool) {
	const mostWorks, mostLines = 3, 200
	if len(works) == 0 {
		return
	}
	for i := first; i < len(d.Parts); i++ {
		if p := &d.Parts[i]; p.Kind == shown {
			p.Text = withWorks(p.Text, works)
		}
	}
	for i, work := range works[:min(len(works), mostWorks)] {
		heading := "Earlier work on the workbench:"
		if i == 0 {
			heading = "The work on the workbench:"
		}
		d.add(part{Kind: aside, Text: heading})
		if png, isPicture := strings.CutPrefix(work.Picture, pngAddress); isPicture {
			d.add(part{Kind: shown, Text: fmt.Sprintf(`<img src="%s" width="%d" alt="The net and the shelf, as they were left on the workbench">`,
				pngAddress+notBase64.ReplaceAllString(png, ""), work.Width)})
		}
		lines := strings.Split(strings.TrimSpace(work.Code), "\n")
		if len(lines) > mostLines {
			lines = append(lines[:mostLines], fmt.Sprintf("// The workbench has %d more lines.", len(lines)-mostLines))
		}
		if withCode {
			d.add(part{Kind: code, Text: strings.Join(lines, "\n"), Own: true})
		}
	}
	if len(works) > mostWorks {
		d.add(part{Kind: aside, Text: "The notebook holds still earlier work, under “Bring back earlier work”."})
	}
}

const pngAddress = "data:image/png;base64,"

// withWorks gives the works to each workbench in an output, which then opens with its own.
func withWorks(output string, works []ipynb.BenchWork) string {
	if !strings.Contains(output, `data-nnlab-widget="workbench"`) {
		return output
	}
	bare, _ := json.Marshal(lists.Map(works, func(w ipynb.BenchWork) ipynb.BenchWork { // all of it came from JSON
		return ipynb.BenchWork{Output: w.Output, Start: w.Start, Actions: w.Actions, Time: w.Time}
	}))
	root := parse(output)
	for _, n := range slices.Collect(root.Descendants()) {
		if attribute(n, "data-nnlab-widget") != "workbench" || n.FirstChild == nil {
			continue
		}
		n.Attr = append(n.Attr, html.Attribute{Key: "data-nnlab-works", Val: string(bare)})
		for still := n.FirstChild; still.FirstChild != nil; {
			still.RemoveChild(still.FirstChild)
		}
	}
	return markup(root)
}
