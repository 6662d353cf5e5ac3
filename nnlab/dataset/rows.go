package dataset

import (
	"cmp"
	"slices"

	"github.com/nnlab-go/course/nnlab/internal/lists"
	"github.com/nnlab-go/course/nnlab/internal/mistake"
)

// Row is one case, as [Table.Where] and [Table.Derive] hand it to a function.
type Row struct {
	table *Table
	index int
}

// Number returns the case's value in a column of numbers, or NaN if it is missing.
func (r Row) Number(name string) float64 { return r.table.numeric(name).Number(r.index) }

// Text returns the case's value in any column as text, or "" if it is missing.
func (r Row) Text(name string) string { return r.table.column(name).Text(r.index) }

// Where keeps the rows for which keep returns true.
func (t Table) Where(keep func(Row) bool) Table {
	return t.filter(func(row int) bool { return keep(Row{&t, row}) })
}

// Between keeps the rows whose value in a column lies from low to high.
func (t Table) Between(name string, low, high float64) Table {
	values := t.Numbers(name)
	return t.filter(func(row int) bool { return low <= values[row] && values[row] <= high })
}

// Equal keeps the rows whose value in a column is one of values, which may be
// numbers or text.
func (t Table) Equal(name string, values ...any) Table {
	c, wanted := t.column(name), columnOf(name, values)
	texts := lists.Make(wanted.Len(), wanted.Text)
	return t.filter(func(row int) bool { return slices.Contains(texts, c.Text(row)) })
}

// Cases keeps the cases with these numbers. Cases are numbered from 1 in the
// order of their file, and keep their number when a table is filtered or sorted.
func (t Table) Cases(numbers ...int) Table {
	all := lists.Make(t.Len(), t.caseNumber)
	return t.take(lists.Map(numbers, func(number int) int {
		row := slices.Index(all, number)
		if row < 0 {
			mistake.Panicf("the table has no case %d: its %d cases are numbered from 1, as they were before any filter", number, t.Len())
		}
		return row
	}))
}

// Head keeps the first rows.
func (t Table) Head(rows int) Table {
	mistake.UnlessAtLeast("the number of rows", rows, 0)
	return t.filter(func(row int) bool { return row < rows })
}

// SortBy orders the rows by a column, from low to high, with missing values
// last. Rows that tie keep their order.
func (t Table) SortBy(name string) Table { return t.sorted(t.column(name), 1) }

// SortDownBy is [Table.SortBy] from high to low.
func (t Table) SortDownBy(name string) Table { return t.sorted(t.column(name), -1) }

func (t Table) sorted(c Column, direction int) Table {
	present, missing := slices.DeleteFunc(t.allRows(), c.IsMissing), lists.Filter(t.allRows(), c.IsMissing)
	slices.SortFunc(present, func(a, b int) int { return cmp.Or(direction*c.compare(a, b), a-b) })
	return t.take(append(present, missing...))
}

func (c Column) compare(a, b int) int {
	if c.IsText() {
		return cmp.Compare(c.Text(a), c.Text(b))
	}
	return cmp.Compare(c.Number(a), c.Number(b))
}

func (t Table) filter(keep func(row int) bool) Table { return t.take(lists.Filter(t.allRows(), keep)) }

func (t Table) take(rows []int) Table {
	t.cases = lists.Map(rows, t.caseNumber)
	t.columns = lists.Map(t.made().columns, func(c Column) Column { return c.take(rows) })
	return t
}

func (c Column) take(rows []int) (taken Column) {
	if c.IsText() {
		taken = Texts(c.Name, lists.Map(rows, c.Text))
	} else {
		taken = Numbers(c.Name, lists.Map(rows, c.Number))
	}
	taken.Meaning, taken.Mark, taken.Doubt = c.Meaning, c.Mark, c.Doubt
	return taken
}
