package hopfield

import (
	"math"
	"slices"

	"github.com/nnlab-go/course/nnlab/internal/vec"
)

// A circuit keeps the total input of every unit up to date while a net runs.
// It starts as if every unit sent 0.
type circuit interface {
	// changed says that each of these units now sends this much more.
	changed(units []int32, by int8)
	input(unit int) float64
	energy(sent func(unit int) int8) float64
	// firstUnstable returns the position of the first of picks, from from on,
	// that would change, or else their number.
	firstUnstable(picks *vec.Order, from int, on, held unitSet) int
}

// A weightless rule computes its inputs from the stored patterns themselves.
type weightless interface {
	respond(inputs []float64, patterns [][]float64, state []float64) (energy float64)
}

// circuit uses spare if the weights are whole.
func (n *Net) circuit(threshold float64, spare *wholeCircuit) circuit {
	if w := &n.weights; w.whole != nil {
		*spare = wholeCircuit{sums[int32]{zeroed(spare.inputs, w.units), int32(math.Floor(threshold))}, w.whole, int(w.bound)}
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
	return &realCircuit{inputs, n.weights.real}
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

func (s *sums[T]) firstUnstable(picks *vec.Order, from int, on, held unitSet) int {
	return vec.FirstMismatch(s.inputs, s.threshold, on, held, picks.Indices, from)
}

type wholeCircuit struct {
	sums[int32]
	weights []int16
	largest int
}

func (c *wholeCircuit) changed(units []int32, by int8) {
	if len(units) == 1 {
		vec.AddWhole(c.inputs, int16(by), c.weights[int(units[0])*len(c.inputs):])
	} else {
		vec.AddWholeRows(c.inputs, int16(by), c.weights, units, c.largest)
	}
}

func (c *wholeCircuit) firstUnstable(picks *vec.Order, from int, on, held unitSet) int {
	return vec.FirstWholeMismatch(c.inputs, c.threshold, on, held, picks, from)
}

type realCircuit struct {
	sums[float64]
	weights []float64
}

func (c *realCircuit) changed(units []int32, by int8) {
	for _, unit := range units {
		vec.AddScaled(c.inputs, float64(by), c.weights[int(unit)*len(c.inputs):])
	}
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

func (c *patternCircuit) changed(units []int32, by int8) {
	for _, unit := range units {
		c.state[unit] += float64(by)
		c.current = false
	}
}

func (c *patternCircuit) refreshed() *patternCircuit {
	if !c.current {
		c.totalEnergy, c.current = c.rule.respond(c.sums.inputs, c.patterns, c.state), true
	}
	return c
}

func (c *patternCircuit) input(unit int) float64        { return c.refreshed().sums.input(unit) }
func (c *patternCircuit) energy(func(int) int8) float64 { return c.refreshed().totalEnergy }

func (c *patternCircuit) firstUnstable(picks *vec.Order, from int, on, held unitSet) int {
	return c.refreshed().sums.firstUnstable(picks, from, on, held)
}
