package tracelink

import (
	"math"
	"slices"

	"github.com/nnlab-go/course/nnlab/figure"
	"github.com/nnlab-go/course/nnlab/internal/lists"
	"github.com/nnlab-go/course/nnlab/internal/mistake"
	"github.com/nnlab-go/course/nnlab/unit"
)

func (b *Brain) memory(age int) memory {
	if age < 0 || age >= len(b.memories) {
		mistake.Panicf("there is no memory of age %d: the brain has %d, and the newest has age 0", age, len(b.memories))
	}
	return b.memories[len(b.memories)-1-age]
}

const testIterations = 70

// A test starts with this much slow inhibition. With none, the link layer answers
// an old cue with a newer memory, so that a lesion would improve recall.
const traceInhibitionAtTest, linkInhibitionAtTest = 1, 2.2

// Score tests a memory without learning. Half its trace units are clamped on, and
// the score is the share of the other half that is on after 70 iterations.
func (b *Brain) Score(age int) float64 { return b.test(b.memory(age), func() {}) }

// Scores lists the score of each memory by age, leaving out the [WarmUp] oldest.
func (b *Brain) Scores() []float64 {
	if len(b.memories) <= WarmUp {
		mistake.Panicf("the brain has %d memories, but Scores leaves out the first %d: learn more, or use Score", len(b.memories), WarmUp)
	}
	return lists.Make(len(b.memories)-WarmUp, b.Score)
}

func (m memory) halves() (cue, rest []int32) {
	return m.trace[:len(m.trace)/2], m.trace[len(m.trace)/2:]
}

// test calls watch at the start and after each iteration.
func (b *Brain) test(m memory, watch func()) float64 {
	b.ready()
	cue, rest := m.halves()
	flags := slices.Clone(b.Trace.flags)
	for _, l := range b.layers {
		l.impose(nil)
	}
	b.Trace.impose(cue)
	for _, i := range cue {
		b.Trace.flags[i] |= unit.Clamped
	}
	b.Trace.relist()
	b.Trace.inhibition.Slow = traceInhibitionAtTest
	b.Link.inhibition.Slow = linkInhibitionAtTest
	watch()
	for range testIterations {
		b.iterate(1, b.tracts)
		watch()
	}
	b.Trace.flags = flags
	b.Trace.relist()
	return b.Trace.shareOn(rest)
}

// Recall is a test of one memory, followed through time.
type Recall struct {
	Age   int
	Score float64
	// Trace and Link hold, for each iteration, the share of the memory's units that was
	// on, not counting the cue. Others holds that share of all other trace units.
	Trace, Link, Others []float64

	pictures [][]figure.Tile
	seed     int
	settings []string
}

// Recall is [Brain.Score] with a record of how it went.
func (b *Brain) Recall(age int) Recall {
	m, r := b.memory(age), Recall{Age: age, seed: b.seed, settings: b.settings()}
	_, rest := m.halves()
	r.pictures = [][]figure.Tile{{b.Trace.tileOf(m.trace)}, {b.Link.tileOf(m.link)}}
	r.Score = b.test(m, func() {
		if slices.Contains(pictured, len(r.Trace)) {
			r.pictures[0] = append(r.pictures[0], b.Trace.tile())
			r.pictures[1] = append(r.pictures[1], b.Link.tile())
		}
		others := float64(len(b.Trace.active)) - math.Round(b.Trace.shareOn(m.trace)*float64(len(m.trace)))
		r.Trace = append(r.Trace, b.Trace.shareOn(rest))
		r.Link = append(r.Link, b.Link.shareOn(m.link))
		r.Others = append(r.Others, others/float64(max(1, b.Trace.Len()-len(m.trace))))
	})
	return r
}

// TraceStrength is the mean weight between the trace units of a memory: how well
// the neocortex knows it by itself.
func (b *Brain) TraceStrength(age int) float64 {
	m := b.memory(age)
	return b.Tract(b.Trace, b.Trace).mean(m.trace, m.trace)
}

// LinkStrength is the mean weight to the link units of a memory from its trace units:
// how well a cue can wake the link.
func (b *Brain) LinkStrength(age int) float64 {
	m := b.memory(age)
	return b.Tract(b.Link, b.Trace).mean(m.link, m.trace)
}

func (t *Tract) mean(receivers, senders []int32) float64 {
	sum, count := 0.0, 0
	for _, j := range senders {
		for _, i := range receivers {
			if i != j || t.to != t.from {
				sum += t.row(int(j))[i]
				count++
			}
		}
	}
	return sum / float64(max(1, count))
}
