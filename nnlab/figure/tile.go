package figure

import (
	"fmt"
	"math"
	"slices"

	"github.com/nnlab-go/course/nnlab/internal/lists"
)

// Tile is a rectangle of coloured cells: a pattern, a layer or a matrix.
type Tile struct {
	Rows, Cols int
	Values     []float64 // row by row from the top left; NaN is missing
	Scale      Scale
	Numbers    bool   // write each value in its cell
	Marks      []Mark // optional, one for each cell
	Caption    string // under the tile
}

// Mark is a set of signs drawn on a cell.
type Mark uint8

// The marks.
const (
	Picked Mark = 1 << iota
	Clamped
	Deactivated
	Wrong
)

// Scale turns values into colours.
type Scale struct {
	Colors   Colors
	Min, Max float64 // the values at its ends; if they are equal, they follow the data
}

// Colors is a kind of colour scale.
type Colors int

// The kinds of scale. Automatic is Diverging if any value is negative, and
// otherwise Sequential. Activity runs from dark (off) to light (on), from 0 to 1
// unless told otherwise.
const (
	Automatic Colors = iota
	Sequential
	Diverging
	Activity
)

// ResolvedScale returns the tile's scale with nothing left automatic: its range
// is never empty, and a diverging one is centred on 0.
func (t Tile) ResolvedScale() Scale {
	s := t.Scale
	switch {
	case s.Min < s.Max:
	case s.Colors == Activity:
		s.Min, s.Max = 0, 1
	default:
		s.Min, s.Max = t.extremes()
	}
	if s.Colors == Automatic {
		s.Colors = Sequential
		if s.Min < 0 {
			s.Colors = Diverging
		}
	}
	if s.Colors == Diverging {
		reach := max(math.Abs(s.Min), math.Abs(s.Max))
		if indistinct(0, reach) {
			reach = 1
		}
		s.Min, s.Max = -reach, reach
	} else if indistinct(s.Min, s.Max) {
		s.Min, s.Max = max(min(0, 2*s.Min), -math.MaxFloat64), min(max(1, 2*s.Max), math.MaxFloat64)
	}
	return s
}

func (t Tile) extremes() (low, high float64) {
	low, high = math.Inf(1), math.Inf(-1)
	for _, v := range t.Values {
		if !math.IsNaN(v) {
			low, high = min(low, v), max(high, v)
		}
	}
	if low > high {
		return 0, 0
	}
	return low, high
}

func (t Tile) check() error {
	switch {
	case t.Rows < 1 || t.Cols < 1 || len(t.Values) != t.Rows*t.Cols:
		return fmt.Errorf("a picture of %d × %d cells cannot hold %d values", t.Rows, t.Cols, len(t.Values))
	case len(t.Marks) > 0 && len(t.Marks) != len(t.Values):
		return fmt.Errorf("the picture has %d cells but %d marks", len(t.Values), len(t.Marks))
	case t.Scale.Colors < Automatic || t.Scale.Colors > Activity:
		return fmt.Errorf("there is no colour scale %d", t.Scale.Colors)
	case !(t.Scale.Min <= t.Scale.Max) || math.IsInf(t.Scale.Max-t.Scale.Min, 0):
		return fmt.Errorf("the colours cannot run from %v to %v", t.Scale.Min, t.Scale.Max)
	}
	if i := slices.IndexFunc(t.Values, func(v float64) bool { return math.IsInf(v, 0) }); i >= 0 {
		return fmt.Errorf("the picture has %v in row %d, column %d (counted from 0), which no colour can show", t.Values[i], i/t.Cols, i%t.Cols)
	}
	return nil
}

// maxTextSide bounds the plain text of a tile, which is saved with every output.
const maxTextSide = 64

// lines writes the tile as numbers, or as # for a light cell and . for a dark one.
func (t Tile) lines() []string {
	if t.Rows > maxTextSide || t.Cols > 4*maxTextSide {
		return []string{fmt.Sprintf("[%d × %d cells]", t.Rows, t.Cols)}
	}
	rows := slices.Collect(slices.Chunk(t.Values, t.Cols))
	if t.Numbers {
		cells := lists.Map(rows, func(row []float64) []string { return lists.Map(row, Format) })
		return align(cells, " ", func(int) bool { return true })
	}
	scale := t.ResolvedScale()
	sign := func(v float64) byte {
		if v > (scale.Min+scale.Max)/2 {
			return '#'
		}
		return '.'
	}
	return lists.Map(rows, func(row []float64) string { return string(lists.Map(row, sign)) })
}
