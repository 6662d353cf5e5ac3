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

const maxTrials = 1_000_000

// Test runs the net from each pattern. Give [Noise] or [LeaveOut] to damage the
// cues first, and [Repeats] to try each pattern several times.
func (n *Net) Test(patterns []pattern.Pattern, options ...Option) Test {
	s := gather(options, "Test", append([]optionKind{repeatsOption}, runOptions...)...)
	trials := len(patterns) * s.repeats
	if trials == 0 {
		mistake.Panicf("there are no patterns to test")
	}
	mistake.UnlessWithin("the number of patterns times repeats", trials, 1, maxTrials)
	n.checkAll(patterns)
	results, stream := make([]Result, trials), random.New(s.seed)
	// A job is long enough to be worth a core, whatever the number of cores.
	perJob := max(1, min(64, 1<<20/(n.Units()*n.Units())), min(s.repeats, 16))
	parallel.For((trials+perJob-1)/perJob, func(job int) {
		r := n.runner(patterns[job*perJob/s.repeats], s)
		for trial := job * perJob; trial < min(trials, (job+1)*perJob); trial++ {
			results[trial] = r.recall(patterns[trial/s.repeats], stream.Split(trial))
		}
	})
	return Test{Patterns: slices.Clone(patterns), Results: slices.Collect(slices.Chunk(results, s.repeats)), Seed: s.seed}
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
