// Package willshaw is the Willshaw net: a matrix of weights that are 0 or 1,
// which learns to answer an input pattern with an output pattern.
//
// The matrix has a row for each input unit and a column for each output unit, as
// the course draws it. Learning sets a weight to 1 where both its units are on.
// In retrieval an output is on if every active input has a 1 for it. The rules
// are in rule.go.
package willshaw

import (
	"slices"

	"github.com/nnlab-go/course/nnlab/internal/lists"
	"github.com/nnlab-go/course/nnlab/internal/mistake"
	"github.com/nnlab-go/course/nnlab/internal/random"
	"github.com/nnlab-go/course/nnlab/internal/vec"
	"github.com/nnlab-go/course/nnlab/matrix"
	"github.com/nnlab-go/course/nnlab/pattern"
)

// Net is a Willshaw net.
type Net struct {
	inputs, outputs int
	weights         []uint64 // row by row, each padded to whole words
	threshold       float64
	pairs           []pair // the first that it learned, for the margins of its figure
	morePairs       bool
	freshSeed       int // of its last lesion, if that was given none
}

type pair struct{ input, output pattern.Pattern }

// MaxUnits is the most inputs, and the most outputs, that a net can have.
const MaxUnits = 8192

// New returns a net whose weights are all 0.
func New(inputs, outputs int) *Net {
	mistake.UnlessWithin("the number of inputs", inputs, 1, MaxUnits)
	mistake.UnlessWithin("the number of outputs", outputs, 1, MaxUnits)
	return &Net{inputs: inputs, outputs: outputs, weights: make([]uint64, inputs*wordsFor(outputs)), threshold: 1}
}

func wordsFor(units int) int { return (units + 63) / 64 }

// Dims returns the numbers of input and output units.
func (n *Net) Dims() (inputs, outputs int) { return n.inputs, n.outputs }

// Learn ties an output pattern to an input pattern. Learning a pair again changes nothing.
func (n *Net) Learn(input, output pattern.Pattern) {
	checkPattern("output pattern", output, n.outputs, "outputs")
	n.learn(n.activeIn("input pattern", input), output.Words())
	switch {
	case n.morePairs, slices.ContainsFunc(n.pairs, func(p pair) bool { return p.input.Equal(input) && p.output.Equal(output) }):
	case len(n.pairs) == mostPairsDrawn:
		n.morePairs = true
	default:
		n.pairs = append(n.pairs, pair{input, output})
	}
}

// Output returns the pattern that a cue retrieves. [Net.Retrieve] also gives the working.
func (n *Net) Output(cue pattern.Pattern) pattern.Pattern {
	words := make([]uint64, wordsFor(n.outputs))
	n.retrieve(n.activeIn("cue", cue), words)
	output := pattern.FromWords(1, n.outputs, words)
	if len(n.pairs) > 0 {
		return output.Reshape(n.pairs[0].output.Rows(), n.pairs[0].output.Columns())
	}
	return output
}

// Retrieval is the working of one retrieval.
type Retrieval struct {
	Cue    pattern.Pattern
	Sums   []int // for each output, the 1s in the rows of the active inputs
	Needed int   // the sum that turns an output on
	Output pattern.Pattern
	net    *Net
}

// Retrieve gives a cue to the net. The result shows as the course draws it.
func (n *Net) Retrieve(cue pattern.Pattern) Retrieval {
	active := n.activeIn("cue", cue)
	r := Retrieval{Cue: cue, Sums: make([]int, n.outputs), Needed: n.needed(len(active)), Output: n.Output(cue)}
	vec.AddRows(r.Sums, n.weights, active, wordsFor(n.outputs))
	if n.drawable() {
		r.net = n.Copy()
	}
	return r
}

// Weights returns a copy of the matrix, with a row for each input as the course draws it.
// The other models give a row for each receiver.
func (n *Net) Weights() matrix.Matrix { return matrix.Of(cells{n}) }

// Filled is the share of the weights that are 1.
func (n *Net) Filled() float64 {
	return float64(vec.CountOnes(n.weights)) / float64(n.inputs*n.outputs)
}

// Copy returns a net that is the same now, and goes its own way.
func (n *Net) Copy() *Net {
	c := *n
	c.weights, c.pairs = slices.Clone(n.weights), slices.Clone(n.pairs)
	return &c
}

// Without returns a copy of the net in which the weight from one input to one
// output is 0. Units are counted from 0.
func (n *Net) Without(input, output int) *Net {
	mistake.UnlessIndex("input", input, n.inputs)
	mistake.UnlessIndex("output", output, n.outputs)
	c := n.Copy()
	c.weights = n.padded().TurnOff(input*64*wordsFor(n.outputs) + output).Words()
	return c
}

// Lesioned returns a copy of the net in which a share of the 1s, chosen at
// random, are 0. With one seed, a larger share removes the same weights and more.
// With no seed it draws a fresh one, which the net's figures show.
func (n *Net) Lesioned(share float64, seed ...int) *Net {
	mistake.UnlessRate("the share to lesion", share)
	c := n.Copy()
	if len(seed) == 0 {
		c.freshSeed = random.Fresh()
		seed = []int{c.freshSeed}
	}
	c.weights = n.padded().Partial(share, seed...).Words()
	return c
}

// WithThreshold returns a copy of the net in which an output is on if this share
// of the active inputs has a 1 for it. In a new net the share is 1: all of them.
func (n *Net) WithThreshold(share float64) *Net {
	if !(share > 0 && share <= 1) {
		mistake.Panicf("the threshold is %v, but it must be above 0 and at most 1: it is a share of the active inputs", share)
	}
	c := n.Copy()
	c.threshold = share
	return c
}

func (n *Net) padded() pattern.Pattern {
	return pattern.FromWords(n.inputs, 64*wordsFor(n.outputs), n.weights)
}

func (n *Net) activeIn(what string, input pattern.Pattern) []int32 {
	checkPattern(what, input, n.inputs, "inputs")
	return lists.Map(slices.Collect(input.Active()), func(i int) int32 { return int32(i) })
}

func checkPattern(what string, p pattern.Pattern, units int, side string) {
	if p.Len() != units {
		mistake.Panicf("the %s has %d units but the net has %d %s", what, p.Len(), units, side)
	}
	if off, _ := p.TypedOff(); off == -1 {
		mistake.Panicf("the %s has a -1, but the units of a Willshaw net are 1 or 0", what)
	}
}
