package hopfield

import (
	"slices"

	"github.com/nnlab-go/course/nnlab/internal/lists"
	"github.com/nnlab-go/course/nnlab/internal/random"
	"github.com/nnlab-go/course/nnlab/pattern"
)

// activity is the state of a net's units during a run, with their inputs.
type activity struct {
	circuit
	convention Convention
	off        int8
	on         unitSet
	free       unitSet // neither clamped nor deactivated
	live       unitSet // not deactivated
	everyUnit  []int32 // 0 to n-1, not to be changed

	// Room for a wholeCircuit, which serves one run after another.
	narrowInputs []int16
	wideInputs   []int32
	senders      []uint64
}

// prepare readies a net for trials from some states, which are given end to end.
func (a *activity) prepare(n *Net, starts []uint64, clamped, deactivated []int) {
	n.checkUnits(clamped...)
	n.checkUnits(deactivated...)
	a.convention, a.everyUnit = n.rule.convention(), counting()[:n.Units()]
	a.off = a.convention.Off()
	a.on, a.free, a.live = a.on.filled(n.Units()), a.free.filled(n.Units()), a.live.filled(n.Units())
	for _, unit := range clamped {
		a.free.remove(unit)
	}
	for _, unit := range deactivated {
		a.free.remove(unit)
		a.live.remove(unit)
	}
	a.circuit = a.newCircuit(n, starts)
}

// start puts the units in the state from which one of those trials starts.
func (a *activity) start(trial int, state unitSet) {
	copy(a.on, state)
	a.begin(trial)
}

// sent is a unit's state, or 0 if it is deactivated.
func (a *activity) sent(unit int) float64 {
	switch {
	case !a.live.has(unit):
		return 0
	case a.on.has(unit):
		return 1
	}
	return float64(a.off)
}

// flip is for a unit that is not deactivated.
func (a *activity) flip(unit int) {
	more := 1 - a.off
	if a.on.has(unit) {
		more = -more
	}
	a.on.flip(unit)
	a.changed(unit, more)
}

func (a *activity) moveTo(state unitSet) {
	for unit := range a.everyUnit {
		if a.on.has(unit) != state.has(unit) {
			a.flip(unit)
		}
	}
}

// nextChange returns the position of the first of picks that changes its unit, or
// else their number. The temperature is on the scale of the inputs.
func (a *activity) nextChange(picks []int32, temperature float64, stream *random.Stream) int {
	if temperature > 0 {
		return a.nextChangeByChance(picks, temperature, stream)
	}
	k := a.firstUnstable(picks)
	for k < len(picks) && !a.free.has(int(picks[k])) {
		k += 1 + a.firstUnstable(picks[k+1:])
	}
	return k
}

func (a *activity) nextChangeByChance(picks []int32, temperature float64, stream *random.Stream) int {
	for k, unit := range picks {
		on := stream.Float64() < chanceOn(a.input(int(unit)), temperature)
		if on != a.on.has(int(unit)) && a.free.has(int(unit)) {
			return k
		}
	}
	return len(picks)
}

// changing lists the units that would change if they were picked now.
func (a *activity) changing(temperature float64, stream *random.Stream) []int {
	var units []int
	unit := a.nextChange(a.everyUnit, temperature, stream)
	for unit < len(a.everyUnit) {
		units = append(units, unit)
		unit += 1 + a.nextChange(a.everyUnit[unit+1:], temperature, stream)
	}
	return units
}

func (a *activity) stable() bool { return a.nextChange(a.everyUnit, 0, nil) == len(a.everyUnit) }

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
	return lists.Make(n.Units(), n.at(state).input)
}

// Energy returns E = -½ Σ w_ij a_i a_j for a state. Dense and modern nets have
// their own energies.
func (n *Net) Energy(state pattern.Pattern) float64 { return n.at(state).energy() }

// IsStable reports whether a state is a fixed point: no unit would change if it were picked.
func (n *Net) IsStable(state pattern.Pattern) bool { return n.at(state).stable() }

// Holds reports whether all the patterns are fixed points.
func (n *Net) Holds(patterns ...pattern.Pattern) bool {
	return !slices.ContainsFunc(patterns, func(p pattern.Pattern) bool { return !n.IsStable(p) })
}

func (n *Net) at(state pattern.Pattern) *activity {
	n.check("state", &state)
	a := new(activity)
	a.prepare(n, state.Words(), nil, nil)
	a.start(0, state.Words())
	return a
}
