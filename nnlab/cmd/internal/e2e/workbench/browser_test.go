package workbench

import (
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/nnlab-go/course/nnlab/cmd/internal/e2e"
	"github.com/nnlab-go/course/nnlab/internal/handover"
	"github.com/nnlab-go/course/nnlab/internal/testkit"
)

const (
	imports = `import (
	"` + e2e.Module + `/nnlab/hopfield"
	"` + e2e.Module + `/nnlab/workspace"
)
`
	twoWorkbenches = imports + `%%
ws := workspace.NewHopfield(hopfield.Syllabus, 1)
layer := ws.InsertLayer("</script><b>", 5, 5)
ws.InsertTract(layer, layer)
layer.TurnOff()
nnlab.Show(ws.Workbench(), ws.Workbench())
nnlab.Save(nnlab.Row(ws.Workbench(), workspace.NewBackprop(1).Workbench()), "page.html")`

	notebook = "bench.ipynb"
	empty    = ".....\n.....\n.....\n.....\n....."
	ell      = ".#...\n.#...\n.#...\n.####\n....."
)

func TestInTheBrowser(t *testing.T) {
	b, lab, work := runInLab(t, twoWorkbenches)
	first, second := studentAt(t, b, 0), studentAt(t, b, 1)
	drawLearnDamageRecall(first)
	testkit.Equal(t, "the other workbench", second.layer(0, 5, 5).seen(), empty)
	useTheKeyboard(second)
	testkit.Equal(t, "cells, which Jupyter's keys would change", e2e.Evaluate[int](b, `document.querySelectorAll(".jp-CodeCell").length`), 2)

	first.click("Add noise", "Step", "Step") // so that the state depends on the whole random stream
	seen, code, other := first.layer(0, 5, 5).seen(), first.code(), second.code()
	printed := e2e.StartKernel(t).Succeeds(t, imports+code+`fmt.Println("state:\n" + ws.Layers()[0].Pattern().String())`)
	testkit.Contains(t, printed, "state:\n"+seen)

	save(b)
	saved, err := os.ReadFile(filepath.Join(work, notebook))
	e2e.Must(t, err)
	testkit.Contains(t, string(saved), handover.Engine, "data:image/png")
	testkit.Equal(t, "the notebook is small", len(saved) < 50_000, true)
	testkit.Equal(t, "errors", b.Errors(), nil)

	b.Open(lab, notebook)
	testkit.Equal(t, "after a reload", []string{studentAt(t, b, 0).code(), studentAt(t, b, 1).code()}, []string{code, other})
	b.RunAll()
	testkit.Equal(t, "after running the cell again", studentAt(t, b, 0).layer(0, 5, 5).seen(), empty)
	first.click("Bring back earlier work")
	testkit.Equal(t, "brought back", first.code(), code)

	save(b)
	b.Do(chromedp.Navigate("file://" + filepath.Join(work, "page.html")))
	known := len(b.Errors()) // leaving JupyterLab cuts its requests short
	drawLearnDamageRecall(studentAt(t, b, 0))
	buildAndTrain(studentAt(t, b, 1))

	e2e.Succeed(t, work, e2e.Program(t), "export", notebook, "-o", "exported.html")
	b.Do(chromedp.Navigate("file://" + filepath.Join(work, "exported.html")))
	drawLearnDamageRecall(studentAt(t, b, 0))
	testkit.Equal(t, "errors on the page", len(b.Errors()), known)
}

func BenchmarkStepOf30By30InTheBrowser(b *testing.B) {
	browser, _, _ := runInLab(b, imports+`%%
ws := workspace.NewHopfield(hopfield.Syllabus, 1)
layer := ws.InsertLayer("picture", 30, 30)
ws.InsertTract(layer, layer)
nnlab.Show(ws.Workbench())`)
	s := studentAt(b, browser, 0)
	s.click("Learn", "Add noise")
	var times []float64
	for b.Loop() {
		times = append(times, e2e.Evaluate[float64](browser, `{ const step = `+s.find("button", "Step")+`, began = performance.now();
			step.click(); step.offsetHeight; performance.now() - began }`))
	}
	slices.Sort(times)
	b.ReportMetric(times[len(times)/2], "median-ms")
	b.ReportMetric(times[len(times)*95/100], "p95-ms")
}

