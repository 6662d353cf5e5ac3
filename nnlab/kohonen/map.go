package kohonen

import (
	"math"
	"slices"

	"github.com/nnlab-go/course/nnlab/internal/lists"
	"github.com/nnlab-go/course/nnlab/internal/mistake"
	"github.com/nnlab-go/course/nnlab/internal/params"
	"github.com/nnlab-go/course/nnlab/internal/random"
	"github.com/nnlab-go/course/nnlab/internal/vec"
	"github.com/nnlab-go/course/nnlab/matrix"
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
	weights       *vec.Matrix // a row for each unit
	factors       []float64   // what each input is divided by
	seeds         []int       // of its starting weights
	activations   []float64
	flags         []unit.Flags
	flagged       []int     // the units that are clamped or deactivated
	held          []float64 // their activations
	deactivated   []int     // units
	liveInputs    []int     // those that are not deactivated

	bell, down, across, distances, etaH []float64 // room for the sums of one step
}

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
	units := width * height
	zeros := func() []float64 { return make([]float64, units) }
	return &Map{
		Params: params.Defaults[Params](), width: width, height: height, weights: vec.NewMatrix(units, 0), flags: make([]unit.Flags, units),
		activations: zeros(), held: zeros(), distances: zeros(), etaH: zeros(),
		bell: make([]float64, max(width, height)), down: make([]float64, height), across: make([]float64, width),
	}
}

// Copy returns a map that is the same now, and goes its own way.
func (m *Map) Copy() *Map {
	m.checkMade()
	c := New(m.width, m.height)
	c.Params, c.weights = m.Params, vec.NewMatrix(m.weights.Dims())
	copy(c.weights.Values(), m.weights.Values())
	c.factors, c.seeds, c.activations = slices.Clone(m.factors), slices.Clone(m.seeds), slices.Clone(m.activations)
	c.flags, c.deactivated, c.liveInputs = slices.Clone(m.flags), slices.Clone(m.deactivated), slices.Clone(m.liveInputs)
	c.flagged, c.held = slices.Clone(m.flagged), slices.Clone(m.held)
	return c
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
	chosenSeed, first := random.Optional(seed), m.Inputs()
	stream, weights := random.New(chosenSeed), vec.NewMatrix(m.Units(), first+count)
	copy(weights.Values(), m.weights.Values())
	for i := range m.Units() {
		for j := range count {
			weights.Set(i, first+j, stream.Float64())
		}
	}
	m.weights = weights
	m.seeds = append(m.seeds, chosenSeed)
	for j := range count {
		m.factors = append(m.factors, 1)
		m.liveInputs = append(m.liveInputs, first+j)
	}
}

func (m *Map) checkMade() {
	if m == nil || m.width == 0 {
		mistake.Panicf("the map has not been made yet")
	}
}

// Units is the number of units.
func (m *Map) Units() int {
	m.checkMade()
	return len(m.flags)
}

// Inputs is the number of inputs.
func (m *Map) Inputs() int { return len(m.factors) }

// Winner returns the unit whose weights are closest to an input. It changes nothing.
func (m *Map) Winner(x ...float64) int { return m.compete(m.checked(x), make([]float64, m.Units())) }

// Respond finds the winner for an input, and activates it and its neighbours.
func (m *Map) Respond(x ...float64) (winner int) {
	x = m.checked(x)
	mistake.Check(params.Check(&m.Params))
	return m.respond(x)
}

// Learn responds to an input, and moves the weights of each unit towards it, the
// further the more active the unit is.
func (m *Map) Learn(x ...float64) (winner int) {
	x = m.checked(x)
	mistake.Check(params.Check(&m.Params))
	return m.learn(x)
}

func (m *Map) respond(x []float64) (winner int) {
	winner = m.compete(x, m.distances)
	if winner != NoWinner {
		m.share(winner)
	}
	return winner
}

func (m *Map) learn(x []float64) (winner int) {
	winner = m.respond(x)
	m.move(x)
	return winner
}

// Weights returns a copy of the weights, with a row for each unit.
func (m *Map) Weights() matrix.Matrix {
	m.checkMade()
	return slices.Collect(slices.Chunk(m.weights.ByRow(), max(1, m.Inputs())))
}

// Weight returns the weight to a unit from an input.
func (m *Map) Weight(to, from int) float64 {
	m.checkWeight(to, from)
	return m.weights.At(to, from)
}

// SetWeight sets the weight to a unit from an input.
func (m *Map) SetWeight(to, from int, weight float64) {
	m.checkWeight(to, from)
	mistake.UnlessWithin("the weight", weight, -MaxValue, MaxValue)
	m.weights.Set(to, from, weight)
}

func (m *Map) checkWeight(to, from int) {
	mistake.UnlessIndex("unit", to, m.Units())
	mistake.UnlessIndex("input", from, m.Inputs())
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
	m.activations[i], m.held[i] = activation, activation
}

// SetFlags clamps or deactivates a unit. A clamped unit keeps its activation and
// learns by it. A deactivated one neither wins nor learns.
func (m *Map) SetFlags(i int, flags unit.Flags) {
	mistake.UnlessIndex("unit", i, m.Units())
	m.flags[i], m.held[i] = flags, m.activations[i]
	m.flagged = lists.SetMember(m.flagged, i, !flags.Free())
	m.deactivated = lists.SetMember(m.deactivated, i, !flags.Live())
}

// SetInputFlags says which inputs are deactivated. These add nothing to a
// distance, and their weights do not learn.
func (m *Map) SetInputFlags(flags ...unit.Flags) {
	if len(flags) != m.Inputs() {
		mistake.Panicf("there are %d flags but the map has %d inputs", len(flags), m.Inputs())
	}
	m.liveInputs = lists.Filter(lists.Below[int](len(flags)), func(j int) bool { return flags[j].Live() })
}

// scaled turns cases, which lie one after another, into the units of the weights.
func (m *Map) scaled(values []float64) []float64 {
	return lists.Make(len(values), func(i int) float64 { return values[i] / m.factors[i%len(m.factors)] })
}

// checked returns an input scaled, or stops if the map cannot take it.
func (m *Map) checked(x []float64) []float64 {
	m.checkMade()
	if m.Inputs() == 0 {
		mistake.Panicf("the map has no inputs: give it some with AddInputs")
	}
	if len(x) != m.Inputs() {
		mistake.Panicf("the input has %d values but the map takes %d", len(x), m.Inputs())
	}
	scaled := m.scaled(x)
	if j := firstUnusable(scaled); j >= 0 {
		mistake.Panicf("input %d (counted from 0) is %v, but it must be an ordinary number", j, x[j])
	}
	return scaled
}

func firstUnusable(values []float64) int {
	return slices.IndexFunc(values, func(v float64) bool { return !(math.Abs(v) <= MaxValue) })
}

func (m *Map) place(i int) (column, row int) { return i % m.width, i / m.width }
