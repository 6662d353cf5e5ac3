package willshaw

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/nnlab-go/course/nnlab/figure"
	"github.com/nnlab-go/course/nnlab/internal/lists"
)

// sketch builds a diagram round a matrix whose top left corner is at 0, 0,
// together with its plain text.
type sketch struct {
	diagram figure.Diagram
	words   []string
	numbers bool
	spacing float64 // from one pattern in a margin to the next; wider where cells are small
}

func (n *Net) newSketch() *sketch {
	side := max(n.inputs, n.outputs)
	return &sketch{numbers: side <= mostNumbered, spacing: max(1.2, float64(side)/mostNumbered)}
}

func (s *sketch) tile(rows int, values []float64) figure.Tile {
	return figure.Tile{Rows: rows, Cols: len(values) / rows, Values: values, Numbers: s.numbers, Scale: figure.Scale{Colors: figure.Activity}}
}

func (s *sketch) place(tile figure.Tile, x, y float64) {
	s.diagram.Tiles = append(s.diagram.Tiles, figure.PlacedTile{Tile: tile, At: figure.Point{X: x, Y: y}})
}

func (s *sketch) label(text string, x, y, align float64) {
	s.diagram.Labels = append(s.diagram.Labels, figure.Label{Text: text, At: figure.Point{X: x, Y: y}, Align: align})
}

// line puts a named row under the matrix at height y, and moves y down.
func (s *sketch) line(tile figure.Tile, y *float64, name string) {
	s.place(tile, 0, *y)
	s.label(name, -0.3, *y+0.5, 1)
	*y += s.spacing
}

func (s *sketch) say(format string, args ...any) {
	s.words = append(s.words, fmt.Sprintf(format, args...))
}

func (s *sketch) figure() figure.Figure {
	s.diagram.Summary = strings.Join(s.words, "\n")
	return figure.New(s.diagram)
}

func digits(values []float64) string { return strings.Join(lists.Map(values, figure.Format), "") }

func wrongCells(got, want []float64) []figure.Mark {
	marks := make([]figure.Mark, len(got))
	for i := range got {
		if got[i] != want[i] {
			marks[i] = figure.Wrong
		}
	}
	return marks
}

// wrongNote says in words which cells of a row are marked.
func wrongNote(marks []figure.Mark, row, width int) string {
	columns := lists.Filter(lists.Below[int](width), func(j int) bool { return marks[row*width+j] == figure.Wrong })
	if len(columns) == 0 {
		return ""
	}
	return "  wrong in column " + strings.Join(lists.Map(columns, strconv.Itoa), ", ") + " (counted from 0)"
}
