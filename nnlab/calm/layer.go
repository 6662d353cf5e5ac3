package calm

import (
	"slices"

	"github.com/nnlab-go/course/nnlab/internal/mistake"
	"github.com/nnlab-go/course/nnlab/matrix"
	"github.com/nnlab-go/course/nnlab/unit"
)

// Layer is a row of inputs, or a module.
type Layer struct {
	name   string
	module bool
	r, v   []float64 // inputs count as R nodes
	a, e   float64
	flags  []unit.Flags

	sent  []float64 // r, with 0 for deactivated nodes
	input []float64 // what each R node gets through the tracts
}

// Kind is a kind of node.
type Kind int

// The kinds of node. An input counts as an R node.
const (
	R Kind = iota // representation: stands for a category
	V             // veto: silences the other pairs
	A             // arousal: measures the competition
	E             // external: gives noise, and sets the learning rate
)

// Len is the number of inputs, or of pairs of R and V nodes.
func (l *Layer) Len() int { return len(l.r) }

// Activation returns the activation of a node of pair i. All pairs share A and E.
func (l *Layer) Activation(kind Kind, i int) float64 { return *l.node(kind, i) }

// SetActivation sets the activation of a node of pair i.
func (l *Layer) SetActivation(kind Kind, i int, activation float64) {
	mistake.UnlessWithin("the activation", activation, 0, 1)
	*l.node(kind, i) = activation
}

func (l *Layer) node(kind Kind, i int) *float64 {
	mistake.UnlessIndex("node", i, l.Len())
	mistake.UnlessWithin("the kind of node", int(kind), int(R), int(E))
	return [...]*float64{R: &l.r[i], V: &l.v[i], A: &l.a, E: &l.e}[kind]
}

// SetFlags clamps an input or R node, or deactivates it together with its V node.
func (l *Layer) SetFlags(i int, flags unit.Flags) {
	mistake.UnlessIndex("node", i, l.Len())
	l.flags[i] = flags
}

// Reset silences all nodes but the clamped and deactivated ones.
func (l *Layer) Reset() {
	l.a, l.e = 0, 0
	for i, flags := range l.flags {
		if flags.Free() {
			l.r[i] = 0
		}
		if flags.Live() {
			l.v[i] = 0
		}
	}
}

func (l *Layer) send() {
	for i, flags := range l.flags {
		l.sent[i] = 0
		if flags.Live() {
			l.sent[i] = l.r[i]
		}
	}
}

func (l *Layer) copy() *Layer {
	twin := *l
	twin.r, twin.v, twin.flags = slices.Clone(l.r), slices.Clone(l.v), slices.Clone(l.flags)
	twin.sent, twin.input = slices.Clone(l.sent), slices.Clone(l.input)
	return &twin
}

// Tract is the weights to the R nodes of a module from the nodes of another layer.
type Tract struct {
	to, from int // among the net's layers
	senders  int
	weights  []float64 // a row for each receiver
}

// HighestWeight is the most that a weight can be set to.
const HighestWeight = 100

// Weights returns a copy of the weights, with a row for each R node.
func (t *Tract) Weights() matrix.Matrix {
	return slices.Collect(slices.Chunk(slices.Clone(t.weights), t.senders))
}

// Weight returns one weight, receiver first.
func (t *Tract) Weight(to, from int) float64 { return *t.weightAt(to, from) }

// SetWeight sets one weight, receiver first.
func (t *Tract) SetWeight(to, from int, weight float64) {
	mistake.UnlessWithin("the weight", weight, 0, HighestWeight)
	*t.weightAt(to, from) = weight
}

func (t *Tract) weightAt(to, from int) *float64 {
	mistake.UnlessIndex("receiving node", to, len(t.weights)/t.senders)
	mistake.UnlessIndex("sending node", from, t.senders)
	return &t.weights[to*t.senders+from]
}
