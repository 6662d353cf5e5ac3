package pattern

import (
	"fmt"
	"slices"
	"strings"

	"github.com/nnlab-go/course/nnlab/figure"
	"github.com/nnlab-go/course/nnlab/internal/mistake"
)

// Tile returns the pattern as part of a figure, with its name as the caption.
func (p Pattern) Tile() figure.Tile {
	const most = 1 << 22
	if p.Len() == 0 {
		mistake.Panicf("the pattern is empty: it has not been made yet")
	} else if p.Len() > most {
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
	var grid figure.Grid
	for _, row := range rows {
		tiles := make([]figure.Tile, len(row))
		for i, p := range row {
			tiles[i] = p.Tile()
		}
		grid.Tiles = append(grid.Tiles, tiles)
	}
	return figure.New(grid)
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
	names := make([]string, len(patterns))
	for i, p := range patterns {
		if names[i] = p.name; p.name == "" {
			names[i] = fmt.Sprintf("pattern %d", i)
		}
	}
	return names
}

// Figure shows the overlaps as a heat map.
func (s Similarity) Figure() figure.Figure {
	return figure.HeatMap(s.Overlaps).RowNames(s.Names...).ColumnNames(s.Names...).
		ColorRange(-1, 1).ColorLabel("overlap").Title("Overlap between patterns")
}
