package hopfield

import (
	"slices"

	"github.com/nnlab-go/course/nnlab/internal/mistake"
	"github.com/nnlab-go/course/nnlab/internal/random"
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
	*activity
	settings
	net         *Net
	synchronous bool
	heat        float64
	block       []int32 // the picks of the present round
	stream      random.Stream
	record      *recorder // nil, except in Run
}

func (n *Net) runner(first pattern.Pattern, s settings) *runner {
	_, isModern := n.rule.(modern)
	r := &runner{activity: n.activity(first, s.clamped, s.deactivated), settings: s, net: n, heat: s.temperature}
	r.synchronous = s.has(synchronousOption) || isModern
	if _, hebbian := n.rule.(Convention); hebbian && !n.given {
		r.heat *= float64(n.Units())
	}
	r.block = slices.Clone(r.everyUnit)
	if s.has(picksOption) {
		r.block = make([]int32, len(s.picks))
		for k, neuron := range s.picks {
			mistake.UnlessWithin("the neuron to pick", neuron, 1, n.Units())
			r.block[k] = int32(neuron - 1)
		}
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

// recall runs one trial, with the random choices of stream.
func (r *runner) recall(cue pattern.Pattern, stream random.Stream) Result {
	r.stream = stream
	if r.leaveOut > 0 {
		cue = cue.Partial(r.leaveOut, int(r.stream.Uint64()))
	}
	if r.noise > 0 {
		cue = cue.Noisy(r.noise, int(r.stream.Uint64()))
	}
	r.moveTo(cue.Words())
	r.record.start(r.activity)
	result := Result{Cue: cue, Seed: r.seed, memories: r.net.memories}
	result.byChance = r.leaveOut+r.noise+r.heat > 0 || !r.synchronous && !r.has(picksOption)
	if r.synchronous {
		r.together(&result)
	} else {
		r.oneByOne(&result)
	}
	result.Final = pattern.FromWords(cue.Rows(), cue.Columns(), slices.Clone(r.on))
	return result
}

func (r *runner) settled() bool { return r.heat == 0 && r.stable() }

// oneByOne updates one unit at a time. Stability is judged on all units, since
// a quiet round of random picks proves nothing.
func (r *runner) oneByOne(result *Result) {
	const roundsBetweenTrapChecks = 16
	picks, lastChange := 0, 0
	for round := 1; !r.settled(); round++ {
		atLimit := picks == r.limit || len(r.block) == 0
		if r.heat == 0 && (atLimit || round%roundsBetweenTrapChecks == 0 && !r.has(limitOption) && !r.has(picksOption)) {
			result.Period = r.trap()
		}
		if atLimit || result.Period > 0 {
			result.stopEarly(picks)
			return
		}
		for block := r.nextBlock(r.limit - picks); len(block) > 0; {
			quiet := r.nextChange(block, r.heat, &r.stream)
			r.record.quiet(r.activity, block[:quiet])
			if picks += quiet; quiet == len(block) {
				break
			}
			unit := int(block[quiet])
			r.record.flip(r.activity, unit)
			picks++
			block, lastChange = block[quiet+1:], picks
		}
	}
	if r.has(picksOption) {
		lastChange = picks // picks that were asked for are all shown
	}
	result.Stop, result.StepCount = FixedPoint, lastChange
}

func (r *runner) nextBlock(most int) []int32 {
	block := r.block[:min(most, len(r.block))]
	switch {
	case r.has(picksOption):
	case r.has(sweepOption):
		copy(r.block, r.everyUnit)
		random.Shuffle(&r.stream, r.block)
	default:
		for k := range block {
			block[k] = int32(r.stream.IntN(len(r.block)))
		}
	}
	return block
}

// together updates all units at once. That is deterministic, so a state that
// returns means a cycle.
func (r *runner) together(result *Result) {
	var seen [][]uint64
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
		r.record.flipAll(r.activity, r.changing(r.heat, &r.stream))
	}
}
