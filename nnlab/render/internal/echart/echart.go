// Package echart builds a chart with go-echarts, to look as its picture does.
//
// What go-echarts has no field for goes under the key "nnlab" of the options, and the
// script chart.js turns it into functions. So the options hold no code.
package echart

import (
	"fmt"
	"image/color"
	"math"
	"slices"
	"strconv"

	"github.com/go-echarts/go-echarts/v2/charts"
	"github.com/go-echarts/go-echarts/v2/opts"
	"gonum.org/v1/plot"

	"github.com/nnlab-go/course/nnlab/render/internal/look"
)

// Layout is how the picture of a chart was laid out, in screen pixels.
type Layout struct {
	Width, Height            float64 // of the data
	Left, Top, Right, Bottom float64 // the space round them
	XTicks, YTicks           []plot.Tick
	Slanted                  bool // the names on the x axis
	Labels                   []Label
	Sharing                  int // how many charts share the figure's allowance of data
}

// Label is words whose middle lies Dx, Dy from the values X, Y.
type Label struct {
	Text         string
	Series       int // or -1 for a guide
	X, Y, Dx, Dy float64
}

// extras is described as ChartExtras in chart.js.
type extras struct {
	charts.BaseConfigurationVisitor `json:"-"`

	X       axisExtras              `json:"x"`
	Y       axisExtras              `json:"y"`
	Series  map[string]seriesExtras `json:"series"`
	Field   *field                  `json:"field,omitempty"`
	Reduced bool                    `json:"reduced,omitempty"`
}

func (e *extras) Visit(options map[string]any) { options["nnlab"] = e }

type axisExtras struct {
	Label  string    `json:"label"`
	Ticks  []float64 `json:"ticks"`
	Texts  []string  `json:"texts"`
	Names  []string  `json:"names,omitempty"`
	Digits int       `json:"digits"`
	Whole  bool      `json:"whole,omitempty"`
}

// builder adds the parts of one chart.
type builder struct {
	look.Chart
	Layout
	out    *charts.Line
	extras *extras
}

// New returns a chart without its title, the labels of its axes, its legend or its colour bar.
func New(c look.Chart, l Layout) *charts.Line {
	b := builder{c, l, charts.NewLine(), &extras{X: extrasOf(c.X, l.XTicks), Y: extrasOf(c.Y, l.YTicks), Series: map[string]seriesExtras{}}}
	b.out.Accept(b.extras)
	b.out.SetGlobalOptions(
		charts.WithAnimation(false),
		charts.WithLegendOpts(opts.Legend{Show: opts.Bool(false)}),
		charts.WithGridOpts(opts.Grid{Left: pixels(l.Left), Top: pixels(l.Top), Width: pixels(l.Width), Height: pixels(l.Height)}),
		charts.WithDataZoomOpts(opts.DataZoom{Type: "inside", XAxisIndex: 0, FilterMode: "none"}, opts.DataZoom{Type: "inside", YAxisIndex: 0, FilterMode: "none"}),
	)
	b.extras.Reduced = math.IsInf(1000*(c.X.Max-c.X.Min), 0) || math.IsInf(1000*(c.Y.Max-c.Y.Min), 0) // too much for ECharts' arithmetic
	b.axes()
	b.series()
	if c.Field != nil {
		b.extras.Field = b.field()
	}
	return b.out
}

