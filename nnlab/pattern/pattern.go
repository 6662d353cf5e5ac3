// Package pattern holds pictures of units that are on or off, which all the
// models share. A unit that is on is drawn light and written #.
//
// Units are counted from 0, row by row from the top left. A Pattern never
// changes: a method such as [Pattern.Noisy] returns a changed copy.
package pattern

import (
	"iter"
	"math/bits"
	"strings"

	"github.com/nnlab-go/course/nnlab/figure"
	"github.com/nnlab-go/course/nnlab/internal/mistake"
)

// Pattern is a rectangle of units that are on or off.
type Pattern struct {
	rows, cols int
	words      []uint64
	name       string
	spelling   spelling
	freshSeed  int // the seed that was drawn for it, if it was given none
}

// spelling is how an off unit was typed, so that a net can refuse the other way.
type spelling int8

const (
	drawn spelling = iota
	withMinusOne
	withZero
)

// MaxUnits is the size of the largest pattern.
const MaxUnits = 1 << 26

// AllOff returns a pattern in which every unit is off.
func AllOff(rows, columns int) Pattern {
	if rows < 1 || columns < 1 || rows > MaxUnits/columns {
		mistake.Panicf("a pattern cannot have %d rows and %d columns: it needs from 1 to %d units", rows, columns, MaxUnits)
	}
	return Pattern{rows: rows, cols: columns, words: make([]uint64, (rows*columns+63)/64)}
}

// AllOn returns a pattern in which every unit is on.
func AllOn(rows, columns int) Pattern { return AllOff(rows, columns).Inverse() }

// From returns a pattern whose units are on where on says so.
func From(rows, columns int, on func(unit int) bool) Pattern {
	p := AllOff(rows, columns)
	for i := range p.Len() {
		if on(i) {
			p.flip(i)
		}
	}
	return p
}

// Of returns one row of units from their states: 1 for on, and either -1 or 0 for off.
func Of[T figure.Number](states ...T) Pattern {
	if len(states) == 0 {
		mistake.Panicf("the pattern has no units: give it states such as 1, -1, 1")
	}
	p := From(1, len(states), func(i int) bool { return states[i] == 1 })
	for i, state := range states {
		switch {
		case state == 1:
		case state == -1 && p.spelling != withZero:
			p.spelling = withMinusOne
		case state == 0 && p.spelling != withMinusOne:
			p.spelling = withZero
		default:
			mistake.Panicf("the pattern has %v at position %d (counted from 0), but its states must be 1 and -1, or else 1 and 0", state, i)
		}
	}
	return p
}

// Draw returns the pattern in a drawing of # (on) and . (off), or of 1 and 0.
// Give one string for each row, or one string of several lines. Spaces are ignored.
func Draw(rows ...string) Pattern {
	var lines []string
	for line := range strings.Lines(strings.Join(rows, "\n")) {
		line = strings.Join(strings.Fields(line), "")
		if line == "" {
			continue
		}
		for _, sign := range line {
			if sign >= '2' && sign <= '9' {
				mistake.Panicf("line %d of the drawing has a %c, but a unit or a weight here is only 0 or 1", len(lines)+1, sign)
			}
			if !strings.ContainsRune("#.10", sign) {
				mistake.Panicf("line %d of the drawing has a %q: draw with # for on and . for off", len(lines)+1, sign)
			}
		}
		lines = append(lines, line)
		if len(line) != len(lines[0]) {
			mistake.Panicf("line %d of the drawing has %d units but the first line has %d", len(lines), len(line), len(lines[0]))
		}
	}
	if len(lines) == 0 {
		mistake.Panicf("the drawing is empty: draw with # for on and . for off")
	}
	signs := strings.Join(lines, "")
	return From(len(lines), len(lines[0]), func(i int) bool { return signs[i] == '#' || signs[i] == '1' })
}

// Rows is the height of the pattern.
func (p Pattern) Rows() int { return p.rows }

// Columns is the width of the pattern.
func (p Pattern) Columns() int { return p.cols }

// Len is the number of units.
func (p Pattern) Len() int { return p.rows * p.cols }

// Name is what figures and runs call the pattern. It may be empty.
func (p Pattern) Name() string { return p.name }

// Named returns the pattern under a name.
func (p Pattern) Named(name string) Pattern {
	p.name = name
	return p
}

// IsOn reports whether a unit is on.
func (p Pattern) IsOn(unit int) bool {
	mistake.UnlessIndex("unit", unit, p.Len())
	return p.isOn(unit)
}

func (p Pattern) isOn(unit int) bool { return p.words[unit/64]>>(unit%64)&1 == 1 }

// flip is only for a pattern that has not been handed out yet.
func (p Pattern) flip(unit int) { p.words[unit/64] ^= 1 << (unit % 64) }

// Count is the number of units that are on.
func (p Pattern) Count() int {
	count := 0
	for _, word := range p.words {
		count += bits.OnesCount64(word)
	}
	return count
}

// Active yields the units that are on, in order.
func (p Pattern) Active() iter.Seq[int] {
	return func(yield func(int) bool) {
		for i, word := range p.words {
			for ; word != 0; word &= word - 1 {
				if !yield(64*i + bits.TrailingZeros64(word)) {
					return
				}
			}
		}
	}
}

// Signs returns the states as 1 and -1.
func (p Pattern) Signs() []float64 { return p.states(-1) }

// Bits returns the states as 1 and 0.
func (p Pattern) Bits() []float64 { return p.states(0) }

func (p Pattern) states(off float64) []float64 {
	states := make([]float64, p.Len())
	for i := range states {
		states[i] = off
		if p.isOn(i) {
			states[i] = 1
		}
	}
	return states
}

// TypedOff returns the number, -1 or 0, that stood for off if the pattern was
// made by [Of]. A model uses it to refuse states that are not its own.
func (p Pattern) TypedOff() (off int, typed bool) {
	if p.spelling == withMinusOne {
		return -1, true
	}
	return 0, p.spelling == withZero
}

// Words returns the units packed for a model's inner loop: unit i is bit i%64
// of word i/64, and spare bits are 0. The words must not be changed.
func (p Pattern) Words() []uint64 { return p.words }

// FromWords is the reverse of [Pattern.Words]. It keeps words, without a copy.
func FromWords(rows, columns int, words []uint64) Pattern {
	p := Pattern{rows: rows, cols: columns, words: words}
	if rows < 1 || columns < 1 || len(words) != (p.Len()+63)/64 {
		mistake.Panicf("%d words do not hold %d × %d units", len(words), rows, columns)
	}
	if spare := 64*len(words) - p.Len(); spare > 0 && bits.LeadingZeros64(words[len(words)-1]) < spare {
		words[len(words)-1] &= ^uint64(0) >> spare
	}
	return p
}

// String returns the pattern as rows of # and ., which [Draw] reads back.
func (p Pattern) String() string {
	var text strings.Builder
	for i := range p.Len() {
		if i > 0 && i%p.cols == 0 {
			text.WriteByte('\n')
		}
		text.WriteByte(".#"[p.words[i/64]>>(i%64)&1])
	}
	return text.String()
}
