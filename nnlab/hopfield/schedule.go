package hopfield

import (
	"slices"
	"sync"

	"github.com/nnlab-go/course/nnlab/internal/mistake"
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
	activity
	settings
	net         *Net
	synchronous bool
	heat        float64
	round       vec.Order // the picks of the present round
	stream      random.Stream
	sweeps      sweeps
	record      *recorder // nil, except in Run
}

// Runners are used again, since an experiment may ask for thousands of short runs.
var spareRunners = sync.Pool{New: func() any { return new(runner) }}

func (r *runner) release() {
	r.net, r.circuit, r.whole.weights, r.record = nil, nil, nil, nil
	spareRunners.Put(r)
}

func (n *Net) runner(first pattern.Pattern, s *settings) *runner {
	_, isModern := n.rule.(modern)
	r := spareRunners.Get().(*runner)
	r.settings, r.net, r.heat = *s, n, s.temperature
	r.start(n, first, s.clamped, s.deactivated)
	r.synchronous = s.has(synchronousOption) || isModern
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

// damaged is the cue that a trial makes of a pattern.
func (s *settings) damaged(p pattern.Pattern, stream *random.Stream) pattern.Pattern {
	if s.leaveOut > 0 {
		p = p.Partial(s.leaveOut, int(stream.Uint64()))
	}
	if s.noise > 0 {
		p = p.Noisy(s.noise, int(stream.Uint64()))
	}
	return p
}

// recall runs one trial from result.Cue and fills in the rest. The orders of sweeps
// have a stream of their own.
func (r *runner) recall(result *Result, stream, sweeps random.Stream) {
	r.stream, r.sweeps.stream = stream, sweeps
	r.moveTo(result.Cue.Words())
	r.record.start(&r.activity)
	result.Seed, result.memories = r.seed, r.net.memories
	result.byChance = r.leaveOut+r.noise+r.heat > 0 || !r.synchronous && !r.has(picksOption)
	if r.synchronous {
		r.together(result)
	} else {
		r.oneByOne(result)
	}
	final := result.Cue.Words()
	if !slices.Equal(final, r.on) {
		final = slices.Clone(r.on)
	}
	result.Final = pattern.FromWords(result.Cue.Rows(), result.Cue.Columns(), final)
}

func (r *runner) settled() bool { return r.heat == 0 && r.stable() }

// oneByOne updates one unit at a time. Stability is judged on all units, since
// a quiet round of random picks proves nothing.
func (r *runner) oneByOne(result *Result) {
	const roundsBetweenTrapChecks = 16
	picks, lastChange := 0, 0
	for round := 1; !r.settled(); round++ {
		atLimit := picks == r.limit || r.has(picksOption) && len(r.picks) == 0
		if r.heat == 0 && (atLimit || round%roundsBetweenTrapChecks == 0 && !r.has(limitOption) && !r.has(picksOption)) {
			result.Period = r.trap()
		}
		if atLimit || result.Period > 0 {
			result.stopEarly(picks)
			return
		}
		r.drawRound(round, r.limit-picks)
		for k, units := 0, r.round.Indices; k < len(units); k++ {
			next := r.nextChange(&r.round, k, r.heat, &r.stream)
			r.record.quiet(&r.activity, units[k:next])
			if k = next; k < len(units) {
				r.record.flip(&r.activity, int(units[k]))
				lastChange = picks + k + 1
			}
		}
		picks += len(r.round.Indices)
	}
	if r.has(picksOption) {
		lastChange = picks // picks that were asked for are all shown
	}
	result.Stop, result.StepCount = FixedPoint, lastChange
}

func (r *runner) drawRound(round, mostPicks int) {
	r.round = vec.Order{Indices: r.list[:0]}
	switch units := len(r.list); {
	case r.has(picksOption):
		for _, neuron := range r.picks {
			r.round.Indices = append(r.round.Indices, int32(neuron-1))
		}
	case r.has(sweepOption):
		r.round = r.sweeps.at(round, units)
	default:
		stream, picks := r.stream, r.list[:min(mostPicks, units)]
		for k := range picks {
			picks[k] = int32(stream.IntN(units))
		}
		r.stream, r.round.Indices = stream, picks
	}
	r.round.Indices = r.round.Indices[:min(mostPicks, len(r.round.Indices))]
}

// together updates all units at once. That is deterministic, so a state that
// returns means a cycle.
func (r *runner) together(result *Result) {
	var seen []unitSet
	for steps := 0; ; steps++ {
		if r.settled() {
			result.Stop, result.StepCount = FixedPoint, steps
			return
		}
		if r.heat == 0 && result.Period == 0 && steps <= defaultRounds {
			if earlier := indexOf(seen, r.on); earlier >= 0 {
				result.Period = steps - earlier
			}
			seen = append(seen, slices.Clone(r.on))
		}
		if steps == r.limit || result.Period > 0 && !r.has(limitOption) {
			result.stopEarly(steps)
			return
		}
		r.record.flipAll(&r.activity, r.changing(r.heat, &r.stream))
	}
}
