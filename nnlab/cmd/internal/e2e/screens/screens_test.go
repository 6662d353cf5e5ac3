// Package screens looks at the saved outputs of the course on narrow screens.
package screens

import (
	_ "embed"
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/nnlab-go/course/nnlab/cmd/internal/e2e"
	"github.com/nnlab-go/course/nnlab/cmd/internal/ipynb"
	"github.com/nnlab-go/course/nnlab/figure"
	"github.com/nnlab-go/course/nnlab/internal/testkit"
	"github.com/nnlab-go/course/nnlab/internal/web"
	"github.com/nnlab-go/course/nnlab/render"
)

//go:embed faults.js
var faultFinder string

const solutions = "notebooks/solutions"

// expectNoFaults looks at the outputs that a JavaScript expression lists.
func expectNoFaults(t *testing.T, tab e2e.Tab, place, outputs string) {
	t.Helper()
	for _, fault := range e2e.Evaluate[[]string](tab, fmt.Sprintf("(() => {%s\nreturn faultsOfAll(%s)})()", faultFinder, outputs)) {
		t.Errorf("%s, %s", place, fault)
	}
}

func expect(t *testing.T, tab e2e.Tab, place, condition string) {
	t.Helper()
	if !e2e.Evaluate[bool](tab, "!!("+condition+")") {
		t.Errorf("%s: it is not so that %s", place, condition)
	}
}

func TestTheSiteOnAPhone(t *testing.T) {
	site := t.TempDir()
	e2e.Succeed(t, e2e.Root(t), e2e.Program(t), "export", solutions, "-o", site)
	e2e.EachBrowser(t, func(t *testing.T, tab e2e.Tab) {
		const hasContents = `document.querySelector(".contents a").checkVisibility()`
		tab.Resize(390, 800)
		for _, notebook := range e2e.Notebooks(t, solutions) {
			page := strings.TrimSuffix(notebook, ".ipynb") + ".html"
			tab.Visit("file://" + filepath.Join(site, page))
			expectNoFaults(t, tab, page, `document.querySelectorAll(".shown")`)
			expect(t, tab, page, `document.documentElement.scrollWidth <= document.documentElement.clientWidth`)
			expect(t, tab, page, hasContents)
		}
		for _, width := range []int{1000, 1500} {
			tab.Resize(width, 800)
			expect(t, tab, fmt.Sprint(width, " px"), hasContents)
		}
		testkit.Equal(t, "errors", strings.Join(tab.Errors(), "\n"), "")
	})
}

// writeGallery writes one notebook with every figure of the course, since JupyterLab is slow to
// open each. It has a cell for each lesson.
func writeGallery(t *testing.T, path string) {
	var groups [][]ipynb.Output
	for _, name := range e2e.Notebooks(t, solutions) {
		lesson, _ := e2e.Read(t, filepath.Join(e2e.Root(t), solutions, name))
		var figures []ipynb.Output
		for _, cell := range lesson.Cells {
			figures = append(figures, slices.DeleteFunc(cell.Outputs, func(o ipynb.Output) bool {
				return !e2e.IsFigure(o) || strings.Contains(o.Data.Text("text/html"), `data-nnlab-widget="workbench"`)
			})...)
		}
		groups = append(groups, figures)
	}
	e2e.WriteNotebook(t, path, make([]string, len(groups))...)
	gallery, _ := e2e.Read(t, path)
	for i, group := range groups {
		gallery.Cells[i].Outputs = group
	}
	e2e.Must(t, gallery.Write(path))
}

func TestJupyterLabInANarrowWindow(t *testing.T) {
	work := t.TempDir()
	lab := e2e.StartLab(t, work)
	writeGallery(t, filepath.Join(work, "gallery.ipynb"))
	trusted, err := http.Post(lab.Address("/api/contents/gallery.ipynb/trust"), "", nil)
	e2e.Must(t, err)
	trusted.Body.Close()
	testkit.Equal(t, "the answer to trusting", trusted.StatusCode, http.StatusCreated)
	e2e.Must(t, e2e.Eventually("ECharts", func() bool {
		return e2e.Status(t, lab.Address("/kernelspecs/nnlab/"+web.ECharts+".js")) == http.StatusOK
	}))
	e2e.EachBrowser(t, func(t *testing.T, tab e2e.Tab) {
		tab.Resize(800, 800)
		tab.Visit(lab.Address("/lab/tree/gallery.ipynb"))
		tab.WaitFor(`document.querySelector("[data-nnlab-ready]") && !document.querySelector("#jupyterlab-splash")`)
		for i, lesson := range e2e.Notebooks(t, solutions) {
			outputs := fmt.Sprintf(`document.querySelectorAll('.jp-Cell[data-windowed-list-index="%d"] .jp-OutputArea-output')`, i)
			tab.WaitFor(outputs + ".length")
			expectNoFaults(t, tab, lesson, outputs)
		}
	})
}

// The file holds a chart and a player as commit 852b8b7 saved them.
func TestOutputsOfTheReleaseStillLive(t *testing.T) {
	tab := e2e.StartBrowser(t)
	e2e.Must(t, web.FetchECharts(t.Context()))
	outputs, err := os.ReadFile("testdata/released.html")
	e2e.Must(t, err)
	scripts, _ := web.Installed().Inline(string(outputs))
	path := filepath.Join(t.TempDir(), "page.html")
	e2e.Must(t, os.WriteFile(path, web.Page{Body: string(outputs), Scripts: scripts}.Bytes(), 0o666))
	tab.Resize(390, 800)
	tab.Visit("file://" + path)
	tab.WaitFor(`document.querySelectorAll("[data-nnlab-ready]").length == 2 && document.querySelector(".nnlab-plot canvas")`)
	for _, condition := range []string{
		`document.querySelector("[data-scrolls] .nnlab-plot canvas").clientWidth > 600`,
		`document.documentElement.scrollWidth <= document.documentElement.clientWidth`,
		`document.querySelector('[aria-label="Zoom in"]').click(), document.querySelector("[data-zoomed]")`,
		`document.querySelector('[aria-label="Last step"]').click(), parseFloat(document.querySelector(".nnlab-future").style.left) > 50`,
	} {
		expect(t, tab, "released.html", condition)
	}
	testkit.Equal(t, "errors", strings.Join(tab.Errors(), "\n"), "")
}

// So many spikes show as a picture, from which a browser would drop whole volleys as it shrinks.
func TestEveryVolleyOfACrowdedRasterShows(t *testing.T) {
	const volleys, neurons = 60, 250
	var spikes figure.Series
	for i := range volleys * neurons {
		spikes.X = append(spikes.X, float64(i/neurons))
		spikes.Y = append(spikes.Y, float64(i%neurons))
	}
	spikes.Style = figure.StyleTicks
	path := filepath.Join(t.TempDir(), "raster.html")
	e2e.Must(t, render.Save(figure.New(figure.Chart{Series: []figure.Series{spikes}}).XRange(-1, volleys), path))
	tab := e2e.StartBrowser(t)
	tab.Resize(390, 800)
	tab.Visit("file://" + path)
	const blueRuns = `(canvas => canvas?.width < 390 && [...canvas.getContext("2d").getImageData(0, 100, canvas.width, 1).data]
		.map((_, i, dots) => i % 4 ? "" : dots[i+2] - dots[i] > 25 ? "#" : ".").join("").match(/#+/g)?.length)(document.querySelector(".nnlab-data canvas"))`
	tab.WaitFor(blueRuns)
	testkit.Equal(t, "volleys", e2e.Evaluate[int](tab, blueRuns), volleys)
}
