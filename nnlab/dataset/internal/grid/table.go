package grid

import (
	"fmt"
	"math"
	"slices"

	"github.com/nnlab-go/course/nnlab/dataset"
	"github.com/nnlab-go/course/nnlab/dataset/internal/notation"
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
	return dataset.New(l.finish(columns)...).Noted(l.passedNote()...).Noted(l.notes...), nil
}

// readColumns reads the columns that have a name or a value.
func (l *layout) readColumns(headings []string) []column {
	used := make([]bool, len(headings))
	for _, r := range l.cases {
		for j := range min(int(r.width), len(used)) {
			used[j] = used[j] || l.cell(r, j) != ""
		}
		if !slices.Contains(used, false) {
			break
		}
	}
	var columns []column
	for j, heading := range headings {
		// In the course's layout, column A is empty but for captions.
		if caption := j == 0 && l.marks != nil && l.cell(*l.marks, 0) != "" && markOf(l.cell(*l.marks, 0)) == ""; used[j] || heading != "" && !caption {
			columns = append(columns, column{Column: dataset.Column{Name: notation.Text(heading)}, position: j})
		}
	}
	l.readAmounts(columns)
	return columns
}

func (l *layout) name(columns []column) {
	given := make([]string, len(columns))
	for j, c := range columns {
		given[j] = c.Name
	}
	var renamed []string
	for j, name := range dataset.UniqueNames(given) {
		if columns[j].Name = name; name != given[j] && l.names != nil {
			renamed = append(renamed, name)
		}
	}
	if len(renamed) > 0 {
		l.notes = append(l.notes, fmt.Sprintf("Columns whose name was repeated or empty are called: %s.", nearest.List(renamed)))
	}
}

func (l *layout) finish(columns []column) []dataset.Column {
	finished := make([]dataset.Column, len(columns))
	var percentages []string
	for j, c := range columns {
		if c.units.unit == '%' && !c.IsText() {
			percentages = append(percentages, c.Name)
		}
		l.keepStrays(&c)
		if finished[j] = c.Column; l.marks != nil {
			finished[j].Mark = markOf(l.cell(*l.marks, c.position))
		}
	}
	if len(percentages) > 0 {
		l.notes = append(l.notes, fmt.Sprintf("Percentages were read as fractions, 50%% as 0.5, in: %s.", nearest.List(percentages)))
	}
	return finished
}

// Same reports whether two tables have the same names, marks and values.
func Same(a, b dataset.Table) bool {
	return slices.EqualFunc(a.Columns(), b.Columns(), func(x, y dataset.Column) bool {
		if x.Name != y.Name || x.Mark != y.Mark || x.Len() != y.Len() {
			return false
		}
		return x.Missing()+y.Missing() == 2*x.Len() || slices.Equal(x.Texts, y.Texts) &&
			slices.EqualFunc(x.Numbers, y.Numbers, func(u, v float64) bool { return u == v || math.IsNaN(u) && math.IsNaN(v) })
	})
}
