package hopfield

import (
	"github.com/nnlab-go/course/nnlab/internal/vec"
	"github.com/nnlab-go/course/nnlab/pattern"
)

// A batch is patterns that are stored together, turned on their side: for each
// unit, the set of those in which it is on.
type batch struct {
	patterns, units int
	sets            []uint64 // the first word of every unit's set, then the second, and so on
}

// mostInBatch keeps the change in a weight within an int16, and the wait after an interrupt short.
const mostInBatch = 1024

func batchOf(patterns []pattern.Pattern, units int) batch {
	b := batch{patterns: len(patterns), units: units}
	b.sets = make([]uint64, b.words()*units)
	for word := range b.words() {
		some := patterns[64*word : min(64*word+64, len(patterns))]
		for first := 0; first < units; first += 64 {
			var square [64]uint64
			for i := range some {
				square[i] = some[i].Words()[first/64]
			}
			vec.Transpose(&square)
			copy(b.sets[word*units:][first:units], square[:])
		}
	}
	return b
}

func (b *batch) words() int { return (b.patterns + 63) / 64 }

// onIn fills in the set of one unit.
func (b *batch) onIn(unit int, set patternSet) {
	for word := range set {
		set[word] = b.sets[word*b.units+unit]
	}
}

// from is the batch with its units counted from first.
func (b *batch) from(first int) batch { return batch{b.patterns, b.units, b.sets[first:]} }

// A patternSet has a bit for each pattern of a batch.
type patternSet []uint64