func runInLab(t testing.TB, cell string) (b *e2e.Browser, lab *e2e.Lab, work string) {
	t.Helper()
	b, work = e2e.StartBrowser(t), t.TempDir()
	e2e.WriteNotebook(t, filepath.Join(work, notebook), e2e.SetUp, cell)
	lab = e2e.StartLab(t, work)
	waitForEngine(t, lab)
	b.Open(lab, notebook)
	b.RunAll()
	return b, lab, work
}

// save presses Ctrl+S, which must reach Jupyter from inside a workbench.
func save(b *e2e.Browser) {
	b.Do(chromedp.KeyEvent("s", chromedp.KeyModifiers(chromedp.ModifierCtrl)))
	b.WaitFor(`!document.querySelector(".lm-TabBar-tab.jp-mod-dirty")`)
}

// waitForEngine waits for set-up, which builds the WebAssembly in the background.
func waitForEngine(t testing.TB, lab *e2e.Lab) {
	t.Helper()
	engine := lab.Address("/kernelspecs/nnlab/" + handover.Engine + ".js")
	e2e.Must(t, e2e.Eventually("the lab to serve the workbench", func() bool { return e2e.Status(t, engine) == http.StatusOK }))
}

func drawLearnDamageRecall(s student) {
	layer := s.layer(0, 5, 5)
	layer.drag(1, 0, 1, 3, 4, 3)
	testkit.Equal(s.t, "drawn", layer.seen(), ell)
	s.click("Learn")
	layer.drag(1, 1)
	layer.drag(4, 0)
	testkit.Equal(s.t, "damaged", layer.seen(), ".#..#\n.....\n.#...\n.####\n.....")
	testkit.Contains(s.t, s.text(), "not stable", "2 units away", "</script><b>")
	s.recall()
	testkit.Equal(s.t, "recalled", layer.seen(), ell)
	s.click("Test all")
	testkit.Contains(s.t, s.text(), "Energy −300", "the stored pattern “A”", "1 of 1 came back")
	testkit.Contains(s.t, s.code(), `InsertLayer("</script><b>", 5, 5)`)
}

// useTheKeyboard also presses keys that add, cut and convert cells in Jupyter.
func useTheKeyboard(s student) {
	layer := s.layer(0, 5, 5)
	layer.drag(0, 0)
	shift, control := chromedp.KeyModifiers(chromedp.ModifierShift), chromedp.KeyModifiers(chromedp.ModifierCtrl)
	s.Do(chromedp.KeyEvent(" "+kb.ArrowRight+kb.Enter), chromedp.KeyEvent(kb.ArrowDown+kb.ArrowDown+kb.ArrowDown, shift),
		chromedp.KeyEvent(kb.ArrowRight+kb.ArrowRight+kb.ArrowRight, shift), chromedp.KeyEvent("labmddxe"))
	testkit.Equal(s.t, "cleared", layer.seen(), empty)
	s.Do(chromedp.KeyEvent("z", control))
	testkit.Equal(s.t, "undone", layer.seen(), ell)
	s.Do(chromedp.KeyEvent("2"+kb.ArrowUp), chromedp.KeyEvent(kb.ArrowLeft+kb.ArrowUp, shift))
	s.click("Clamp")
	testkit.Contains(s.t, s.code(), "ws.Learn()", ".Lesion(0.2)", ".Rect(3, 1, 2, 2).Clamp()")
}

func buildAndTrain(s student) {
	for _, name := range []string{"input", "output"} {
		s.fill("Name of the layer", name)
		s.fill("Width", "2")
		s.fill("Height", "1")
		s.click("Insert layer")
	}
	s.click("Insert tract", "Parameters")
	before := s.code()
	s.fill("Eta", "-1")
	testkit.Contains(s.t, s.text(), "Eta is -1, but it must be from 0 to 1000.", "the learning rate (from 0 to 1000; default 0.1)")
	testkit.Equal(s.t, "after a mistake", s.code(), before)
	s.fill("Eta", "2,5")
	s.layer(0, 2, 1).drag(0, 0)
	s.click("Upsweep", "Downsweep", "Weights")
	s.layer(1, 2, 1).drag(1, 0)
	s.layer(0, 2, 1).dragWith(chromedp.ButtonModifiers(chromedp.ModifierShift), 1, 0)
	s.fill("Weight", "3")
	testkit.Contains(s.t, s.code(), `ws.InsertTract(output, input)
ws.Params.Eta = 2.5
input.Draw("#.")
ws.Upsweep()
ws.Downsweep()
ws.Tract(output, input).SetWeight(1, 1, 3)
`)
}
