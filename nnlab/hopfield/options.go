package hopfield

import (
	"github.com/nnlab-go/course/nnlab/internal/mistake"
	"github.com/nnlab-go/course/nnlab/internal/random"
	"github.com/nnlab-go/course/nnlab/pattern"
)

// Option changes how a net is run, tested or lesioned.
type Option struct {
	kind   optionKind
	whole  int
	number float64
	units  []int
}

type optionKind uint8

const (
	seedOption optionKind = iota + 1
	limitOption
	sweepOption
	synchronousOption
	picksOption
	temperatureOption
	noiseOption
	leaveOutOption
	clampOption
	deactivateOption
	repeatsOption
	bothWaysOption
)

var optionNames = [...]string{"an empty option", "Seed", "Limit", "WithoutReplacement", "Synchronous", "PickNeurons",
	"Temperature", "Noise", "LeaveOut", "Clamp", "Deactivate", "Repeats", "BothWays"}

// Seed fixes every random choice, so that the same seed gives the same result.
// Without it a fresh seed is drawn, which the result shows.
func Seed(seed int) Option { return Option{kind: seedOption, whole: seed} }

// Limit stops a run after this many steps, if it has not become stable by then.
func Limit(steps int) Option {
	mistake.UnlessAtLeast("the limit", steps, 0)
	return Option{kind: limitOption, whole: steps}
}

// WithoutReplacement picks every unit once, in random order, before it picks
// any again. Otherwise each pick is drawn afresh from all units.
func WithoutReplacement() Option { return Option{kind: sweepOption} }

// Synchronous updates all units in each step, all from the state before it.
func Synchronous() Option { return Option{kind: synchronousOption} }

// PickNeurons makes exactly these picks. It counts neurons from 1, as a trace does.
func PickNeurons(neurons ...int) Option { return Option{kind: picksOption, units: neurons} }

// Temperature makes units fire by chance, the more so the higher it is (Glauber
// dynamics). Hebbian weights count as divided by the number of units, so that
// memory fades at 1. Such a net is never stable: it runs 30 picks for each
// unit, unless given a [Limit].
func Temperature(t float64) Option {
	mistake.UnlessAtLeast("the temperature", t, 0)
	return Option{kind: temperatureOption, number: t}
}

// Noise flips each unit of the cue with this probability before the run starts.
func Noise(rate float64) Option {
	mistake.UnlessRate("the noise rate", rate)
	return Option{kind: noiseOption, number: rate}
}

// LeaveOut turns off this share of the cue's active units before the run starts.
func LeaveOut(share float64) Option {
	mistake.UnlessRate("the share to leave out", share)
	return Option{kind: leaveOutOption, number: share}
}

// Clamp holds these units at their state in the cue. They still send it.
func Clamp(units ...int) Option { return Option{kind: clampOption, units: units} }

// Deactivate takes these units out of the net: they send 0 and are not updated.
func Deactivate(units ...int) Option { return Option{kind: deactivateOption, units: units} }

// Repeats tests each pattern this many times, each time with a new cue and new picks.
func Repeats(times int) Option {
	mistake.UnlessWithin("the number of repeats", times, 1, maxTrials)
	return Option{kind: repeatsOption, whole: times}
}

// BothWays makes a lesion cut each weight together with the one that runs back,
// so that symmetric weights stay symmetric.
func BothWays() Option { return Option{kind: bothWaysOption} }

// settings is the options of one call.
type settings struct {
	given                        uint
	seed, limit, repeats         int
	temperature, noise, leaveOut float64
	picks, clamped, deactivated  []int
}

func (s *settings) has(kind optionKind) bool { return s.given&(1<<kind) != 0 }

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

// The options that each call takes, a bit for each kind.
const (
	lesionOptions = 1<<seedOption | 1<<bothWaysOption
	runOptions    = 1<<repeatsOption - 1<<seedOption // all that are listed before Repeats
	testOptions   = runOptions | 1<<repeatsOption
)

// gather reads the options of a call, and refuses those that it would ignore.
func (s *settings) gather(options []Option, call string, allowed uint) {
	s.repeats = 1
	for i := range options {
		o := &options[i]
		s.given |= 1 << o.kind
		if s.given&^allowed != 0 {
			mistake.Panicf("%s does not take %s", call, optionNames[o.kind])
		}
		switch o.kind {
		case seedOption:
			s.seed = o.whole
		case limitOption:
			s.limit = o.whole
		case repeatsOption:
			s.repeats = o.whole
		case temperatureOption:
			s.temperature = o.number
		case noiseOption:
			s.noise = o.number
		case leaveOutOption:
			s.leaveOut = o.number
		case picksOption:
			s.picks = append(s.picks, o.units...)
		case clampOption:
			s.clamped = append(s.clamped, o.units...)
		case deactivateOption:
			s.deactivated = append(s.deactivated, o.units...)
		}
	}
	if schedules := s.given & (1<<sweepOption | 1<<synchronousOption | 1<<picksOption); schedules&(schedules-1) != 0 {
		mistake.Panicf("give only one of WithoutReplacement, Synchronous and PickNeurons")
	}
	if !s.has(seedOption) {
		s.seed = random.Fresh()
	}
}
