package echart

import (
	"fmt"
	"slices"

	"github.com/go-echarts/go-echarts/v2/charts"
	"github.com/go-echarts/go-echarts/v2/opts"

	"github.com/nnlab-go/course/nnlab/figure"
	"github.com/nnlab-go/course/nnlab/internal/lists"
	"github.com/nnlab-go/course/nnlab/render/internal/look"
)

// MostPoints is about the most points that one figure carries.
const MostPoints = 12_000

// seriesExtras is kept under a series' id. Only those with a role of "data" answer to the mouse.
type seriesExtras struct {
	Role   string      `json:"role"`
	Dashes []float64   `json:"dashes,omitempty"`
	Edges  *[2]float64 `json:"edges,omitempty"` // of a bar, from its x
	Sorted bool        `json:"sorted,omitempty"`
}

// A row is x, y and perhaps low, high and a label. An empty one breaks a line.
type row = []any

func (b builder) add(s charts.SingleSeries, e seriesExtras) {
	s.Id = fmt.Sprint(e.Role, len(b.out.MultiSeries))
	b.out.MultiSeries = append(b.out.MultiSeries, s)
	b.extras.Series[s.Id] = e
}

func (b builder) series() {
	runs := make([][][]int, len(b.Series))
	for i, s := range b.Series {
		var reduced bool
		runs[i], reduced = b.Sample(s, int(2*b.Width), int(2*b.Height), max(MostPoints/b.Sharing/len(b.Series), 40))
		b.extras.Reduced = b.extras.Reduced || reduced
		if len(s.Low) > 0 && !s.IsBars() && !s.IsDots() {
			b.band(s, runs[i])
		}
	}
	for _, g := range b.Guides {
		ends := []row{{b.X.Min, g.At}, {b.X.Max, g.At}}
		if g.Vertical {
			ends = []row{{g.At, b.Y.Min}, {g.At, b.Y.Max}}
		}
		b.add(plainLine("", ends, line(look.Muted, 1)), seriesExtras{Role: "guide", Dashes: []float64{4, 3}})
	}
	if b.Y.Min < 0 && b.Y.Max > 0 && slices.ContainsFunc(b.Series, look.Series.IsBars) {
		b.add(plainLine("", []row{{b.X.Min, 0}, {b.X.Max, 0}}, line(look.Border, 1)), seriesExtras{Role: "ground"})
	}
	for i, s := range b.Series {
		b.points(s, runs[i])
		if len(s.Low) > 0 && (s.IsBars() || s.IsDots()) {
			b.whiskers(s, slices.Concat(runs[i]...))
		}
	}
	b.labels()
}

func plainLine(name string, rows []row, style *opts.LineStyle) charts.SingleSeries {
	return charts.SingleSeries{Type: "line", Name: name, Data: rows, ShowSymbol: opts.Bool(false), LineStyle: style}
}

// symbols match those of the picture, with their widths as multiples of the radius.
var symbols = []struct {
	name  string
	width float64
}{{"circle", 2}, {"rect", 1.8}, {"triangle", 2.4}, {"diamond", 2.5}, {"path://M0 0L2 0L1 2Z", 2.4}}

func (b builder) points(s look.Series, runs [][]int) {
	out := plainLine(s.Name, b.rows(s, runs), line(s.Ink, s.Size))
	out.ItemStyle = &opts.ItemStyle{Color: look.CSS(s.Ink), Opacity: opts.Float(float32(s.Opacity))}
	e := seriesExtras{Role: "data"}
	switch symbol := symbols[s.Variant%len(symbols)]; s.Style {
	case figure.StyleBars, figure.StyleBins:
		out.Type, out.LineStyle, e.Edges = "bar", nil, &[2]float64{s.Left, s.Right}
	case figure.StyleTicks:
		out.Type, out.LineStyle, out.Symbol, out.SymbolSize = "scatter", nil, "rect", []float64{s.Size, float64(float32(b.TickHeight(b.Height)))}
	case figure.StylePoints:
		out.Type, out.LineStyle, out.Symbol, out.SymbolSize = "scatter", nil, symbol.name, float32(symbol.width*s.Size)
		if b.Field != nil {
			out.ItemStyle.BorderColor, out.ItemStyle.BorderWidth, out.SymbolSize = look.CSS(look.Paper), 1.2, float32(symbol.width*s.Size+1.2)
		}
	case figure.StyleSteps:
		out.Step = "end"
		fallthrough
	default:
		e.Dashes, e.Sorted = s.Dashes(), s.Style != figure.StyleSegments && slices.IsSorted(s.X)
		if b.Field != nil {
			halo := out
			halo.LineStyle = line(look.Fade(look.Paper, 0.8), s.Size+2)
			b.add(halo, seriesExtras{Role: "halo"})
		}
		if lone := lists.Filter(runs, func(run []int) bool { return len(run) <= 1 }); len(lone) > 0 {
			dots := charts.SingleSeries{Type: "scatter", Name: s.Name, Data: b.rows(s, [][]int{slices.Concat(lone...)}), SymbolSize: 3 * s.Size, ItemStyle: out.ItemStyle}
			b.add(dots, seriesExtras{Role: "lone"}) // a line of one point would not show
		}
	}
	b.add(out, e)
}

