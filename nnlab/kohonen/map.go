package kohonen

import (
	"math"
	"slices"

	"github.com/nnlab-go/course/nnlab/internal/mistake"
	"github.com/nnlab-go/course/nnlab/internal/params"
	"github.com/nnlab-go/course/nnlab/internal/random"
	"github.com/nnlab-go/course/nnlab/internal/vec"
	"github.com/nnlab-go/course/nnlab/unit"
)

// Params are the parameters of one step of learning.
type Params struct {
	Eta   float64 `default:"0.5" min:"0" max:"1" meaning:"the learning rate: how much of the way to the input the winner moves"`
	Sigma float64 `default:"1" min:"0.001" max:"100000" meaning:"the width of the neighbourhood, in steps on the map"`
}

// Map is a sheet of units, or a chain if it is one unit high. Each unit has a
// weight from every input. A map that was trained on [Cases] keeps their scale: it
// takes inputs in original units, and its weights are in scaled ones.
type Map struct {
	Params

	width, height int
	weights       vec.Matrix // a column for each unit
	factors       []float64  // what each input is divided by
	seeds         []int      // of its starting weights
	activations   []float64
	flags         []unit.Flags
	flagged       []int // the units that are clamped or deactivated
	inputFlags    []unit.Flags
	liveInputs    []span // the stretches of inputs that are not deactivated

	squares []float64 // of the steps on the map, from far before the winner to far after it
	bell    []float64 // the neighbourhood at those steps
	spare   []float64 // room for the next activations
	scratch []float64 // and for the distances or shares of a single step
}

type span struct{ start, end int }

// The limits of a map.
const (
	MaxUnits   = 1 << 16
	MaxWeights = 1 << 24
	// MaxValue is the largest input or weight, so that no squared distance overflows.
	MaxValue = 1e100
)

// New returns a map with no inputs yet. [Map.AddInputs] gives it some.
func New(width, height int) *Map {
	if width < 1 || height < 1 || width > MaxUnits/height {
		mistake.Panicf("a map cannot be %d wide and %d high: it needs from 1 to %d units", width, height, MaxUnits)
	}
	units, side := width*height, max(width, height)
	m := &Map{
		Params: params.Defaults[Params](), width: width, height: height, flags: make([]unit.Flags, units),
		activations: make([]float64, units), spare: make([]float64, units), scratch: make([]float64, units), bell: make([]float64, 2*side),
	}
	for d := -side; d < side; d++ {
		m.squares = append(m.squares, float64(d)*float64(d))
	}
	return m
}

// Chain returns a row of units with one input, and these weights.
func Chain(weights ...float64) *Map {
	m := New(len(weights), 1)
	m.AddInputs(1)
	m.seeds = nil // no random weight is left
	for i, weight := range weights {
		m.SetWeight(i, 0, weight)
	}
	return m
}

// AddInputs adds inputs after those that the map has. Their weights start at
// random from 0 to 1. The seed is optional.
func (m *Map) AddInputs(count int, seed ...int) {
	mistake.UnlessAtLeast("the number of inputs", count, 1)
	if count > MaxWeights/m.Units()-m.Inputs() {
		mistake.Panicf("a map of %d units can have %d inputs at most, not %d: make it smaller", m.Units(), MaxWeights/m.Units(), m.Inputs()+count)
	}
	m.seeds = append(m.seeds, random.Optional(seed))
	m.factors = append(m.factors, slices.Repeat([]float64{1}, count)...)
	stream := random.New(m.seeds[len(m.seeds)-1])
	weights, own := vec.NewMatrix(m.Inputs()+count, m.Units()), []float64(nil)
	for i := range m.Units() {
		own = m.weights.AppendColumn(own[:0], i)
		for range count {
			own = append(own, stream.Float64())
		}
		weights.SetColumn(i, own)
	}
	m.weights, m.inputFlags = weights, append(m.inputFlags, make([]unit.Flags, count)...)
	m.findLiveInputs()
}

// Units is the number of units.
func (m *Map) Units() int {
	if m == nil || m.width == 0 {
		mistake.Panicf("the map has not been made yet")
	}
	return len(m.flags)
}

// Inputs is the number of inputs.
func (m *Map) Inputs() int { return len(m.inputFlags) }

// Winner returns the unit whose weights are closest to an input. It changes nothing.
func (m *Map) Winner(x ...float64) int {
	m.checkInput(x)
	return m.winner(m.distances(make([]float64, m.Units()), m.scaled(x)))
}

// Respond finds the winner for an input, and activates it and its neighbours.
func (m *Map) Respond(x ...float64) (winner int) {
	m.checkInput(x)
	mistake.Check(params.Check(&m.Params))
	winner = m.winner(m.distances(m.scratch, m.scaled(x)))
	m.activate(winner)
	return winner
}

