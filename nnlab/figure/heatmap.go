package figure

import (
	"cmp"
	"fmt"
	"math"
	"strconv"

	"github.com/nnlab-go/course/nnlab/internal/lists"
	"github.com/nnlab-go/course/nnlab/internal/mistake"
)

// Field is a tile spread over a rectangle of a chart, with a colour bar.
type Field struct {
	Tile
	Left, Right float64 // x at the outer edges of the first and last column
	Top, Bottom float64 // y at the outer edges of the first and last row
	BarLabel    string
}

// Matrix is the part of gonum's mat.Matrix that a heat map needs.
type Matrix interface {
	Dims() (rows, columns int)
	At(row, column int) float64
}

// maxHeatSide is about the number of pixels across a heat map. Larger matrices
// are averaged in blocks, so that their figures stay small.
const maxHeatSide = 1024

// HeatMap draws a matrix as it is printed, row 0 on top, with a colour bar. If
// any value is negative, the colours diverge from 0. NaN is drawn as missing.
func HeatMap(rows [][]float64) Figure { return HeatMapOf(Rows(rows)) }

// Rows is a list of rows as a [Matrix].
type Rows [][]float64

// At returns the number in row i and column j.
func (r Rows) At(i, j int) float64 { return r[i][j] }

// Dims returns the numbers of rows and columns. It stops if the rows differ in length.
func (r Rows) Dims() (rows, columns int) {
	if len(r) > 0 {
		columns = len(r[0])
	}
	for i, row := range r {
		if len(row) != columns {
			mistake.Panicf("row %d of the matrix has %d numbers but row 0 has %d", i, len(row), columns)
		}
	}
	return len(r), columns
}

// HeatMapOf is [HeatMap] for a gonum matrix.
func HeatMapOf(m Matrix) Figure {
	rows, cols := m.Dims()
	if rows == 0 || cols == 0 {
		mistake.Panicf("the matrix is empty")
	}
	down, across := lists.Blocks(rows, maxHeatSide), lists.Blocks(cols, maxHeatSide)
	tile := Tile{Rows: lists.Blocks(rows, down), Cols: lists.Blocks(cols, across), Numbers: rows <= 16 && cols <= 12}
	var missing, averaged string
	row := make([]float64, cols)
	tile.Values = lists.BlockMeans(rows, cols, down, across, func(i int) []float64 {
		for j := range row {
			row[j] = m.At(i, j)
			if math.IsInf(row[j], 0) {
				mistake.Panicf("the matrix has %v in row %d, column %d (counted from 0), which no colour can show", row[j], i, j)
			} else if math.IsNaN(row[j]) && missing == "" {
				missing = fmt.Sprintf("Grey cells hold no number (NaN); the first is in row %d, column %d.", i, j)
			}
		}
		return row
	})
	if down*across > 1 {
		averaged = fmt.Sprintf("Each dot is the mean of %d × %d cells.", down, across)
	}
	return New(Chart{
		Y:     Axis{Reversed: true},
		Field: &Field{Tile: tile, Left: -0.5, Right: float64(cols) - 0.5, Top: -0.5, Bottom: float64(rows) - 0.5},
	}).Caption(join(" ", averaged, missing))
}

// Weights draws weights as a heat map whose colours diverge from 0, with a row
// for each receiving unit.
func Weights(m Matrix) Figure {
	return HeatMapOf(m).withField("Weights", func(field *Field) { field.Scale.Colors = Diverging }).
		ColorLabel("weight").XLabel("from unit").YLabel("to unit")
}

// ColorLabel labels the colour bar of a heat map.
func (f Figure) ColorLabel(label string) Figure {
	return f.withField("ColorLabel", func(field *Field) { field.BarLabel = label })
}

// ColorRange fixes the values at the ends of the colour bar, so that heat maps
// can be compared.
func (f Figure) ColorRange(low, high float64) Figure {
	return f.withField("ColorRange", func(field *Field) { field.Scale.Min, field.Scale.Max = low, high })
}

func (f Figure) withField(method string, change func(*Field)) Figure {
	return f.withChart(method, func(c *Chart) {
		if c.Field == nil {
			mistake.Panicf("%s needs a heat map", method)
		}
		field := *c.Field
		change(&field)
		c.Field = &field
	})
}

func (f Field) check(x, y Axis) error {
	switch {
	case len(y.Names) > 0 && len(y.Names) != f.Rows:
		return fmt.Errorf("the heat map has %d rows but %d row names", f.Rows, len(y.Names))
	case len(x.Names) > 0 && len(x.Names) != f.Cols:
		return fmt.Errorf("the heat map has %d columns but %d column names", f.Cols, len(x.Names))
	case f.Left == f.Right || f.Top == f.Bottom || x.Log || y.Log:
		return fmt.Errorf("the heat map needs a rectangle on linear axes, not x from %v to %v and y from %v to %v", f.Left, f.Right, f.Top, f.Bottom)
	}
	return cmp.Or(f.Tile.check(), mistake.NotFinite("the edges of the heat map", []float64{f.Left, f.Right, f.Top, f.Bottom}))
}

func (f Field) describe() string {
	low, high := f.extremes()
	return fmt.Sprintf("a heat map of %d × %d values from %s to %s", f.Rows, f.Cols, Format(low), Format(high))
}

func (f Field) table(columnNames, rowNames []string) Table {
	if len(columnNames) == 0 {
		columnNames = lists.Make(f.Cols, strconv.Itoa)
	}
	if len(rowNames) == 0 {
		rowNames = lists.Make(f.Rows, strconv.Itoa)
	}
	t := Table{Header: append([]string{""}, columnNames...)}
	for i, name := range rowNames {
		row := []any{name}
		for _, v := range f.Values[i*f.Cols:][:f.Cols] {
			row = append(row, v)
		}
		t.Rows = append(t.Rows, row)
	}
	return t
}
