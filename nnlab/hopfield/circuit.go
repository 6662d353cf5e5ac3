package hopfield

import (
	"math"
	"slices"

	"github.com/nnlab-go/course/nnlab/internal/vec"
)

// A circuit keeps the total input of every unit of an activity up to date. There is one
// for whole weights, one for other weights, and one for nets that hold only patterns.
type circuit interface {
	// begin says that the units are now in the state from which a trial starts.
	begin(trial int)
	// changed says that a unit now sends this much more.
	changed(unit int, by int8)
	// input gives a tie as exactly 0.
	input(unit int) float64
	energy() float64
	// firstUnstable is the function of that name in rule.go, on these inputs. Each circuit has it,
	// so that the compiler can make one loop of the two.
	firstUnstable(picks []int32) int
}

// number is what a circuit adds its inputs up in.
type number interface{ int16 | int32 | float64 }

// newCircuit is given the states from which the trials will start, end to end.
func (a *activity) newCircuit(n *Net, starts []uint64) circuit {
	w := &n.weights
	switch rule, isWeightless := n.rule.(weightless); {
	case isWeightless:
		return newPatternCircuit(a, rule, n.memories)
	case !w.isWhole():
		return newRealCircuit(a, w)
	case w.units*w.whole.Largest <= math.MaxInt16:
		return newWholeCircuit(a, &w.whole, starts, &a.narrowInputs)
	default:
		return newWholeCircuit(a, &w.whole, starts, &a.wideInputs)
	}
}

// A wholeCircuit is exact. Its inputs take 16 bits if they must fit, which is quicker.
type wholeCircuit[U vec.Sum] struct {
	units   *activity
	weights *vec.Whole
	inputs  []U // of the present trial
	all     []U // a row for each trial
}

// newWholeCircuit finds the first inputs of all trials in one product of matrices. They are the
// inputs when all units are off, and what those that are on send beyond that.
func newWholeCircuit[U vec.Sum](a *activity, w *vec.Whole, starts []uint64, room *[]U) *wholeCircuit[U] {
	*room = zeroed(*room, len(starts)/len(a.on)*w.Width)
	c := &wholeCircuit[U]{units: a, weights: w, all: *room}
	if a.off != 0 {
		allOff := c.all[:w.Width]
		vec.AddMarkedRows(allOff, int16(a.off), a.live, w)
		for row := range slices.Chunk(c.all[w.Width:], w.Width) {
			copy(row, allOff)
		}
	}
	a.senders = append(a.senders[:0], starts...)
	for on := range slices.Chunk(a.senders, len(a.live)) {
		for i := range on {
			on[i] &= a.live[i]
		}
	}
	vec.AddMarkedRows(c.all, int16(1-a.off), a.senders, w)
	return c
}

func (c *wholeCircuit[U]) begin(trial int) {
	c.inputs = c.all[trial*c.weights.Width:][:c.weights.Width]
}

func (c *wholeCircuit[U]) changed(unit int, by int8) {
	vec.AddWhole(c.inputs, int16(by), c.weights.Row(unit))
}

func (c *wholeCircuit[U]) input(unit int) float64 { return float64(c.inputs[unit]) }

func (c *wholeCircuit[U]) energy() float64 { return energy(c.weights.Rows, c.units.sent, c.input) }

func (c *wholeCircuit[U]) firstUnstable(picks []int32) int {
	inputs := c.inputs
	return firstUnstable(c.units.convention, picks, c.units.on, func(unit int) U { return inputs[unit] })
}

// A realCircuit keeps running sums, which gather the rounding of every weight that has
// passed through them. So it adds up afresh an input that is too near 0 to trust.
type realCircuit struct {
	units             *activity
	weights           *weights
	sent, sums, doubt []float64
}

func newRealCircuit(a *activity, w *weights) *realCircuit {
	c := &realCircuit{a, w, make([]float64, w.units), make([]float64, w.units), make([]float64, w.units)}
	for row := range slices.Chunk(w.real, w.units) {
		for to, weight := range row {
			c.doubt[to] += 1e-9 * math.Abs(weight)
		}
	}
	return c
}

func (c *realCircuit) begin(int) {
	for unit, sent := range c.sent {
		if now := c.units.sent(unit); now != sent {
			c.changed(unit, int8(now-sent))
		}
	}
}

func (c *realCircuit) changed(unit int, by int8) {
	c.sent[unit] += float64(by)
	vec.AddScaled(c.sums, float64(by), c.weights.real[unit*len(c.sums):])
}

func (c *realCircuit) input(unit int) float64 {
	if math.Abs(c.sums[unit]) >= c.doubt[unit] {
		return c.sums[unit]
	}
	return totalInput(c.weights, c.sent, unit)
}

func (c *realCircuit) energy() float64 { return energy(len(c.sums), c.units.sent, c.input) }

func (c *realCircuit) firstUnstable(picks []int32) int {
	return firstUnstable(c.units.convention, picks, c.units.on, c.input)
}

// A weightless rule computes its inputs from the stored patterns themselves.
type weightless interface {
	respond(inputs []float64, patterns [][]float64, state []float64) (energy float64)
}

// A patternCircuit computes all inputs again, when one is needed after a change.
type patternCircuit struct {
	units        *activity
	rule         weightless
	patterns     [][]float64
	sent, inputs []float64
	totalEnergy  float64
	current      bool
}

func newPatternCircuit(a *activity, rule weightless, memories []Memory) *patternCircuit {
	c := &patternCircuit{units: a, rule: rule, sent: make([]float64, len(a.everyUnit)), inputs: make([]float64, len(a.everyUnit))}
	for _, m := range memories {
		c.patterns = append(c.patterns, slices.Repeat([][]float64{m.Pattern.Signs()}, m.Times)...)
	}
	return c
}

func (c *patternCircuit) begin(int) {
	for unit := range c.sent {
		c.sent[unit] = c.units.sent(unit)
	}
	c.current = false
}

func (c *patternCircuit) changed(unit int, by int8) {
	c.sent[unit] += float64(by)
	c.current = false
}

func (c *patternCircuit) refresh() {
	if !c.current {
		c.totalEnergy = c.rule.respond(c.inputs, c.patterns, c.sent)
		c.current = true
	}
}

func (c *patternCircuit) input(unit int) float64 {
	const rounding = 1e-9 // these inputs are sums of whole numbers, or of shares up to 1
	c.refresh()
	if math.Abs(c.inputs[unit]) <= rounding {
		return 0
	}
	return c.inputs[unit]
}

func (c *patternCircuit) energy() float64 {
	c.refresh()
	return c.totalEnergy
}

func (c *patternCircuit) firstUnstable(picks []int32) int {
	return firstUnstable(c.units.convention, picks, c.units.on, c.input)
}
