package render

import (
	"slices"

	"gonum.org/v1/plot"

	"github.com/nnlab-go/course/nnlab/figure"
	"github.com/nnlab-go/course/nnlab/internal/lists"
	"github.com/nnlab-go/course/nnlab/render/internal/look"
)

// A piece is a figure, or one of its panels, as card.js takes it. That script sets
// the pieces of a picture again for the width that it has, so a figure is drawn only once.
type piece struct {
	Title   string   `json:"title,omitempty"`
	Caption string   `json:"caption,omitempty"`
	Width   length   `json:"width"` // with its words
	Box     rect     `json:"box"`   // without them
	Panels  []*piece `json:"panels,omitempty"`
	Columns int      `json:"columns,omitempty"` // of panels
	Strips  *strips  `json:"strips,omitempty"`
	Frame   *frame   `json:"frame,omitempty"`

	chart *int // its position among the survey's charts, if it is one
}

// strips is a grid cut into columns, which may go on in a further band below.
type strips struct {
	Label   string `json:"label,omitempty"`
	Names   *rect  `json:"names,omitempty"` // of the rows, which each band repeats
	Columns []rect `json:"columns"`
	Key     *rect  `json:"key,omitempty"`
}

// frame is all of a chart but its data.
type frame struct {
	Chart  int           `json:"chart"` // its position among the figure's charts
	Data   rect          `json:"data"`
	Left   length        `json:"left"` // the gutters beside the data
	Right  length        `json:"right"`
	Least  [2]length     `json:"least"` // the smallest width and height at which the data can be read
	X      frameAxis     `json:"x"`
	Y      frameAxis     `json:"y"`
	Bar    *frameAxis    `json:"bar,omitempty"`
	Legend []legendEntry `json:"legend,omitempty"` // each box is that of the sign
	Worded bool          `json:"worded,omitempty"` // there are words among the data, so their picture must not be squeezed
}

type frameAxis struct {
	Label  string    `json:"label"`
	Places []float64 `json:"places"` // of the ticks, from 0 to 1
	Texts  []string  `json:"texts"`
	Named  bool      `json:"named,omitempty"`
}

// overspill is how far a block may draw beyond its edges.
const overspill = 2

// cutOut returns the whole pixels that hold all that is drawn in b.
func (p pen) cutOut(b box) rect {
	b = p.locate(b)
	return rectOf(box{
		Min: pt(-ceil(-b.Min.X)-overspill, -ceil(-b.Min.Y)-overspill),
		Max: pt(ceil(b.Max.X)+overspill, ceil(b.Max.Y)+overspill),
	})
}

// asPiece returns the block of a figure's content, which enters own in the survey when it is drawn.
func (b block) asPiece(own piece) block {
	draw := b.draw
	b.draw = func(p pen) {
		if s := p.survey; s != nil {
			own := own // it may be drawn more than once
			own.Box = p.cutOut(boxAt(point{}, b.width, b.height))
			outer := s.piece
			outer.Panels = append(outer.Panels, &own)
			s.piece = &own
			defer func() { s.piece = outer }()
		}
		draw(p)
	}
	return b
}

// plan returns the piece that is the whole figure, once that has been drawn.
func (s *survey) plan() *piece {
	whole := s.piece.Panels[0]
	s.complete(whole)
	return whole
}

func (s *survey) complete(p *piece) {
	for _, panel := range p.Panels {
		s.complete(panel)
	}
	p.groupColumns()
	if p.chart != nil {
		p.Frame = s.charts[*p.chart].frame(*p.chart)
	}
}

// groupColumns keeps each column of panels together, if only its top has a title.
func (p *piece) groupColumns() {
	titled := func(panel *piece) bool { return panel.Title != "" }
	if p.Columns < 2 || len(p.Panels) <= p.Columns || !titled(p.Panels[0]) || slices.ContainsFunc(p.Panels[p.Columns:], titled) {
		return
	}
	columns := lists.Make(p.Columns, func(int) *piece { return &piece{Columns: 1} })
	for i, panel := range p.Panels {
		column := columns[i%p.Columns]
		column.Panels = append(column.Panels, panel)
		column.Width = max(column.Width, panel.Width)
	}
	p.Panels = columns
}