// Whole returns a chart that stands by itself.
func Whole(c look.Chart, l Layout, title string) *charts.Line {
	const edge, titleHeight, barWidth, barHeight = 12, 28, 30, 205
	above := float64(edge)
	if title != "" {
		above += titleHeight
	}
	nameGaps := [2]int{int(l.Bottom) - 14, int(l.Left) - 14}
	l.Left, l.Top, l.Right = l.Left+edge, l.Top+above, l.Right+edge
	chart := New(c, l)
	var names []string
	for _, s := range c.Legend() {
		names = append(names, s.Name)
	}
	chart.Title = opts.Title{Title: title, Left: pixels(edge), Top: pixels(edge - 4), TitleStyle: &opts.TextStyle{Color: look.CSS(look.Ink), FontSize: 15}}
	chart.Legend = opts.Legend{Show: opts.Bool(names != nil), Type: "scroll", Data: names, Left: pixels(l.Left), Top: pixels(above - 4)}
	x, y := &chart.XAxisList[0], &chart.YAxisList[0]
	x.Name, x.NameLocation, x.NameGap = c.X.Label, "middle", nameGaps[0]
	y.Name, y.NameLocation, y.NameGap = c.Y.Label, "middle", nameGaps[1]
	if c.Field != nil {
		l.Bottom = max(l.Bottom, barHeight-l.Height)
		chart.VisualMapList, l.Right = []opts.VisualMap{colorBar(c.Field.Tile, l)}, l.Right+barWidth
	}
	chart.Initialization.Width, chart.Initialization.Height = pixels(l.Left+l.Width+l.Right)+"px", pixels(l.Top+l.Height+l.Bottom+edge)+"px"
	return chart
}

func pixels(length float64) string { return fmt.Sprintf("%.6g", length) }

func extrasOf(a look.Axis, ticks []plot.Tick) axisExtras {
	e := axisExtras{Label: a.Label, Names: a.Names, Whole: a.Whole, Digits: digitsOf(a), Ticks: []float64{}, Texts: []string{}}
	for _, tick := range ticks {
		if tick.Label != "" {
			e.Ticks = append(e.Ticks, tick.Value)
			e.Texts = append(e.Texts, tick.Label)
		}
	}
	return e
}

func (b builder) axes() {
	kind := func(a look.Axis) string {
		if a.Log {
			return "log"
		}
		return "value"
	}
	gridLines := func(shown bool) *opts.SplitLine {
		return &opts.SplitLine{Show: opts.Bool(shown && b.Field == nil), LineStyle: line(look.Faint, 1)}
	}
	hasBars := slices.ContainsFunc(b.Series, look.Series.IsBars)
	rule := &opts.AxisLine{Show: opts.Bool(true), OnZero: opts.Bool(false), LineStyle: line(look.Border, 1)}
	xLabel := opts.AxisLabel{Color: look.CSS(look.Muted), ShowMinLabel: opts.Bool(true), ShowMaxLabel: opts.Bool(true), Margin: 7}
	yLabel := xLabel
	if b.Slanted {
		xLabel.Rotate = 45
	}
	b.out.XAxisList[0] = opts.XAxis{Type: kind(b.X), Min: b.X.Min, Max: b.X.Max, Inverse: opts.Bool(b.X.Reversed),
		AxisLine: rule, AxisLabel: &xLabel, SplitLine: gridLines(len(b.X.Names) == 0 && !hasBars)}
	b.out.YAxisList[0] = opts.YAxis{Type: kind(b.Y), Min: b.Y.Min, Max: b.Y.Max, Inverse: opts.Bool(b.Y.Reversed),
		AxisLine: rule, AxisLabel: &yLabel, SplitLine: gridLines(true)}
}

func line(ink color.NRGBA, width float64) *opts.LineStyle {
	return &opts.LineStyle{Color: look.CSS(ink), Width: float32(width)}
}

// digitsOf is more for an axis that is short and far from 0.
func digitsOf(a look.Axis) int {
	return 5 + int(min(math.Log10(max(a.Max, -a.Min)/(a.Max/2-a.Min/2)), 12))
}

// rounder returns a function that drops the digits that no zoom would show.
func rounder(a look.Axis) func(float64) float64 {
	digits := digitsOf(a)
	return func(v float64) float64 {
		if v == math.Trunc(v) {
			return v
		}
		rounded, _ := strconv.ParseFloat(strconv.FormatFloat(v, 'e', digits-1, 64), 64)
		return rounded
	}
}
