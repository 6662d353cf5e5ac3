package hopfield

import (
	"encoding/binary"
	"math"
	"slices"

	"github.com/nnlab-go/course/nnlab/internal/lesion"
	"github.com/nnlab-go/course/nnlab/internal/mistake"
	"github.com/nnlab-go/course/nnlab/internal/vec"
	"github.com/nnlab-go/course/nnlab/matrix"
	"github.com/nnlab-go/course/nnlab/pattern"
)

// MaxUnits is the size of the largest net: a picture of 128 × 128.
const MaxUnits = 128 * 128

// Net is a Hopfield network: its weights, and what was stored in them.
type Net struct {
	rule       Rule
	rows, cols int
	weights    weights
	memories   []Memory // replaced, never changed, since results share it
	given      bool     // the weights came from FromWeights
	lesioned   bool
	lesion     lesion.Lesion
}

// Memory is a pattern and how many times it was stored, less the times it was unlearned.
type Memory struct {
	Pattern pattern.Pattern
	Times   int
}

// New returns a net of rows × columns units that has stored nothing.
func New(rule Rule, rows, columns int) *Net {
	if rule == nil || rule.convention() < Lab || rule.convention() > Griffioen {
		mistake.Panicf("the net needs a convention: hopfield.Lab, hopfield.Syllabus or hopfield.Griffioen")
	}
	if rows < 1 || columns < 1 {
		mistake.Panicf("a net cannot have %d rows and %d columns of units", rows, columns)
	}
	if rows > MaxUnits/columns {
		mistake.Panicf("a net of %d × %d units is past the limit of %d: shrink the picture first, for example with Fit(32, 32)", rows, columns, MaxUnits)
	}
	net := &Net{rule: rule, rows: rows, cols: columns}
	if _, weightless := rule.(weightless); !weightless {
		net.weights = weights{units: net.Units(), whole: vec.NewWhole(net.Units(), net.Units())}
	}
	return net
}

// Store returns a net, of the patterns' size, that has stored them.
func Store(rule Rule, patterns ...pattern.Pattern) *Net {
	if len(patterns) == 0 || patterns[0].Len() == 0 {
		mistake.Panicf("there are no patterns to store")
	}
	net := New(rule, patterns[0].Rows(), patterns[0].Columns())
	net.Store(patterns...)
	if own, ok := rule.(ownRule); ok {
		net.rule = ownRule{name: own.name} // a function cannot be kept between cells
	}
	return net
}

// FromWeights returns a net with the given weights. Row i holds the weights onto unit i.
func FromWeights(c Convention, weights [][]float64) *Net {
	for i, row := range weights {
		if len(row) != len(weights) {
			mistake.Panicf("the weight matrix must be square, but it has %d rows and row %d (counted from 0) has %d numbers", len(weights), i, len(row))
		}
	}
	if len(weights) == 0 {
		mistake.Panicf("the weight matrix is empty")
	}
	net := New(c, 1, len(weights))
	net.given = true
	net.setWeights(weights)
	return net
}

func (n *Net) setWeights(weights matrix.Matrix) {
	mistake.Check(weights.Check("the weight matrix"))
	for to, row := range weights {
		for from, w := range row {
			n.SetWeight(to, from, w)
		}
	}
}

// Units is the number of units.
func (n *Net) Units() int { return n.rows * n.cols }

// Copy returns a net that can be changed without changing this one.
func (n *Net) Copy() *Net {
	copied := *n
	copied.weights = n.weights.clone()
	return &copied
}

// Store adds patterns to the net. Storing a pattern again makes it stronger.
// After an interrupt the net has stored only those that it got through.
func (n *Net) Store(patterns ...pattern.Pattern) {
	n.checkAll(patterns)
	stored := n.rule.store(n, patterns)
	n.remember(patterns[:stored], 1)
}

// Unlearn takes away what storing the patterns adds.
func (n *Net) Unlearn(patterns ...pattern.Pattern) {
	c, hebbian := n.rule.(Convention)
	if !hebbian {
		mistake.Panicf("only Hebb's rule can unlearn, and this net uses the %v rule: make it again without that pattern", n.rule)
	}
	n.checkAll(patterns)
	unlearned := c.learn(n, patterns, -1, nil, n.whole())
	n.remember(patterns[:unlearned], -1)
}

