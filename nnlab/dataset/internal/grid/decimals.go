package grid

import (
	"fmt"
	"math"
	"strings"

	"github.com/nnlab-go/course/nnlab/dataset/internal/notation"
)

// evidence is what a column shows about its decimal mark.
type evidence struct {
	sure    [2]bool // some number can only have a point, or only a comma, as its decimal mark
	unsure  [2]int  // the first case, from 1, with a number such as 1.234, or 1,234
	dollars bool    // or pounds
	large   bool    // it has a whole number in the hundreds, beside which 1.234 looks out of place
}

const marks = ".,"

func (e *evidence) see(n notation.Number, i int) {
	if n.Decimal == 0 {
		e.large = e.large || math.Abs(n.Value) >= 100 && math.Abs(n.Value) < 1000
		return
	}
	e.dollars = e.dollars || n.Unit == '$' || n.Unit == '£'
	k := 0
	if n.Decimal == ',' {
		k = 1
	}
	if !n.Unsure {
		e.sure[k] = true
	} else if e.unsure[k] == 0 {
		e.unsure[k] = i + 1
	}
}

// mark returns the decimal mark if the evidence is all for one, and otherwise 0.
func (e evidence) mark() byte {
	switch e.sure {
	case [2]bool{true, false}:
		return '.'
	case [2]bool{false, true}:
		return ','
	}
	return 0
}

// settleMarks decides whether 1.234 is a little over one or over a thousand. The
// user's word counts first, then the rest of the column, then the rest of the
// table. With none of those, a mark is taken as decimal only where that is the
// custom: a point between commas or spaces, a comma between semicolons.
func (l *layout) settleMarks(columns []column, given byte) error {
	var table evidence
	for _, c := range columns {
		table.sure = [2]bool{table.sure[0] || c.sure[0], table.sure[1] || c.sure[1]}
	}
	for j := range columns {
		c := &columns[j]
		if c.mark() == ',' && table.sure[0] {
			l.notes = append(l.notes, fmt.Sprintf("Under %q the commas were read as decimal marks, though other columns have points.", c.name))
		}
		for k, first := range c.unsure {
			if first == 0 {
				continue
			}
			r, mark := l.cases[first-1], marks[k]
			cell := l.withoutFlag(c, l.cell(r, c.position))
			switch decimal := l.decimalMark(given, c.evidence, table, mark); decimal {
			case 0:
				return fmt.Errorf("%s under %q: add %s if that is %v, or %s if it is %s", l.has(r, c), c.name,
					Option("Decimal", string(mark)), c.amount(cell, false), Option("Decimal", string(notation.OtherMark(mark))), strings.Replace(cell, string(mark), "", 1))
			case mark:
				if given == 0 && table.mark() == 0 && (mark == ',' || c.large) { // a point between commas surprises no one
					l.notes = append(l.notes, fmt.Sprintf("Under %q, %s was read as %v; if that mark is for thousands, add %s.",
						c.name, cell, c.amount(cell, false), Option("Decimal", string(notation.OtherMark(mark)))))
				}
			default:
				c.thousands[k], c.plain = true, nil
				l.notes = append(l.notes, fmt.Sprintf("Under %q, %s was read as %v.", c.name, cell, c.amount(cell, false)))
			}
		}
	}
	return nil
}

func (l *layout) decimalMark(given byte, column, table evidence, mark byte) byte {
	customary := map[rune]byte{',': '.', ' ': '.', '|': '.', ';': ','}[l.Separator]
	switch {
	case given != 0:
		return given
	case column.sure[0] || column.sure[1]:
		return column.mark()
	case column.unsure[0] != 0 && column.unsure[1] != 0 && table.mark() == 0:
		return 0
	case table.mark() != 0:
		return table.mark()
	case mark == customary && !table.sure[0]:
		return mark
	case l.Separator == ',' && mark == ',' && (column.large || column.dollars): // as English Excel saves it
		return '.'
	}
	return 0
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
