package hopfield

import (
	"fmt"
	"slices"

	"github.com/nnlab-go/course/nnlab/internal/progress"
	"github.com/nnlab-go/course/nnlab/internal/random"
	"github.com/nnlab-go/course/nnlab/internal/words"
	"github.com/nnlab-go/course/nnlab/pattern"
)

// Stop is why a run stopped.
type Stop string

const (
	// FixedPoint means that no free unit would change if it were picked.
	FixedPoint Stop = "fixed point"
	// Cycle means that the net goes round a few states and can never settle.
	Cycle Stop = "cycle"
	// AtLimit means that the steps ran out while the net was still changing.
	AtLimit Stop = "limit"
	// Interrupted means that the cell was stopped before the run had ended.
	Interrupted Stop = "interrupted"
)

// Result is where a net went from one cue.
type Result struct {
	Cue       pattern.Pattern // the state that it started from, after any noise
	Final     pattern.Pattern
	Stop      Stop
	StepCount int // picks, or synchronous steps
	Period    int // the number of states in the cycle, if it is in one
	Seed      int
	origin
}

// origin is what all the results of one call share.
type origin struct {
	byChance bool // the seed made a difference
	memories []Memory
}

func (n *Net) origin(s *settings) origin {
	return origin{s.damages() || s.temperature > 0 || !n.synchronous(s) && !s.has(picksOption), n.memories}
}

// ending is how a trial ended.
type ending struct {
	steps       int
	period      int32
	settled     bool
	interrupted bool
}

func (e ending) result(cue pattern.Pattern, final unitSet, seed int, o origin) Result {
	stop := AtLimit
	switch {
	case e.interrupted:
		stop = Interrupted
	case e.settled:
		stop = FixedPoint
	case e.period > 0:
		stop = Cycle
	}
	return Result{cue, pattern.FromWords(cue.Rows(), cue.Columns(), final), stop, e.steps, int(e.period), seed, o}
}

// Recall runs the net from a cue and returns where it ended. It ends as
// [Net.Run] does with the same options, without keeping the steps.
func (n *Net) Recall(cue pattern.Pattern, options ...Option) Result {
	return n.recall("Recall", cue, options, nil)
}

func (n *Net) recall(call string, cue pattern.Pattern, options []Option, record *recorder) Result {
	n.check("cue", &cue)
	var s settings
	s.gather(options, call, runOptions)
	stream := random.New(s.seed)
	if s.damages() {
		damaged := make(unitSet, len(cue.Words()))
		s.makeCue(damaged, &cue, &stream)
		cue = pattern.FromWords(cue.Rows(), cue.Columns(), damaged)
	}
	r, only, final := n.runner(&s), []trial{{stream: stream, sweeps: stream}}, slices.Clone(cue.Words())
	defer r.release()
	r.record = record
	progress.Track("Running", r.limit, func(job *progress.Job) {
		r.job = job
		r.run(only, final)
	})
	return only[0].result(cue, final, s.seed, n.origin(&s))
}

// CameBackTo reports whether the net settled exactly on a pattern.
func (r Result) CameBackTo(p pattern.Pattern) bool { return r.Stop == FixedPoint && r.Final.Equal(p) }

// Ended names the final state, by what the net had stored at the time.
func (r Result) Ended() Identity { return identify(r.Final, r.memories) }

// String says why the run stopped and where.
func (r Result) String() string {
	steps := words.Count(r.StepCount, "step")
	text := fmt.Sprintf("Stopped at the limit of %s, without settling", steps)
	switch {
	case r.Stop == Interrupted:
		text = fmt.Sprintf("Interrupted after %s", steps)
	case r.Stop == Cycle:
		text = fmt.Sprintf("Stopped after %s in a cycle of %d states, which it can never leave", steps, r.Period)
	case r.Stop == FixedPoint && r.StepCount == 0:
		text = "Stopped at once: the cue is a fixed point"
	case r.Stop == FixedPoint:
		text = fmt.Sprintf("Stopped after %s at a fixed point", steps)
	}
	if ended := r.Ended(); ended.Kind != Unrelated && r.Stop != Cycle {
		text += ". The final state is " + ended.String()
	}
	if r.byChance {
		text += fmt.Sprintf(". Seed %d", r.Seed)
	}
	return text + "."
}
