package hopfield

import (
	"slices"

	"github.com/nnlab-go/course/nnlab/internal/vec"
)

// A circuit keeps the total input of every unit up to date while a net runs.
// It starts as if every unit sent 0.
type circuit interface {
	// changed says that a unit now sends this much more.
	changed(unit int, by int8)
	input(unit int) float64
	energy(sent []int8) float64
	// firstUnstable returns the position of the first of picks that would
	// change, or len(picks).
	firstUnstable(picks []int32, status []status, threshold float64) int
}

// status is the state of a unit, as far as updating is concerned.
type status uint8

const (
	freeOff status = iota
	freeOn
	held // clamped or deactivated
)

// A weightless rule computes its inputs from the stored patterns themselves.
type weightless interface {
	respond(inputs []float64, patterns [][]float64, state []float64) (energy float64)
}

func (n *Net) circuit() circuit {
	if rule, ok := n.rule.(weightless); ok {
		c := &patternCircuit{rule: rule, inputs: make(sums[float64], n.Units()), state: make([]float64, n.Units())}
		for _, m := range n.memories {
			c.patterns = append(c.patterns, slices.Repeat([][]float64{m.Pattern.Signs()}, m.Times)...)
		}
		return c
	}
	if n.weights.whole != nil {
		return wholeCircuit{make(sums[int32], n.Units()), n.weights.whole}
	}
	return realCircuit{make(sums[float64], n.Units()), n.weights.real}
}

// sums is the input of each unit.
type sums[T int32 | float64] []T

func (s sums[T]) input(unit int) float64 { return float64(s[unit]) }

func (s sums[T]) energy(sent []int8) float64 {
	total := 0.0
	for unit, state := range sent {
		total -= float64(state) * float64(s[unit]) / 2
	}
	return total
}

func (s sums[T]) firstUnstable(picks []int32, states []status, threshold float64) int {
	for k, unit := range picks {
		// The unit is unstable if it is now in the state that it would leave.
		leaves := freeOn
		if float64(s[unit]) > threshold {
			leaves = freeOff
		}
		if states[unit] == leaves {
			return k
		}
	}
	return len(picks)
}

type wholeCircuit struct {
	sums[int32]
	weights []int16
}

func (c wholeCircuit) changed(unit int, by int8) {
	vec.AddWhole(c.sums, int16(by), c.weights[unit*len(c.sums):])
}

type realCircuit struct {
	sums[float64]
	weights []float64
}

func (c realCircuit) changed(unit int, by int8) {
	for i, w := range c.weights[unit*len(c.sums):][:len(c.sums)] {
		c.sums[i] += float64(by) * w
	}
}

// patternCircuit computes all inputs again, when one is needed after a change.
type patternCircuit struct {
	rule        weightless
	patterns    [][]float64
	state       []float64
	current     bool
	inputs      sums[float64]
	totalEnergy float64
}

func (c *patternCircuit) changed(unit int, by int8) {
	c.state[unit] += float64(by)
	c.current = false
}

func (c *patternCircuit) refreshed() *patternCircuit {
	if !c.current {
		c.totalEnergy, c.current = c.rule.respond(c.inputs, c.patterns, c.state), true
	}
	return c
}

func (c *patternCircuit) input(unit int) float64 { return c.refreshed().inputs[unit] }
func (c *patternCircuit) energy([]int8) float64  { return c.refreshed().totalEnergy }

func (c *patternCircuit) firstUnstable(picks []int32, states []status, threshold float64) int {
	return c.refreshed().inputs.firstUnstable(picks, states, threshold)
}
