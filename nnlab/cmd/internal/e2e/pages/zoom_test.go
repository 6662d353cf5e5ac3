package pages

import (
	"fmt"
	"math"

	"github.com/chromedp/chromedp"

	"github.com/nnlab-go/course/nnlab"
	"github.com/nnlab-go/course/nnlab/cmd/internal/e2e"
	"github.com/nnlab-go/course/nnlab/figure"
	"github.com/nnlab-go/course/nnlab/internal/lists"
)

// showsData is JavaScript for whether chart n has dots of the first series' blue.
func showsData(n int) string {
	return fmt.Sprintf(`(canvas => canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height).data
		.some((blue, i, all) => i %% 4 == 2 && blue - all[i-2] > 100 && all[i+1] > 100))(%s)`, nth(".nnlab-plot canvas", n))
}

const nextFrames = `new Promise(done => requestAnimationFrame(() => requestAnimationFrame(() => done(true))))`

func zoomKeepsTheDataInView(b tab) {
	epochs := lists.Below[int](200)
	charts := []any{
		nnlab.Lines(epochs, lists.Map(epochs, func(epoch int) float64 { return math.Exp(-float64(epoch) / 5) })),
		nnlab.Scatter([]int{0, 1, 99, 100}, []int{0, 2, 98, 100}),
		nnlab.Histogram([]int{0, 0, 1, 99, 100}),
	}
	for _, chart := range charts {
		b.show(chart)
		b.waitForWidgets(1)
		for range 4 {
			b.click(nth(`[aria-label="Zoom in"]`, 0))
			e2e.Evaluate[bool](b.Browser, nextFrames)
			b.expect(`document.querySelector("[data-zoomed]") && ` + showsData(0))
		}
	}
}

func panelsThatShareAnAxisZoomTogether(b tab) {
	over := func(label string, ys ...int) figure.Figure {
		return nnlab.Lines([]int{0, 1, 2, 3, 4}, ys).XLabel(label)
	}
	b.show(figure.Stack(over("time", 1, 2, 3, 4, 5), over("time", 90, 70, 50, 30, 10), over("dose", 1, 2, 3, 4, 5)))
	b.waitForWidgets(1)
	const zoomed = `[...document.querySelectorAll(".nnlab-plot")].map(plot => plot.matches("[data-zoomed]")).join()`
	b.wheel(nth(".nnlab-plot", 0), chromedp.ModifierCtrl)
	b.WaitFor(zoomed + ` == "true,true,false"`)
	b.expect(showsData(1))
	b.click(nth(`[aria-label="Show all"]`, 1))
	b.expect(zoomed + ` == "false,false,false"`)
}
