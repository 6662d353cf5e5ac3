package tracelink

import (
	"slices"

	"github.com/nnlab-go/course/nnlab/internal/mistake"
	"github.com/nnlab-go/course/nnlab/internal/params"
	"github.com/nnlab-go/course/nnlab/internal/random"
	"github.com/nnlab-go/course/nnlab/unit"
)

// Net is layers of units that fire by chance, joined by tracts.
type Net struct {
	layers []*Layer
	tracts []*Tract
	seed   int
	stream random.Stream
}

// NewNet returns an empty net. The seed is optional.
func NewNet(seed ...int) *Net {
	n := &Net{seed: random.Optional(seed)}
	n.stream = random.New(n.seed)
	return n
}

// Seed is the seed that the net was given or drew.
func (n *Net) Seed() int { return n.seed }

// AddLayer adds rows and columns of units, all off.
func (n *Net) AddLayer(name string, rows, columns int) *Layer {
	room := MaxUnits
	for _, l := range n.layers {
		room -= l.Len()
	}
	if rows < 1 || columns < 1 || rows > room/columns {
		mistake.Panicf("layer %q cannot have %d rows and %d columns: it needs at least 1 unit, and a TraceLink net holds at most %d", name, rows, columns, MaxUnits)
	}
	count := rows * columns
	l := &Layer{
		Params: params.Defaults[LayerParams](), name: name, rows: rows,
		on: make([]bool, count), flags: make([]unit.Flags, count), input: make([]float64, count),
	}
	l.Params.Active = min(l.Params.Active, max(1, count/6))
	l.Reset()
	n.layers = append(n.layers, l)
	return l
}

// Connect joins every unit of one layer to every other unit of another, or of
// itself, with weights of 0. The receiving layer comes first.
func (n *Net) Connect(to, from *Layer) *Tract {
	if n.find(to, from) != nil {
		mistake.Panicf("there is a tract to %q from %q already", to.name, from.name)
	}
	t := &Tract{
		Params: params.Defaults[TractParams](), to: to, from: from,
		weights: make([]float64, to.Len()*from.Len()), reached: make([][]int32, from.Len()),
	}
	n.tracts = append(n.tracts, t)
	return t
}

// Tract looks a tract up by its two layers, receiver first.
func (n *Net) Tract(to, from *Layer) *Tract {
	t := n.find(to, from)
	if t == nil {
		mistake.Panicf("there is no tract to %q from %q (the receiver comes first)", to.name, from.name)
	}
	return t
}

func (n *Net) find(to, from *Layer) *Tract {
	if !slices.Contains(n.layers, to) || !slices.Contains(n.layers, from) {
		mistake.Panicf("that layer is not in this net")
	}
	for _, t := range n.tracts {
		if t.to == to && t.from == from {
			return t
		}
	}
	return nil
}

// Copy returns a net that is the same now and goes its own way.
func (n *Net) Copy() *Net {
	twin := &Net{seed: n.seed}
	twinOf := map[*Layer]*Layer{}
	for _, l := range n.layers {
		twinOf[l] = twin.AddLayer(l.name, l.rows, l.Len()/l.rows)
		copy(twinOf[l].flags, l.flags)
	}
	for _, t := range n.tracts {
		twin.Connect(twinOf[t.to], twinOf[t.from])
	}
	mistake.Check(twin.Restore(n.State()))
	return twin
}

// Act updates all units at once, some number of times.
func (n *Net) Act(iterations int) {
	mistake.UnlessAtLeast("the number of iterations", iterations, 0)
	n.ready()
	n.iterate(iterations, n.tracts)
}

// Acquire learns the present state once, at each tract's Acquisition rate.
func (n *Net) Acquire() {
	n.ready()
	for _, t := range n.tracts {
		t.learn(t.Params.Acquisition)
	}
}

// Consolidate is one trial of replay. From a random state the net runs freely, and
// then learns the state that it has found, at each tract's Consolidation rate.
func (n *Net) Consolidate() { n.consolidate(150, n.tracts) }

// consolidate is a trial in which only some tracts transmit. All of them learn.
func (n *Net) consolidate(freeIterations int, transmitting []*Tract) {
	const learningIterations = 8
	n.ready()
	for _, l := range n.layers {
		l.impose(n.draw(l))
	}
	n.iterate(freeIterations, transmitting)
	for range learningIterations {
		n.iterate(1, transmitting)
		for _, t := range n.tracts {
			t.learn(t.Params.Consolidation)
		}
	}
}

// draw picks the units of a random pattern, in a random order.
func (n *Net) draw(l *Layer) []int32 {
	units := n.stream.Choose(l.Params.Active, l.Len())
	random.Shuffle(&n.stream, units)
	return units
}

// ready checks and takes in what was changed by hand since the last iteration.
func (n *Net) ready() {
	if len(n.layers) == 0 {
		mistake.Panicf("the net is empty: add a layer first")
	}
	for _, l := range n.layers {
		mistake.Check(params.Check(&l.Params))
		if l.Params.Active > l.Len() {
			mistake.Panicf("the parameter Active is %d, but layer %q has only %d units", l.Params.Active, l.name, l.Len())
		}
		l.relist()
	}
	for _, t := range n.tracts {
		mistake.Check(params.Check(&t.Params))
	}
}

func (n *Net) iterate(times int, transmitting []*Tract) {
	for range times {
		for _, t := range transmitting {
			t.transmit()
		}
		for _, l := range n.layers {
			l.update(n)
		}
	}
}
