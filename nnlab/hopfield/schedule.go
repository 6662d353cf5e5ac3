package hopfield

import (
	"slices"
	"sync"

	"github.com/nnlab-go/course/nnlab/internal/mistake"
	"github.com/nnlab-go/course/nnlab/internal/progress"
	"github.com/nnlab-go/course/nnlab/internal/random"
	"github.com/nnlab-go/course/nnlab/internal/vec"
	"github.com/nnlab-go/course/nnlab/pattern"
)

// Without a Limit, a run that never settles ends after this many rounds. A round
// is one synchronous step, or as many picks as there are units.
const (
	defaultRounds = 1000
	heatedRounds  = 30
)

// A runner takes a net from cue after cue to where it ends.
type runner struct {
	activity // started when the first trial needs it
	settings
	net         *Net
	synchronous bool
	heat        float64
	drawn       []int32 // room for the picks of a round
	bounds      []int32 // what each of those is below
	sweeps      sweeps
	crowd       crowd
	trials      []trial       // room for those of a test
	record      *recorder     // nil, except in Run
	job         *progress.Job // counts the steps
}

// A trial is one run from one cue. The orders of sweeps have a stream of their own.
type trial struct {
	stream, sweeps random.Stream
	lastChange     int // the step at which a unit last flipped
	ending
}

// Runners are used again, since an experiment may ask for thousands of short runs.
var spareRunners = sync.Pool{New: func() any { return new(runner) }}

func (r *runner) release() {
	r.net, r.circuit, r.whole.weights, r.record = nil, nil, nil, nil
	spareRunners.Put(r)
}

func (n *Net) runner(s *settings) *runner {
	r := spareRunners.Get().(*runner)
	r.job = new(progress.Job)
	r.settings, r.net, r.heat, r.synchronous = *s, n, s.temperature, n.synchronous(s)
	if _, hebbian := n.rule.(Convention); hebbian && !n.given {
		r.heat *= float64(n.Units())
	}
	for _, neuron := range s.picks {
		mistake.UnlessWithin("the neuron to pick", neuron, 1, n.Units())
	}
	switch {
	case s.has(limitOption):
	case s.has(picksOption):
		r.limit = len(s.picks)
	default:
		if r.limit = defaultRounds; r.heat > 0 {
			r.limit = heatedRounds
		}
		if !r.synchronous {
			r.limit *= n.Units()
		}
	}
	return r
}

func (n *Net) synchronous(s *settings) bool {
	_, isModern := n.rule.(modern)
	return s.has(synchronousOption) || isModern
}

func (s *settings) damages() bool { return s.leaveOut+s.noise > 0 }

// makeCue fills in the cue that a trial makes of a pattern.
func (s *settings) makeCue(cue unitSet, p *pattern.Pattern, stream *random.Stream) {
	if s.leaveOut > 0 {
		copy(cue, p.Partial(s.leaveOut, int(stream.Uint64())).Words())
	} else {
		copy(cue, p.Words())
	}
	if s.noise > 0 {
		random.New(int(stream.Uint64())).FlipBits(cue, p.Len(), s.noise)
	}
}

// run takes the state of each trial from its cue to where it ends.
func (r *runner) run(trials []trial, states []uint64) {
	if !progress.Interrupted() {
		r.advanceInCrowd(trials, states)
	}
	for k, words := 0, len(states)/len(trials); k < len(trials); k++ {
		t, state := &trials[k], states[k*words:][:words]
		if t.settled {
			continue
		}
		if progress.Interrupted() {
			t.interrupted = true
			continue
		}
		if r.circuit == nil {
			r.start(r.net, state, r.clamped, r.deactivated)
		}
		r.moveTo(state)
		if r.record.start(&r.activity); r.synchronous {
			r.together(t)
		} else {
			r.oneByOne(t)
		}
		copy(state, r.on)
	}
}

func (r *runner) settled() bool { return r.heat == 0 && r.stable() }

// oneByOne updates one unit at a time. Stability is judged on all units, since
// a quiet round of random picks proves nothing.
func (r *runner) oneByOne(t *trial) {
	for round := 1 + t.steps/r.net.Units(); !r.settled(); round++ {
		atLimit := t.steps == r.limit || r.has(picksOption) && len(r.picks) == 0
		if r.heat == 0 && (atLimit || r.looksForTrap(round)) {
			t.period = int32(r.trap())
		}
		if atLimit || t.period > 0 {
			return
		}
		units := r.drawRound(t, round).Indices
		for k := 0; k < len(units); k++ {
			if progress.Interrupted() {
				t.steps, t.interrupted = t.steps+k, true
				return
			}
			next := r.nextChange(units, k, r.heat, &t.stream)
			r.record.quiet(&r.activity, units[k:next])
			if k = next; k < len(units) {
				r.record.flip(&r.activity, int(units[k]))
				t.lastChange = t.steps + k + 1
			}
		}
		t.steps += len(units)
		r.job.Advance(len(units))
	}
	if t.settled = true; !r.has(picksOption) { // picks that were asked for are all shown
		t.steps = t.lastChange
	}
}

// looksForTrap says when a run without a set end checks that it can still settle.
// A larger net may need more rounds to do so.
func (r *runner) looksForTrap(round int) bool {
	return !r.has(limitOption) && !r.has(picksOption) && round%max(16, r.net.Units()/4) == 0
}

func (r *runner) drawRound(t *trial, round int) (picks vec.Order) {
	mostPicks := r.limit - t.steps
	switch units := r.net.Units(); {
	case r.has(sweepOption):
		picks = r.sweeps.at(t.sweeps, round, units)
	case r.has(picksOption):
		r.drawn = r.drawn[:0]
		for _, neuron := range r.picks {
			r.drawn = append(r.drawn, int32(neuron-1))
		}
		picks.Indices = r.drawn
	default:
		r.drawn = sized(r.drawn, min(mostPicks, units))
		if len(r.bounds) != units {
			r.bounds = slices.Repeat([]int32{int32(units)}, units)
		}
		vec.DrawBelow(r.drawn, r.bounds, &t.stream)
		picks.Indices = r.drawn
	}
	picks.Indices = picks.Indices[:min(mostPicks, len(picks.Indices))]
	return picks
}

// together updates all units at once. That is deterministic, so a state that
// returns means a cycle.
func (r *runner) together(t *trial) {
	var seen []unitSet
	for ; !r.settled(); t.steps++ {
		if r.heat == 0 && t.period == 0 && t.steps <= defaultRounds {
			if earlier := indexOf(seen, r.on); earlier >= 0 {
				t.period = int32(t.steps - earlier)
			}
			seen = append(seen, slices.Clone(r.on))
		}
		if t.steps == r.limit || t.period > 0 && !r.has(limitOption) {
			return
		}
		if progress.Interrupted() {
			t.interrupted = true
			return
		}
		r.record.flipAll(&r.activity, r.changing(r.heat, &t.stream))
		r.job.Advance(1)
	}
	t.settled = true
}