// Learn responds to an input, and moves the weights of each unit towards it, the
// further the more active the unit is.
func (m *Map) Learn(x ...float64) (winner int) {
	winner = m.Respond(x...)
	m.share(m.scratch, 0)
	m.pull(vec.AsRow(m.scratch), vec.AsColumn(m.scaled(x)))
	return winner
}

// Weights returns a copy of the weights, with a row for each unit.
func (m *Map) Weights() [][]float64 {
	return slices.Collect(slices.Chunk(m.flatWeights(), max(1, m.Inputs())))
}

// Weight returns the weight to a unit from an input.
func (m *Map) Weight(to, from int) float64 { return *m.weightAt(to, from) }

// SetWeight sets the weight to a unit from an input.
func (m *Map) SetWeight(to, from int, weight float64) {
	mistake.UnlessWithin("the weight", weight, -MaxValue, MaxValue)
	*m.weightAt(to, from) = weight
}

func (m *Map) weightAt(to, from int) *float64 {
	mistake.UnlessIndex("unit", to, m.Units())
	mistake.UnlessIndex("input", from, m.Inputs())
	return &m.weights.Row(from)[to]
}

// Activation is 1 for the last winner, and falls off with the distance from it.
func (m *Map) Activation(i int) float64 {
	mistake.UnlessIndex("unit", i, m.Units())
	return m.activations[i]
}

// AppendActivations adds the activations of all units to a list.
func (m *Map) AppendActivations(list []float64) []float64 { return append(list, m.activations...) }

// SetActivation sets a unit's activation, which lasts if the unit is clamped.
func (m *Map) SetActivation(i int, activation float64) {
	mistake.UnlessIndex("unit", i, m.Units())
	mistake.UnlessWithin("the activation", activation, 0, 1)
	m.activations[i] = activation
}

// SetFlags clamps or deactivates a unit. A clamped unit keeps its activation and
// learns by it. A deactivated one neither wins nor learns.
func (m *Map) SetFlags(i int, flags unit.Flags) {
	mistake.UnlessIndex("unit", i, m.Units())
	if flags.Free() && !m.flags[i].Free() {
		m.flagged = slices.DeleteFunc(m.flagged, func(other int) bool { return other == i })
	} else if !flags.Free() && m.flags[i].Free() {
		m.flagged = append(m.flagged, i)
	}
	m.flags[i] = flags
}

// SetInputFlags says which inputs are deactivated. These add nothing to a
// distance, and their weights do not learn.
func (m *Map) SetInputFlags(flags ...unit.Flags) {
	if len(flags) != m.Inputs() {
		mistake.Panicf("there are %d flags but the map has %d inputs", len(flags), m.Inputs())
	}
	if !slices.Equal(flags, m.inputFlags) {
		copy(m.inputFlags, flags)
		m.findLiveInputs()
	}
}

func (m *Map) findLiveInputs() {
	m.liveInputs = m.liveInputs[:0]
	for i, flags := range m.inputFlags {
		switch {
		case !flags.Live():
		case i > 0 && m.inputFlags[i-1].Live():
			m.liveInputs[len(m.liveInputs)-1].end++
		default:
			m.liveInputs = append(m.liveInputs, span{i, i + 1})
		}
	}
}

// measure fills in a row for each column of inputs: its squared distance to each unit.
func (m *Map) measure(distances, inputs vec.Matrix) {
	distances.Clear()
	for _, s := range m.liveInputs {
		vec.AddSquaredDistances(distances, m.weights.RowsFrom(s.start, s.end), inputs.RowsFrom(s.start, s.end))
	}
}

// distances does that for one input.
func (m *Map) distances(room, x []float64) []float64 {
	m.measure(vec.AsRow(room), vec.AsColumn(x))
	return room
}

// scaled turns cases, which lie one after another, into the units of the weights.
func (m *Map) scaled(values []float64) []float64 {
	scaled := make([]float64, len(values))
	for i, value := range values {
		scaled[i] = value / m.factors[i%len(m.factors)]
	}
	return scaled
}

func (m *Map) checkInput(x []float64) {
	if m.Units(); m.Inputs() == 0 {
		mistake.Panicf("the map has no inputs: give it some with AddInputs")
	} else if len(x) != m.Inputs() {
		mistake.Panicf("the input has %d values but the map takes %d", len(x), m.Inputs())
	}
	if j := firstUnusable(m.scaled(x)); j >= 0 {
		mistake.Panicf("input %d (counted from 0) is %v, but it must be an ordinary number", j, x[j])
	}
}

func firstUnusable(values []float64) int {
	return slices.IndexFunc(values, func(v float64) bool { return !(math.Abs(v) <= MaxValue) })
}

// flatWeights is a copy of the weights, unit after unit.
func (m *Map) flatWeights() []float64 {
	all := make([]float64, 0, m.Inputs()*m.Units())
	for i := range m.Units() {
		all = m.weights.AppendColumn(all, i)
	}
	return all
}

func (m *Map) place(i int) (column, row int) { return i % m.width, i / m.width }
