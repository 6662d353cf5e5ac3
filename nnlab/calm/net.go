package calm

import (
	"slices"

	"github.com/nnlab-go/course/nnlab/internal/lists"
	"github.com/nnlab-go/course/nnlab/internal/mistake"
	"github.com/nnlab-go/course/nnlab/internal/params"
	"github.com/nnlab-go/course/nnlab/internal/random"
	"github.com/nnlab-go/course/nnlab/internal/vec"
	"github.com/nnlab-go/course/nnlab/unit"
)

// Net is layers joined by tracts. A layer that receives a tract is a module, and
// one that receives none is an input. The parameters hold for all modules.
type Net struct {
	Params
	// Finalists, unless it is 0, is how many R nodes compete in a large module.
	// Such a module also scales its input. A workspace sets it.
	Finalists int

	seed   int
	stream random.Stream
	layers []*Layer
	tracts []*Tract
}

// The limits of a net.
const (
	MaxNodes   = 1 << 16 // in one layer
	MaxWeights = 1 << 24 // in all tracts
)

// New returns an empty net. The seed, for its noise, is optional.
func New(seed ...int) *Net {
	n := &Net{Params: params.Defaults[Params]()}
	n.Reseed(random.Optional(seed))
	return n
}

// Module returns a net of one layer of inputs and one module, with so many pairs
// of R and V nodes. The seed is optional.
func Module(inputs, pairs int, seed ...int) *Net {
	n := New(seed...)
	input := n.AddLayer("input", inputs)
	n.Connect(n.AddLayer("module", pairs), input)
	return n
}

// Reseed starts the noise afresh from a seed.
func (n *Net) Reseed(seed int) { n.seed, n.stream = seed, random.New(seed) }

// AddLayer adds a layer of so many inputs, or pairs of R and V nodes.
func (n *Net) AddLayer(name string, nodes int) *Layer {
	if nodes < 1 || nodes > MaxNodes {
		mistake.Panicf("layer %q cannot have %d nodes: it needs from 1 to %d", name, nodes, MaxNodes)
	} else if slices.ContainsFunc(n.layers, func(l *Layer) bool { return l.name == name }) {
		mistake.Panicf("the net has a layer %q already: choose another name, or make the net again", name)
	}
	floats := func() []float64 { return make([]float64, nodes) }
	l := &Layer{name: name, r: floats(), v: floats(), input: floats(), sent: floats(), flags: make([]unit.Flags, nodes)}
	n.layers = append(n.layers, l)
	return l
}

// Connect adds weights that learn, to the R nodes of one layer from the inputs or
// R nodes of another. The receiver comes first.
func (n *Net) Connect(to, from *Layer) *Tract {
	mistake.Check(params.Check(&n.Params))
	t := &Tract{to: slices.Index(n.layers, to), from: slices.Index(n.layers, from)}
	if t.to < 0 || t.from < 0 {
		mistake.Panicf("that layer is not in this net")
	}
	weights := to.Len() * from.Len()
	for _, other := range n.tracts {
		weights += len(other.weights)
		if other.to == t.to && other.from == t.from {
			mistake.Panicf("there is a tract to %q from %q already", to.name, from.name)
		}
	}
	if to == from {
		mistake.Panicf("layer %q cannot have a tract to itself: the weights within a module are fixed, and are there already", to.name)
	} else if weights > MaxWeights {
		mistake.Panicf("with a tract to %q from %q the net would have %d weights, but the limit is %d", to.name, from.name, weights, MaxWeights)
	}
	t.senders = from.Len()
	t.weights = slices.Repeat([]float64{n.StartWeight}, to.Len()*from.Len())
	to.module = true
	n.tracts = append(n.tracts, t)
	return t
}

// Tracts lists the tracts in the order in which they were made.
func (n *Net) Tracts() []*Tract { return slices.Clone(n.made().tracts) }

// Copy returns a net that is the same now and goes its own way.
func (n *Net) Copy() *Net {
	twin := n.made().withOwnLayers()
	twin.tracts = lists.Map(n.tracts, func(t *Tract) *Tract { return &Tract{t.to, t.from, t.senders, slices.Clone(t.weights)} })
	return twin
}

// withOwnLayers is a copy that shares the weights.
func (n *Net) withOwnLayers() *Net {
	twin := *n
	twin.layers = lists.Map(n.layers, (*Layer).copy)
	return &twin
}

// Step makes some iterations from the present activations, without learning.
func (n *Net) Step(iterations int) {
	n.ready()
	for range iterations {
		n.iterate(false)
	}
}

// iterate computes all new weights and activations from the old ones.
func (n *Net) iterate(learning bool) {
	for _, l := range n.layers {
		l.send()
		clear(l.input)
	}
	for _, t := range n.tracts {
		vec.AddColumns(n.layers[t.to].input, n.layers[t.from].sent, t.weights)
	}
	for _, l := range n.layers {
		if n.isLarge(l) {
			n.scaleInput(l)
		}
	}
	if learning {
		for _, t := range n.tracts {
			n.learn(t)
		}
	}
	for _, l := range n.layers {
		if n.isLarge(l) {
			n.keepFinalists(l)
		}
		if l.module {
			n.excite(l, n.stream.Float64)
		}
	}
}

func (n *Net) learn(t *Tract) {
	to, from := n.layers[t.to], n.layers[t.from]
	rate := n.rate(to.e)
	for i, receiver := range to.sent {
		if receiver == 0 {
			continue
		}
		weights, input := t.weights[i*t.senders:][:t.senders], to.input[i]
		sent, flags := from.sent[:len(weights)], from.flags[:len(weights)]
		for j, w := range weights {
			if flags[j].Live() {
				weights[j] = n.learned(w, rate, receiver, sent[j], input)
			}
		}
	}
}

func (n *Net) made() *Net {
	if n == nil {
		mistake.Panicf("the net has not been made yet")
	}
	return n
}

// ready stops unless the net can run. Parameters are plain fields, so this is the
// first chance to check them.
func (n *Net) ready() {
	if len(n.made().tracts) == 0 {
		mistake.Panicf("the net has no module yet: a layer becomes one when it receives a tract")
	}
	mistake.Check(params.Check(&n.Params))
	mistake.UnlessAtLeast("Finalists", n.Finalists, 0)
}
