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
	var eventful []int
	for i, s := range p.Steps {
		if i == 0 || i == len(p.Steps)-1 || len(s.Cells)+len(s.Points) > 0 {
			eventful = append(eventful, i)
		}
	}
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
	for n, s := range steps {
		for _, c := range s.Cells {
			for i := 0; i < len(c.Cells) && c.View == view; i++ {
				tiles[c.Tile].Values[c.Cells[i]] = c.Values[i]
			}
		}
		for _, c := range s.Picked {
			for i := 0; i < len(c.Cells) && c.View == view && n == len(steps)-1; i++ {
				tiles[c.Tile].Marks[c.Cells[i]] |= Picked
			}
		}
		for _, c := range s.Points {
			if c.View == view {
				chart.Series[c.Series] = c.Of(chart.Series[c.Series])
			}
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
