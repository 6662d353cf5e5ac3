package figure

import (
	"errors"
	"fmt"
	"strings"

	"github.com/nnlab-go/course/nnlab/internal/lists"
)

// Table is rows of cells under a header. A cell is a string, an int, a float64,
// a bool, a [Tile] for a small picture, or nil for nothing.
type Table struct {
	Header []string // may be empty
	Rows   [][]any
}

// MaxRows is the most rows that one table shows.
const MaxRows = 2000

// Columns is the number of columns.
func (t Table) Columns() int {
	if len(t.Header) == 0 && len(t.Rows) > 0 {
		return len(t.Rows[0])
	}
	return len(t.Header)
}

// Numeric reports whether a column holds numbers and no text, and so is aligned right.
func (t Table) Numeric(column int) bool {
	numeric := false
	for _, row := range t.Rows {
		switch row[column].(type) {
		case int, float64:
			numeric = true
		case string:
			return false
		}
	}
	return numeric
}

// Texts returns the cells as they are written. The numbers of a column line up
// as far as they can without losing a digit.
func (t Table) Texts() [][]string {
	texts := lists.Map(t.Rows, func([]any) []string { return make([]string, t.Columns()) })
	for j := range t.Columns() {
		var numbers []float64
		for _, row := range t.Rows {
			if v, ok := row[j].(float64); ok {
				numbers = append(numbers, v)
			}
		}
		format := columnFormat(numbers)
		for i, row := range t.Rows {
			texts[i][j] = cellText(row[j], format)
		}
	}
	return texts
}

func cellText(cell any, format func(float64) string) string {
	switch c := cell.(type) {
	case nil:
		return ""
	case float64:
		return format(c)
	case bool:
		if c {
			return "yes"
		}
		return "no"
	case Tile:
		if c.Rows*c.Cols > 40 {
			return fmt.Sprintf("[%d × %d]", c.Rows, c.Cols)
		}
		return strings.Join(c.lines(), "/")
	}
	return fmt.Sprint(cell)
}

func (t Table) check() error {
	if t.Columns() == 0 {
		return errors.New("the table has no columns")
	}
	if len(t.Rows) > MaxRows {
		return fmt.Errorf("%d rows are too many to show: show at most %d at a time", len(t.Rows), MaxRows)
	}
	for i, row := range t.Rows {
		if len(row) != t.Columns() {
			return fmt.Errorf("row %d of the table has %d cells but the table has %d columns", i, len(row), t.Columns())
		}
		if err := firstOf(row, checkCell); err != nil {
			return err
		}
	}
	return nil
}

func checkCell(cell any) error {
	switch c := cell.(type) {
	case nil, string, int, float64, bool:
		return nil
	case Tile:
		return c.check()
	}
	return fmt.Errorf("a table cannot hold a %T", cell)
}

func (t Table) describe() string {
	return join(": ", fmt.Sprintf("A table of %d rows", len(t.Rows)), join(", ", t.Header...))
}

func (t Table) plainText() string {
	cells := t.Texts()
	if len(t.Header) > 0 {
		cells = append([][]string{t.Header}, cells...)
	}
	return strings.Join(align(cells, "  ", t.Numeric), "\n")
}
