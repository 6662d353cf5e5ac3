package hopfield

import (
	"slices"

	"github.com/nnlab-go/course/nnlab/internal/lists"
	"github.com/nnlab-go/course/nnlab/internal/mistake"
	"github.com/nnlab-go/course/nnlab/internal/parallel"
	"github.com/nnlab-go/course/nnlab/internal/progress"
	"github.com/nnlab-go/course/nnlab/internal/random"
	"github.com/nnlab-go/course/nnlab/internal/vec"
	"github.com/nnlab-go/course/nnlab/pattern"
)

// Test is what came back when a net was cued with each of some patterns.
type Test struct {
	Patterns []pattern.Pattern
	Seed     int
	origin
	damaged bool // the cues differ from the patterns

	// A test may have a million trials, so they are packed. They go repeat by
	// repeat, since the patterns of one repeat share their sweeps.
	cues, finals []uint64
	endings      []ending
}

const (
	maxTrials    = 1_000_000
	maxTested    = 1 << 30 // units in all trials together
	trialsPerJob = 64      // enough to be worth a core, whatever the number of cores
)

// Test runs the net from each pattern. Give [Noise] or [LeaveOut] to damage the
// cues first, and [Repeats] to try each pattern several times. With
// [WithoutReplacement] the patterns of one repeat are swept in the same orders.
// After an interrupt, its scores are those of the runs that had ended.
func (n *Net) Test(patterns []pattern.Pattern, options ...Option) Test {
	var s settings
	s.gather(options, "Test", testOptions)
	trials := len(patterns) * s.repeats
	if trials == 0 {
		mistake.Panicf("there are no patterns to test")
	}
	mistake.UnlessWithin("the number of patterns times repeats", trials, 1, maxTrials)
	if trials > maxTested/n.Units() {
		mistake.Panicf("a test keeps every cue and its result, so a net of %d units takes at most %d patterns times repeats, not %d", n.Units(), maxTested/n.Units(), trials)
	}
	n.checkAll(patterns)
	words := trials * len(patterns[0].Words())
	states := make([]uint64, 2*words)
	t := Test{slices.Clone(patterns), s.seed, n.origin(&s), s.damages(), states[:words], states[words:], make([]ending, trials)}
	jobs := (trials + trialsPerJob - 1) / trialsPerJob
	progress.Track("Testing", jobs, func(done *progress.Job) {
		parallel.For(jobs, func(job int) {
			t.run(n, &s, job*trials/jobs, (job+1)*trials/jobs)
			if !progress.Interrupted() {
				done.Advance(1)
			}
		})
	})
	return t
}

// run does the trials from first up to last.
func (t *Test) run(n *Net, s *settings, first, last int) {
	r, stream, words := n.runner(s), random.New(s.seed), len(t.Patterns[0].Words())
	defer r.release()
	r.trials = zeroed(r.trials, last-first)
	for k := range r.trials {
		repeat, p := (first+k)/len(t.Patterns), (first+k)%len(t.Patterns)
		own := &r.trials[k]
		own.stream, own.sweeps = stream.Split(p*s.repeats+repeat), stream.Split(-1-repeat)
		cue := t.cues[(first+k)*words:][:words]
		if progress.Interrupted() { // it will not be run, and a million cues take seconds to make
			copy(cue, t.Patterns[p].Words())
		} else {
			s.makeCue(cue, &t.Patterns[p], &own.stream)
		}
	}
	copy(t.finals[first*words:], t.cues[first*words:last*words])
	r.run(r.trials, t.finals[first*words:last*words])
	for k := range r.trials {
		t.endings[first+k] = r.trials[k].ending
	}
}

// Results returns the result of each repeat for one of the patterns, counted from 0.
func (t Test) Results(pattern int) []Result {
	mistake.UnlessIndex("pattern", pattern, len(t.Patterns))
	repeats := len(t.endings) / len(t.Patterns)
	return lists.Make(repeats, func(repeat int) Result { return t.result(repeat*len(t.Patterns) + pattern) })
}

func (t *Test) result(trial int) Result {
	cue := t.Patterns[trial%len(t.Patterns)]
	words := len(cue.Words())
	if t.damaged {
		cue = pattern.FromWords(cue.Rows(), cue.Columns(), t.cues[trial*words:][:words])
	}
	return t.endings[trial].result(cue, t.finals[trial*words:][:words], t.Seed, t.origin)
}

// Share is the share of cues that came back: the net settled exactly on their pattern.
func (t Test) Share() float64 {
	return t.mean(func(trial, distance int) int { return oneIf(distance == 0 && t.endings[trial].settled) })
}

// ShareEndingIn is the share of runs whose final state is of one kind.
func (t Test) ShareEndingIn(kind Kind) float64 {
	return t.mean(func(trial, _ int) int { return oneIf(t.result(trial).Ended().Kind == kind) })
}

func oneIf(holds bool) int {
	if holds {
		return 1
	}
	return 0
}

// AllCameBack reports whether every cue came back.
func (t Test) AllCameBack() bool { return t.Share() == 1 }

// Overlap is the mean overlap of the final states with their patterns.
func (t Test) Overlap() float64 { return 1 - 2*t.Hamming()/float64(t.Patterns[0].Len()) }

// Hamming is the mean number of units in which a final state differs from its pattern.
func (t Test) Hamming() float64 { return t.mean(func(_, distance int) int { return distance }) }

// mean scores each trial, given how many units of its final state are wrong.
func (t *Test) mean(score func(trial, distance int) int) float64 {
	if len(t.endings) == 0 {
		mistake.Panicf("the test is empty: it has not been made yet")
	}
	total := 0
	for trial, e := range t.endings {
		if !e.interrupted {
			wanted := t.Patterns[trial%len(t.Patterns)].Words()
			total += score(trial, vec.DifferentBits(wanted, t.finals[trial*len(wanted):]))
		}
	}
	return float64(total) / float64(max(1, t.ended()))
}

// ended counts the trials that were not interrupted.
func (t *Test) ended() (count int) {
	for _, e := range t.endings {
		count += oneIf(!e.interrupted)
	}
	return count
}
