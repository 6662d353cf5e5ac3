package workbench

import (
	"fmt"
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
	twoWorkbenches = imports + `import "` + e2e.Module + `/nnlab/figure"
%%
net := workspace.NewHopfield(hopfield.Syllabus, 1)
layer := net.InsertLayer("</script><b>", 5, 5)
net.InsertTract(layer, layer)
layer.TurnOff()
nnlab.Show(net.Workbench(), net.Workbench())
nnlab.Save(figure.Stack(net.Workbench(), workspace.NewBackprop(1).Workbench(), net.Workbench()), "page.html")`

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
	printed := e2e.StartKernel(t).Succeeds(t, imports+code+`fmt.Println("state:\n" + net.Layers()[0].Pattern().String())`)
	testkit.Contains(t, printed, "state:\n"+seen)

	save(b)
	saved, err := os.ReadFile(filepath.Join(work, notebook))
	e2e.Must(t, err)
	testkit.Contains(t, string(saved), handover.Engine, "data:image/png")
	testkit.Equal(t, "the notebook is small", len(saved) < 120_000, true)
	testkit.Equal(t, "errors", b.Errors(), nil)

	b.Open(lab, notebook)
	testkit.Equal(t, "after a reload", []string{studentAt(t, b, 0).code(), studentAt(t, b, 1).code()}, []string{code, other})
	b.RunAll()
	testkit.Equal(t, "after running the cell again", studentAt(t, b, 0).layer(0, 5, 5).seen(), empty)
	first.layer(0, 5, 5).drag(4, 4)
	oneNode := first.code()
	first.bringBack()
	testkit.Equal(t, "brought back after a click", first.code(), code)
	first.bringBack()
	testkit.Equal(t, "and so is that click", first.code(), oneNode)
	first.bringBack()

	// Another browser has only the notebook.
	save(b)
	e2e.Evaluate[any](b, "localStorage.clear()")
	b.Open(lab, notebook)
	testkit.Equal(t, "from the notebook alone", studentAt(t, b, 0).code(), code)

	b.Do(chromedp.Navigate("file://" + filepath.Join(work, "page.html")))
	known := len(b.Errors()) // leaving JupyterLab cuts its requests short
	drawLearnDamageRecall(studentAt(t, b, 0))
	buildAndTrain(studentAt(t, b, 1))
	teachXOR(studentAt(t, b, 1))
	noTabOverwritesAnother(studentAt(t, b, 2))

	e2e.Succeed(t, work, e2e.Program(t), "export", notebook, "-o", "exported.html")
	b.Do(chromedp.Navigate("file://" + filepath.Join(work, "exported.html")))
	testkit.Equal(t, "in the exported page", studentAt(t, b, 0).code(), code)
	testkit.Contains(t, e2e.Evaluate[string](b, "document.body.innerText"), "The work on the workbench:", "net.Learn()")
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
	testkit.Contains(s.t, s.code(), "net.Learn()", ".Lesion(0.2)", ".Rect(3, 1, 2, 2).Clamp()")
}

// teachXOR starts from nothing, and accepts what the workbench suggests.
func teachXOR(s student) {
	e2e.Evaluate[any](s.Browser, `window.clicks = 0, addEventListener("pointerdown", () => clicks++, true)`)
	s.click("Build", "New workspace", "Insert layer", "Insert layer", "Insert layer", "Insert tract", "Insert tract", "Keep this case")
	input, output := s.layer(0, 2, 1), s.layer(2, 1, 1)
	input.drag(0, 0)
	output.drag(0, 0)
	s.click("Keep this case")
	input.drag(1, 0)
	output.drag(0, 0)
	s.click("Keep this case")
	input.drag(0, 0)
	output.drag(0, 0)
	s.click("Keep this case")
	testkit.Contains(s.t, s.text(), "Epoch 0: 0 of 4")
	s.click("Train")
	s.WaitFor(s.root + `.innerText.match(/Epoch [1-9]/) && ` + s.find("button", "Train"))
	testkit.Contains(s.t, s.text(), "4 of 4 within 0.1", "output 0.0", "output 0.9", "Every case is learned")
	testkit.Equal(s.t, "clicks", e2e.Evaluate[int](s.Browser, "clicks"), 18)
}

// noTabOverwritesAnother starts from work as commit 852b8b7 kept it, with which another tab then goes on.
func noTabOverwritesAnother(s student) {
	const stored = `nodes => {
		const start = JSON.parse(%s.closest("[data-nnlab-widget]").querySelector(":scope > script").textContent);
		delete start.Name;
		const actions = nodes.map(node => ({Do: "paint", Nodes: [node], On: true}));
		const kind = JSON.stringify(["Hopfield (syllabus)", [["</script><b>", 5, 5]]]);
		localStorage["nnlab-workbench  " + start.ID] = JSON.stringify({start, actions, kind, time: Date.now()});
	}`
	store := func(arguments string) {
		e2e.Evaluate[any](s.Browser, fmt.Sprintf("("+stored+")(%s)", s.root, arguments))
	}
	store("[0]")
	s.Do(chromedp.Reload())
	s.WaitFor(s.root)
	layer := s.layer(0, 5, 5)
	testkit.Equal(s.t, "the release's work", layer.seen(), "#"+empty[1:])
	store("[0, 1]")
	layer.drag(2, 0)
	s.Do(chromedp.Reload())
	s.WaitFor(s.root)
	testkit.Equal(s.t, "this tab's work", layer.seen(), "#.#"+empty[3:])
	s.bringBack()
	testkit.Equal(s.t, "the other tab's work", layer.seen(), "##"+empty[2:])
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
