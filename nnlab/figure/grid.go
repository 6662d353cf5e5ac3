package figure

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/nnlab-go/course/nnlab/internal/lists"
)

// Grid is rows of tiles, such as cues above the results that they gave. Rows may
// differ in length.
type Grid struct {
	Tiles                 [][]Tile
	RowNames, ColumnNames []string
	XLabel, YLabel        string // what the columns and the rows stand for
}

// MaxTiles is the most tiles that one grid holds.
const MaxTiles = 1000

// Columns is the length of the longest row.
func (g Grid) Columns() int {
	most := 0
	for _, row := range g.Tiles {
		most = max(most, len(row))
	}
	return most
}

func (g Grid) check() error {
	tiles := slices.Concat(g.Tiles...)
	switch {
	case len(tiles) == 0:
		return errors.New("there are no patterns to show")
	case len(tiles) > MaxTiles:
		return fmt.Errorf("%d pictures are too many for one figure: show at most %d at a time", len(tiles), MaxTiles)
	case len(g.RowNames) > 0 && len(g.RowNames) != len(g.Tiles):
		return fmt.Errorf("the grid has %d rows but %d row names", len(g.Tiles), len(g.RowNames))
	case len(g.ColumnNames) > 0 && len(g.ColumnNames) != g.Columns():
		return fmt.Errorf("the grid has %d columns but %d column names", g.Columns(), len(g.ColumnNames))
	}
	return firstOf(tiles, Tile.check)
}

func (g Grid) describe() string {
	tiles := slices.Concat(g.Tiles...)
	captions := lists.Map(tiles[:min(len(tiles), 20)], func(t Tile) string { return t.Caption })
	what := fmt.Sprintf("%d pictures", len(tiles))
	if len(tiles) == 1 {
		what = "A picture"
	}
	return join(": ", fmt.Sprintf("%s of %d × %d units", what, tiles[0].Rows, tiles[0].Cols),
		join("; ", join(", ", g.RowNames...), join(", ", g.ColumnNames...), join(", ", captions...)))
}

func (g Grid) plainText() string {
	if len(g.Tiles)*g.Columns() > 60 {
		return "[" + g.describe() + "]"
	}
	var cells [][]string
	add := func(rowName string, words []string) {
		if len(g.RowNames) > 0 {
			words = append([]string{rowName}, words...)
		}
		cells = append(cells, words)
	}
	if len(g.ColumnNames) > 0 {
		add("", g.ColumnNames)
	}
	for i, row := range g.Tiles {
		if i > 0 {
			add("", nil)
		}
		name := ""
		if len(g.RowNames) > 0 {
			name = g.RowNames[i]
		}
		for _, words := range sideBySide(row) {
			add(name, words)
			name = ""
		}
	}
	return strings.Join(align(cells, "  ", func(int) bool { return false }), "\n")
}

// sideBySide returns, for each line of text, the part of each tile on that line.
func sideBySide(tiles []Tile) [][]string {
	var lines [][]string
	for j, t := range tiles {
		own := t.lines()
		if t.Caption != "" {
			own = append(own, t.Caption)
		}
		for i, line := range own {
			if i == len(lines) {
				lines = append(lines, make([]string, len(tiles)))
			}
			lines[i][j] = line
		}
	}
	return lines
}
