package e2e

import (
	"context"
	"encoding/json"
	"os"
	"slices"
	"sync"
	"testing"
	"time"

	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/chromedp"

	"github.com/nnlab-go/course/nnlab/cmd/internal/ipynb"
)

// BrowserEnv names a variable that may hold the path of Chromium or Chrome.
const BrowserEnv = "NNLAB_BROWSER"

// InsecureHost is a name for this machine that a [Browser] does not trust as it does localhost.
const InsecureHost = "insecure.test"

// Browser is a [Tab] of headless Chromium that can reach only this machine.
type Browser struct {
	Context context.Context // for chromedp
	t       testing.TB

	mu     sync.Mutex
	errors []string
}

// StartBrowser starts a browser that lasts until the test ends. Where there is
// none it skips the test, except in CI.
func StartBrowser(t testing.TB) *Browser {
	t.Helper()
	program := findBrowser(t, "install Chromium, or set "+BrowserEnv, os.Getenv(BrowserEnv), "chromium", "chromium-browser", "google-chrome",
		"/Applications/Google Chrome.app/Contents/MacOS/Google Chrome")
	options := append(chromedp.DefaultExecAllocatorOptions[:], chromedp.ExecPath(program),
		chromedp.WindowSize(1280, 1000), chromedp.DisableGPU, chromedp.Flag("no-sandbox", os.Geteuid() == 0),
		chromedp.Flag("disable-quic", true), chromedp.Flag("disable-component-update", true),
		chromedp.Flag("host-resolver-rules", "MAP "+InsecureHost+" 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE *.localhost"))
	options = append(options, chromedp.WSURLReadTimeout(time.Until(Deadline())))
	// The browser outlasts the waiting, to tell what the page said.
	ctx, stopWaiting := context.WithDeadline(context.Background(), Deadline().Add(10*time.Second))
	ctx, stopBrowser := chromedp.NewExecAllocator(ctx, options...)
	ctx, closeTab := chromedp.NewContext(ctx)
	t.Cleanup(func() { closeTab(); stopBrowser(); stopWaiting() })
	b := &Browser{Context: ctx, t: t}
	b.Do()
	console := chromedp.Console(ctx)
	go func() {
		for message, err := range console {
			if err == nil && (message.IsException() || message.Type == "error") {
				b.mu.Lock()
				b.errors = append(b.errors, message.Text+" "+message.URL)
				b.mu.Unlock()
			}
		}
	}()
	return b
}

// NewTab opens another tab, which shares this one's storage.
func (b *Browser) NewTab() *Browser {
	ctx, closeTab := chromedp.NewContext(b.Context)
	b.t.Cleanup(closeTab)
	return &Browser{Context: ctx, t: b.t}
}

// Errors returns the errors in the page's console so far, failed requests among them.
func (b *Browser) Errors() []string {
	b.mu.Lock()
	defer b.mu.Unlock()
	return slices.Clone(b.errors)
}

// Do does the steps, and ends the test if one fails.
func (b *Browser) Do(steps ...chromedp.Action[chromedp.Void]) {
	b.t.Helper()
	Must(b.t, chromedp.Do(b.Context, steps...))
}

// Visit opens an address, and waits for the page to load.
func (b *Browser) Visit(address string) {
	b.t.Helper()
	b.Do(chromedp.Navigate(address))
}

// Resize sets the size of the page's part of the window.
func (b *Browser) Resize(width, height int) {
	b.t.Helper()
	b.Do(chromedp.EmulateViewport(int64(width), int64(height)))
}

// WaitFor waits until a JavaScript expression is true.
func (b *Browser) WaitFor(condition string) {
	b.t.Helper()
	waitFor(b, condition)
}

func (b *Browser) test() testing.TB { return b.t }

func (b *Browser) evaluate(expression string) (json.RawMessage, error) {
	return chromedp.Run(b.Context, chromedp.Evaluate[[]byte](expression, chromedp.EvalAwaitPromise))
}

// OnEveryPage runs a script at the start of each page that is opened from now on.
func (b *Browser) OnEveryPage(script string) {
	b.t.Helper()
	_, err := chromedp.Call(b.Context, page.AddScriptToEvaluateOnNewDocument, page.AddScriptToEvaluateOnNewDocumentParams{Source: script})
	Must(b.t, err)
}

