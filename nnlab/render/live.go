package render

import (
	"os"
	"slices"
	"strings"

	"github.com/nnlab-go/course/nnlab/figure"
	"github.com/nnlab-go/course/nnlab/internal/lists"
	"github.com/nnlab-go/course/nnlab/internal/web"
	"github.com/nnlab-go/course/nnlab/render/internal/echart"
)

// LiveHTML is [HTML] in which charts and players come to life in JupyterLab. It
// holds their data and a loader, but no library. With NNLAB_LIVE=off it is just [HTML].
func LiveHTML(f figure.Figure) (string, error) {
	off := slices.Contains([]string{"off", "0", "false", "no"}, strings.ToLower(strings.Trim(os.Getenv("NNLAB_LIVE"), `" `)))
	return (&page{live: !off}).of(f)
}

// widget writes the still form of something. On a live page it adds the script's name and data.
func (p *page) widget(name string, still func(*page), data func() any, needs ...string) {
	if !p.live {
		still(p)
		return
	}
	var static page
	still(&static)
	p.fail(static.err)
	output, err := web.Output(name, static.String(), data(), needs...)
	p.fail(err)
	p.WriteString(output)
}

// picture writes f as one image, and what a script needs to fit it to the screen and bring its charts to life.
func (p *page) picture(f figure.Figure) {
	const fitsAnyScreen = 300
	var s survey
	d := s.drawingOf(f)
	image := p.image(d, cardStyle(d.Width))
	tooManyNames := slices.ContainsFunc(s.charts, func(c chartSpot) bool { return len(c.X.Names)+len(c.Y.Names) > echart.MostPoints })
	if tooManyNames || len(s.charts) == 0 && d.Width <= fitsAnyScreen {
		p.WriteString(image)
		return
	}
	var needs []string
	if len(s.charts) > 0 {
		needs = []string{web.ECharts}
	}
	p.widget("picture", func(p *page) { p.WriteString(image) }, func() any {
		charts := lists.Map(s.charts, func(spot chartSpot) liveChart { return spot.live(len(s.charts)) })
		return map[string]any{"title": f.Heading, "width": d.Width, "height": d.Height, "plan": s.plan(), "charts": charts}
	}, needs...)
}

// liveChart is a chart for ECharts to draw, and its place in the picture, over which it is saved.
type liveChart struct {
	Box     rect           `json:"box"`
	Covers  []rect         `json:"covers"` // the parts of the box that ECharts draws again
	Legend  []legendEntry  `json:"legend"`
	Options map[string]any `json:"options"`
}

type legendEntry struct {
	Name string `json:"name"`
	Box  rect   `json:"box"`
}

func (c chartSpot) live(chartsInFigure int) liveChart {
	const reach = 6 // of a mark or a number, beyond the data
	data, size := c.data(), c.size()
	left := data.Min.X - c.own.left - 1
	if label := c.plot.Y.Label.Text; label != "" {
		left += bodyType.height(label) + 4
	}
	under := box{Min: pt(left, data.Max.Y), Max: pt(size.X+1, data.Max.Y+c.bottom-bodyType.height(c.plot.X.Label.Text)-1)}
	if bodyType.Width(c.plot.Y.Label.Text) < c.height {
		under.Min.X = -1
	}
	right := min(data.Max.X+reach, size.X+1)
	if c.Field != nil {
		under.Max.X = data.Max.X + barGap - 2
	}
	return liveChart{
		Box:     rectOf(c.box),
		Covers:  []rect{rectOf(box{Min: pt(left, data.Min.Y-reach), Max: pt(right, data.Max.Y+1)}), rectOf(under)},
		Legend:  c.legendBoxes(),
		Options: echart.New(c.Chart, c.layout(chartsInFigure)).JSON(),
	}
}

func (f fittedChart) legendBoxes() []legendEntry {
	found := []legendEntry{}
	entries := legendEntries(f.Chart, f.planned.X)
	for i, s := range f.Legend() {
		size := pt(entries[i].width, entries[i].height)
		entries[i].draw = func(p pen) { found = append(found, legendEntry{s.Name, rectOf(p.locate(box{Max: size}))}) }
	}
	legend := flow(f.planned.X, entries)
	legend.draw(pen{survey: &survey{}}.moved(f.gutters.left, f.gutters.top-legend.height-legendGap))
	return found
}

func (f fittedChart) layout(chartsInFigure int) echart.Layout {
	data, size := rectOf(f.data()), f.size()
	xTicks, xType := levelTicks(f.X, f.planned.X, f.Field)
	l := echart.Layout{
		Left: data[0], Top: data[1], Width: data[2], Height: data[3], Right: tidy(f.gutters.right), Bottom: tidy(size.Y - f.data().Max.Y),
		XTicks: xTicks, YTicks: uprightTicks(f.Y, f.planned.Y, f.Field), Slanted: xType.Rotation != 0, Sharing: chartsInFigure,
	}
	for _, placed := range f.plotter.labels {
		offset := middle(placed.box).Sub(placed.anchor)
		l.Labels = append(l.Labels, echart.Label{
			Text: placed.text, Series: placed.series, Dx: tidy(offset.X), Dy: tidy(offset.Y),
			X: f.X.At(float64(placed.anchor.X / f.width)), Y: f.Y.At(float64(1 - placed.anchor.Y/f.height)),
		})
	}
	return l
}
