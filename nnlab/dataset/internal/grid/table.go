package grid

import (
	"fmt"
	"slices"
	"strings"

	"github.com/nnlab-go/course/nnlab/dataset"
	"github.com/nnlab-go/course/nnlab/dataset/internal/notation"
	"github.com/nnlab-go/course/nnlab/internal/lists"
	"github.com/nnlab-go/course/nnlab/internal/nearest"
)

// Table finds the table in the grid, which it uses up. Its notes say what was
// passed over or assumed.
func (g *Grid) Table(o dataset.Options) (dataset.Table, error) {
	l, err := newLayout(g, o)
	if err != nil {
		return dataset.Table{}, err
	}
	headings, err := l.headings(o)
	if err != nil {
		return dataset.Table{}, err
	}
	l.eurostat = len(headings) > 0 && strings.Contains(strings.ToLower(headings[0]), `\time`) // as in geo\TIME_PERIOD
	columns := l.withoutRowNumbers(l.readColumns(headings))
	if len(columns) == 0 {
		return dataset.Table{}, ErrNoTable
	}
	l.name(columns)
	var decimal byte
	if o.Decimal != "" {
		decimal = o.Decimal[0]
	}
	if err := l.settleMarks(columns, decimal); err != nil {
		return dataset.Table{}, err
	}
	if g.Doubt != "" {
		l.notes = append(l.notes, g.Doubt)
	}
	return dataset.New(l.finish(columns)...).Noted(l.passedNote()...).Noted(l.notes...), nil
}

// readColumns reads the columns that have a name or a value.
func (l *layout) readColumns(headings []string) []column {
	columns := make([]column, 0, len(headings))
	for j, heading := range headings {
		used := slices.ContainsFunc(l.cases, func(r row) bool { return l.cell(r, j) != "" })
		// In the course's layout, column A is empty but for captions.
		if caption := j == 0 && l.marks != nil && l.cell(*l.marks, 0) != "" && markOf(l.cell(*l.marks, 0)) == ""; used || heading != "" && !caption {
			columns = append(columns, column{name: strings.Clone(notation.Text(heading)), position: j})
		}
	}
	for j := range columns {
		l.readAmounts(&columns[j])
		l.settleType(&columns[j])
	}
	return columns
}

func (l *layout) name(columns []column) {
	given := lists.Map(columns, func(c column) string { return c.name })
	var renamed []string
	for j, name := range dataset.UniqueNames(given) {
		columns[j].name = name
		if name != given[j] && l.names != nil {
			renamed = append(renamed, name)
		}
	}
	if len(renamed) > 0 {
		l.notes = append(l.notes, fmt.Sprintf("Columns whose name was repeated or empty are called: %s.", nearest.List(renamed)))
	}
}

func (l *layout) finish(columns []column) []dataset.Column {
	finished := make([]dataset.Column, len(columns))
	var percentages, flagged []string
	var flag string
	for j, c := range columns {
		if c.plain == nil {
			c.plain = new(l.readAgain(&c))
		}
		if c.units.unit == '%' && !c.isText {
			percentages = append(percentages, c.name)
		}
		if c.flagged != "" && !c.isText {
			flagged = append(flagged, c.name)
			flag = c.flagged
		}
		finished[j] = *c.plain
		finished[j].Name, finished[j].Doubt = c.name, c.doubt
		if l.marks != nil {
			finished[j].Mark = markOf(l.cell(*l.marks, c.position))
		}
	}
	if len(percentages) > 0 {
		l.notes = append(l.notes, fmt.Sprintf("Percentages were read as fractions, 50%% as 0.5, in: %s.", nearest.List(percentages)))
	}
	if len(flagged) > 0 {
		l.notes = append(l.notes, fmt.Sprintf("Marks of footnotes, as in %s, were taken off the numbers in: %s.", Quote(flag), nearest.List(flagged)))
	}
	return finished
}

// Same reports whether two tables have the same names, marks and values.
func Same(a, b dataset.Table) bool {
	return slices.EqualFunc(a.Columns(), b.Columns(), func(x, y dataset.Column) bool {
		if x.Name != y.Name || x.Mark != y.Mark || x.Len() != y.Len() {
			return false
		}
		for row := range x.Len() {
			if x.Cell(row) != y.Cell(row) {
				return false
			}
		}
		return true
	})
}
