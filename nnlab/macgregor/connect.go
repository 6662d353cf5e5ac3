package macgregor

import (
	"math"

	"github.com/nnlab-go/course/nnlab/internal/mistake"
	"github.com/nnlab-go/course/nnlab/internal/params"
)

// Option changes the tract that [Net.Connect] makes.
type Option func(*plan)

type plan struct {
	TractParams
	density, low, high float64
}

// Weight starts every weight at one value. Useful weights are hundredths or less.
func Weight(weight float64) Option { return RandomWeights(weight, weight) }

// RandomWeights draws each weight from low to high.
func RandomWeights(low, high float64) Option {
	checkWeight(low)
	mistake.UnlessWithin("the highest weight", high, low, MaxStrength)
	return func(p *plan) { p.low, p.high = low, high }
}

func checkWeight(weight float64) {
	if weight < 0 {
		mistake.Panicf("the weight is %v, but weights cannot be negative: a tract inhibits through its GABA receptors", weight)
	}
	mistake.UnlessWithin("the weight", weight, 0, MaxStrength)
}

// Density connects each pair of neurons with this probability.
func Density(probability float64) Option {
	mistake.UnlessRate("the density", probability)
	return func(p *plan) { p.density = probability }
}

// Through makes the tract act through one receptor alone. Mix several by setting
// their gains in the tract's Params.
func Through(r Receptor) Option {
	r.kinetics()
	return func(p *plan) {
		p.AMPA, p.NMDA, p.GABAa, p.GABAb = 0, 0, 0, 0
		*p.gains()[r] = 1
	}
}

// Inhibitory makes the tract act through GABA-a.
func Inhibitory() Option { return Through(GABAa) }

// Rate is the usual way to make a tract learn: LTP and heterosynaptic LTD at one rate.
func Rate(rate float64) Option { return func(p *plan) { p.LTP, p.HeteroLTD = rate, rate } }

// LTP sets the rate of long-term potentiation.
func LTP(rate float64) Option { return func(p *plan) { p.LTP = rate } }

// HeteroLTD sets the rate of heterosynaptic long-term depression.
func HeteroLTD(rate float64) Option { return func(p *plan) { p.HeteroLTD = rate } }

// HomoLTD sets the rate of homosynaptic long-term depression.
func HomoLTD(rate float64) Option { return func(p *plan) { p.HomoLTD = rate } }

// MaxWeight sets the largest weight that learning can leave.
func MaxWeight(weight float64) Option { return func(p *plan) { p.MaxWeight = weight } }

// Normalizing keeps the sum of the weights onto each receiver constant.
func Normalizing() Option { return func(p *plan) { p.Normalizing = true } }

// defaultSum is such that a receiver fires once when half its senders fire together.
const defaultSum = 0.1

// Connect adds a tract, receiving layer first. Without options it joins every pair
// of neurons, excites through AMPA and does not learn, and the weights onto a
// receiver add up to about 0.1. No neuron is joined to itself.
func (n *Net) Connect(to, from *Layer, options ...Option) *Tract {
	n.own(to)
	n.own(from)
	p := plan{TractParams: params.Defaults[TractParams](), density: 1, low: -1}
	for _, option := range options {
		option(&p)
	}
	mistake.Check(params.Check(&p.TractParams))
	if p.low < 0 {
		p.low = defaultSum / max(1, p.density*float64(from.Len()))
		p.high = p.low
	}
	expected := p.density * float64(to.Len()) * float64(from.Len())
	total := expected
	for _, t := range n.tracts {
		total += float64(t.Len())
	}
	if total > MaxConnections {
		mistake.Panicf("with a tract to %q from %q the net would have %.0f connections, but the limit is %d: use smaller layers or a lower density",
			to.name, from.name, total, MaxConnections)
	}
	t := newTract(to, from, p.TractParams)
	t.wire(p.density, int(expected+6*math.Sqrt(expected*(1-p.density))))
	t.drawWeights(p.low, p.high)
	n.tracts = append(n.tracts, t)
	return t
}
