package figure

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/nnlab-go/course/nnlab/internal/lists"
	"github.com/nnlab-go/course/nnlab/internal/mistake"
)

// Player is something that changes in steps, which a reader can step through. It
// holds the first picture and what each step changes. [Film] makes one from frames.
type Player struct {
	// Views stand side by side. Each is a Grid, a Diagram or a Chart. A chart that
	// no step changes is a time line: it gets a cursor at the step's At.
	Views []Figure
	Steps []Step   // from the start, which is Steps[0]
	Unit  string   // what At counts, such as "epoch"; "step" if empty
	Facts []string // the names of each step's facts
	AtEnd bool     // it opens at the last step, where the result is what matters most
	// Still is shown where nothing can move; if it is empty, a film strip is. A table
	// with a row for each step is also shown under the player.
	Still Figure
}

// Step is what one step of a [Player] changes, and what is said about it.
type Step struct {
	At     float64
	Note   string
	Facts  []string
	Cells  []Cells // that get new values
	Picked []Cells // that are marked during this step only; these need no values
	Points []Points
}

// In returns the step with only what it does to one view.
func (s Step) In(view int) Step {
	inView := func(c Cells) bool { return c.View == view }
	s.Cells, s.Picked = lists.Filter(s.Cells, inView), lists.Filter(s.Picked, inView)
	s.Points = lists.Filter(s.Points, func(c Points) bool { return c.View == view })
	return s
}

func (s Step) isEventful() bool { return len(s.Cells)+len(s.Points) > 0 }

// Cells is some cells of one tile. The tiles of a view are counted from 0, in order;
// the one tile of a chart is its field.
type Cells struct {
	View, Tile int
	Cells      []int
	Values     []float64
}

// Points is the new points of one series of a chart.
type Points struct {
	View, Series int
	X, Y         []float64
}

// The most that a player holds: steps after its start, and cells and points that they change.
const (
	MaxSteps   = 10_000
	MaxChanges = 2_000_000
)

func (p Player) changes() (count int) {
	for _, s := range p.Steps {
		for _, c := range s.Cells {
			count += len(c.Cells)
		}
		for _, c := range s.Points {
			count += len(c.X)
		}
	}
	return count
}

// Tiles returns copies of the tiles of a grid, a diagram or a chart, in order.
func (f Figure) Tiles() []Tile {
	var tiles []Tile
	f.WithTiles(func(_ int, t *Tile) { tiles = append(tiles, *t) })
	return tiles
}

// WithTiles returns f with each of its [Figure.Tiles] changed. They still share their lists with f.
func (f Figure) WithTiles(change func(position int, t *Tile)) Figure {
	switch c := f.Content.(type) {
	case Grid:
		position := 0
		c.Tiles = slices.Clone(c.Tiles)
		for i := range c.Tiles {
			c.Tiles[i] = slices.Clone(c.Tiles[i])
			for j := range c.Tiles[i] {
				change(position, &c.Tiles[i][j])
				position++
			}
		}
		f.Content = c
	case Diagram:
		c.Tiles = slices.Clone(c.Tiles)
		for i := range c.Tiles {
			change(i, &c.Tiles[i].Tile)
		}
		f.Content = c
	case Chart:
		if c.Field != nil {
			c.Field = new(*c.Field)
			change(0, &c.Field.Tile)
			f.Content = c
		}
	}
	return f
}

// IsTimeLine reports whether a view is a chart that no step changes.
func (p Player) IsTimeLine(view int) bool {
	_, isChart := p.Views[view].Content.(Chart)
	return isChart && !slices.ContainsFunc(p.Steps, func(s Step) bool { return s.In(view).isEventful() })
}

func (p Player) describe() string  { return p.Strip().Description() }
func (p Player) plainText() string { return p.Strip().String() }

func (p Player) check() error {
	switch {
	case len(p.Views) == 0 || len(p.Steps) == 0:
		return errors.New("there is nothing to play")
	case len(p.Steps) > MaxSteps+1:
		return fmt.Errorf("%d steps are too many to play: play at most %d at a time", len(p.Steps)-1, MaxSteps)
	case p.changes() > MaxChanges:
		return fmt.Errorf("%d changes are too many to play, as the most is %d: use fewer or smaller frames", p.changes(), MaxChanges)
	case p.Still.Content != nil && p.Still.Check() != nil:
		return p.Still.Check()
	}
	for _, view := range p.Views {
		switch view.Content.(type) {
		case Chart, Grid, Diagram:
		default:
			return errors.New("only patterns, heat maps and charts can be played")
		}
	}
	tiles := lists.Map(p.Views, Figure.Tiles)
	return cmp.Or(firstOf(p.Views, Figure.Check), firstOf(p.Steps, func(s Step) error {
		if len(s.Facts) > 0 && len(s.Facts) != len(p.Facts) {
			return fmt.Errorf("a step has %d facts but the player has names for %d", len(s.Facts), len(p.Facts))
		}
		return cmp.Or(mistake.NotFinite("the time of a step", []float64{s.At}),
			firstOf(s.Cells, func(c Cells) error { return cmp.Or(c.within(tiles), c.checkValues()) }),
			firstOf(s.Picked, func(c Cells) error { return c.within(tiles) }),
			firstOf(s.Points, func(c Points) error { return c.check(p.Views) }))
	}))
}

func (c Cells) within(tiles [][]Tile) error {
	if !isIndex(c.View, len(tiles)) || !isIndex(c.Tile, len(tiles[c.View])) ||
		slices.ContainsFunc(c.Cells, func(cell int) bool { return !isIndex(cell, len(tiles[c.View][c.Tile].Values)) }) {
		return fmt.Errorf("a step names a cell that tile %d of view %d does not have", c.Tile, c.View)
	}
	return nil
}

func (c Cells) checkValues() error {
	return Tile{Rows: 1, Cols: len(c.Cells), Values: c.Values}.check()
}

func (c Points) check(views []Figure) error {
	if !isIndex(c.View, len(views)) || !isIndex(c.Series, len(seriesOf(views[c.View]))) {
		return fmt.Errorf("a step changes series %d of view %d, but there is no such series", c.Series, c.View)
	}
	return c.Of(Series{}).check(c.Series)
}

func isIndex(i, length int) bool { return i >= 0 && i < length }
