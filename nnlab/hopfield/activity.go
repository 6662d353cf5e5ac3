package hopfield

import (
	"math"
	"math/bits"
	"slices"

	"github.com/nnlab-go/course/nnlab/internal/random"
	"github.com/nnlab-go/course/nnlab/pattern"
)

// activity is the state of a net's units during a run, with their inputs.
type activity struct {
	circuit
	off       int8
	margin    float64
	threshold float64
	on        []uint64 // as in a pattern
	sent      []int8
	status    []status
	silent    []bool  // deactivated
	everyUnit []int32 // 0 to n-1
}

func (n *Net) activity(state pattern.Pattern, clamped, deactivated []int) *activity {
	n.checkUnits(clamped...)
	n.checkUnits(deactivated...)
	c, units, margin := n.rule.convention(), n.Units(), n.weights.tieMargin()
	a := &activity{
		circuit: n.circuit(), off: c.Off(), margin: margin, threshold: c.threshold(margin),
		on: make([]uint64, len(state.Words())), sent: make([]int8, units), status: make([]status, units),
		silent: make([]bool, units), everyUnit: make([]int32, units),
	}
	for _, unit := range clamped {
		a.status[unit] = held
	}
	for _, unit := range deactivated {
		a.status[unit], a.silent[unit] = held, true
	}
	for unit := range units {
		a.everyUnit[unit] = int32(unit)
		a.set(unit, state.IsOn(unit))
	}
	return a
}

func (a *activity) isOn(unit int) bool { return a.on[unit/64]>>(unit%64)&1 == 1 }

func (a *activity) flip(unit int) { a.set(unit, !a.isOn(unit)) }

func (a *activity) set(unit int, on bool) {
	state, status, bit := a.off, freeOff, uint64(1)<<(unit%64)
	if a.on[unit/64] &^= bit; on {
		state, status = 1, freeOn
		a.on[unit/64] |= bit
	}
	if a.status[unit] != held {
		a.status[unit] = status
	}
	if state != a.sent[unit] && !a.silent[unit] {
		a.changed(unit, state-a.sent[unit])
		a.sent[unit] = state
	}
}

// moveTo only pays for the units that differ, so a next cue is cheap.
func (a *activity) moveTo(state []uint64) {
	for i, word := range state {
		for differ := word ^ a.on[i]; differ != 0; differ &= differ - 1 {
			a.flip(64*i + bits.TrailingZeros64(differ))
		}
	}
}

// inputOf is a unit's input for showing: a tie is exactly 0.
func (a *activity) inputOf(unit int) float64 {
	if input := a.input(unit); math.Abs(input) > a.margin {
		return input
	}
	return 0
}

// nextChange returns the position of the first of picks that changes its unit,
// or len(picks). Heat is the temperature in the units of the input.
func (a *activity) nextChange(picks []int32, heat float64, stream *random.Stream) int {
	if heat == 0 {
		return a.firstUnstable(picks, a.status, a.threshold)
	}
	for k := range picks {
		// A logistic threshold makes P(on) = 1 / (1 + exp(-2 input / heat)).
		r := stream.Float64()
		if a.firstUnstable(picks[k:k+1], a.status, heat/2*math.Log(r/(1-r))) == 0 {
			return k
		}
	}
	return len(picks)
}

// changing lists the units that would change if they were picked now.
func (a *activity) changing(heat float64, stream *random.Stream) []int {
	var units []int
	for unit := 0; ; unit++ {
		if unit += a.nextChange(a.everyUnit[unit:], heat, stream); unit == len(a.everyUnit) {
			return units
		}
		units = append(units, unit)
	}
}

func (a *activity) stable() bool { return a.nextChange(a.everyUnit, 0, nil) == len(a.everyUnit) }

// trap returns the number of states that single picks can lead to from here, if
// those are few and none is stable: then no order of picks ever ends. Otherwise
// it returns 0.
func (a *activity) trap() int {
	const few = 64
	reached := [][]uint64{slices.Clone(a.on)}
	defer a.moveTo(reached[0])
	for i := 0; i < len(reached); i++ {
		a.moveTo(reached[i])
		units := a.changing(0, nil)
		if len(units) == 0 {
			return 0
		}
		for _, unit := range units {
			next := slices.Clone(reached[i])
			next[unit/64] ^= 1 << (unit % 64)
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

func indexOf(states [][]uint64, state []uint64) int {
	return slices.IndexFunc(states, func(other []uint64) bool { return slices.Equal(other, state) })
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
	return n.activity(state, nil, nil)
}
