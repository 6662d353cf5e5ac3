package pages

import (
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/nnlab-go/course/nnlab"
	"github.com/nnlab-go/course/nnlab/cmd/internal/e2e"
	"github.com/nnlab-go/course/nnlab/internal/web"
)

const hostile = "</script><b>"

type tab struct {
	*e2e.Browser
	t *testing.T
}

func openTab(t *testing.T) tab {
	b := tab{e2e.StartBrowser(t), t}
	e2e.Must(t, web.FetchECharts(t.Context()))
	return b
}

func (b tab) expectQuietConsole() {
	if errors := b.Errors(); len(errors) > 0 {
		b.t.Errorf("the console has errors: %q", errors)
	}
}

// show saves things as one page and opens it.
func (b tab) show(things ...any) {
	path := filepath.Join(b.t.TempDir(), "page.html")
	nnlab.Save(things, path)
	b.Do(chromedp.Navigate("file://" + path))
}

func (b tab) waitForWidgets(n int) {
	b.t.Helper()
	b.WaitFor(fmt.Sprintf(`document.querySelectorAll("[data-nnlab-ready]").length == %d`, n))
}

func (b tab) expect(condition string) {
	b.t.Helper()
	if !e2e.Evaluate[bool](b.Browser, "!!("+condition+")") {
		b.t.Errorf("it is not so that %s", condition)
	}
}

func nth(selector string, n int) string {
	return fmt.Sprintf(`document.querySelectorAll(%q)[%d]`, selector, n)
}

// place scrolls to an element, and returns its middle.
func (b tab) place(element string) (x, y float64) {
	at := e2e.Evaluate[[2]float64](b.Browser, fmt.Sprintf(`(e => {
		e.scrollIntoView({block: "center", behavior: "instant"});
		const r = e.getBoundingClientRect();
		return [r.x + r.width / 2, r.y + r.height / 2] })(%s)`, element))
	return at[0], at[1]
}

func (b tab) click(element string) { b.Do(chromedp.MouseClickXY(b.place(element))) }

// hover returns the words that the middle of chart n gives.
func (b tab) hover(n int) string {
	b.t.Helper()
	x, y := b.place(nth(".nnlab-plot", n))
	b.Do(chromedp.MouseEvent("mouseMoved", x-1, y), chromedp.MouseEvent("mouseMoved", x, y))
	tip := nth(".nnlab-plot", n) + `.querySelector(".nnlab-tip")`
	b.WaitFor(tip)
	return strings.Join(strings.Fields(e2e.Evaluate[string](b.Browser, tip+".innerText")), " ")
}

func (b tab) expectHover(n int, want string) {
	b.t.Helper()
	if got := b.hover(n); got != want {
		b.t.Errorf("chart %d says %q, want %q", n, got, want)
	}
}

func (b tab) wheel(element string, held ...chromedp.Modifier) {
	x, y := b.place(element)
	b.Do(chromedp.MouseEvent("mouseWheel", x, y, chromedp.ButtonModifiers(held...), func(p *input.DispatchMouseEventParams) { p.DeltaX, p.DeltaY = 0.01, -120 }))
}

func (b tab) expectFacts(want string) {
	b.t.Helper()
	if got := e2e.Evaluate[string](b.Browser, `document.querySelector(".nnlab-player input").ariaValueText`); got != want {
		b.t.Errorf("the player says %q, want %q", got, want)
	}
}

// stepsThroughTheLabsRun drives the first player, which must hold the run of smallRun.
func (b tab) stepsThroughTheLabsRun() {
	b.t.Helper()
	const (
		start  = "iteration 0 of 2, neuron –, input –, output –, energy 4, state (1, -1, 1)"
		first  = "iteration 1 of 2, neuron 2, input 2, output 1, energy 0, state (1, 1, 1)"
		second = "iteration 2 of 2, neuron 1, input -1, output -1, energy -2, state (-1, 1, 1)"
	)
	b.expectFacts(start)
	b.click(nth(`[aria-label="Forward"]`, 0))
	b.expectFacts(first)
	b.Do(chromedp.KeyEvent(kb.Enter))
	b.expectFacts(second)
	b.expect(`document.querySelector(".nnlab-current").rowIndex == 3`)
	b.Do(chromedp.KeyEvent(kb.ArrowLeft))
	b.expectFacts(first)
	b.Do(chromedp.KeyEvent(kb.Home))
	b.expectFacts(start)
	b.Do(chromedp.KeyEvent(" "))
	b.WaitFor(`document.querySelector(".nnlab-player").dataset.step == 2`)
	b.expect(`document.activeElement.matches(".nnlab-player")`)
}
