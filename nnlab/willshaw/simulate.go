package willshaw

import (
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

	// The first inputs are kept to serve as cues. Any more are drawn again, so that memory stays small.
	kept, again := make([]int32, 0, min(l.Pairs*l.ActiveInputs, 1<<20)), inputs.stream
	for done := 0; done < l.Pairs && !progress.Interrupted(); done += pairsAtATime {
		count := min(pairsAtATime, l.Pairs-done)
		active, _ := inputs.next(count)
		_, output := outputs.next(count)
		net.learn(active, output)
		job.Advance(count)
		if (done+count)*l.ActiveInputs <= cap(kept) {
			kept, again = append(kept, active...), inputs.stream
		}
	}
	on, tested := 0, 0
	inputs.stream = again
	for done := 0; done < l.Pairs && !progress.Interrupted(); done += pairsAtATime {
		count := min(pairsAtATime, l.Pairs-done)
		cues, retrieved := kept[:min(len(kept), count*l.ActiveInputs)], outputs.sets[:count*wordsFor(l.Outputs)]
		if kept = kept[len(cues):]; len(cues) == 0 {
			cues, _ = inputs.next(count)
		}
		for k := 1; k < count && l.Cue < l.ActiveInputs; k++ {
			copy(cues[k*l.Cue:], cues[k*l.ActiveInputs:][:l.Cue])
		}
		net.retrieveWhole(cues[:count*l.Cue], retrieved)
		on += vec.CountOnes(retrieved)
		tested += count
		job.Advance(count)
	}
	if tested == 0 {
		return net.Filled(), 0
	}
	return net.Filled(), float64(on)/float64(tested) - float64(l.ActiveOutputs)
}

const pairsAtATime = 32

// A source draws random patterns with a fixed number of active units.
type source struct {
	units, active int
	stream        random.Stream
	bounds, lists []int32
	sets          []uint64
}

func newSource(units, active int, stream random.Stream) *source {
	bounds := slices.Repeat(random.ChoiceBounds(active, units), pairsAtATime)
	return &source{units, active, stream, bounds, make([]int32, len(bounds)), make([]uint64, pairsAtATime*wordsFor(units))}
}

// next returns some patterns end to end, both as lists of active units and as bits.
// They last until the next call.
func (s *source) next(count int) (lists []int32, sets []uint64) {
	words := wordsFor(s.units)
	lists, sets = s.lists[:count*s.active], s.sets[:count*words]
	clear(sets)
	vec.DrawBelow(lists, s.bounds, &s.stream)
	random.MakeDistinct(lists, s.active, s.units, sets)
	return lists, sets
}
