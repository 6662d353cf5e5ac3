package hopfield

import (
	"slices"
	"sync"

	"github.com/nnlab-go/course/nnlab/internal/lists"
	"github.com/nnlab-go/course/nnlab/internal/mistake"
	"github.com/nnlab-go/course/nnlab/internal/progress"
	"github.com/nnlab-go/course/nnlab/internal/random"
)

// Without a Limit, a run that never settles ends after this many rounds. A round
// is one synchronous step, or as many picks as there are units.
const (
	defaultRounds       = 1000
	roundsAtTemperature = 30
)

// A runner takes a net from cue after cue to where it ends.
type runner struct {
	activity
	settings // with the limit filled in, and the temperature on the scale of the inputs
	sweeps   sweeps
	net      *Net
	trials   []trial       // room for those of a test
	record   *recorder     // nil, except in Run
	job      *progress.Job // counts the steps of Run and Recall; nil in a test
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
	r.net, r.circuit, r.record, r.job = nil, nil, nil, nil
	spareRunners.Put(r)
}

func (n *Net) runner(s *settings) *runner {
	for _, neuron := range s.picks {
		mistake.UnlessWithin("the neuron to pick", neuron, 1, n.Units())
	}
	r := spareRunners.Get().(*runner)
	r.settings, r.net = *s, n
	r.limit = n.limit(s)
	if _, hebbian := n.rule.(Convention); hebbian && !n.given {
		r.temperature *= float64(n.Units())
	}
	return r
}

// limit is the most steps in a run.
func (n *Net) limit(s *settings) int {
	rounds := defaultRounds
	if s.temperature > 0 {
		rounds = roundsAtTemperature
	}
	switch {
	case s.has(limitOption):
		return s.limit
	case s.has(picksOption):
		return len(s.picks)
	case n.synchronous(s):
		return rounds
	}
	return rounds * n.Units()
}

func (n *Net) synchronous(s *settings) bool {
	_, isModern := n.rule.(modern)
	return s.has(synchronousOption) || isModern
}

// run takes the state of each trial from its cue to where it ends.
func (r *runner) run(trials []trial, states []uint64) {
	for k := range trials {
		t, words := &trials[k], len(states)/len(trials)
		if progress.Interrupted() {
			t.interrupted = true
			continue
		}
		if k == 0 {
			r.prepare(r.net, states, r.clamped, r.deactivated)
		}
		state := states[k*words:][:words]
		r.start(k, state)
		if r.record != nil {
			r.record.start(&r.activity)
		}
		if r.net.synchronous(&r.settings) {
			r.together(t)
		} else {
			r.oneByOne(t)
		}
		copy(state, r.on)
	}
}

func (r *runner) settled() bool { return r.temperature == 0 && r.stable() }

// oneByOne updates one unit at a time. Stability is judged on all units, since
// a quiet round of random picks proves nothing.
func (r *runner) oneByOne(t *trial) {
	for round := 1; !r.settled(); round++ {
		atLimit := t.steps == r.limit || r.has(picksOption) && len(r.picks) == 0
		if r.temperature == 0 && (atLimit || r.looksForTrap(round)) {
			t.period = int32(r.trap())
		}
		if atLimit || t.period > 0 {
			return
		}
		picks := r.drawRound(t, round)
		r.update(t, picks)
		if t.interrupted {
			return
		}
		r.report(len(picks))
	}
	t.settled = true
	if !r.has(picksOption) { // picks that were asked for are all shown
		t.steps = t.lastChange
	}
}

// update gives each of the picked units in turn its next state.
func (r *runner) update(t *trial, picks []int32) {
	for len(picks) > 0 {
		if progress.Interrupted() {
			t.interrupted = true
			return
		}
		unchanged := r.nextChange(picks, r.temperature, &t.stream)
		t.steps += unchanged
		if r.record != nil {
			r.record.unchanged(&r.activity, picks[:unchanged])
		}
		if unchanged == len(picks) {
			return
		}
		unit := int(picks[unchanged])
		if r.record != nil {
			r.record.flip(&r.activity, unit)
		} else {
			r.flip(unit)
		}
		t.steps++
		t.lastChange = t.steps
		picks = picks[unchanged+1:]
	}
}

func (r *runner) looksForTrap(round int) bool {
	return !r.has(limitOption) && !r.has(picksOption) && round%max(16, r.net.Units()/4) == 0
}

func (r *runner) drawRound(t *trial, round int) []int32 {
	left, units := r.limit-t.steps, r.net.Units()
	switch {
	case r.has(sweepOption):
		return r.sweeps.order(t.sweeps, round, units)[:min(left, units)]
	case r.has(picksOption):
		return lists.Map(r.picks[:min(left, len(r.picks))], func(neuron int) int32 { return int32(neuron - 1) })
	}
	return lists.Make(min(left, units), func(int) int32 { return int32(t.stream.IntN(units)) })
}

// together updates all units at once. That is deterministic, so a state that
// returns means a cycle.
func (r *runner) together(t *trial) {
	var seen []unitSet
	for ; !r.settled(); t.steps++ {
		if r.temperature == 0 && t.period == 0 && t.steps <= defaultRounds {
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
		units := r.changing(r.temperature, &t.stream)
		for _, unit := range units {
			r.flip(unit)
		}
		if r.record != nil {
			r.record.flippedTogether(&r.activity, units)
		}
		r.report(1)
	}
	t.settled = true
}

func (r *runner) report(steps int) {
	if r.job != nil {
		r.job.Advance(steps)
	}
}
