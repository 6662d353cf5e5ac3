package hopfield

import (
	"github.com/nnlab-go/course/nnlab/internal/mistake"
	"github.com/nnlab-go/course/nnlab/internal/parallel"
	"github.com/nnlab-go/course/nnlab/internal/snapshot"
	"github.com/nnlab-go/course/nnlab/pattern"
	"github.com/nnlab-go/course/nnlab/unit"
)

// Rule is a way of storing patterns. Each [Convention] is one, with Hebb's rule.
// The others are [Storkey], [PseudoInverse], [Dense], [DenseExponential],
// [Modern] and [OwnRule], which all use the lab's states.
type Rule interface {
	String() string
	convention() Convention
	store(net *Net, patterns []pattern.Pattern)
}

func init() { snapshot.Register(Lab, Storkey, dense(0), modern(0), ownRule{}) }

func (c Convention) String() string {
	return map[Convention]string{Lab: "lab", Syllabus: "syllabus", Griffioen: "Griffioen"}[c]
}

func (c Convention) convention() Convention { return c }

func (c Convention) store(net *Net, patterns []pattern.Pattern) {
	c.learn(net, patterns, 1, nil, net.whole())
}

// Span is the units from First to First+Len-1: a layer, if a net has several.
type Span struct{ First, Len int }

// Tract is the weights to one span of units from another.
type Tract struct{ To, From Span }

func (n *Net) whole() Tract { return Tract{Span{0, n.Units()}, Span{0, n.Units()}} }

// StoreIn is [Net.Store] for a net that is divided into layers: only the weights
// in the tracts learn, and none of a unit that flags has as deactivated.
func (n *Net) StoreIn(tracts []Tract, flags []unit.Flags, p pattern.Pattern) {
	c, hebbian := n.rule.(Convention)
	if !hebbian || len(flags) != n.Units() {
		mistake.Panicf("StoreIn needs Hebb's rule and flags for all %d units", n.Units())
	}
	n.check("pattern", p)
	for _, t := range tracts {
		n.checkUnits(t.To.First, t.To.First+t.To.Len-1, t.From.First, t.From.First+t.From.Len-1)
	}
	c.learn(n, []pattern.Pattern{p}, 1, flags, tracts...)
	n.remember([]pattern.Pattern{p}, 1)
}

// learn adds Hebb's rule for the patterns, times sign, to the weights in the tracts.
func (c Convention) learn(net *Net, patterns []pattern.Pattern, sign int, flags []unit.Flags, tracts ...Tract) {
	w := &net.weights
	w.allow(w.bound + float64(len(patterns)*len(tracts)))
	batches := batchesOf(patterns, w.units)
	const sendersPerJob = 128
	for _, t := range tracts {
		parallel.For((t.From.Len+sendersPerJob-1)/sendersPerJob, func(job int) {
			first := t.From.First + job*sendersPerJob
			for sender := first; sender < min(first+sendersPerJob, t.From.First+t.From.Len); sender++ {
				if w.whole != nil {
					learnFrom(c, w.whole[sender*w.units:][:w.units], sender, t.To, batches, sign, flags)
				} else {
					learnFrom(c, w.real[sender*w.units:][:w.units], sender, t.To, batches, sign, flags)
				}
			}
		})
	}
}

// A batch is up to 64 patterns, and for each unit those of them in which it is on.
type batch struct {
	all  patternSet
	onIn []patternSet
}

func batchesOf(patterns []pattern.Pattern, units int) []batch {
	var batches []batch
	for i, p := range patterns {
		if i%64 == 0 {
			batches = append(batches, batch{onIn: make([]patternSet, units)})
		}
		b, member := &batches[i/64], patternSet(1)<<(i%64)
		b.all |= member
		for unit := range p.Active() {
			b.onIn[unit] |= member
		}
	}
	return batches
}

// learnFrom changes the weights that leave one sender.
func learnFrom[W int16 | float64](c Convention, outgoing []W, sender int, to Span, batches []batch, sign int, flags []unit.Flags) {
	if flags != nil && !flags[sender].Live() {
		return
	}
	row := outgoing[to.First:][:to.Len]
	for _, b := range batches {
		senderOn := b.onIn[sender]
		for i, receiverOn := range b.onIn[to.First:][:len(row)] {
			if flags == nil || flags[to.First+i].Live() {
				row[i] += W(sign * c.hebb(b.all, receiverOn, senderOn))
			}
		}
	}
	outgoing[sender] = 0
}
