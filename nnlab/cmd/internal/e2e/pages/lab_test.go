package pages

import (
	"fmt"
	"path/filepath"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/nnlab-go/course/nnlab/cmd/internal/e2e"
)

func writeLiveNotebook(t *testing.T) (folder string) {
	work := t.TempDir()
	e2e.WriteNotebook(t, filepath.Join(work, "live.ipynb"), e2e.SetUp,
		"%%\nnnlab.Show(nnlab.Lines([]int{0, 1, 2}, []int{5, 7, 6}).Legend(\""+hostile+"\"))",
		"%%\nnnlab.Show(nnlab.HeatMap([][]float64{{1, 2, 3}}))",
		`import "`+e2e.Module+`/nnlab/hopfield"
%%
net := hopfield.FromWeights(hopfield.Lab, [][]float64{{0, 1, -2}, {1, 0, 1}, {-2, 1, 0}})
nnlab.Show(net.Run(pattern.Of(1, -1, 1), hopfield.Seed(7)))`,
		"%env NNLAB_LIVE off",
		"%%\nnnlab.Show(nnlab.Histogram([]int{1, 2}).Alt(\"still\"))",
	)
	return work
}

func (b tab) usesTheLiveNotebook() {
	b.waitForWidgets(3)
	b.expect(`document.querySelector("img[alt=still]").closest("[data-nnlab-widget]") == null`)
	b.expectHover(0, "x 1 "+hostile+" 7")
	b.expectHover(1, "row 0 column 1 value 2")
	b.stepsThroughTheLabsRun()
}

func TestChartsAndThePlayerInJupyterLab(t *testing.T) {
	b := openTab(t)
	defer b.expectQuietConsole()
	work := writeLiveNotebook(t)
	b.Open(e2e.StartLab(t, work), "live.ipynb")
	b.RunAll()
	b.usesTheLiveNotebook()

	const cells = `document.querySelectorAll(".jp-CodeCell").length`
	before := e2e.Evaluate[int](b.Browser, cells)
	b.Do(chromedp.KeyEvent("xdd")) // in the player, and not for Jupyter
	b.expect(fmt.Sprint(cells, " == ", before))

	// The cell that loaded the scripts runs again, and the other chart lives on.
	b.expect(nth("[data-nnlab-widget]", 0) + `.id = "old"`)
	b.click(nth(".jp-CodeCell .cm-content", 1))
	b.Do(chromedp.KeyEvent(kb.Enter, chromedp.KeyModifiers(chromedp.ModifierShift)))
	b.WaitFor(`!document.getElementById("old") && document.querySelector('img[alt^="Chart: <"]')`)
	b.expectHover(0, "row 0 column 1 value 2")

	// With live output on again, all of it comes back, and the scripts were loaded once.
	b.click(nth(".jp-CodeCell .cm-content", 4))
	b.Do(chromedp.KeyEvent(kb.End + kb.Backspace + kb.Backspace + "n"))
	b.Do(chromedp.KeyEvent(kb.Enter, chromedp.KeyModifiers(chromedp.ModifierShift)))
	b.RunAll()
	b.waitForWidgets(4)
	b.expectHover(0, "x 1 "+hostile+" 7")
	b.expect(`document.querySelectorAll('script[src*="kernelspecs"]').length == 2`)
}

func TestADoubleClickGivesATextCellTheCursor(t *testing.T) {
	b := openTab(t)
	defer b.expectQuietConsole()
	b.Open(e2e.StartLab(t, writeLiveNotebook(t)), "live.ipynb")
	b.AnswersInATextCell()
}

func TestChartsAndThePlayerInAnExportedNotebook(t *testing.T) {
	b, work := openTab(t), writeLiveNotebook(t)
	defer b.expectQuietConsole()
	e2e.Succeed(t, work, e2e.Program(t), "export", "live.ipynb", "--run", "-o", "live.html")
	b.Do(chromedp.Navigate("file://" + filepath.Join(work, "live.html")))
	b.usesTheLiveNotebook()
}
