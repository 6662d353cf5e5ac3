package grid

import (
	"slices"
	"strings"

	"github.com/nnlab-go/course/nnlab/dataset"
	"github.com/nnlab-go/course/nnlab/internal/lists"
	"github.com/nnlab-go/course/nnlab/internal/words"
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
	if err := l.settleMarks(columns, o.Decimal); err != nil {
		return dataset.Table{}, err
	}
	if name := columns[0].name; len(columns) == 1 && strings.Count(name, ",")+strings.Count(name, ";") > 1 {
		l.notef("Each %s was read as one value; if a spreadsheet saved it so, load the original file.", g.noun())
	}
	if l.footer < len(l.cases) && !slices.ContainsFunc(columns, func(c *column) bool { return c.doubt != "" }) {
		l.notef("Add %s.", l.untilAdvice())
	}
	return dataset.New(l.finish(columns)...).Noted(l.passedNote()...).Noted(l.notes...).Noted(g.Notes...), nil
}

// readColumns reads the columns that have a name or a value.
func (l *layout) readColumns(headings []string) []*column {
	columns := make([]*column, 0, len(headings))
	for j, heading := range headings {
		used := slices.ContainsFunc(l.cases, func(r row) bool { return l.cell(r, j) != "" })
		// In the course's layout, column A is empty but for captions.
		if caption := j == 0 && l.marks != nil && l.cell(*l.marks, 0) != "" && markOf(l.cell(*l.marks, 0)) == ""; used || heading != "" && !caption {
			c := &column{name: strings.Clone(l.text(heading)), position: j}
			l.readAmounts(c)
			l.settleType(c)
			columns = append(columns, c)
		}
	}
	return columns
}

func (l *layout) name(columns []*column) {
	given := lists.Map(columns, func(c *column) string { return c.name })
	var renamed []string
	for j, name := range dataset.UniqueNames(given) {
		columns[j].name = name
		if name != given[j] && l.names != nil {
			renamed = append(renamed, name)
		}
	}
	if len(renamed) > 0 {
		l.notef("Columns whose name was repeated or empty are called: %s.", words.List(renamed))
	}
}

func (l *layout) finish(columns []*column) []dataset.Column {
	for _, c := range columns {
		if c.plain == nil {
			c.plain = new(l.readAgain(c))
		}
		c.plain.Name, c.plain.Doubt = c.name, c.doubt
		if l.marks != nil {
			c.plain.Mark = markOf(l.cell(*l.marks, c.position))
		}
	}
	l.noteIn(columns, "Percentages were read as fractions, 50% as 0.5,", func(c *column) bool { return c.units.unit == '%' })
	l.noteIn(columns, "Brackets were read as a minus, (2.5) as -2.5,", func(c *column) bool { return c.bracketed })
	l.noteIn(columns, "Marks of footnotes, as in 2023*, were taken off the numbers", func(c *column) bool { return c.flagged })
	return lists.Map(columns, func(c *column) dataset.Column { return *c.plain })
}

// noteIn says what was done in some columns of numbers.
func (l *layout) noteIn(columns []*column, what string, applies func(*column) bool) {
	columns = lists.Filter(columns, func(c *column) bool { return !c.isText && applies(c) })
	if len(columns) > 0 {
		l.notef("%s in: %s.", what, words.List(lists.Map(columns, func(c *column) string { return c.name })))
	}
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
