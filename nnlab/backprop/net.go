package backprop

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"sync/atomic"

	"github.com/nnlab-go/course/nnlab/internal/lists"
	"github.com/nnlab-go/course/nnlab/internal/mistake"
	"github.com/nnlab-go/course/nnlab/internal/random"
)

// Net is layers joined by tracts, without loops.
type Net struct {
	Settings
	layers   []*Layer
	tracts   []*Tract
	order    []*Layer // those that receive, each after all that send to it
	contexts []*Layer
	seed     int
	stream   random.Stream // orders the cases in training
	busy     atomic.Bool   // being trained
}

// Settings say how a net learns. They may be changed at any time.
type Settings struct {
	Eta         float64 `json:"Eta"`         // the learning rate; 0.1 in a new net
	Momentum    float64 `json:"Momentum"`    // the share of its last change that a weight repeats, from 0 to below 1
	Rule        Rule    `json:"Rule"`        // Logistic in a new net
	FixedBiases bool    `json:"FixedBiases"` // biases do not learn
}

// The size of the largest net.
const (
	MaxLayers  = 1000
	MaxUnits   = 1 << 16 // in one layer
	MaxWeights = 10_000_000
)

// What a net's seed is used for. Each use has a stream of its own.
const (
	forWeights = iota
	forOrder
	forSplit
)

// New returns a net without layers. The seed decides its starting weights and,
// in training, the test cases and the order of the others. With no seed it
// draws a fresh one, which its figures show.
func New(seed ...int) *Net {
	n := &Net{Settings: Settings{Eta: 0.1, Rule: Logistic}, seed: random.Optional(seed)}
	n.stream = random.New(n.seed).Split(forOrder)
	return n
}

// Seed is the seed that the net was given or drew.
func (n *Net) Seed() int { return n.seed }

// Layers lists the layers in the order in which they were added.
func (n *Net) Layers() []*Layer { return slices.Clone(n.layers) }

// Tracts lists the tracts in the order in which they were made.
func (n *Net) Tracts() []*Tract { return slices.Clone(n.tracts) }

// AddLayer adds a layer of units whose activations and targets are 0. The name
// is for figures and messages.
func (n *Net) AddLayer(name string, units int) *Layer {
	if name == "" {
		name = fmt.Sprintf("layer %d", len(n.layers))
	}
	mistake.UnlessWithin(fmt.Sprintf("the number of units of %q", name), units, 1, MaxUnits)
	mistake.UnlessWithin("the number of layers", len(n.layers)+1, 1, MaxLayers)
	l := newLayer(name, units)
	n.layers = append(n.layers, l)
	return l
}

// AddContext adds a layer that remembers another: at the start of each upsweep it
// copies the activations that the other still has from the last. Connect it to that
// other layer for Elman's simple recurrent net. No error passes back through the copy.
func (n *Net) AddContext(name string, of *Layer) *Layer {
	if !slices.Contains(n.layers, of) {
		mistake.Panicf("a context layer needs a layer of this net to copy")
	}
	l := n.AddLayer(name, of.Len())
	l.contextOf = of
	n.contexts = append(n.contexts, l)
	n.forget()
	return l
}

// forget begins a new sequence, in which each context starts at 0.5.
func (n *Net) forget() {
	for _, l := range n.contexts {
		l.contextOf.fill(0.5)
	}
}

// Connect adds a tract to one layer from another, with a weight for each pair of
// units. The weights start uniform in ±0.5. So do the biases of the receiving
// layer, when it gets its first tract.
func (n *Net) Connect(to, from *Layer) *Tract {
	mistake.Check(n.checkTract(to, from))
	// A tract's weights follow from its shape, so that the order in which a
	// student builds a net does not matter.
	stream := random.New(n.seed).Split(forWeights).Split(to.Len()).Split(from.Len())
	for _, t := range n.tracts {
		if t.to.Len() == to.Len() && t.from.Len() == from.Len() {
			stream = stream.Split(0)
		}
	}
	t := newTract(to, from, &stream)
	if to.IsInput() {
		alwaysOn := &Layer{name: "bias", sent: []float64{1}}
		to.bias = newTract(to, alwaysOn, &stream)
	}
	to.in = append(to.in, t)
	from.out = append(from.out, t)
	n.tracts = append(n.tracts, t)
	n.order = slices.DeleteFunc(upstreamOf(n.layers...), (*Layer).IsInput)
	return t
}

func (n *Net) checkTract(to, from *Layer) error {
	if !slices.Contains(n.layers, to) || !slices.Contains(n.layers, from) {
		return errors.New("a tract needs two layers of this net")
	}
	if to.contextOf != nil {
		return fmt.Errorf("layer %q only copies %q, so no tract can lead to it: the receiver comes first", to.name, to.contextOf.name)
	}
	weights := to.Len() * from.Len()
	for _, t := range n.tracts {
		if t.to == to && t.from == from {
			return fmt.Errorf("there is already a tract to %q from %q", to.name, from.name)
		}
		weights += t.size()
	}
	if slices.Contains(upstreamOf(from), to) {
		return fmt.Errorf("a tract to %q from %q would make a loop, but in a backprop net activation flows one way", to.name, from.name)
	}
	if weights > MaxWeights {
		return fmt.Errorf("the net would have %d weights, but %d is the most: use smaller layers", weights, MaxWeights)
	}
	return nil
}

// upstreamOf lists some layers and all that feed them, senders before their receivers.
func upstreamOf(layers ...*Layer) []*Layer {
	var sorted []*Layer
	seen := map[*Layer]bool{}
	var visit func(*Layer)
	visit = func(l *Layer) {
		if seen[l] {
			return
		}
		seen[l] = true
		for _, t := range l.in {
			visit(t.from)
		}
		sorted = append(sorted, l)
	}
	for _, l := range layers {
		visit(l)
	}
	return sorted
}

func (n *Net) inputLayers() []*Layer  { return lists.Filter(n.layers, (*Layer).takesCases) }
func (n *Net) outputLayers() []*Layer { return lists.Filter(n.layers, (*Layer).IsOutput) }

// Reset sets the activation of every free unit to 0, and starts each context afresh. The weights stay.
func (n *Net) Reset() {
	for _, l := range n.layers {
		l.Reset()
	}
	n.forget()
}

func (n *Net) checkReady() error {
	if len(n.tracts) == 0 {
		return errors.New("the net has no tract yet: connect an output layer to an input layer first")
	}
	if n.Rule == Threshold && slices.ContainsFunc(n.order, func(l *Layer) bool { return !l.IsOutput() }) {
		return errors.New("the Threshold rule cannot train a hidden layer, because a step has no slope: use Logistic")
	}
	for _, l := range n.contexts {
		if l.contextOf.IsInput() {
			return fmt.Errorf("the context layer %q copies %q, which receives no tract: let it copy a hidden or an output layer", l.name, l.contextOf.name)
		}
	}
	return n.check()
}

func (s Settings) check() error {
	switch {
	case !(s.Eta >= 0) || math.IsInf(s.Eta, 0):
		return fmt.Errorf("the learning rate Eta is %v, but it must be a number of at least 0", s.Eta)
	case !(s.Momentum >= 0 && s.Momentum < 1):
		return fmt.Errorf("the momentum is %v, but it must be from 0 to below 1", s.Momentum)
	case !s.Rule.isLogistic() && s.Rule != Linear && s.Rule != Threshold:
		return fmt.Errorf("there is no rule %q: choose backprop.Logistic, backprop.CrossEntropy, backprop.Linear or backprop.Threshold", s.Rule)
	}
	return nil
}
