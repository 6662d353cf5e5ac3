package hopfield

import (
	"slices"

	"github.com/nnlab-go/course/nnlab/internal/lesion"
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

func (s Span) part(i, size int) Span { return Span{s.First + i*size, min(size, s.Len-i*size)} }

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
	only := []pattern.Pattern{p}
	stored := c.learn(n, only, 1, flags, tracts...)
	n.remember(only[:stored], 1)
}

// CutIn sets some weights of a tract to 0, for a lesion of that tract alone.
func (n *Net) CutIn(t Tract, links lesion.Links) {
	n.weighted().remove(t, links)
}

// learn adds Hebb's rule for the patterns, times sign, to the weights in the tracts.
// It returns how many it got through before an interrupt.
func (c Convention) learn(net *Net, patterns []pattern.Pattern, sign int, flags []unit.Flags, tracts ...Tract) (learned int) {
	w := &net.weights
	fresh := w.bound == 0 && len(tracts) == 1 && len(patterns) <= mostInBatch
	w.allow(w.bound + float64(len(patterns)*len(tracts)))
	progress.Track("Storing", len(patterns), func(job *progress.Job) {
		for some := range slices.Chunk(patterns, mostInBatch) {
			if progress.Interrupted() {
				return
			}
			l := lesson{c, w, batchOf(some, w.units), sign, flags, fresh}
			l.teachAll(tracts)
			learned += len(some)
			job.Advance(len(some))
		}
	})
	return learned
}

func (l *lesson) teachAll(tracts []Tract) {
	const weightsPerJob, cachedWords = 1 << 18, 3000
	for _, t := range tracts {
		// A job takes the receivers a few at a time, so that their sets stay in the cache.
		senders, receivers := max(64, weightsPerJob/t.To.Len), vec.Padded(1+cachedWords/l.batch.words())
		parallel.For((t.From.Len+senders-1)/senders, func(job int) {
			for part := 0; part*receivers < t.To.Len; part++ {
				l.teach(Tract{t.To.part(part, receivers), t.From.part(job, senders)})
			}
		})
	}
}

// A lesson is a batch of patterns on its way into the weights.
type lesson struct {
	convention Convention
	weights    *weights
	batch      batch
	sign       int
	flags      []unit.Flags // nil if all units are live
	fresh      bool         // the weights are all 0
}

func (l *lesson) teach(t Tract) {
	w, senderOn := l.weights, make(patternSet, l.batch.words())
	inPlace := w.isWhole() && !slices.ContainsFunc(l.flags, func(f unit.Flags) bool { return !f.Live() })
	live := func(unit int) bool { return l.flags == nil || l.flags[unit].Live() }
	var changes []int16
	for sender := t.From.First; sender < t.From.First+t.From.Len; sender++ {
		l.batch.onIn(sender, senderOn)
		if inPlace {
			weights := w.whole.Row(sender)[t.To.First:][:t.To.Len]
			if l.fresh {
				clear(weights) // new memory that is read before it is written costs the system twice
			}
			l.convention.hebb(weights, l.sign, senderOn, l.batch.from(t.To.First))
			if self := sender - t.To.First; self >= 0 && self < len(weights) {
				weights[self] = 0
			}
			continue
		}
		changes = zeroed(changes, t.To.Len)
		l.convention.hebb(changes, l.sign, senderOn, l.batch.from(t.To.First))
		for i, change := range changes {
			if to := t.To.First + i; to != sender && live(to) && live(sender) {
				w.add(to, sender, change)
			}
		}
	}
}
