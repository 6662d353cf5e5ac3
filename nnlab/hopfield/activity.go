package hopfield

import (
	"math"
	"slices"

	"github.com/nnlab-go/course/nnlab/internal/random"
	"github.com/nnlab-go/course/nnlab/pattern"
)

// activity is the state of a net's units during a run, with their inputs.
type activity struct {
	circuit
	off       int8
	margin    float64
	on        unitSet
	held      unitSet // clamped or deactivated
	silent    unitSet // deactivated
	senders   unitSet // room for send
	everyUnit []int32 // 0 to n-1, not to be changed
	whole     wholeCircuit
}

// start puts the units of a net in a state. It uses the memory that a has already.
func (a *activity) start(n *Net, state unitSet, clamped, deactivated []int) {
	n.checkUnits(clamped...)
	n.checkUnits(deactivated...)
	c, words := n.rule.convention(), len(state)
	a.off, a.margin, a.everyUnit = c.Off(), n.weights.tieMargin(), counting()[:n.Units()]
	a.circuit = n.circuit(c.threshold(a.margin), &a.whole)
	a.on, a.held, a.silent, a.senders = zeroed(a.on, words), zeroed(a.held, words), zeroed(a.silent, words), zeroed(a.senders, words)
	for _, unit := range clamped {
		a.held.add(unit)
	}
	for _, unit := range deactivated {
		a.held.add(unit)
		a.silent.add(unit)
	}
	a.send(1, state, a.on)
	if a.off != 0 {
		a.on.setToAll(n.Units())
		a.send(a.off, a.on, state)
	}
	copy(a.on, state)
}

func zeroed[T any](spare []T, length int) []T { return append(spare[:0], make([]T, length)...) }

// sized leaves in it whatever was there.
func sized[T any](spare []T, length int) []T { return slices.Grow(spare[:0], length)[:length] }

// send has the units that are in one set and not in another send so much more,
// unless they are deactivated.
func (a *activity) send(more int8, in, notIn unitSet) {
	for i, word := range in {
		a.senders[i] = word &^ notIn[i] &^ a.silent[i]
	}
	a.allChanged(a.senders, more)
}

// sent is a unit's state, or 0 if it is deactivated.
func (a *activity) sent(unit int) int8 {
	switch {
	case a.silent.has(unit):
		return 0
	case a.on.has(unit):
		return 1
	}
	return a.off
}

// flip is for a unit that is not deactivated.
func (a *activity) flip(unit int) {
	more := (1 - a.off) * (1 - 2*a.on.bit(unit))
	a.on.flip(unit)
	a.changed(unit, more)
}

// moveTo only pays for the units that differ, so a next cue is cheap.
func (a *activity) moveTo(state unitSet) {
	a.send(1-a.off, state, a.on)
	a.send(a.off-1, a.on, state)
	copy(a.on, state)
}

// inputOf is a unit's input for showing: a tie is exactly 0.
func (a *activity) inputOf(unit int) float64 {
	if input := a.input(unit); math.Abs(input) > a.margin {
		return input
	}
	return 0
}

// nextChange returns the position of the first of picks, from from on, that changes
// its unit, or else their number. Heat is the temperature in the units of the input.
func (a *activity) nextChange(picks []int32, from int, heat float64, stream *random.Stream) int {
	if heat == 0 {
		return a.firstUnstable(picks, from, a.on, a.held)
	}
	for k, unit := range picks[from:] {
		on := stream.Float64() < chanceOn(a.input(int(unit)), heat)
		if on != a.on.has(int(unit)) && !a.held.has(int(unit)) {
			return from + k
		}
	}
	return len(picks)
}

// changing lists the units that would change if they were picked now.
func (a *activity) changing(heat float64, stream *random.Stream) []int {
	var units []int
	for unit := 0; ; unit++ {
		if unit = a.nextChange(a.everyUnit, unit, heat, stream); unit == len(a.everyUnit) {
			return units
		}
		units = append(units, unit)
	}
}

func (a *activity) stable() bool {
	return a.firstUnstable(a.everyUnit, 0, a.on, a.held) == len(a.everyUnit)
}

// trap returns the number of states that single picks can lead to from here, if
// those are few and none is stable: then no order of picks ever ends. Otherwise
// it returns 0.
func (a *activity) trap() int {
	const few = 64
	reached := []unitSet{slices.Clone(a.on)}
	defer a.moveTo(reached[0])
	for i := 0; i < len(reached); i++ {
		a.moveTo(reached[i])
		units := a.changing(0, nil)
		if len(units) == 0 {
			return 0
		}
		for _, unit := range units {
			next := slices.Clone(reached[i])
			next.flip(unit)
			if indexOf(reached, next) < 0 {
				reached = append(reached, next)
			}
			if len(reached) > few {
				return 0
			}
		}
	}
	return len(reached)
}

func indexOf(states []unitSet, state unitSet) int {
	return slices.IndexFunc(states, func(other unitSet) bool { return slices.Equal(other, state) })
}

// Inputs returns the total input of each unit in a state.
func (n *Net) Inputs(state pattern.Pattern) []float64 {
	a := n.at(state)
	inputs := make([]float64, n.Units())
	for unit := range inputs {
		inputs[unit] = a.inputOf(unit)
	}
	return inputs
}

// Energy returns E = -½ Σ w_ij a_i a_j for a state. Dense and modern nets have
// their own energies.
func (n *Net) Energy(state pattern.Pattern) float64 {
	a := n.at(state)
	return a.energy(a.sent)
}

// IsStable reports whether a state is a fixed point: no unit would change if it were picked.
func (n *Net) IsStable(state pattern.Pattern) bool { return n.at(state).stable() }

// Holds reports whether all the patterns are fixed points.
func (n *Net) Holds(patterns ...pattern.Pattern) bool {
	return !slices.ContainsFunc(patterns, func(p pattern.Pattern) bool { return !n.IsStable(p) })
}

func (n *Net) at(state pattern.Pattern) *activity {
	n.check("state", &state)
	a := new(activity)
	a.start(n, state.Words(), nil, nil)
	return a
}
