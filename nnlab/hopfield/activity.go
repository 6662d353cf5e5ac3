package hopfield

import (
	"math"
	"slices"

	"github.com/nnlab-go/course/nnlab/internal/random"
	"github.com/nnlab-go/course/nnlab/internal/vec"
	"github.com/nnlab-go/course/nnlab/pattern"
)

// activity is the state of a net's units during a run, with their inputs.
type activity struct {
	circuit
	off       int8
	margin    float64
	on        unitSet
	held      unitSet   // clamped or deactivated
	silent    unitSet   // deactivated
	everyUnit vec.Order // 0 to n-1, not to be changed
	list      []int32   // room for a list of all units
	whole     wholeCircuit
}

// start puts the units of a net in a state. It uses the memory that a has already.
func (a *activity) start(n *Net, state pattern.Pattern, clamped, deactivated []int) {
	n.checkUnits(clamped...)
	n.checkUnits(deactivated...)
	c, words, everyUnit := n.rule.convention(), len(state.Words()), counting()[:n.Units()]
	a.off, a.margin, a.everyUnit = c.Off(), n.weights.tieMargin(), vec.Order{Indices: everyUnit, Turns: everyUnit}
	a.circuit, a.list = n.circuit(c.threshold(a.margin), &a.whole), zeroed(a.list, n.Units())
	a.on, a.held, a.silent = zeroed(a.on, words), zeroed(a.held, words), zeroed(a.silent, words)
	for _, unit := range clamped {
		a.held.add(unit)
	}
	for _, unit := range deactivated {
		a.held.add(unit)
		a.silent.add(unit)
	}
	copy(a.on, state.Words())
	a.send(1, 0, a.on, a.silent)
	if a.off != 0 {
		a.send(a.off, 0, state.Inverse().Words(), a.silent)
	}
}

func zeroed[T any](spare []T, length int) []T { return append(spare[:0], make([]T, length)...) }

// send has the units that are in one set and not in another send so much more,
// unless they are deactivated. The sets start at word first.
func (a *activity) send(more int8, first int, in, notIn unitSet) {
	units := a.list[:0]
	for i, word := range in {
		units = appendUnits(units, first+i, word&^notIn[i]&^a.silent[first+i])
	}
	a.changed(units, more)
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
	a.changed(a.everyUnit.Indices[unit:unit+1], more)
}

// moveTo only pays for the units that differ, so a next cue is cheap.
func (a *activity) moveTo(state unitSet) { a.movePart(0, state) }

// movePart is moveTo for the part of a state that starts at word first.
func (a *activity) movePart(first int, part unitSet) {
	on := a.on[first:][:len(part)]
	a.send(1-a.off, first, part, on)
	a.send(a.off-1, first, on, part)
	copy(on, part)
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
func (a *activity) nextChange(picks *vec.Order, from int, heat float64, stream *random.Stream) int {
	if heat == 0 {
		return a.firstUnstable(picks, from, a.on, a.held)
	}
	for k, unit := range picks.Indices[from:] {
		on := stream.Float64() < chanceOn(a.input(int(unit)), heat)
		if on != a.on.has(int(unit)) && !a.held.has(int(unit)) {
			return from + k
		}
	}
	return len(picks.Indices)
}

// changing lists the units that would change if they were picked now.
func (a *activity) changing(heat float64, stream *random.Stream) []int {
	var units []int
	inTurn := &vec.Order{Indices: a.everyUnit.Indices} // without turns each search only looks ahead
	for unit := 0; ; unit++ {
		if unit = a.nextChange(inTurn, unit, heat, stream); unit == len(inTurn.Indices) {
			return units
		}
		units = append(units, unit)
	}
}

func (a *activity) stable() bool {
	return a.firstUnstable(&a.everyUnit, 0, a.on, a.held) == len(a.everyUnit.Indices)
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
	n.check("state", state)
	a := new(activity)
	a.start(n, state, nil, nil)
	return a
}
