package grid

import (
	"fmt"
	"math"
	"regexp"
	"slices"
	"strings"

	"github.com/nnlab-go/course/nnlab/dataset"
	"github.com/nnlab-go/course/nnlab/dataset/internal/notation"
	"github.com/nnlab-go/course/nnlab/internal/lists"
)

// column is a column that is being read.
type column struct {
	evidence
	name, doubt string
	position    int
	plain       *dataset.Column // the values, if the first reading gave them all
	isText      bool
	thousands   [2]bool // 1.234, and 1,234, turned out to be over a thousand
	amounts     int
	words       int   // how many cases hold something else than an amount
	strays      []int // the first case with each of the first few such words
	signs       bool  // it has a - or None, which are missing values only among amounts
	units       unitCheck
	flagged     bool // a number had a footnote's mark
	bracketed   bool // or stood in brackets
}

// missingSet is what the user named as standing for a missing value.
type missingSet struct {
	words   []string
	numbers []float64
}

func newMissingSet(named []string) missingSet {
	words := lists.Map(named, notation.Trim)
	return missingSet{words, numbersIn(words)}
}

func (m missingSet) has(cell string) bool {
	if len(m.numbers) > 0 {
		if n, ok := notation.ParseNumber(cell); ok {
			return slices.Contains(m.numbers, n.Value)
		}
	}
	return slices.ContainsFunc(m.words, func(word string) bool { return strings.EqualFold(word, cell) })
}

// readAmounts is the first reading, which is enough for a column of plain numbers.
func (l *layout) readAmounts(c *column) {
	l.numbers = slices.Grow(l.numbers[:0], len(l.cases))
	for i, r := range l.cases {
		cell := l.withoutFlag(c, l.cell(r, c.position))
		n, ok := notation.ParseNumber(cell)
		switch {
		case ok && !slices.Contains(l.missing.numbers, n.Value):
			c.amounts++
			c.bracketed = c.bracketed || cell[0] == '('
			c.wholes = c.wholes || n.Decimal == 0
			if !l.isStored(r, c.position) {
				c.see(n, cell, i)
				c.units.see(n, i)
			}
		case ok, notation.IsMissingNumber(cell), l.missing.has(cell):
			n.Value = math.NaN()
			c.signs = c.signs || !notation.IsMissing(cell) && !l.missing.has(cell)
		case 2*c.words > len(l.cases), notation.IsDigits(cell): // one code, such as 007, shows that the others are codes too
			c.isText = true
			return
		default:
			c.words++
			if len(c.strays) <= mostStrays && !slices.ContainsFunc(c.strays, func(i int) bool { return l.cell(l.cases[i], c.position) == cell }) {
				c.strays = append(c.strays, i)
			}
		}
		l.numbers = append(l.numbers, n.Value)
	}
	if c.words == 0 {
		c.plain = new(dataset.Numbers("", l.numbers))
	}
}

// withoutFlag takes a footnote's mark off a number: the stars of 2023* and .45**,
// and in Eurostat's files the letters of 6.2 b.
func (l *layout) withoutFlag(c *column, cell string) string {
	bare := strings.TrimRight(cell, "*")
	if l.eurostat {
		bare, _, _ = strings.Cut(cell, " ")
	}
	if bare == cell || bare != ":" && notation.KindOf(bare) != notation.Amount || l.missing.has(cell) {
		return cell
	}
	c.flagged = true
	return bare
}

// settleType makes a column text unless all of it is amounts, so that nothing is lost.
// Numbers such as 1.234 are left for settleMarks.
func (l *layout) settleType(c *column) {
	switch {
	case c.isText || c.words > c.amounts || c.signs && c.amounts == 0 || l.holdsCompactDates(c.position):
		units := lists.Map(c.strays, func(i int) string { return withUnit.ReplaceAllString(l.cell(l.cases[i], c.position), "$1") })
		if len(units) > 1 && len(slices.Compact(units)) == 1 {
			c.doubt = l.has(c.strays[0], c) + "; if those are amounts, move their unit to the column's name"
		}
	case c.units.clash != 0:
		c.doubt = fmt.Sprintf("%s but %s: write them in one unit", l.has(c.units.first-1, c), l.has(c.units.clash, c))
	case c.words > 0:
		c.doubt = l.aboutStrays(c)
	default:
		return
	}
	c.makeText()
}

func (c *column) makeText() { c.isText, c.plain, c.evidence = true, nil, evidence{} }

// has says what a case has in a column, and where.
func (l *layout) has(i int, c *column) string {
	return fmt.Sprintf("%s has %s", l.place(l.cases[i]), Quote(l.cell(l.cases[i], c.position)))
}

// readAgain is the second reading, once it is known what a column holds.
func (l *layout) readAgain(c *column) dataset.Column {
	l.numbers, l.texts = l.numbers[:0], slices.Grow(l.texts[:0], len(l.cases))
	for _, r := range l.cases {
		cell := l.cell(r, c.position)
		if !c.isText {
			cell = l.withoutFlag(c, cell)
		}
		if notation.IsMissing(cell) || l.missing.has(cell) {
			cell = ""
		}
		if c.isText {
			l.texts = append(l.texts, l.text(cell))
		} else {
			l.numbers = append(l.numbers, c.amount(cell, l.isStored(r, c.position)))
		}
	}
	if c.isText {
		return dataset.Texts(c.name, l.texts)
	}
	return dataset.Numbers(c.name, l.numbers)
}

// unitCheck finds amounts that cannot be compared: euros and dollars, or 50% and 50.
type unitCheck struct {
	unit  rune
	first int // the case, from 1, that set the unit
	clash int
}

func (u *unitCheck) see(n notation.Number, i int) {
	switch {
	case n.Unit == u.unit && u.first != 0, n.Value == 0, u.clash != 0:
	case u.first == 0, u.unit == 0 && n.Unit != '%':
		u.unit, u.first = n.Unit, i+1
	case n.Unit != 0 || u.unit == '%':
		u.clash = i
	}
}

// withUnit fits an amount such as "54 kg". It is not read as one, since "3 May" looks the same.
var withUnit = regexp.MustCompile(`^-?\d[\d.,]* ([\pL°][\pL\d/]*)$`)

func (l *layout) holdsCompactDates(position int) bool {
	dates := 0
	for _, r := range l.cases {
		if cell := l.cell(r, position); notation.IsCompactDate(cell) && !l.isStored(r, position) {
			dates++
		} else if !notation.IsMissingNumber(cell) {
			return false
		}
	}
	return dates > 1 && !l.Exact
}
