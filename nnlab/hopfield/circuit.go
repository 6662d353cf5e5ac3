package hopfield

import (
	"math"
	"slices"

	"github.com/nnlab-go/course/nnlab/internal/vec"
)

// A circuit keeps the total input of every unit up to date while a net runs.
// It starts as if every unit sent 0.
type circuit interface {
	// changed says that a unit now sends this much more.
	changed(unit int, by int8)
	// allChanged says so of each of a set of units.
	allChanged(units unitSet, by int8)
	input(unit int) float64
	energy(sent func(unit int) int8) float64
	// firstUnstable returns the position of the first of picks, from from on,
	// that would change, or else their number.
	firstUnstable(picks []int32, from int, on, held unitSet) int
}

// A weightless rule computes its inputs from the stored patterns themselves.
type weightless interface {
	respond(inputs []float64, patterns [][]float64, state []float64) (energy float64)
}

// circuit uses spare if the weights are whole.
func (n *Net) circuit(threshold float64, spare *wholeCircuit) circuit {
	if w := &n.weights; w.isWhole() {
		*spare = wholeCircuit{sums[int32]{zeroed(spare.inputs, w.whole.Width)[:w.units], int32(math.Floor(threshold))}, &w.whole}
		return spare
	}
	inputs := sums[float64]{make([]float64, n.Units()), threshold}
	if rule, ok := n.rule.(weightless); ok {
		c := &patternCircuit{rule: rule, sums: inputs, state: make([]float64, n.Units())}
		for _, m := range n.memories {
			c.patterns = append(c.patterns, slices.Repeat([][]float64{m.Pattern.Signs()}, m.Times)...)
		}
		return c
	}
	return newRealCircuit(inputs, &n.weights)
}

// sums is the input of each unit, and the input above which it turns on.
type sums[T int32 | float64] struct {
	inputs    []T
	threshold T
}

func (s *sums[T]) input(unit int) float64 { return float64(s.inputs[unit]) }

func (s *sums[T]) energy(sent func(int) int8) float64 {
	total := 0.0
	for unit, input := range s.inputs {
		total -= float64(sent(unit)) * float64(input) / 2
	}
	return total
}

func (s *sums[T]) firstUnstable(picks []int32, from int, on, held unitSet) int {
	for k, unit := range picks[from:] {
		if (s.inputs[unit] > s.threshold) != on.has(int(unit)) && !held.has(int(unit)) {
			return from + k
		}
	}
	return len(picks)
}

type wholeCircuit struct {
	sums[int32] // with room for the padding of the weights
	weights     *vec.Whole
}

func (c *wholeCircuit) changed(unit int, by int8) {
	vec.AddWhole(c.inputs[:c.weights.Width], int16(by), c.weights.Row(unit))
}

func (c *wholeCircuit) allChanged(units unitSet, by int8) {
	vec.AddMarkedRows(c.inputs[:c.weights.Width], int16(by), units, c.weights)
}

// A realCircuit keeps running sums, which gather the rounding of every weight that has
// passed through them. So it adds up afresh an input that is too near 0 to trust.
type realCircuit struct {
	sums[float64]
	weights     *weights
	sent, doubt []float64
}

func newRealCircuit(inputs sums[float64], w *weights) *realCircuit {
	c := &realCircuit{inputs, w, make([]float64, w.units), make([]float64, w.units)}
	for row := range slices.Chunk(w.real, w.units) {
		for to, weight := range row {
			c.doubt[to] += 1e-9 * math.Abs(weight)
		}
	}
	return c
}

func (c *realCircuit) changed(unit int, by int8) {
	c.sent[unit] += float64(by)
	vec.AddScaled(c.inputs, float64(by), c.weights.real[unit*len(c.inputs):])
}

func (c *realCircuit) input(unit int) float64 {
	if math.Abs(c.inputs[unit]) >= c.doubt[unit] {
		return c.inputs[unit]
	}
	return totalInput(c.weights, c.sent, unit)
}

func (c *realCircuit) firstUnstable(picks []int32, from int, on, held unitSet) int {
	for k, unit := range picks[from:] {
		if (c.input(int(unit)) > c.threshold) != on.has(int(unit)) && !held.has(int(unit)) {
			return from + k
		}
	}
	return len(picks)
}

func (c *realCircuit) allChanged(units unitSet, by int8) {
	units.each(func(unit int) { c.changed(unit, by) })
}

// patternCircuit computes all inputs again, when one is needed after a change.
type patternCircuit struct {
	rule        weightless
	patterns    [][]float64
	state       []float64
	current     bool
	sums        sums[float64]
	totalEnergy float64
}

func (c *patternCircuit) changed(unit int, by int8) {
	c.state[unit] += float64(by)
	c.current = false
}

func (c *patternCircuit) allChanged(units unitSet, by int8) {
	units.each(func(unit int) { c.changed(unit, by) })
}

func (c *patternCircuit) refreshed() *patternCircuit {
	if !c.current {
		c.totalEnergy, c.current = c.rule.respond(c.sums.inputs, c.patterns, c.state), true
	}
	return c
}

func (c *patternCircuit) input(unit int) float64        { return c.refreshed().sums.input(unit) }
func (c *patternCircuit) energy(func(int) int8) float64 { return c.refreshed().totalEnergy }

func (c *patternCircuit) firstUnstable(picks []int32, from int, on, held unitSet) int {
	return c.refreshed().sums.firstUnstable(picks, from, on, held)
}
