package hopfield

import (
	"slices"

	"github.com/nnlab-go/course/nnlab/internal/mistake"
	"github.com/nnlab-go/course/nnlab/internal/parallel"
	"github.com/nnlab-go/course/nnlab/internal/random"
	"github.com/nnlab-go/course/nnlab/pattern"
)

// Test is what came back when a net was cued with each of some patterns.
type Test struct {
	Patterns []pattern.Pattern
	Results  [][]Result // for each pattern, one for each repeat
	Seed     int
}

const (
	maxTrials    = 1_000_000
	trialsPerJob = 64
)

// Test runs the net from each pattern. Give [Noise] or [LeaveOut] to damage the
// cues first, and [Repeats] to try each pattern several times. With
// [WithoutReplacement] the patterns of one repeat are swept in the same orders.
func (n *Net) Test(patterns []pattern.Pattern, options ...Option) Test {
	s := gather(options, "Test", testOptions...)
	trials := len(patterns) * s.repeats
	if trials == 0 {
		mistake.Panicf("there are no patterns to test")
	}
	mistake.UnlessWithin("the number of patterns times repeats", trials, 1, maxTrials)
	n.checkAll(patterns)
	results, stream := make([]Result, trials), random.New(s.seed)
	// A job is long enough to be worth a core, whatever the number of cores.
	jobs := (trials + trialsPerJob - 1) / trialsPerJob
	parallel.For(jobs, func(job int) {
		// Jobs go repeat by repeat, since the patterns of one repeat share their sweeps.
		var room [trialsPerJob]trial
		mine := room[:0]
		for k := job * trials / jobs; k < (job+1)*trials/jobs; k++ {
			repeat, p := k/len(patterns), k%len(patterns)
			t := trial{&results[p*s.repeats+repeat], stream.Split(p*s.repeats + repeat), stream.Split(-1 - repeat)}
			t.result.Cue = s.damaged(patterns[p], &t.stream)
			mine = append(mine, t)
		}
		n.runTrials(mine, &s)
	})
	return Test{Patterns: slices.Clone(patterns), Results: slices.AppendSeq(make([][]Result, 0, len(patterns)), slices.Chunk(results, s.repeats)), Seed: s.seed}
}

type trial struct {
	result         *Result
	stream, sweeps random.Stream
}

func (n *Net) runTrials(trials []trial, s *settings) {
	const cached = 1 << 19 // about as many weights as stay in the processor's cache
	r := n.runner(trials[0].result.Cue, s)
	defer r.release()
	var ready []*activity
	if len(n.weights.whole) > cached {
		ready = r.fanOut(trials)
	}
	for k, t := range trials {
		if ready != nil {
			copy(r.on, ready[k].on)
			copy(r.whole.inputs, ready[k].whole.inputs)
		}
		r.recall(t.result, t.stream, t.sweeps)
	}
}

// fanOut returns a copy of a at each cue. All the copies take in the same few senders
// before the next, so that the weights are fetched once, and not once for each cue.
func (a *activity) fanOut(trials []trial) []*activity {
	copies := make([]*activity, len(trials))
	for k := range copies {
		own := *a
		own.circuit, own.whole.inputs, own.on = &own.whole, slices.Clone(a.whole.inputs), slices.Clone(a.on)
		copies[k] = &own
	}
	for word := range a.on {
		for k, t := range trials {
			copies[k].movePart(word, t.result.Cue.Words()[word:word+1])
		}
	}
	return copies
}

// Share is the share of cues that came back: the net settled exactly on their pattern.
func (t Test) Share() float64 {
	return t.share(func(p pattern.Pattern, r Result) bool { return r.cameBack(p) })
}

// ShareEndingIn is the share of runs whose final state is of one kind.
func (t Test) ShareEndingIn(kind Kind) float64 {
	return t.share(func(_ pattern.Pattern, r Result) bool { return r.Ended().Kind == kind })
}

func (t Test) share(counts func(pattern.Pattern, Result) bool) float64 {
	return t.mean(func(p pattern.Pattern, r Result) float64 {
		if counts(p, r) {
			return 1
		}
		return 0
	})
}

// AllCameBack reports whether every cue came back.
func (t Test) AllCameBack() bool { return t.Share() == 1 }

// Overlap is the mean overlap of the final states with their patterns.
func (t Test) Overlap() float64 {
	return t.mean(func(p pattern.Pattern, r Result) float64 { return pattern.Overlap(p, r.Final) })
}

// Hamming is the mean number of units in which a final state differs from its pattern.
func (t Test) Hamming() float64 {
	return t.mean(func(p pattern.Pattern, r Result) float64 { return float64(pattern.Hamming(p, r.Final)) })
}

func (r Result) cameBack(p pattern.Pattern) bool { return r.Stop == FixedPoint && r.Final.Equal(p) }

func (t Test) mean(score func(pattern.Pattern, Result) float64) float64 {
	if len(t.Results) == 0 {
		mistake.Panicf("the test is empty: it has not been made yet")
	}
	total := 0.0
	for i, results := range t.Results {
		for _, r := range results {
			total += score(t.Patterns[i], r)
		}
	}
	return total / float64(len(t.Results)*len(t.Results[0]))
}
