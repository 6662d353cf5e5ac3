// Package dataset holds tables of cases, and the tasks that a net learns from them.
//
// A [Table] never changes: a method such as [Table.Where] returns a new one.
// Columns are named in any letter case. Choose some with [Table.Inputs] and
// [Task.Outputs], or by a sheet's marks with [Table.Marked], to get a [Task].
//
// Package tablefile, below this one, reads and writes files.
package dataset

import (
	"fmt"
	"math"
	"reflect"
	"slices"

	"github.com/nnlab-go/course/nnlab/figure"
	"github.com/nnlab-go/course/nnlab/internal/lists"
	"github.com/nnlab-go/course/nnlab/internal/mistake"
	"github.com/nnlab-go/course/nnlab/internal/words"
)

// Table is named columns of equal length. Each row is a case.
type Table struct {
	name    string
	columns []Column
	cases   []int // each row's number before filtering and sorting; nil for 1, 2, 3, …
	notes   []string
	label   string // the column that names the rows, if that is known
}

// New returns a table of columns, such as those of [Numbers] and [Texts].
func New(columns ...Column) Table { return Table{}.holding(slices.Clone(columns)) }

// holding returns the same cases with other columns.
func (t Table) holding(columns []Column) Table {
	if len(columns) == 0 {
		mistake.Panicf("a table needs at least one column")
	}
	seen := map[string]bool{}
	for j, c := range columns {
		switch {
		case c.Name == "":
			mistake.Panicf("column %d (counted from 0) has no name", j)
		case seen[c.Name]:
			mistake.Panicf("the table would have two columns called %q", c.Name)
		case c.Len() != columns[0].Len():
			mistake.Panicf("the column %q has %d values but %q has %d", c.Name, c.Len(), columns[0].Name, columns[0].Len())
		}
		seen[c.Name] = true
	}
	t.columns = columns
	return t
}

// FromRows returns a table with these column names. Rows may be a [][]float64,
// a [][]int, or a [][]any that mixes numbers, text, truth values and nil for missing.
func FromRows[T any](names []string, rows [][]T) Table {
	for i, row := range rows {
		if len(row) != len(names) {
			mistake.Panicf("row %d (counted from 0) has %d values but there are %d column names", i, len(row), len(names))
		}
	}
	columns := make([]Column, len(names))
	for j, name := range names {
		columns[j] = columnOf(name, lists.Map(rows, func(row []T) any { return row[j] }))
	}
	return New(columns...)
}

// columnOf makes a column of numbers, unless a cell is something else.
func columnOf(name string, cells []any) Column {
	numeric := true
	numbers := lists.Map(cells, func(cell any) float64 {
		v, ok := numberOf(cell)
		numeric = numeric && ok
		return v
	})
	if numeric {
		return Numbers(name, numbers)
	}
	return Texts(name, lists.Map(cells, func(cell any) string {
		if v, ok := numberOf(cell); ok {
			return FormatNumber(v)
		} else if picture, ok := cell.(figure.Tile); ok {
			return fmt.Sprint(rowsOf(picture))
		}
		return fmt.Sprint(cell)
	}))
}

func numberOf(cell any) (number float64, ok bool) {
	switch v := reflect.ValueOf(cell); {
	case cell == nil, cell == "":
		return math.NaN(), true
	case cell == true:
		return 1, true
	case cell == false:
		return 0, true
	case v.CanFloat(), v.CanInt(), v.CanUint():
		return v.Convert(reflect.TypeFor[float64]()).Float(), true
	}
	return 0, false
}

// defaultName is what a column is called when it has no name. Position counts from 0.
func defaultName(position int) string { return fmt.Sprintf("column_%d", position+1) }

// Name is what the table is called, such as the name of its file. It may be empty.
func (t Table) Name() string { return t.name }

// Named returns the table under a name.
func (t Table) Named(name string) Table {
	t.name = name
	return t
}

// Notes says what was passed over or assumed when the table was read.
func (t Table) Notes() []string { return slices.Clone(t.notes) }

// Noted returns the table with more notes, each a sentence.
func (t Table) Noted(notes ...string) Table {
	t.notes = slices.Concat(t.notes, notes)
	return t
}

// Len is the number of rows.
func (t Table) Len() int {
	if len(t.columns) == 0 {
		return 0
	}
	return t.columns[0].Len()
}

// Names lists the columns' names.
func (t Table) Names() []string { return namesOf(t.columns) }

func namesOf(columns []Column) []string {
	return lists.Map(columns, func(c Column) string { return c.Name })
}

// Columns returns the columns.
func (t Table) Columns() []Column { return slices.Clone(t.made().columns) }

// Numbers returns the values in a column of numbers, with NaN for missing.
func (t Table) Numbers(name string) []float64 { return t.numeric(name).Numbers() }

// Texts returns the values in any column as text, with "" for missing.
func (t Table) Texts(name string) []string { return lists.Make(t.Len(), t.column(name).Text) }

func (t Table) made() Table {
	if len(t.columns) == 0 {
		mistake.Panicf("the table is empty: it has not been made yet")
	}
	return t
}

func (t Table) position(name string) int {
	if j := slices.IndexFunc(t.made().columns, func(c Column) bool { return c.Name == name }); j >= 0 {
		return j
	}
	return mistake.Must(words.Find("column", name, t.Names()))
}

func (t Table) column(name string) Column { return t.columns[t.position(name)] }

func (t Table) numeric(name string) Column {
	c := t.column(name)
	if c.Doubt != "" {
		mistake.Panicf("the column %q holds text, not numbers: %s", c.Name, c.Doubt)
	} else if c.IsText() {
		mistake.Panicf("the column %q holds text, not numbers: leave it out, or put .OneHot(%q) straight after the table and write %q for the columns of 0 and 1 that this adds",
			c.Name, c.Name, c.Name+"_*")
	}
	return c
}

func (t Table) textColumns() []Column { return lists.Filter(t.columns, Column.IsText) }

func (t Table) allRows() []int { return lists.Below[int](t.Len()) }

func (t Table) caseNumber(row int) int {
	if t.cases == nil {
		return row + 1
	}
	return t.cases[row]
}
