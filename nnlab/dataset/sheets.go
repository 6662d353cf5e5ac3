package dataset

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"github.com/nnlab-go/course/nnlab/figure"
	"github.com/nnlab-go/course/nnlab/internal/lists"
	"github.com/nnlab-go/course/nnlab/internal/mistake"
)

// Tabular is a result that can be saved as one table.
type Tabular interface{ Table() Table }

// Workbook is a result that is saved as several sheets. Each is called by its
// table's name: see [Table.Named].
type Workbook interface{ Sheets() []Table }

// Table returns t, so that a table is [Tabular] too.
func (t Table) Table() Table { return t.made() }

// Stack puts tables one under another, with a first column that tells which
// each row came from. A column that a table lacks is missing in its rows.
func Stack(tables ...Table) Table {
	var order, origins []string
	parts := map[string][]stacked{}
	for i, t := range tables {
		for j, c := range t.made().columns {
			if parts[c.Name] == nil {
				order = append(order, c.Name)
			}
			parts[c.Name] = append(parts[c.Name], stacked{&t.columns[j], len(origins)})
		}
		origins = append(origins, slices.Repeat([]string{cmp.Or(t.name, fmt.Sprintf("Sheet%d", i+1))}, t.Len())...)
	}
	columns := lists.Map(order, func(name string) Column {
		if slices.ContainsFunc(parts[name], func(p stacked) bool { return p.IsText() }) {
			return Texts(name, stackValues(parts[name], len(origins), "", Column.Text))
		}
		return Numbers(name, stackValues(parts[name], len(origins), math.NaN(), Column.Number))
	})
	return prepend(Texts("sheet", origins), columns)
}

// stacked is a column of one table, and the row of the stack at which it starts.
type stacked struct {
	*Column
	start int
}

func stackValues[T any](parts []stacked, rows int, missing T, value func(Column, int) T) []T {
	values := slices.Repeat([]T{missing}, rows)
	for _, p := range parts {
		for row := range p.Len() {
			values[p.start+row] = value(*p.Column, row)
		}
	}
	return values
}

func withRowNames(rowNames []string, t Table) Table {
	return prepend(Texts("name", rowNames), t.columns)
}

// prepend makes a table in which first gives way if its name is taken.
func prepend(first Column, rest []Column) Table {
	first.Name = UniqueNames(append(namesOf(rest), first.Name))[len(rest)]
	return New(append([]Column{first}, rest...)...)
}

// UniqueNames gives a column without a name one such as column_3, and numbers a
// name that is repeated: score, score_2, score_3.
func UniqueNames(given []string) []string {
	owner, copies := map[string]int{}, map[string]int{}
	for j, name := range slices.Backward(given) {
		owner[name] = j
	}
	unique := make([]string, len(given))
	for j, name := range given {
		base := cmp.Or(name, defaultName(j))
		name = base
		for first, taken := owner[name]; taken && first != j; first, taken = owner[name] {
			copies[base]++
			name = fmt.Sprintf("%s_%d", base, copies[base]+1)
		}
		unique[j], owner[name] = name, j
	}
	return unique
}

// FromMatrix returns a matrix as a table with default column names.
func FromMatrix(m figure.Matrix) Table {
	rows, width := m.Dims()
	return New(lists.Make(width, func(j int) Column {
		return Numbers(defaultName(j), lists.Make(rows, func(i int) float64 { return m.At(i, j) }))
	})...)
}

// FromFigure returns the numbers behind a figure: a table for each table, heat
// map, chart and picture in it. Its caption becomes their note.
func FromFigure(f figure.Figure) (tables []Table) {
	switch content := f.Content.(type) {
	case figure.Panels:
		return captioned(slices.Concat(lists.Map(content.Figures, FromFigure)...), f.Footnote)
	case figure.Player:
		tables = FromFigure(content.Strip())
	case figure.Table:
		header := append(slices.Clone(content.Header), make([]string, content.Columns()-len(content.Header))...)
		tables = append(tables, FromRows(UniqueNames(header), content.Rows))
	case figure.Grid:
		for _, tile := range slices.Concat(content.Tiles...) {
			if len(tile.Values) > 0 {
				tables = append(tables, FromMatrix(rowsOf(tile)).Named(tile.Caption))
			}
		}
	case figure.Chart:
		if content.Field != nil {
			tables = append(tables, fromHeatMap(content))
		}
		if len(content.Series) > 0 {
			tables = append(tables, fromSeries(content))
		}
	}
	return captioned(lists.Map(tables, func(t Table) Table { return t.Named(cmp.Or(t.name, f.Heading)) }), f.Footnote)
}

func captioned(tables []Table, caption string) []Table {
	if caption == "" {
		return tables
	}
	return lists.Map(tables, func(t Table) Table { return t.Noted(caption) })
}

func rowsOf(tile figure.Tile) figure.Rows {
	return slices.Collect(slices.Chunk(tile.Values, tile.Cols))
}

func fromHeatMap(c figure.Chart) Table {
	if f := c.Field; f.Left == -0.5 && f.Top == -0.5 && (f.Right > float64(f.Cols) || f.Bottom > float64(f.Rows)) {
		mistake.Panicf("the heat map holds only the means of blocks of its matrix: save the matrix itself")
	}
	t := FromMatrix(rowsOf(c.Field.Tile))
	for j, name := range UniqueNames(c.X.Names) {
		t.columns[j].Name = name
	}
	if len(c.Y.Names) > 0 {
		return withRowNames(c.Y.Names, t)
	}
	return t
}

func fromSeries(c figure.Chart) Table {
	var rows [][]any
	for i, s := range c.Series {
		for k, x := range s.X {
			row := []any{cmp.Or(s.Name, fmt.Sprintf("series %d", i+1)), x, s.Y[k]}
			if at := int(x); float64(at) == x && at >= 0 && at < len(c.X.Names) {
				row[1] = c.X.Names[at]
			}
			rows = append(rows, row)
		}
	}
	return FromRows(UniqueNames([]string{"series", cmp.Or(c.X.Label, "x"), cmp.Or(c.Y.Label, "y")}), rows)
}
