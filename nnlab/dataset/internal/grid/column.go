package grid

import (
	"cmp"
	"fmt"
	"math"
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
	strays      []row // the first few rows that hold something else than an amount
	words       int   // how many do
	units       unitCheck
	flagged     string // a number that had a footnote's mark
}

// missingSet is what the user named as standing for a missing value.
type missingSet struct {
	words   []string
	numbers []float64
}

func newMissingSet(words []string) (m missingSet) {
	for _, word := range words {
		if n, ok := notation.ParseNumber(notation.Trim(word)); ok {
			m.numbers = append(m.numbers, n.Value)
		} else {
			m.words = append(m.words, notation.Trim(word))
		}
	}
	return m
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
		if c.isText {
			return
		}
		cell := l.cell(r, c.position)
		n, ok := notation.ParseNumber(cell)
		if !ok && (l.eurostat || strings.HasSuffix(cell, "*")) {
			cell = l.withoutFlag(c, cell)
			n, ok = notation.ParseNumber(cell)
		}
		switch {
		case ok && !slices.Contains(l.missing.numbers, n.Value):
			c.amounts++
			if !l.isStored(r, c.position) {
				c.see(n, i)
				c.units.see(n, i)
			}
		case ok, notation.IsMissingNumber(cell), l.missing.has(cell):
			n.Value = math.NaN()
		default:
			c.addStray(r, cell)
			c.isText = c.isText || 2*c.words > len(l.cases)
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
	c.flagged = cmp.Or(c.flagged, cell)
	return bare
}

func (c *column) addStray(r row, cell string) {
	const most = 3
	c.words++
	if c.words <= most {
		c.strays = append(c.strays, r)
	}
	// One code, such as 007, shows that the others are codes too.
	c.isText = c.isText || startsWithDigit(cell) && strings.Trim(cell, "0123456789") == ""
}

// settleType makes a column text if too much of it is not amounts. Numbers such
// as 1.234 are left for settleMarks.
func (l *layout) settleType(c *column) {
	switch {
	case c.isText || c.words > c.amounts || l.holdsCompactDates(c.position):
		c.makeText()
		if c.words > 1 && l.sharesAUnit(c.position) {
			c.doubt = l.has(c.strays[0], c) + "; if those are amounts, move their unit to the column's name"
		}
	case c.units.clash != 0:
		c.makeText()
		c.doubt = fmt.Sprintf("%s but %s: write them in one unit", l.has(l.cases[c.units.first-1], c), l.has(l.cases[c.units.clash], c))
	case c.words > 0:
		c.doubt = l.aboutStrays(c)
	}
}

func (c *column) makeText() { c.isText, c.plain, c.evidence = true, nil, evidence{} }

// has says what stands in a cell, and where.
func (l *layout) has(r row, c *column) string {
	return fmt.Sprintf("%s has %s", l.place(r), Quote(l.cell(r, c.position)))
}

func (l *layout) aboutStrays(c *column) string {
	places := lists.Map(c.strays, func(r row) string { return l.has(r, c) })
	if more := c.words - len(c.strays); more > 0 {
		places = append(places, fmt.Sprintf("and %d more are no numbers", more))
	}
	first := c.strays[0]
	doubt := fmt.Sprintf("%s; correct that in the file, or add %s if it stands for a missing value",
		strings.Join(places, ", "), Option("Missing", l.cell(first, c.position)))
	if first.afterGap && first != l.cases[0] {
		doubt += fmt.Sprintf(", or %s if the table ends above it", Option("Until", int(first.line)-1))
	}
	return doubt
}

// readAgain is the second reading, once it is known what a column holds. One of
// numbers with stray words becomes text, so that nothing is lost.
func (l *layout) readAgain(c *column) dataset.Column {
	l.numbers, l.texts = l.numbers[:0], slices.Grow(l.texts[:0], len(l.cases))
	for _, r := range l.cases {
		cell := l.cell(r, c.position)
		if !c.isText {
			cell = l.withoutFlag(c, cell)
		}
		if notation.IsMissing(cell) || l.missing.has(cell) || !c.isText && notation.IsMissingNumber(cell) {
			cell = ""
		}
		if c.isText {
			l.texts = append(l.texts, notation.Text(cell))
		} else if v := c.amount(cell, l.isStored(r, c.position)); c.words == 0 {
			l.numbers = append(l.numbers, v)
		} else {
			l.texts = append(l.texts, cmp.Or(dataset.FormatNumber(v), notation.Text(cell)))
		}
	}
	if c.isText || c.words > 0 {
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

// sharesAUnit reports whether the cells of a column are all like "54 kg". They are
// not read as amounts, since "3 May" looks the same.
func (l *layout) sharesAUnit(position int) bool {
	var unit string
	return !slices.ContainsFunc(l.cases, func(r row) bool {
		cell := notation.Text(l.cell(r, position))
		number, word, _ := strings.Cut(cell, " ")
		unit = cmp.Or(unit, word)
		return !notation.IsMissing(cell) && (notation.KindOf(number) != notation.Amount || word != "" && word != unit)
	}) && notation.KindOf(unit) == notation.Word && !strings.Contains(unit, " ")
}

func (l *layout) holdsCompactDates(position int) bool {
	dates := 0
	for _, r := range l.cases {
		if cell := l.cell(r, position); notation.IsCompactDate(cell) && !l.isStored(r, position) {
			dates++
		} else if !notation.IsMissing(cell) {
			return false
		}
	}
	return dates > 1
}