// Screenshot saves what the window shows, as a PNG file.
func (b *Browser) Screenshot(path string) {
	b.t.Helper()
	picture, err := chromedp.Run(b.Context, chromedp.CaptureScreenshot())
	Must(b.t, err)
	Must(b.t, os.WriteFile(path, picture, 0o666))
}

// kernelIsIdle also wants the kernel's name, since the indicator says "idle" while there is no kernel.
const kernelIsIdle = `document.querySelector(".jp-CodeCell") && !document.querySelector("#jupyterlab-splash") &&
	document.querySelector(".jp-Toolbar-kernelName")?.textContent == "Go (nnlab)" &&
	document.querySelector('.jp-Notebook-ExecutionIndicator[data-status="idle"]')`

// Open opens a notebook of the lab's work folder, and waits for its kernel.
func (b *Browser) Open(lab *Lab, notebook string) {
	b.t.Helper()
	b.Do(chromedp.Navigate(lab.Address("/lab/tree/" + notebook)))
	b.WaitFor(kernelIsIdle)
}

// RunAll chooses Run All Cells from the menu, and waits until they have run.
func (b *Browser) RunAll() {
	b.t.Helper()
	const prompts = `[...document.querySelectorAll(".jp-CodeCell .jp-InputPrompt")].map(p => p.textContent).join()`
	b.WaitFor(kernelIsIdle)
	before := Evaluate[string](b, prompts)
	b.Insist(b.chooseRunAll, prompts+` != "`+before+`"`)
	b.WaitFor(`!` + prompts + `.includes("*") && ` + kernelIsIdle)
}

// Insist acts, and acts again now and then, until a JavaScript expression is true. A page
// drops commands until it has joined its kernel, and shows no sure sign of having done so.
func (b *Browser) Insist(act func(), condition string) {
	b.t.Helper()
	const looksPerAct = 100
	looks := 0
	Must(b.t, Eventually(condition, func() bool {
		if looks%looksPerAct == 0 {
			act()
		}
		looks++
		return Evaluate[bool](b, "!!("+condition+")")
	}))
}

func (b *Browser) chooseRunAll() {
	b.t.Helper()
	b.Do(chromedp.Click(`//div[@class="lm-MenuBar-itemLabel" and text()="Run"]`))
	const item = `document.querySelector('.lm-Menu [data-command="runmenu:run-all"]')`
	b.WaitFor(item)
	// A menu acts on the item that the mouse last moved over.
	box := Evaluate[struct{ X, Y float64 }](b, item+".getBoundingClientRect().toJSON()")
	b.Do(chromedp.MouseEvent("mouseMoved", box.X+40, box.Y+10), chromedp.MouseClickXY(box.X+40, box.Y+10))
}

// AnswersInATextCell does as a lesson says: it double-clicks the prompt in a text cell, and types an answer in its place.
func (b *Browser) AnswersInATextCell() {
	b.t.Helper()
	const notebook = `[...jupyterapp.shell.widgets("main")].find(tab => tab.isVisible).content`
	const text = `[...document.querySelectorAll(".jp-MarkdownOutput p")].find(p => p.textContent.startsWith("Double-click"))`
	Evaluate[bool](b, Script(`!!`+notebook+`.model.sharedModel.insertCell(0, { cell_type: "markdown", source: %s })`, "Why?\n\n"+ipynb.Prompt()))
	b.WaitFor(`(` + notebook + `.widgets[0].rendered = true) && ` + text)
	at := Evaluate[[]float64](b, `(box => [box.x + 5, box.y + 5])(`+text+`.getBoundingClientRect())`)
	b.Do(chromedp.MouseClickXY(at[0], at[1]), chromedp.MouseClickXY(at[0], at[1], chromedp.ClickCount(2)))
	b.WaitFor(`document.activeElement.closest(".jp-MarkdownCell .cm-editor")`)
	b.Do(chromedp.KeyEvent("a bad day"))
	b.WaitFor(Script(notebook+`.model.cells.get(0).sharedModel.getSource() == %s`, "Why?\n\na bad day"))
}
