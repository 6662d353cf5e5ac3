package pages

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
	"github.com/go-echarts/go-echarts/v2/charts"
	"github.com/go-echarts/go-echarts/v2/opts"

	"github.com/nnlab-go/course/nnlab"
	"github.com/nnlab-go/course/nnlab/cmd/internal/e2e"
	"github.com/nnlab-go/course/nnlab/figure"
	"github.com/nnlab-go/course/nnlab/hopfield"
	"github.com/nnlab-go/course/nnlab/internal/disk"
	"github.com/nnlab-go/course/nnlab/internal/mistake"
	"github.com/nnlab-go/course/nnlab/internal/web"
	"github.com/nnlab-go/course/nnlab/pattern"
	"github.com/nnlab-go/course/nnlab/render"
)

func smallRun() hopfield.Run {
	net := hopfield.FromWeights(hopfield.Lab, [][]float64{{0, 1, -2}, {1, 0, 1}, {-2, 1, 0}})
	return net.Run(pattern.Of(1, -1, 1), hopfield.Seed(7))
}

func twoLines() figure.Figure {
	return nnlab.Lines([]int{0, 1, 2}, []float64{5, 7.25, 6}, []float64{1, 2, 3}).Legend(hostile, "b").XLabel(hostile)
}

const twoLinesSay = hostile + " 1 " + hostile + " 7.25 b 2"

func TestSelfContainedPage(t *testing.T) {
	b := openTab(t)
	defer b.expectQuietConsole()
	chartsAnswer(b)
	toolsCoverNeitherDataNorLegend(b)
	wheelScrollsAndCtrlZooms(b)
	zoomedTicksAreWrittenAsThePicturesAre(b)
	zoomKeepsTheDataInView(b)
	panelsThatShareAnAxisZoomTogether(b)
	playerDrawsEachState(b)
	ownChartsShow(b)
	fragmentsShareAPageWithRequireJS(b)
	picturesStayWithoutScripts(b)
}

func chartsAnswer(b tab) {
	b.show(twoLines(), smallRun(), nnlab.Bars([]string{"a", hostile, "c"}, []int{1, 4, 2}), nnlab.Lines([]int{1, 10, 100}, []float64{0.02, 0.2, 2}).LogX().LogY(), twoLines())
	b.waitForWidgets(5)
	b.expectHover(0, twoLinesSay)
	b.expectHover(1, hostile+" y 4")
	b.click(nth(`[aria-label="Zoom in"]`, 2)) // on logarithmic axes too, the middle stays in the middle
	b.expectHover(2, "x 10 y 0.2")
	b.expect(`!document.querySelector("b:not(.nnlab-tip b)")`)
	b.click(nth(".nnlab-entry", 2))
	b.expectHover(3, hostile+" 1 b 2")
	b.stepsThroughTheLabsRun()

	b.expect(`(HTMLAnchorElement.prototype.click = function () { window.saved = this })`)
	b.click(nth(`[aria-label="Save as image"]`, 0))
	b.expect(`saved.download == "figure.png" && saved.href.length > 20000`)
	b.expect(`[...document.querySelectorAll("button, input, select")].every(control => control.ariaLabel)`)
}

func toolsCoverNeitherDataNorLegend(b tab) {
	long := strings.Repeat("long ", 16)
	for _, f := range []figure.Figure{twoLines(), twoLines().Legend(long+"a", long+"b"), nnlab.Lines([]int{0, 1}, []int{0, 1}), nnlab.HeatMap([][]float64{{1, 2}})} {
		b.show(f)
		b.waitForWidgets(1)
		b.expect(`(([tools, card, ...others]) => {
			const clear = r => tools.bottom <= r.top + 0.1 || tools.top >= r.bottom - 0.1 || tools.left >= r.right - 0.1;
			return others.every(clear) && tools.top >= card.top && tools.bottom <= card.bottom;
		})(["tools", "card", "plot", "entry", "label"].flatMap(name => [...document.querySelectorAll(".nnlab-" + name)]).map(e => e.getBoundingClientRect()))`)
	}
}

func wheelScrollsAndCtrlZooms(b tab) {
	b.show(twoLines().Size(600, 900), twoLines(), twoLines().Size(600, 900))
	b.waitForWidgets(1)
	chart := nth(".nnlab-plot", 1)
	b.place(chart)
	before := e2e.Evaluate[float64](b.Browser, "scrollY")
	b.wheel(chart)
	b.WaitFor(fmt.Sprint("scrollY < ", before-100))
	b.expect(`!document.querySelector("[data-zoomed]")`)
	b.wheel(chart, chromedp.ModifierCtrl)
	b.WaitFor(chart + `.matches("[data-zoomed]")`)
	b.click(nth(`[aria-label="Show all"]`, 1))
	b.WaitFor(`!document.querySelector("[data-zoomed]")`)
}

func zoomedTicksAreWrittenAsThePicturesAre(b tab) {
	b.show(nnlab.Lines([]int{1980, 2020}, []int{-20_000, 0}))
	b.waitForWidgets(1)
	b.expect(`(window.written = [], CanvasRenderingContext2D.prototype.fillText = text => written.push(text))`)
	b.click(nth(`[aria-label="Zoom in"]`, 0))
	b.WaitFor(`written.includes("−12,000") && written.includes("2000")`)
}

