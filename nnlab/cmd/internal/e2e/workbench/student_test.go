package workbench

import (
	"fmt"
	"slices"
	"testing"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"

	"github.com/nnlab-go/course/nnlab/cmd/internal/e2e"
	"github.com/nnlab-go/course/nnlab/pattern"
)

// A student works one workbench of a page with the real mouse and keyboard.
type student struct {
	*e2e.Browser
	t    testing.TB
	root string // JavaScript for the workbench
}

func studentAt(t testing.TB, b *e2e.Browser, workbench int) student {
	t.Helper()
	s := student{b, t, fmt.Sprintf(`document.querySelectorAll("[data-nnlab-ready] .nnlab-workbench")[%d]`, workbench)}
	b.WaitFor(s.root)
	return s
}

// find is JavaScript for the first visible element that matches and, if text is given, has that text or label.
func (s student) find(selector, text string) string {
	return fmt.Sprintf(`[...%s.querySelectorAll(%q)].find(e => e.checkVisibility() && (!%[3]q || [e.textContent, e.ariaLabel, e.title].includes(%[3]q)))`,
		s.root, selector, text)
}

// boxOf scrolls to an element, waits until it stands still, and returns its left, top, width and height.
func (s student) boxOf(element string) []float64 {
	s.t.Helper()
	return e2e.Evaluate[[]float64](s.Browser, `(async e => {
		const box = () => { const r = e.getBoundingClientRect(); return [r.x, r.y, r.width, r.height] };
		for (;;) {
			e.scrollIntoView({block: "nearest"});
			const before = box();
			await new Promise(requestAnimationFrame);
			await new Promise(requestAnimationFrame);
			if (box().join() == before.join()) return before;
		}
	})(`+element+`)`)
}

func (s student) clickOn(element string) {
	s.t.Helper()
	box := s.boxOf(element)
	s.Do(chromedp.MouseClickXY(box[0]+box[2]/2, box[1]+box[3]/2))
}

func (s student) click(buttons ...string) {
	s.t.Helper()
	for _, text := range buttons {
		s.clickOn(s.find("button", text))
	}
}

func (s student) fill(field, text string) {
	s.t.Helper()
	s.clickOn(s.find("input", field))
	e2e.Evaluate[bool](s.Browser, "document.activeElement.select(), true")
	s.Do(chromedp.KeyEvent(text + "\t"))
}

// A grid is a layer on the screen.
type grid struct {
	student
	canvas        string
	width, height int
}

func (s student) layer(index, width, height int) grid {
	return grid{s, fmt.Sprintf(`%s.querySelectorAll(".wb-sheet")[%d]`, s.root, index), width, height}
}

// drag presses the mouse on the first of some places, x and y in turn, and lets go on the last.
func (g grid) drag(places ...int) { g.t.Helper(); g.dragWith(chromedp.ButtonLeft, places...) }

func (g grid) dragWith(option chromedp.MouseOption, places ...int) {
	g.t.Helper()
	box := g.boxOf(g.canvas)
	event := func(kind input.DispatchMouseEventType, place []int) {
		x, y := (float64(place[0])+0.5)/float64(g.width), (float64(place[1])+0.5)/float64(g.height)
		g.Do(chromedp.MouseEvent(kind, box[0]+x*box[2], box[1]+y*box[3], chromedp.ButtonLeft, chromedp.ClickCount(1), option))
	}
	event(chromedp.MousePressed, places)
	for place := range slices.Chunk(places[2:], 2) {
		event(chromedp.MouseMoved, place)
	}
	event(chromedp.MouseReleased, places[len(places)-2:])
}

// seen reads the layer off the screen.
func (g grid) seen() string {
	g.t.Helper()
	on := e2e.Evaluate[[]bool](g.Browser, fmt.Sprintf(`{ const c = %s, w = %d, h = %d;
		Array.from({length: w*h}, (_, i) => c.getContext("2d").getImageData((i%%w + 0.7) * c.width/w, (Math.floor(i/w) + 0.7) * c.height/h, 1, 1).data[0] > 200) }`,
		g.canvas, g.width, g.height))
	return pattern.From(g.height, g.width, func(i int) bool { return on[i] }).String()
}

func (s student) text() string { return e2e.Evaluate[string](s.Browser, s.root+".innerText") }
func (s student) code() string {
	return e2e.Evaluate[string](s.Browser, s.root+`.querySelector("textarea").value`)
}

func (s student) recall() {
	s.t.Helper()
	s.click("Recall")
	s.WaitFor(s.find(".wb-badge", "stable") + " && " + s.find("button", "Recall"))
}

// bringBack opens the latest of the earlier works.
func (s student) bringBack() {
	s.t.Helper()
	s.click("Bring back earlier work")
	s.clickOn(s.find("button", "Go on with this work"))
}