func (b builder) rows(s look.Series, runs [][]int) []row {
	rows, x, y := []row{}, rounder(b.X), rounder(b.Y)
	for n, run := range runs {
		if n > 0 && !s.IsBars() && !s.IsDots() {
			rows = append(rows, row{})
		}
		for _, i := range run {
			r := row{x(s.X[i]), y(s.Y[i])}
			if len(s.Low) > 0 {
				r = append(r, y(s.Low[i]), y(s.High[i]))
			}
			if len(s.Labels) > 0 {
				r = slices.Concat(r, make(row, 4-len(r)), row{s.Labels[i]})
			}
			rows = append(rows, r)
		}
	}
	return rows
}

// placeable keeps the end of a band or a whisker on a logarithmic axis.
func (b builder) placeable(y float64) float64 {
	if b.Y.Log && y <= 0 {
		return b.Y.Min
	}
	return y
}

// band is the area inside a line along its outline.
func (b builder) band(s look.Series, runs [][]int) {
	outline, x, y := []row{}, rounder(b.X), rounder(b.Y)
	for _, run := range runs {
		for _, corner := range s.Outline(run) {
			outline = append(outline, row{x(corner.X), y(b.placeable(corner.Y))})
		}
		outline = append(outline, row{})
	}
	out := plainLine(s.Name, outline, &opts.LineStyle{Opacity: opts.Float(0)})
	out.AreaStyle = &opts.AreaStyle{Color: look.CSS(s.Ink), Opacity: opts.Float(0.18), Origin: "start"}
	b.add(out, seriesExtras{Role: "band"})
}

func (b builder) whiskers(s look.Series, shown []int) {
	rows, x, y, ink := []row{}, rounder(b.X), rounder(b.Y), s.Ink
	if s.IsBars() {
		ink = look.Ink
	}
	for _, i := range shown {
		at := x(s.X[i] + (s.Left+s.Right)/2)
		rows = append(rows, row{at, y(b.placeable(s.Low[i]))}, row{at, y(b.placeable(s.High[i]))}, row{})
	}
	out := plainLine(s.Name, rows, line(ink, 1))
	out.ShowSymbol, out.Symbol, out.SymbolSize, out.ItemStyle = opts.Bool(true), "rect", []float64{7, 1}, &opts.ItemStyle{Color: look.CSS(ink)}
	b.add(out, seriesExtras{Role: "whiskers"})
}

// labels adds points without marks, to carry the words where the picture has them.
func (b builder) labels() {
	items := make([][]any, len(b.Series)+1)
	for _, l := range b.Labels {
		items[l.Series+1] = append(items[l.Series+1], map[string]any{
			"name": l.Text, "value": row{rounder(b.X)(l.X), rounder(b.Y)(l.Y)}, "label": map[string]any{"offset": []float64{l.Dx, l.Dy}},
		})
	}
	for i, own := range items {
		label, name := opts.Label{Show: opts.Bool(true), Position: "inside", FontSize: 11.5, Color: look.CSS(look.Muted), Formatter: "{b}"}, ""
		if i > 0 {
			label.Color, name = look.CSS(look.Ink), b.Series[i-1].Name
		}
		if i == 0 || b.Field != nil {
			label.BackgroundColor = look.CSS(look.Fade(look.Paper, 0.8))
		}
		if own != nil {
			b.add(charts.SingleSeries{Type: "scatter", Name: name, Data: own, Label: &label, SymbolSize: 1,
				ItemStyle: &opts.ItemStyle{Color: "transparent", Opacity: opts.Float(1)}}, seriesExtras{Role: "labels"})
		}
	}
}
