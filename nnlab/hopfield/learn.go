package hopfield

import (
	"slices"

	"github.com/nnlab-go/course/nnlab/internal/lesion"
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

// CutIn sets some weights of a tract to 0, for a lesion of that tract alone.
func (n *Net) CutIn(t Tract, links []lesion.Link) {
	n.weighted().removeFrom(t.From.First*n.Units()+t.To.First, links)
}

// learn adds Hebb's rule for the patterns, times sign, to the weights in the tracts.
func (c Convention) learn(net *Net, patterns []pattern.Pattern, sign int, flags []unit.Flags, tracts ...Tract) {
	w := &net.weights
	w.allow(w.bound + float64(len(patterns)*len(tracts)))
	live := func(unit int) bool { return flags == nil || flags[unit].Live() }
	inPlace := w.whole != nil && !slices.ContainsFunc(flags, func(f unit.Flags) bool { return !f.Live() })
	batches := batchesOf(patterns, w.units)
	for _, t := range tracts {
		const workPerJob = 1 << 18
		perJob := max(1, workPerJob/max(1, t.To.Len*len(batches)))
		parallel.For((t.From.Len+perJob-1)/perJob, func(job int) {
			var changes []int16
			if !inPlace {
				changes = make([]int16, t.To.Len)
			}
			first := t.From.First + job*perJob
			for sender := first; sender < min(first+perJob, t.From.First+t.From.Len); sender++ {
				for _, b := range batches {
					if inPlace {
						changes = w.whole[sender*w.units+t.To.First:][:t.To.Len]
					}
					c.hebb(changes, sign, b.all, b.onIn[sender], b.onIn[t.To.First:])
					for i := 0; !inPlace && i < len(changes); i++ {
						if to := t.To.First + i; live(to) && live(sender) {
							w.add(to, sender, changes[i])
						}
						changes[i] = 0
					}
				}
				w.remove([]lesion.Link{{To: uint16(sender), From: uint16(sender)}})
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
