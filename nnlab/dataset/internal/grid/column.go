package grid

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/nnlab-go/course/nnlab/dataset"
	"github.com/nnlab-go/course/nnlab/dataset/internal/notation"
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
	percent  bool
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

// readColumn reads a column as numbers, and then as text if too much is not.
// Numbers such as 1.234 are left for settleMarks.
func (l *layout) readColumn(position int) column {
	c := column{position: position}
	c.Numbers = make([]float64, len(l.cases))
	var units unitCheck
	for i, r := range l.cases {
		cell := l.cell(r, position)
		n, ok := notation.ParseNumber(cell)
		switch {
		case ok && !slices.Contains(l.missing.numbers, n.Value):
			c.Numbers[i] = n.Value
			c.amounts++
			if n.Decimal != 0 && !l.isStored(r, position) {
				c.see(n, i)
			}
			units.see(n, i, l.isStored(r, position))
			continue
		case !ok && !notation.IsMissingNumber(cell) && !l.missing.has(cell):
			c.addStray(r, cell)
		}
		c.Numbers[i] = math.NaN()
	}
	c.percent = units.unit == '%'
	switch {
	case c.codes || c.words > c.amounts || l.holdsCompactDates(position):
		c.Column, c.evidence = dataset.Column{Texts: l.texts(position)}, evidence{}
		if c.words > 1 && shareAUnit(c.Texts) {
			c.Doubt = fmt.Sprintf("%s has %s; if those are amounts, move their unit to the column's name", l.place(c.strays[0]), Quote(l.cell(c.strays[0], position)))
		}
	case units.clash != 0:
		r := l.cases[units.clash]
		c.Column, c.evidence = dataset.Column{Texts: l.texts(position)}, evidence{}
		c.Doubt = fmt.Sprintf("%s has %s but %s has %s: write them in one unit",
			l.place(l.cases[units.first-1]), Quote(l.cell(l.cases[units.first-1], position)), l.place(r), Quote(l.cell(r, position)))
	}
	return c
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

func (u *unitCheck) see(n notation.Number, i int, stored bool) {
	switch {
	case n.Unit == u.unit && u.first != 0, n.Value == 0, stored, u.clash != 0:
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
}
