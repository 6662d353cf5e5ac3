package grid

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/nnlab-go/course/nnlab/dataset/internal/notation"
)

// evidence is what a column shows about its decimal mark.
type evidence struct {
	sure    [2]bool // some number can only have a point, or only a comma, as its decimal mark
	unsure  [2]int  // the first case, from 1, with a number such as 1.234, or 1,234
	dollars bool    // or pounds
	large   bool    // it has a whole number in the hundreds, beside which 1.234 looks out of place
	wholes  bool    // it has a number without a mark

	pair    int   // the first case, from 1, with a number such as 1,3, which could be two ticked options
	seconds []int // the different second options of those
	measure bool  // it has a number with a mark that cannot be such a pair
}

const marks = ".,"

func (e *evidence) see(n notation.Number, cell string, i int) {
	if n.Decimal == 0 {
		e.large = e.large || math.Abs(n.Value) >= 100 && math.Abs(n.Value) < 1000
		return
	}
	e.dollars = e.dollars || n.Unit == '$' || n.Unit == '£'
	if k := strings.IndexByte(marks, n.Decimal); n.Unsure {
		e.unsure[k] = cmp.Or(e.unsure[k], i+1)
	} else {
		e.sure[k] = true
	}
	e.measure = e.measure || notation.SecondOption(cell) == 0
	if !e.measure && !slices.Contains(e.seconds, notation.SecondOption(cell)) {
		e.pair = cmp.Or(e.pair, i+1)
		e.seconds = append(e.seconds, notation.SecondOption(cell))
	}
}

// mark returns the decimal mark if the evidence is all for one, and otherwise "".
func (e evidence) mark() string {
	return map[[2]bool]string{{true, false}: ".", {false, true}: ","}[e.sure]
}

// mayBeOptions reports whether nothing shows that the commas in 1,3 and 2,4 are decimal ones.
func (l *layout) mayBeOptions(c, table evidence) bool {
	switch {
	case c.pair == 0 || c.measure:
		return false
	case table.sure[0], slices.Contains(c.seconds, 10) && slices.Min(c.seconds) < 10: // a spreadsheet would write 1,1 or 1,30
		return true
	case table.sure[1]:
		return false
	}
	// Surveys are exported with commas or tabs, or as a workbook. The last two may as well be Dutch.
	halves := slices.Equal(c.seconds, []int{5})
	return l.Separator == ',' || (l.Separator == '\t' || l.isWorkbook()) && c.wholes && !halves
}

// settleMarks decides whether 1,3 is a number, and whether 1.234 is a little over one or
// over a thousand. The user's word counts first, then the rest of the column, then the rest
// of the table. With none of those, a mark is taken as decimal only where that is the
// custom: a point between commas or spaces, a comma between semicolons.
func (l *layout) settleMarks(columns []*column, given string) error {
	var table evidence
	for _, c := range columns {
		table.sure = [2]bool{table.sure[0] || c.sure[0], table.sure[1] || c.sure[1] && c.measure}
	}
	for _, c := range columns {
		switch {
		case given == "." && c.mark() == ",":
			c.makeText()
		case given == "" && l.mayBeOptions(c.evidence, table):
			c.doubt = fmt.Sprintf("%s, which may be two ticked options; add %s if it is a number", l.has(c.pair-1, c), Option("Decimal", ","))
			c.makeText()
		case given == "" && c.mark() == "," && table.sure[0]:
			l.notef("Under %q the commas were read as decimal marks, though other columns have points; to keep them as text, add %s.", c.name, Option("Decimal", "."))
		}
	}
	for _, c := range columns {
		table.sure[1] = table.sure[1] || c.sure[1]
	}
	for _, c := range columns {
		if err := cmp.Or(l.settleMark(c, 0, given, table), l.settleMark(c, 1, given, table)); err != nil {
			return err
		}
	}
	return nil
}

// settleMark deals with the numbers of a column that read both ways and have marks[k].
func (l *layout) settleMark(c *column, k int, given string, table evidence) error {
	if c.unsure[k] == 0 {
		return nil
	}
	mark, other := marks[k:][:1], marks[1-k:][:1]
	cell := l.withoutFlag(c, l.cell(l.cases[c.unsure[k]-1], c.position))
	switch cmp.Or(given, l.decimalMark(c.evidence, table, mark)) {
	case "":
		return fmt.Errorf("%s under %q: add %s if that is %v, or %s if it is %s", l.has(c.unsure[k]-1, c), c.name,
			Option("Decimal", mark), c.amount(cell, false), Option("Decimal", other), strings.Replace(cell, mark, "", 1))
	case other:
		c.thousands[k], c.plain = true, nil
		l.notef("Under %q, %s was read as %v.", c.name, cell, c.amount(cell, false))
	default:
		if given == "" && table.mark() == "" && (mark == "," || c.large) { // a point between commas surprises no one
			l.notef("Under %q, %s was read as %v; if that mark is for thousands, add %s.", c.name, cell, c.amount(cell, false), Option("Decimal", other))
		}
	}
	return nil
}

func (l *layout) decimalMark(column, table evidence, mark string) string {
	customary := map[rune]string{',': ".", ' ': ".", '|': ".", ';': ","}[l.Separator]
	switch {
	case column.sure[0] || column.sure[1]:
		return column.mark()
	case table.mark() != "", column.unsure[0] != 0 && column.unsure[1] != 0:
		return table.mark()
	case mark == customary && !table.sure[0]:
		return mark
	case l.Separator == ',' && mark == "," && (column.large || column.dollars): // as English Excel saves it
		return "."
	}
	return ""
}

// amount reads a cell with its marks settled, or returns NaN.
func (c *column) amount(cell string, stored bool) float64 {
	n, ok := notation.ParseNumber(cell)
	if !ok {
		return math.NaN()
	} else if n.Unsure && !stored && c.thousands[strings.IndexByte(marks, n.Decimal)] {
		n, _ = notation.ParseNumber(strings.Replace(cell, string(n.Decimal), "", 1))
	}
	return n.Value
}
