package pattern

import (
	"github.com/nnlab-go/course/nnlab/internal/lists"
	"github.com/nnlab-go/course/nnlab/internal/mistake"
)

// mapped returns a nameless pattern of the same shape, made word by word.
func (p Pattern) mapped(word func(i int, old uint64) uint64) Pattern {
	if p.Len() == 0 {
		mistake.Panicf("the pattern is empty: it has not been made yet")
	}
	return FromWords(p.rows, p.cols, lists.Make(len(p.words), func(i int) uint64 { return word(i, p.words[i]) }))
}

func (p Pattern) copied() Pattern { return p.mapped(func(_ int, old uint64) uint64 { return old }) }

// Inverse returns the pattern with every unit flipped.
func (p Pattern) Inverse() Pattern { return p.mapped(func(_ int, old uint64) uint64 { return ^old }) }

// Or returns the pattern that is on wherever p or q is.
func (p Pattern) Or(q Pattern) Pattern {
	sameSize(p, q)
	return p.mapped(func(i int, old uint64) uint64 { return old | q.words[i] })
}

// And returns the pattern that is on wherever both p and q are.
func (p Pattern) And(q Pattern) Pattern {
	sameSize(p, q)
	return p.mapped(func(i int, old uint64) uint64 { return old & q.words[i] })
}

// TurnOn returns the pattern with these units on.
func (p Pattern) TurnOn(units ...int) Pattern { return p.turned(true, units) }

// TurnOff returns the pattern with these units off.
func (p Pattern) TurnOff(units ...int) Pattern { return p.turned(false, units) }

func (p Pattern) turned(on bool, units []int) Pattern {
	q := p.copied()
	for _, unit := range units {
		if q.IsOn(unit) != on {
			q.flip(unit)
		}
	}
	return q
}

// TopRowsOff returns the pattern with its first rows off.
func (p Pattern) TopRowsOff(rows int) Pattern { return p.TurnOff(p.Block(0, 0, rows, p.cols)...) }

// Block lists the units of a rectangle, given its top row, its left column and its size.
func (p Pattern) Block(top, left, rows, columns int) []int {
	if min(top, left, rows, columns) < 0 || rows > p.rows-top || columns > p.cols-left {
		mistake.Panicf("%d rows from row %d and %d columns from column %d do not fit in a pattern of %d × %d",
			rows, top, columns, left, p.rows, p.cols)
	}
	return lists.Make(rows*columns, func(i int) int { return (top+i/columns)*p.cols + left + i%columns })
}

// Reshape returns the same units laid out in other rows and columns.
func (p Pattern) Reshape(rows, columns int) Pattern {
	if rows < 1 || columns < 1 || rows != p.Len()/columns || p.Len()%columns != 0 {
		mistake.Panicf("the pattern has %d units, which do not fill %d rows of %d", p.Len(), rows, columns)
	}
	p.rows, p.cols = rows, columns
	return p
}

// Mixture returns the majority vote of an odd number of patterns, unit by unit.
func Mixture(patterns ...Pattern) Pattern {
	if len(patterns)%2 == 0 {
		mistake.Panicf("a mixture needs an odd number of patterns, so that no vote is tied, but it was given %d", len(patterns))
	}
	for _, p := range patterns {
		sameSize(patterns[0], p)
	}
	return From(patterns[0].rows, patterns[0].cols, func(unit int) bool {
		votes := 0
		for _, p := range patterns {
			if p.isOn(unit) {
				votes++
			}
		}
		return 2*votes > len(patterns)
	})
}
