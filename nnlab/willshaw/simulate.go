package willshaw

import (
	"iter"
	"slices"

	"github.com/nnlab-go/course/nnlab/internal/progress"
	"github.com/nnlab-go/course/nnlab/internal/random"
	"github.com/nnlab-go/course/nnlab/internal/vec"
)

// Simulation is what one net did under a [Load].
type Simulation struct {
	Filled      float64 // the share of weights that are 1
	FalseOnes   float64 // the mean number of outputs that are wrongly on
	Seed        int
	Load        Load // what it ran with, its Cue filled in
	Interrupted bool // the numbers are those of the part that was done
}

// Simulate has a new net learn random pairs, and then retrieves each of them.
// With no seed it draws a fresh one.
func (l Load) Simulate(seed ...int) Simulation {
	l = l.checked()
	result := Simulation{Seed: random.Optional(seed), Load: l}
	progress.Track("Simulating", 2*l.Pairs, func(job *progress.Job) {
		result.Filled, result.FalseOnes = l.simulate(random.New(result.Seed), job)
		result.Interrupted = progress.Interrupted()
	})
	return result
}

func (l Load) simulate(stream random.Stream, job *progress.Job) (filled, falseOnes float64) {
	net := New(l.Inputs, l.Outputs)
	inputs, outputs := newSource(l.Inputs, l.ActiveInputs, stream.Split(0)), newSource(l.Outputs, l.ActiveOutputs, stream.Split(1))
	for count := range l.batches(job) {
		inputs.draw(count)
		outputs.draw(count)
		for k := range count {
			net.learn(inputs.list(k), outputs.bits(k))
		}
	}
	// The same inputs are drawn again to serve as cues, so that memory stays small.
	inputs.stream = stream.Split(0)
	extra, retrieved := 0, 0
	for count := range l.batches(job) {
		inputs.draw(count)
		for k := range count {
			net.retrieve(inputs.list(k)[:l.Cue], outputs.bits(k))
		}
		extra += vec.CountOnes(outputs.sets[:count*outputs.words]) - count*l.ActiveOutputs
		retrieved += count
	}
	return net.Filled(), float64(extra) / float64(max(1, retrieved))
}

// Patterns are drawn some at a time, which is quicker.
const pairsAtATime = 32

// batches yields how many pairs to take next, until all are done or there is an interrupt.
func (l Load) batches(job *progress.Job) iter.Seq[int] {
	return func(yield func(int) bool) {
		for done := 0; done < l.Pairs && !progress.Interrupted(); done += pairsAtATime {
			count := min(pairsAtATime, l.Pairs-done)
			if !yield(count) {
				return
			}
			job.Advance(count)
		}
	}
}

// A source draws random patterns with a fixed number of active units.
type source struct {
	units, active, words int
	stream               random.Stream
	bounds, lists        []int32
	sets                 []uint64
}

func newSource(units, active int, stream random.Stream) *source {
	bounds, words := slices.Repeat(random.ChoiceBounds(active, units), pairsAtATime), wordsFor(units)
	return &source{units, active, words, stream, bounds, make([]int32, len(bounds)), make([]uint64, pairsAtATime*words)}
}

// draw replaces its patterns with so many new ones.
func (s *source) draw(count int) {
	lists := s.lists[:count*s.active]
	clear(s.sets)
	vec.DrawBelow(lists, s.bounds, &s.stream)
	random.MakeDistinct(lists, s.active, s.units, s.sets)
}

// list returns the active units of one of the patterns, and bits all its units.
func (s *source) list(k int) []int32  { return s.lists[k*s.active:][:s.active] }
func (s *source) bits(k int) []uint64 { return s.sets[k*s.words:][:s.words] }
