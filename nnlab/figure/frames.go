package figure

import (
	"cmp"
	"iter"
	"slices"

	"github.com/nnlab-go/course/nnlab/internal/lists"
)

// Counter names a step, as in "epoch 200".
func (p Player) Counter(step int) string {
	return cmp.Or(p.Unit, "step") + " " + Format(p.Steps[step].At)
}

// Moments chooses up to most steps, evenly from those that change something, with the first and the last.
func (p Player) Moments(most int) []int {
	last := len(p.Steps) - 1
	eventful := lists.Filter(lists.Below[int](last+1), func(i int) bool { return i == 0 || i == last || p.Steps[i].isEventful() })
	return lists.Evenly(eventful, most)
}

// Frames yields the views as they are at each of the steps, which must be in order.
func (p Player) Frames(steps []int) iter.Seq2[int, []Figure] {
	return func(yield func(int, []Figure) bool) {
		views, done := p.Views, 0
		for _, step := range steps {
			views = slices.Clone(views)
			for v := range views {
				views[v] = p.advanced(views[v], v, p.Steps[done:step+1])
			}
			done = step + 1
			if !yield(step, views) {
				return
			}
		}
	}
}

// advanced returns a view after more steps.
func (p Player) advanced(f Figure, view int, steps []Step) Figure {
	atStart := p.Views[view].Tiles()
	f = f.WithTiles(func(tile int, t *Tile) {
		t.Values, t.Marks = slices.Clone(t.Values), make([]Mark, len(t.Values))
		copy(t.Marks, atStart[tile].Marks)
	})
	tiles := f.Tiles()
	chart, isChart := f.Content.(Chart)
	chart.Series = slices.Clone(chart.Series)
	var last Step
	for _, s := range steps {
		last = s.In(view)
		for _, c := range last.Cells {
			for i, cell := range c.Cells {
				tiles[c.Tile].Values[cell] = c.Values[i]
			}
		}
		for _, c := range last.Points {
			chart.Series[c.Series] = c.Of(chart.Series[c.Series])
		}
	}
	for _, c := range last.Picked {
		for _, cell := range c.Cells {
			tiles[c.Tile].Marks[cell] |= Picked
		}
	}
	if isChart {
		f.Content = chart
	}
	return f
}

// Of returns a series with these points in place of its own.
func (c Points) Of(s Series) Series {
	s.X, s.Y, s.Low, s.High, s.Labels = c.X, c.Y, nil, nil, nil
	return s
}

// Strip is the player's Still, or else a film strip of its first view.
func (p Player) Strip() Figure {
	const mostTiles, mostPanels, inRow = 8, 6, 3
	if p.Still.Content != nil {
		return p.Still
	}
	name := func(step int) string { return join(": ", p.Counter(step), p.Steps[step].Note) }
	if _, isGrid := p.Views[0].Content.(Grid); isGrid && len(p.Views[0].Tiles()) == 1 {
		var row []Tile
		for step, views := range p.Frames(p.Moments(mostTiles)) {
			tile := views[0].Tiles()[0]
			tile.Caption = name(step)
			row = append(row, tile)
		}
		return Figure{Content: Grid{Tiles: [][]Tile{row}}}
	}
	strip := Panels{Columns: inRow}
	for step, views := range p.Frames(p.Moments(mostPanels)) {
		strip.Figures = append(strip.Figures, Figure{Content: views[0].Content, Heading: name(step)})
	}
	return Figure{Content: strip}
}
