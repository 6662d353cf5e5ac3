package command

import (
	"encoding/json"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/go-echarts/go-echarts/v2/charts"
	"github.com/go-echarts/go-echarts/v2/opts"

	"github.com/nnlab-go/course/nnlab/cmd/internal/e2e"
	"github.com/nnlab-go/course/nnlab/cmd/internal/ipynb"
	"github.com/nnlab-go/course/nnlab/figure"
	"github.com/nnlab-go/course/nnlab/internal/mistake"
	"github.com/nnlab-go/course/nnlab/internal/testkit"
	"github.com/nnlab-go/course/nnlab/render"
)

func TestTheBrowserSavesAnOwnChartForPaper(t *testing.T) {
	t.Parallel()
	bars := charts.NewBar().SetXAxis([]string{"a", "b"}).AddSeries("mine", []opts.BarData{{Value: 3}, {Value: 5}})
	lines := mistake.Must(render.ECharts(figure.Lines([]float64{0, 1, 2}, []float64{3, 5, 4})))
	bars.Validate()
	lines.Validate()
	own := func(options string) figure.Figure {
		return figure.New(figure.Foreign{Options: []byte(options), Width: 900, Height: 500})
	}
	shown := mistake.Must(render.LiveHTML(figure.Stack(own(string(bars.JSONNotEscaped())), own(string(lines.JSONNotEscaped())))))

	work := t.TempDir()
	path := filepath.Join(work, "a.ipynb")
	e2e.WriteNotebook(t, path, "// draws two charts")
	nb := mistake.Must(ipynb.Read(path))
	nb.Cells[0].Outputs = []ipynb.Output{{Type: ipynb.Display, Metadata: map[string]any{}, Data: ipynb.Bundle{"text/html": mistake.Must(json.Marshal(shown))}}}
	e2e.Must(t, nb.Write(path))
	said, _ := exportIn(t, work, "a.ipynb", "-o", "a.pdf")
	testkit.Contains(t, said, "The go-echarts chart at the start is not in this report")

	b := e2e.StartBrowser(t)
	b.Open(e2e.StartLab(t, work), "a.ipynb")
	const panel = `[...jupyterapp.shell.widgets("main")].find((panel) => panel.context)`
	e2e.Evaluate[bool](b, panel+`.model.cells.get(0).trusted = true`) // as if it had just run
	b.WaitFor(`document.querySelectorAll("[data-nnlab-ready] > .nnlab-still > img").length == 2`)
	e2e.Evaluate[bool](b, panel+`.context.save().then(() => true)`)

	said, _ = exportIn(t, work, "a.ipynb", "-o", "a.pdf")
	testkit.Equal(t, "what export says", strings.TrimSpace(said), "Wrote a.pdf")
	testkit.Equal(t, "pictures", strings.Count(string(mistake.Must(os.ReadFile(filepath.Join(work, "a.pdf")))), "/Width 1800") >= 2, true)
}
