package hopfield

import (
	"slices"

	"github.com/nnlab-go/course/nnlab/internal/lists"
	"github.com/nnlab-go/course/nnlab/internal/mistake"
	"github.com/nnlab-go/course/nnlab/internal/parallel"
	"github.com/nnlab-go/course/nnlab/internal/progress"
	"github.com/nnlab-go/course/nnlab/internal/snapshot"
	"github.com/nnlab-go/course/nnlab/internal/vec"
	"github.com/nnlab-go/course/nnlab/pattern"
	"github.com/nnlab-go/course/nnlab/unit"
)

// Rule is a way of storing patterns. Each [Convention] is one, with Hebb's rule.
// The others are [Storkey], [PseudoInverse], [Dense], [DenseExponential],
// [Modern] and [OwnRule], which all use the lab's states.
type Rule interface {
	String() string
	convention() Convention
	// store returns how many of the patterns it got through before an interrupt.
	store(net *Net, patterns []pattern.Pattern) int
}

func init() { snapshot.Register(Lab, Storkey, dense(0), modern(0), ownRule{}) }

func (c Convention) String() string {
	return map[Convention]string{Lab: "lab", Syllabus: "syllabus", Griffioen: "Griffioen"}[c]
}

func (c Convention) convention() Convention { return c }

func (c Convention) store(net *Net, patterns []pattern.Pattern) int {
	return c.learn(net, patterns, 1, nil, net.whole())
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
	n.check("pattern", &p)
	for _, t := range tracts {
		n.checkUnits(t.To.First, t.To.First+t.To.Len-1, t.From.First, t.From.First+t.From.Len-1)
	}
	deactivated := lists.Filter(lists.Below[int](len(flags)), func(i int) bool { return !flags[i].Live() })
	only := []pattern.Pattern{p}
	stored := c.learn(n, only, 1, deactivated, tracts...)
	n.remember(only[:stored], 1)
}

// learn adds Hebb's rule for the patterns, times sign, to the weights in the tracts.
// It returns how many it got through before an interrupt.
func (c Convention) learn(net *Net, patterns []pattern.Pattern, sign int, deactivated []int, tracts ...Tract) (learned int) {
	w := &net.weights
	w.allow(w.bound + float64(len(patterns)*len(tracts)))
	state := map[bool]int{true: 1, false: int(c.Off())}
	change := func(receiverOn, senderOn bool) int { return sign * c.hebb(state[receiverOn], state[senderOn]) }
	progress.Track("Storing", len(patterns), func(job *progress.Job) {
		for some := range slices.Chunk(patterns, vec.MaxOuters) {
			if progress.Interrupted() {
				return
			}
			changes := vec.NewOuterSum(lists.Map(some, pattern.Pattern.Words), w.units, change)
			for _, t := range tracts {
				w.add(changes, t, deactivated)
			}
			learned += len(some)
			job.Advance(len(some))
		}
	})
	return learned
}

// add makes the changes that lie in a tract, but none on the diagonal or to a deactivated unit's weights.
func (w *weights) add(changes *vec.OuterSum, t Tract, deactivated []int) {
	const weightsPerJob = 1 << 18
	jobs := 1 + t.To.Len*t.From.Len/weightsPerJob
	parallel.For(jobs, func(job int) {
		column := make([]int16, vec.Padded(w.units))
		for k := job * t.From.Len / jobs; k < (job+1)*t.From.Len/jobs; k++ {
			sender := t.From.First + k
			if slices.Contains(deactivated, sender) {
				continue
			}
			changes.Column(column[t.To.First:][:t.To.Len], t.To.First, sender)
			column[sender] = 0
			for _, receiver := range deactivated {
				column[receiver] = 0
			}
			w.addFrom(sender, column)
		}
	})
}