// The canvas is read back, so this covers the whole way from a run's flips to the screen.
func playerDrawsEachState(b tab) {
	digits := nnlab.Digits(0, 2, 4)
	run := hopfield.Store(hopfield.Lab, digits...).Run(digits[1], hopfield.Noise(0.2), hopfield.Seed(1))
	b.show(run, nnlab.Play([]pattern.Pattern{digits[0].Named(hostile), digits[1]}).Title(hostile))
	b.waitForWidgets(2)
	b.expect(`document.querySelector(".nnlab-note").innerText == "` + hostile + `" && !document.querySelector("b")`)
	b.click(nth(".nnlab-facts", 0))
	last := len(run.Steps)
	for _, move := range []struct {
		key  string
		step int
	}{{kb.Home, 0}, {kb.End, last}, {kb.PageUp, last - (last+9)/10}, {kb.Home + kb.Enter + kb.PageDown, 1 + (last+9)/10}} {
		b.Do(chromedp.KeyEvent(move.key))
		shown := e2e.Evaluate[[]int](b.Browser, `(canvas => {
			const {data, width} = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
			const painted = (alpha, i) => i % 4 == 3 && alpha > 0; // a picked cell's frame is inside the cell
			const first = data.findIndex(painted) >> 2, cell = ((data.findLastIndex(painted) >> 2) % width - first % width + 1) / 16;
			const middle = n => Math.floor((n + 0.5) * cell);
			return Array.from({length: 256}, (_, i) => data[4 * (first + width * middle(i >> 4) + middle(i % 16))] >> 7);
		})(document.querySelector(".nnlab-player canvas"))`)
		if got, want := fmt.Sprint(shown), fmt.Sprint(run.State(move.step).Bits()); got != want {
			b.t.Errorf("step %d shows\n%s, want\n%s", move.step, got, want)
		}
	}
}

func ownChartsShow(b tab) {
	changed := mistake.Must(render.ECharts(twoLines()))
	changed.MultiSeries[1].Name = "mine"
	own := charts.NewBar()
	own.SetXAxis([]string{"a"}).AddSeries("__f__window.ran = 1__f__", []opts.BarData{{Value: 3}})
	own.SetGlobalOptions(charts.WithAnimation(false), charts.WithTooltipOpts(opts.Tooltip{Formatter: opts.FuncOpts(`p => '<p class="nnlab-tip">' + 2 * p.value + '</p>'`)}))
	b.show(changed, own, mistake.Must(render.ECharts(nnlab.HeatMap([][]float64{{1, 0}, {0, 0}, {0, 2}, {0, 0}, {0, 0}}))))
	b.waitForWidgets(3)
	b.expectHover(0, hostile+" 1 "+hostile+" 7.25 mine 2")
	b.expectHover(1, "6")
	b.expectHover(2, "row 2 column 1 value 2") // the colour bar puts the middle in the right column
	b.expect(`!window.ran`)
}

func (b tab) showHTML(body string) {
	path := filepath.Join(b.t.TempDir(), "page.html")
	e2e.Must(b.t, os.WriteFile(path, []byte(`<!DOCTYPE html><meta charset="utf-8">`+body), 0o666))
	b.Do(chromedp.Navigate("file://" + path))
}

func fragmentsShareAPageWithRequireJS(b tab) {
	path := filepath.Join(b.t.TempDir(), "a.fragment.html")
	nnlab.Save(twoLines(), path)
	fragment := string(mistake.Must(os.ReadFile(path)))
	b.showHTML(`<script>function define() { throw "an anonymous module" }; define.amd = {}</script>` + fragment + `<div style="width:300px">` + fragment + "</div>")
	b.waitForWidgets(2)
	b.expectHover(0, twoLinesSay)
	b.expectHover(1, twoLinesSay)
	b.expect(nth(".nnlab-plot", 1) + `.getBoundingClientRect().right < 310`)
}

func picturesStayWithoutScripts(b tab) {
	const pictures = `[...document.images].filter(i => i.naturalWidth && i.checkVisibility() && !i.closest(".nnlab-view")).length`
	things := []any{twoLines(), nnlab.Play(nnlab.Digits(1, 2)), smallRun()} // a picture, a strip, and a table of three
	scripts := func(off bool) {
		mistake.Must(chromedp.Call(b.Context, emulation.SetScriptExecutionDisabled, emulation.SetScriptExecutionDisabledParams{Value: off}))
	}
	media := func(name string) {
		mistake.Must(chromedp.Call(b.Context, emulation.SetEmulatedMedia, emulation.SetEmulatedMediaParams{Media: name}))
	}
	scripts(true)
	b.show(things...)
	b.expect(pictures + ` == 5 && !document.querySelector(".nnlab-view")`)
	scripts(false)

	b.show(things...)
	b.waitForWidgets(3)
	b.expect(pictures + " == 3")
	media("print")
	b.expect(pictures + ` == 5 && !document.querySelector(".nnlab-player").checkVisibility()`)
	media("")

	b.t.Setenv(disk.CacheEnv, b.t.TempDir()) // which has no ECharts
	body := mistake.Must(render.LiveHTML(figure.Stack(twoLines(), smallRun())))
	tags, _ := web.Installed().Inline(body)
	b.showHTML(tags + body)
	b.waitForWidgets(1)
	b.expect(pictures + " == 4")
}
