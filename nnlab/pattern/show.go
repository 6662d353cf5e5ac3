package pattern

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/nnlab-go/course/nnlab/figure"
	"github.com/nnlab-go/course/nnlab/internal/lists"
	"github.com/nnlab-go/course/nnlab/internal/mistake"
)

// In a figure a unit takes 8 bytes, so these are the most in one pattern and in one grid.
const maxShown, maxInGrid = 1 << 22, 1 << 24

// Tile returns the pattern as part of a figure, with its name as the caption.
func (p Pattern) Tile() figure.Tile {
	if p.Len() == 0 {
		mistake.Panicf("the pattern is empty: it has not been made yet")
	} else if p.Len() > maxShown {
		mistake.Panicf("a pattern of %d × %d units is too large to show: shrink it with Fit", p.rows, p.cols)
	}
	caption := p.name
	if p.freshSeed != 0 {
		caption = strings.TrimSpace(fmt.Sprintf("%s (seed %d)", p.name, p.freshSeed))
	}
	return figure.Tile{Rows: p.rows, Cols: p.cols, Values: p.Bits(), Scale: figure.Scale{Colors: figure.Activity}, Caption: caption}
}

// Figure shows the pattern as a picture.
func (p Pattern) Figure() figure.Figure { return Grid([]Pattern{p}) }

// Grid shows rows of patterns. Name them with RowNames and ColumnNames.
func Grid(rows ...[]Pattern) figure.Figure {
	units := 0
	for _, p := range slices.Concat(rows...) {
		units += min(p.Len(), maxShown) // Tile has better advice for a larger one
	}
	if units > maxInGrid {
		mistake.Panicf("the patterns have more than %d units together, which is too many to show: show fewer, or shrink them with Fit", maxInGrid)
	}
	tiles := lists.Map(rows, func(row []Pattern) []figure.Tile { return lists.Map(row, Pattern.Tile) })
	return figure.New(figure.Grid{Tiles: tiles})
}

// Gallery shows patterns ten to a row.
func Gallery(patterns ...Pattern) figure.Figure {
	return Grid(slices.Collect(slices.Chunk(patterns, 10))...)
}

// Shades shows states between off and on as a picture in greys. Off is -1 if
// any state is negative, and otherwise 0; on is 1.
func Shades(rows, columns int, states []float64) figure.Figure {
	tile := figure.Tile{Rows: rows, Cols: columns, Values: slices.Clone(states), Scale: figure.Scale{Colors: figure.Activity, Max: 1}}
	if slices.ContainsFunc(states, func(state float64) bool { return state < 0 }) {
		tile.Scale.Min = -1
	}
	return figure.New(figure.Grid{Tiles: [][]figure.Tile{{tile}}})
}

// Names returns the patterns' names. One without a name is called by its position.
func Names(patterns []Pattern) []string {
	return lists.Make(len(patterns), func(i int) string { return cmp.Or(patterns[i].name, fmt.Sprintf("pattern %d", i)) })
}

// Figure shows the overlaps as a heat map.
func (s Similarity) Figure() figure.Figure {
	f := figure.HeatMap(s.Overlaps).ColorRange(-1, 1).ColorLabel("overlap").Title("Overlap between patterns")
	if f.Content.(figure.Chart).Field.Rows < len(s.Names) { // it shows the means of blocks
		return f
	}
	return f.RowNames(s.Names...).ColumnNames(s.Names...)
}