// Stored lists what the net was given to store, in order. Whether it can hold
// all that is for [Net.IsStable] to say.
func (n *Net) Stored() []Memory { return slices.Clone(n.memories) }

func (n *Net) remember(patterns []pattern.Pattern, times int) {
	memories := append(make([]Memory, 0, len(n.memories)+len(patterns)), n.memories...)
	places := make(map[string]int, len(patterns)) // so that many patterns need not be compared pair by pair
	for _, p := range patterns {
		key := string(mistake.Must(binary.Append(nil, binary.LittleEndian, p.Words())))
		i, seen := places[key]
		if !seen {
			i = slices.IndexFunc(n.memories, func(m Memory) bool { return slices.Equal(m.Pattern.Words(), p.Words()) })
		}
		if i < 0 {
			i = len(memories)
			memories = append(memories, Memory{Pattern: p})
		}
		places[key] = i
		memories[i].Times += times
	}
	n.memories = slices.DeleteFunc(memories, func(m Memory) bool { return m.Times == 0 })
	n.lesioned = false // learning has refilled the weights that were cut
}

// Weights returns a copy of the weights. Row i holds the weights onto unit i.
func (n *Net) Weights() matrix.Matrix { return matrix.Of(n.weighted()) }

// Weight returns the weight to one unit from another.
func (n *Net) Weight(to, from int) float64 {
	n.checkUnits(to, from)
	return n.weighted().At(to, from)
}

// maxWeight keeps inputs and energies from overflowing.
const maxWeight = 1e100

func isTooLarge(weight float64) bool { return math.IsNaN(weight) || math.Abs(weight) > maxWeight }

// SetWeight sets the weight to one unit from another, and not the one back.
func (n *Net) SetWeight(to, from int, weight float64) {
	n.checkUnits(to, from)
	if isTooLarge(weight) {
		mistake.Panicf("the weight to unit %d from unit %d is %v, which is not an ordinary number", to, from, weight)
	}
	if to == from && weight != 0 {
		mistake.Panicf("the diagonal of a Hopfield net's weights must be 0, but row %d (counted from 0) has %v there", to, weight)
	}
	n.weighted().set(to, from, weight)
}

// Lesioned returns a copy of the net with a [Net.Lesion].
func (n *Net) Lesioned(share float64, options ...Option) *Net {
	damaged := n.Copy()
	damaged.Lesion(share, options...)
	return damaged
}

// Lesion sets a share of the weights, chosen at random, to 0. It takes the options
// [Seed] and [BothWays]. With one seed, or on a net that is lesioned already, a
// larger share cuts the same weights and more.
func (n *Net) Lesion(share float64, options ...Option) {
	var s settings
	s.gather(options, "a lesion", lesionOptions)
	cut := lesion.Lesion{Seed: s.seed, BothWays: s.has(bothWaysOption)}
	if old := n.lesion; n.lesioned {
		if s.has(seedOption) && s.seed != old.Seed || cut.BothWays && !old.BothWays {
			mistake.Panicf("this net has another lesion already (seed %d): lesion the intact net instead", old.Seed)
		}
		cut = old
	}
	cut.Extend(share, lesion.Matrix{Receivers: n.Units(), Senders: n.Units(), Recurrent: true}, n.weighted().remove)
	n.lesion, n.lesioned = cut, true
}

func (n *Net) weighted() *weights {
	if n.weights.units == 0 {
		mistake.Panicf("a net with the %v rule has no matrix of weights: it holds the patterns themselves", n.rule)
	}
	return &n.weights
}

func (n *Net) checkUnits(units ...int) {
	for _, unit := range units {
		mistake.UnlessIndex("unit", unit, n.Units())
	}
}

func (n *Net) checkAll(patterns []pattern.Pattern) {
	for i := range patterns {
		n.check("pattern", &patterns[i])
	}
}

func (n *Net) check(what string, p *pattern.Pattern) {
	if p.Len() != n.Units() {
		mistake.Panicf("the %s has %d units but the net has %d", what, p.Len(), n.Units())
	}
	if off, typed := p.TypedOff(); typed && off != int(n.rule.convention().Off()) {
		c := n.rule.convention()
		mistake.Panicf("the %s has a state of %d, but in the %v convention a unit is 1 or %d", what, off, c, c.Off())
	}
}
