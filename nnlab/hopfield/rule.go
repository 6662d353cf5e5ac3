package hopfield

import "math/bits"

// Convention is a choice of states, of what happens at an input of exactly 0,
// and of Hebb's rule to go with them.
type Convention int

const (
	// Lab has states 1 and -1. An input of 0 turns a unit on.
	Lab Convention = iota + 1
	// Syllabus has states 1 and -1. An input of 0 turns a unit off.
	Syllabus
	// Griffioen has states 1 and 0. An input of 0 turns a unit off, and a unit
	// only learns while it is on.
	Griffioen
)

// Off is the state of a unit that is off. A unit that is on has state 1.
func (c Convention) Off() int8 {
	if c == Griffioen {
		return 0
	}
	return -1
}

// threshold is the update rule: a unit turns on if its input is above it, and
// otherwise off. Margin is too small to matter, except at an input of 0.
func (c Convention) threshold(margin float64) float64 {
	if c == Lab {
		return -margin
	}
	return margin
}

// hebb is the learning rule. A weight gains 1 for each pattern in which its two
// units agree, and loses 1 for each in which they differ.
func (c Convention) hebb(all, receiverOn, senderOn patternSet) int {
	if c == Griffioen {
		all = receiverOn // a silent receiver does not learn
	}
	differ := all & (receiverOn ^ senderOn)
	return all.count() - 2*differ.count()
}

// A patternSet has a bit for each of up to 64 patterns that are stored together.
type patternSet uint64

func (s patternSet) count() int { return bits.OnesCount64(uint64(s)) }
