package look

import (
	"math"
	"slices"

	"github.com/nnlab-go/course/nnlab/figure"
	"github.com/nnlab-go/course/nnlab/internal/lists"
)

// Steady fixes the axes and the colours of a player's views so that they suit every
// step, and gives a lone pattern a size that can be seen across a room.
func Steady(p figure.Player) figure.Player {
	p.Views = slices.Clone(p.Views)
	for v, view := range p.Views {
		values := AllValues(p, v)
		view = view.WithTiles(func(tile int, t *figure.Tile) {
			t.Scale = Scale(figure.Tile{Values: values[tile], Scale: t.Scale})
		})
		switch c := view.Content.(type) {
		case figure.Chart:
			view.Content = steadyChart(c, p, v)
		case figure.Grid:
			if tiles := view.Tiles(); len(tiles) == 1 && view.Width == 0 && view.Height == 0 {
				const side, largestCell, margins = 256, 56, 28
				t := tiles[0]
				cell := min(side/math.Sqrt(float64(len(t.Values))), largestCell, 600/float64(t.Cols), 400/float64(t.Rows))
				view.Width, view.Height = max(cell*float64(t.Cols)+margins, 100), max(cell*float64(t.Rows)+margins, 100)
			}
		}
		p.Views[v] = view
	}
	return p
}

// AllValues returns, for each tile of a view, its values and then all that the steps give it.
func AllValues(p figure.Player, view int) [][]float64 {
	values := lists.Map(p.Views[view].Tiles(), func(t figure.Tile) []float64 { return slices.Clone(t.Values) })
	for _, step := range p.Steps {
		for _, c := range step.In(view).Cells {
			values[c.Tile] = append(values[c.Tile], c.Values...)
		}
	}
	return values
}

func steadyChart(c figure.Chart, p figure.Player, view int) figure.Chart {
	all := Resolve(c)
	for _, step := range p.Steps {
		for _, points := range step.In(view).Points {
			s := all.Series[points.Series]
			s.Series = points.Of(s.Series)
			all.Series = append(all.Series, s)
		}
	}
	x, y := all.axes(c.X, c.Y)
	c.X, c.Y = x.Axis, y.Axis
	return c
}
