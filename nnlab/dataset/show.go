package dataset

import (
	"fmt"
	"slices"
	"strings"

	"github.com/nnlab-go/course/nnlab/figure"
	"github.com/nnlab-go/course/nnlab/internal/lists"
	"github.com/nnlab-go/course/nnlab/internal/words"
)

// A table of up to shortRows is shown whole, and a longer one by its headRows.
const shortRows, headRows, mostColumns = 40, 10, 60

// Figure shows the table, or the first rows of a long one, with its size and notes.
func (t Table) Figure() figure.Figure {
	if t.Len() <= shortRows {
		return t.first(t.Len())
	}
	return t.first(headRows)
}

// All shows as many rows as a figure can hold.
func (t Table) All() figure.Figure { return t.first(min(t.Len(), figure.MaxRows)) }

func (t Table) String() string {
	if len(t.columns) == 0 {
		return "(an empty table)"
	}
	return t.Figure().String()
}

func (t Table) first(rows int) figure.Figure {
	shown := t.Columns()[:min(len(t.columns), mostColumns)]
	table := figure.Table{Header: namesOf(shown), Rows: make([][]any, rows)}
	for row := range rows {
		table.Rows[row] = lists.Map(shown, func(c Column) any { return c.Cell(row) })
	}
	var size string
	switch {
	case len(shown) < len(t.columns):
		size = fmt.Sprintf("%s; the first %d × %d are shown.", t.size(), rows, len(shown))
	case rows < t.Len():
		size = fmt.Sprintf("%s; the first %d rows are shown.", t.size(), rows)
	case rows > headRows && t.name == "" || rows == 0:
		size = t.size() + "."
	}
	return figure.New(table).Title(t.name).Caption(join(" ", append([]string{size}, t.remarks()...)...))
}

func (t Table) size() string {
	return words.Count(t.Len(), "row") + " × " + words.Count(len(t.columns), "column")
}

// remarks is the notes, and the doubts about the columns that are still there.
func (t Table) remarks() []string { return append(t.Notes(), t.Doubts()...) }

// Doubts has a sentence for each column that is text only for a stray word or two.
func (t Table) Doubts() (doubts []string) {
	for _, c := range t.columns {
		if c.Doubt != "" {
			doubts = append(doubts, fmt.Sprintf("The column %q was read as text: %s.", c.Name, c.Doubt))
		}
	}
	return doubts
}

// Figure reports the preparation: the four counts, each variable's scaling
// factor, and what was left out.
func (t Task) Figure() figure.Figure {
	cases := t.Prepare().Lifted()
	table := figure.Table{Header: []string{"variable", "role", "lowest", "highest", "divided by"}}
	notes := cases.Notes
	add := func(role string, v Variables) {
		lows, highs := v.extremes()
		for j, name := range v.Names {
			table.Rows = append(table.Rows, []any{name, role, lows[j], highs[j], v.Factors[j]})
			if v.Offsets[j] != 0 {
				notes = append(notes, fmt.Sprintf("The output %s is first lifted by %s, since only a Linear unit can go below 0.", name, figure.Format(-v.Offsets[j])))
			}
		}
	}
	add("input", cases.Inputs)
	add("output", cases.Outputs)
	counts := join(", ", words.Count(len(t.table.columns), "variable"), words.Count(cases.Len(), "case"),
		words.Count(cases.Inputs.Len(), "input"), words.Count(cases.Outputs.Len(), "output"))
	return figure.New(table).Title(join(": ", t.table.name, counts)).Caption(join(" ", notes...))
}

func (t Task) String() string { return t.Figure().String() }

// Figure shows the correlations as a heat map.
func (c Correlations) Figure() figure.Figure {
	f := figure.HeatMap(c.R).RowNames(c.Names...).ColumnNames(c.Names...).ColorRange(-1, 1).ColorLabel("r").Title("Correlations")
	if len(c.LeftOut) > 0 {
		return f.Caption(join(" ", f.Footnote, textLeftOut(c.LeftOut)))
	}
	return f
}

func join(separator string, parts ...string) string {
	return strings.Join(slices.DeleteFunc(slices.Clone(parts), func(s string) bool { return s == "" }), separator)
}
