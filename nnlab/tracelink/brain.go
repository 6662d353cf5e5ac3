package tracelink

import (
	"slices"

	"github.com/nnlab-go/course/nnlab/internal/lists"
	"github.com/nnlab-go/course/nnlab/internal/mistake"
	"github.com/nnlab-go/course/nnlab/internal/progress"
)

// Brain is the usual TraceLink net, and the memories that it has been given.
// Memories are known by their age: 0 is the newest, 1 the one before, and so on.
type Brain struct {
	*Net
	Trace *Layer // the neocortex: 200 units, 10 of them active
	Link  *Layer // the hippocampus: 42 units, 7 of them active

	memories []memory // oldest first
}

// A memory lists its units in each layer. The first half of its trace units is its cue.
type memory struct{ trace, link []int32 }

// New returns a brain that has learned nothing. The seed is optional.
func New(seed ...int) *Brain {
	b := &Brain{Net: NewNet(seed...)}
	b.Trace, b.Link = b.AddLayer("trace", TraceRows, TraceColumns), b.AddLayer("link", LinkRows, LinkColumns)
	b.Connect(b.Trace, b.Trace).Params.MakeSlow()
	b.Connect(b.Trace, b.Link)
	b.Connect(b.Link, b.Trace)
	b.Connect(b.Link, b.Link)
	return b
}

// Copy returns a brain that is the same now and goes its own way.
func (b *Brain) Copy() *Brain {
	net := b.Net.Copy()
	return &Brain{Net: net, Trace: net.layers[0], Link: net.layers[1], memories: slices.Clone(b.memories)}
}

// SetLinkRate sets the rate at which every weight that touches the link layer learns a
// new memory. It stands for the modulatory system, and is 0.4 in a healthy brain.
func (b *Brain) SetLinkRate(rate float64) {
	mistake.UnlessRate("the link rate", rate)
	for _, t := range b.tracts {
		if t.to == b.Link || t.from == b.Link {
			t.Params.Acquisition = rate
		}
	}
}

// Memories is the number of memories that the brain has been given.
func (b *Brain) Memories() int { return len(b.memories) }

// Learn acquires one new memory, which is a random pattern over both layers.
func (b *Brain) Learn() {
	b.ready()
	m := memory{b.draw(b.Trace), b.draw(b.Link)}
	b.Trace.impose(m.trace)
	b.Link.impose(m.link)
	b.Acquire()
	b.memories = append(b.memories, m)
}

// Replays lists, for each consolidation trial, the age of the memory that it ended
// in, or [NoMemory].
type Replays struct {
	Ages     []int
	memories int
}

// NoMemory stands for a state in which no memory has more than half its trace units on.
const NoMemory = -1

const maxCount = 1_000_000

// Sleep runs some consolidation trials, and says what they replayed. Asleep, the
// weights within the trace layer learn but do not transmit. If they did, each replay
// of a memory would make the next likelier, until it took over.
func (b *Brain) Sleep(trials int) Replays {
	mistake.UnlessWithin("the number of trials", trials, 0, maxCount)
	const freeIterations = 40
	transmitting := slices.DeleteFunc(slices.Clone(b.tracts), func(t *Tract) bool { return t.to == b.Trace && t.from == b.Trace })
	replays := Replays{memories: len(b.memories)}
	progress.Repeat("Sleeping", trials, func(int) {
		b.consolidate(freeIterations, transmitting)
		replays.Ages = append(replays.Ages, b.recognize())
	})
	return replays
}

func (b *Brain) recognize() int {
	found, most := NoMemory, 0.5
	for i, m := range b.memories {
		if share := b.Trace.shareOn(m.trace); share > most {
			found, most = len(b.memories)-1-i, share
		}
	}
	return found
}

// shareOn is the share of some units that is live and on.
func (l *Layer) shareOn(units []int32) float64 {
	on := lists.Filter(units, func(i int32) bool { return l.on[i] && l.flags[i].Live() })
	return float64(len(on)) / float64(len(units))
}

// WarmUp is how many memories a brain gets before it first sleeps in [Brain.Live].
// With fewer rivals, the first would get far more than its share of replay.
const WarmUp = 3

// Live learns some new memories, and sleeps for some trials after each but the
// first [WarmUp] of the brain's life.
func (b *Brain) Live(memories, trials int) {
	mistake.UnlessWithin("the number of memories", memories, 0, maxCount)
	mistake.UnlessWithin("the number of trials", trials, 0, maxCount)
	progress.Repeat("Living", memories, func(int) {
		b.Learn()
		if len(b.memories) > WarmUp {
			b.Sleep(trials)
		}
	})
}
