package render

import (
	"gonum.org/v1/plot"
	"gonum.org/v1/plot/vg/draw"

	"github.com/nnlab-go/course/nnlab/render/internal/look"
)

// fittedChart is a chart with its sizes worked out.
type fittedChart struct {
	look.Chart
	plot                  *plot.Plot
	plotter               *dataPlotter
	planned               point   // the size of the data for which ticks and legend were chosen
	width, height, bottom length  // of the data, and the gutter under them
	gutters, own          gutters // as shared with other panels, and as this chart alone needs them
}

// fit sizes a chart from the inside out: first its data, then the gutters.
func fit(c look.Chart, r room) fittedChart {
	// Ticks and legend depend on the area, and the area on the room that they leave.
	f := fittedChart{Chart: c, plotter: &dataPlotter{chart: c}, gutters: gutters{left: 50, right: 10}}
	f.width, f.height = dataArea(c, r, f.gutters, f.bottom)
	for range 2 {
		f.plot, f.planned = plotOf(f.plotter, f.width, f.height), pt(f.width, f.height)
		f.own, f.bottom = guttersOf(f.plot, f.width+f.gutters.left+f.gutters.right, f.height+f.gutters.top+f.bottom)
		f.gutters = gutters{max(f.own.left+overhang(f.plot, f.own.left, f.width), r.gutters.left), max(f.own.right, r.gutters.right), max(f.own.top, r.gutters.top)}
		f.width, f.height = dataArea(c, r, f.gutters, f.bottom)
	}
	return f
}

// data is the area between the axes.
func (f fittedChart) data() box { return boxAt(pt(f.gutters.left, f.gutters.top), f.width, f.height) }

// size is that of the whole chart.
func (f fittedChart) size() point {
	return f.data().Max.Add(pt(f.gutters.right, max(f.bottom, (bodyType.Width(f.plot.Y.Label.Text)-f.height)/2)))
}

func chartBlock(c look.Chart, r room) block {
	f := fit(c, r)
	return block{width: f.size().X, height: f.size().Y, gutters: f.gutters, draw: func(to pen) {
		p, data := f.plot, f.data()
		if to.survey != nil {
			to.survey.piece.chart = new(len(to.survey.charts))
			to.survey.charts = append(to.survey.charts, chartSpot{f, to.locate(boxAt(point{}, f.size().X, f.size().Y))})
			if to.survey.bare {
				p = plotOf(&dataPlotter{chart: withoutPoints(c)}, f.planned.X, f.planned.Y)
			}
		}
		p.Draw(to.area(box{Min: data.Min.Sub(pt(f.own.left, f.own.top)), Max: data.Max.Add(pt(f.own.right, f.bottom))}))
	}}
}

func dataArea(c look.Chart, r room, g gutters, bottom length) (width, height length) {
	const least = 24
	available := max(r.width-g.left-g.right, least)
	w, h := c.Area(float64(available))
	width, height = length(w), length(h)
	if r.stacked && c.Field == nil && len(c.Y.Names) == 0 && !c.Square {
		height *= 0.62
	}
	if r.fill {
		if c.Square || c.Field != nil {
			height *= available / width
		}
		width = available
	}
	if r.height > 0 {
		height = max(r.height-g.top-bottom, least)
	}
	if aspect := length(min(max(c.Aspect(), 0.1), 10)); c.Square {
		width = min(width, height/aspect)
		height = width * aspect
	}
	if f := c.Field; f != nil && f.Numbers {
		cell := roomForNumbers(f.Tile)
		width, height = legible(width, cell.X*length(f.Cols)), legible(height, cell.Y*length(f.Rows))
	}
	return width, height
}

// guttersOf measures the space that p leaves round its data.
func guttersOf(p *plot.Plot, width, height length) (g gutters, bottom length) {
	// On a canvas that is too small for its gutters gonum/plot's arithmetic fails.
	const spare = 2000
	whole := boxAt(point{}, width+spare, height+spare)
	data := p.DataCanvas(draw.Canvas{Rectangle: whole})
	return gutters{data.Min.X, whole.Max.X - data.Max.X, whole.Max.Y - data.Max.Y}, data.Min.Y
}

// overhang is how far the labels of the x axis reach beyond the left gutter.
func overhang(p *plot.Plot, gutter, width length) (most length) {
	for _, tick := range p.X.Tick.Marker.Ticks(p.X.Min, p.X.Max) {
		most = max(most, -p.X.Tick.Label.Rectangle(tick.Label).Min.X-gutter-width*length(p.X.Norm(tick.Value)))
	}
	return most
}

// plotOf builds the plot of a chart whose data will take about width × height.
func plotOf(data *dataPlotter, width, height length) *plot.Plot {
	c, p := data.chart, plot.New()
	p.BackgroundColor = nil
	p.Title.TextStyle, p.Title.Padding = titleType.aligned(0.5, 0).Style, 8
	p.Legend.TextStyle = labelType.aligned(0, 1).Style
	xTicks, xType := levelTicks(c.X, width, c.Field)
	setAxis(&p.X, c.X, xTicks, xType, width)
	setAxis(&p.Y, c.Y, uprightTicks(c.Y, height, c.Field), tickType.aligned(1, 0.5), height)
	p.X.Label.Padding, p.Y.Label.Padding = 4, 8
	s := surround{legend: flow(width, legendEntries(c, width)), right: 4, top: tickType.height("0") / 2}
	upright := p.Y.Label.Text
	if c.Field != nil {
		s.bar = func(height length) block { return colorBar(c.Field.Tile, c.Field.BarLabel, height) }
		s.right, upright = barGap+s.bar(height).width, upright+"\n"+alongAxis(c.Field.BarLabel, height)
	}
	if s.legend.height > 0 {
		s.top = s.legend.height + legendGap
	}
	// Words may be longer than the side of the data that they are on.
	s.top = max(s.top, (bodyType.Width(upright)-height)/2)
	s.right = max(s.right, (bodyType.Width(p.X.Label.Text)-width)/2, s.legend.width-width)
	for _, tick := range xTicks {
		s.right = max(s.right, xType.Rectangle(tick.Label).Max.X-width*length(1-c.X.Place(tick.Value)))
	}
	p.Add(data, s)
	return p
}