func (c chartSpot) frame(position int) *frame {
	f, corner := c.fittedChart, c.box.Min
	xTicks, _ := levelTicks(f.X, f.planned.X, f.Field)
	out := &frame{
		Chart: position, Data: rectOf(f.data().Add(corner)), Left: ceil(f.gutters.left), Right: ceil(f.gutters.right),
		X: frameAxisOf(f.X, f.X.Label, xTicks),
		Y: frameAxisOf(f.Y, f.plot.Y.Label.Text, uprightTicks(f.Y, f.planned.Y, f.Field)),
	}
	out.Worded = len(f.plotter.labels) > 0 || f.Field != nil && f.Field.Numbers ||
		slices.ContainsFunc(f.Guides, func(g figure.Guide) bool { return g.Label != "" })
	upright := out.Y.Label
	if f.Field != nil {
		scale := look.ScaleAxis(f.Field.Tile)
		out.Bar = new(frameAxisOf(scale, alongAxis(f.Field.BarLabel, f.planned.Y), barTicks(scale, f.height)))
		upright += "\n" + out.Bar.Label
	}
	least := f.leastSize(out.X, out.Y)
	out.Least = [2]length{ceil(least.X), ceil(max(least.Y, min(bodyType.Width(upright), f.height)))}
	for i, entry := range f.legendBoxes() {
		at := corner.Add(pt(length(entry.Box[0]), length(entry.Box[1]+entry.Box[3]/2)-signHeight/2))
		out.Legend = append(out.Legend, legendEntry{entry.Name, rectOf(boxAt(at, signWidth(f.Legend()[i]), signHeight))})
	}
	return out
}

func frameAxisOf(a look.Axis, label string, ticks []plot.Tick) frameAxis {
	out := frameAxis{Label: label, Named: len(a.Names) > 0, Places: []float64{}, Texts: []string{}}
	for _, tick := range ticks {
		if !tick.IsMinor() {
			out.Places = append(out.Places, tidy(length(100*a.Place(tick.Value)))/100)
			out.Texts = append(out.Texts, tick.Label)
		}
	}
	return out
}

// leastSize is how far the data can shrink before names, numbers or labels run into each other.
func (f fittedChart) leastSize(x, y frameAxis) point {
	least := pt(120, 230)
	if f.Square || f.Field != nil { // these keep their shape
		least.Y = 60
	}
	if slices.ContainsFunc(f.Series, func(s look.Series) bool { return s.Style == figure.StyleTicks }) {
		least.Y = f.height
	}
	if x.Named {
		least.X = max(least.X, 1.3*look.NameSpacing*length(len(x.Texts)))
	}
	if y.Named {
		least.Y = max(least.Y, look.NameSpacing*length(len(y.Texts)))
	}
	if f.Field != nil && f.Field.Numbers {
		cell := roomForNumbers(f.Field.Tile)
		least = pt(max(least.X, cell.X*length(f.Field.Cols)), max(least.Y, cell.Y*length(f.Field.Rows)))
	}
	least = pt(min(least.X, f.width), min(least.Y, f.height))
	for scale := length(1); scale*f.width > least.X; scale -= 0.05 {
		next := scale - 0.05
		if f.labelsClash(pt(next, max(next, least.Y/f.height))) {
			return pt(scale*f.width, max(scale*f.height, least.Y))
		}
	}
	return least
}

// labelsClash reports whether labels would newly cover each other or each other's points, or
// leave the chart, if the data were scaled. Each keeps its size, and its distance from its point.
func (f fittedChart) labelsClash(scale point) bool {
	const mostLabels, reach, dotSize = 300, 4, 14
	labels := f.plotter.labels
	if len(labels) > mostLabels {
		return true
	}
	shift := func(l placedLabel) point { return pt(l.anchor.X*(scale.X-1), l.anchor.Y*(scale.Y-1)) }
	area := box{Min: pt(-reach, -reach), Max: pt(scale.X*f.width+reach, scale.Y*f.height+reach)}
	for _, l := range labels {
		moved := l.box.Add(shift(l))
		if union(area, moved) != area {
			return true
		}
		for _, other := range labels {
			for _, b := range []box{other.box, boxAround(other.anchor, dotSize, dotSize)} {
				if overlap(moved, b.Add(shift(other))) > overlap(l.box, b)+reach {
					return true
				}
			}
		}
	}
	return false
}
