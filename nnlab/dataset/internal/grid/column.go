package grid

import (
	"cmp"
	"fmt"
	"math"
	"runtime"
	"slices"
	"strings"

	"github.com/nnlab-go/course/nnlab/dataset"
	"github.com/nnlab-go/course/nnlab/dataset/internal/notation"
	"github.com/nnlab-go/course/nnlab/internal/parallel"
)

// column is a column that is being read.
type column struct {
	dataset.Column
	evidence
	position int
	amounts  int
	strays   []row // the first few rows that hold something else than an amount
	words    int   // how many do
	codes    bool  // one of them is digits with a leading zero, or too many digits
	units    unitCheck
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

// readAmounts reads all columns as numbers. Each core takes some of them through
// the rows a block at a time, since a block stays in its cache.
func (l *layout) readAmounts(columns []column) {
	const block = 256
	cores := min(len(columns), runtime.GOMAXPROCS(0))
	parallel.For(cores, func(core int) {
		own := columns[core*len(columns)/cores : (core+1)*len(columns)/cores]
		for from := 0; from < len(l.cases); from += block {
			for j := range own {
				l.readBlock(&own[j], from, min(len(l.cases), from+block))
			}
		}
		for j := range own {
			l.settleType(&own[j])
		}
	})
}

func (l *layout) readBlock(c *column, from, to int) {
	if c.codes || c.words > len(l.cases)/2 {
		return // it is text, whatever follows
	}
	for i := from; i < to; i++ {
		r := l.cases[i]
		cell := l.cell(r, c.position)
		n, ok := notation.ParseNumber(cell)
		if !ok || slices.Contains(l.missing.numbers, n.Value) {
			if !ok && !notation.IsMissingNumber(cell) && !l.missing.has(cell) {
				c.addStray(r, cell)
			}
			if c.Numbers != nil {
				c.Numbers[i] = math.NaN()
			}
			continue
		}
		if c.Numbers == nil { // not before, since a column of text needs none
			c.Numbers = missingUpTo(i, len(l.cases))
		}
		c.Numbers[i] = n.Value
		if c.amounts++; !l.isStored(r, c.position) {
			c.see(n, i)
			c.units.see(n, i)
		}
	}
}

func missingUpTo(missing, length int) []float64 {
	numbers := make([]float64, length)
	for i := range missing {
		numbers[i] = math.NaN()
	}
	return numbers
}

// settleType turns a column into text if too much of it is not amounts. Numbers
// such as 1.234 are left for settleMarks.
func (l *layout) settleType(c *column) {
	position, units := c.position, c.units
	switch {
	case c.codes || c.words > c.amounts || l.holdsCompactDates(position):
		l.makeText(c)
		if c.words > 1 && shareAUnit(c.Texts) {
			c.Doubt = fmt.Sprintf("%s has %s; if those are amounts, move their unit to the column's name", l.place(c.strays[0]), Quote(l.cell(c.strays[0], position)))
		}
	case units.clash != 0:
		r := l.cases[units.clash]
		l.makeText(c)
		c.Doubt = fmt.Sprintf("%s has %s but %s has %s: write them in one unit",
			l.place(l.cases[units.first-1]), Quote(l.cell(l.cases[units.first-1], position)), l.place(r), Quote(l.cell(r, position)))
	case c.Numbers == nil:
		c.Numbers = missingUpTo(len(l.cases), len(l.cases))
	}
}

func (l *layout) makeText(c *column) {
	c.Numbers, c.Texts, c.evidence = nil, l.texts(c.position), evidence{}
}

func (c *column) addStray(r row, cell string) {
	const most = 3
	if c.words++; c.words <= most {
		c.strays = append(c.strays, r)
	}
	c.codes = c.codes || cell[0]-'0' <= 9 && strings.Trim(cell, "0123456789") == ""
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

// shareAUnit reports whether texts are all like "54 kg". They are not read as
// amounts, since "3 May" looks the same.
func shareAUnit(texts []string) bool {
	var unit string
	return !slices.ContainsFunc(texts, func(text string) bool {
		number, word, _ := strings.Cut(text, " ")
		unit = cmp.Or(unit, word)
		return text != "" && (notation.KindOf(number) != notation.Amount || word != "" && word != unit)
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

func (l *layout) texts(position int) []string {
	texts := make([]string, len(l.cases))
	for i, r := range l.cases {
		if cell := l.cell(r, position); !notation.IsMissing(cell) && !l.missing.has(cell) {
			texts[i] = notation.Text(cell)
		}
	}
	return texts
}

// keepStrays turns a column of numbers that has stray words into text, so that
// nothing is lost, and says where they are.
func (l *layout) keepStrays(c *column) {
	if c.IsText() || c.words == 0 {
		return
	}
	texts := l.texts(c.position)
	for i, v := range c.Numbers {
		if !math.IsNaN(v) || notation.IsMissingNumber(l.cell(l.cases[i], c.position)) {
			texts[i] = dataset.FormatNumber(v)
		}
	}
	var places []string
	for _, r := range c.strays {
		places = append(places, fmt.Sprintf("%s has %s", l.place(r), Quote(l.cell(r, c.position))))
	}
	if more := c.words - len(c.strays); more > 0 {
		places = append(places, fmt.Sprintf("and %d more are no numbers", more))
	}
	c.Numbers, c.Texts = nil, texts
	c.Doubt = fmt.Sprintf("%s; correct that in the file, or add %s if it stands for a missing value",
		strings.Join(places, ", "), Option("Missing", l.cell(c.strays[0], c.position)))
	if first := c.strays[0]; first.afterGap && first != l.cases[0] {
		c.Doubt += fmt.Sprintf(", or %s if the table ends above it", Option("Until", int(first.line)-1))
	}
}
