package rescorla

import (
	"math"
	"slices"
	"strings"

	"github.com/nnlab-go/course/nnlab/internal/lists"
	"github.com/nnlab-go/course/nnlab/internal/mistake"
	"github.com/nnlab-go/course/nnlab/internal/params"
)

// letters is the number of possible cues, A to Z.
const letters = 26

// Learner is an animal: the strength V of each cue, and a record of its training.
type Learner struct {
	Params
	strengths, saliences [letters]float64
	phases               []phase
}

// A phase is the record of one call of Train. It never changes afterwards.
type phase struct {
	params    Params
	kinds     []trial
	cues      []int // all that occur in it
	before    [letters]float64
	after     []float64 // the strengths of its cues, trial after trial
	surprises []float64
}

type trial struct {
	cues     []int
	rewarded bool
}

// MaxTrials is the most trials in a learner's life.
const MaxTrials = 100_000

// New returns a learner to whom no cue means anything yet. It needs no seed, since
// nothing in it is random.
func New() *Learner {
	l := &Learner{Params: params.Defaults[Params]()}
	for i := range l.saliences {
		l.saliences[i] = usualSalience
	}
	return l
}

// SetSalience sets α, how striking a cue is, from 0 to 1. It starts at 0.5.
func (l *Learner) SetSalience(cue string, alpha float64) {
	mistake.UnlessRate("the salience", alpha)
	for _, i := range cuesIn(cue) {
		l.made().saliences[i] = alpha
	}
}

// Strength returns V of a cue, such as "A", or the sum for several together, such as "AB".
func (l *Learner) Strength(cues string) (sum float64) {
	for _, i := range cuesIn(cues) {
		sum += l.made().strengths[i]
	}
	return sum
}

// Train is one phase: it gives some kinds of trial in turn, so many times each, as in
// Train(10, "A+", "AB-").
func (l *Learner) Train(times int, trials ...string) {
	mistake.Check(params.Check(&l.made().Params))
	if len(trials) == 0 {
		mistake.Panicf(`Train needs at least one kind of trial, as in Train(10, "A+")`)
	}
	mistake.UnlessWithin("the number of times", times, 1, MaxTrials)
	count := times * len(trials)
	mistake.UnlessWithin("the number of trials in a learner's life", l.trialCount()+count, 1, MaxTrials)
	p := phase{params: l.Params, kinds: lists.Map(trials, parse), before: l.strengths, surprises: make([]float64, count)}
	for _, kind := range p.kinds {
		p.cues = append(p.cues, kind.cues...)
	}
	slices.Sort(p.cues)
	p.cues = slices.Compact(p.cues)
	p.after = make([]float64, 0, count*len(p.cues))
	for n := range count {
		kind, lambda := p.kinds[n%len(p.kinds)], 0.0
		if kind.rewarded {
			lambda = l.Lambda
		}
		p.surprises[n] = l.learn(kind.cues, lambda)
		for _, i := range p.cues {
			p.after = append(p.after, l.strengths[i])
		}
		if math.Abs(p.surprises[n]) > 1e12 {
			l.strengths = p.before
			mistake.Panicf("the strengths swing ever wider on %s trials, because α·β adds up to over 2 for their cues: lower Beta or the saliences", kind)
		}
	}
	l.phases = append(l.phases, p)
}

func (l *Learner) trialCount() (count int) {
	for _, p := range l.phases {
		count += len(p.surprises)
	}
	return count
}

// Copy returns a learner that is the same now and goes its own way.
func (l *Learner) Copy() *Learner {
	twin := *l.made()
	twin.phases = slices.Clone(l.phases)
	return &twin
}

func (l *Learner) made() *Learner {
	if l == nil {
		mistake.Panicf("the learner has not been made yet")
	}
	return l
}

// parse also takes the minus signs that a word processor makes.
func parse(text string) trial {
	text = strings.TrimSpace(text)
	for _, sign := range []string{"+", "-", "−", "–"} {
		if cues, found := strings.CutSuffix(text, sign); found {
			return trial{cuesIn(cues), sign == "+"}
		}
	}
	mistake.Panicf(`the trial %q must end in + or -, as in "AB+"`, text)
	return trial{}
}

// cuesIn refuses small letters, or "tone" would be four cues.
func cuesIn(text string) (cues []int) {
	for _, letter := range text {
		switch cue := int(letter - 'A'); {
		case letter == ' ':
		case cue < 0 || cue >= letters:
			mistake.Panicf(`%q is not a list of cues: each is one capital letter, as in "AB", and each kind of trial has its own quotes`, text)
		case slices.Contains(cues, cue):
			mistake.Panicf("%q has the cue %c twice", text, letter)
		default:
			cues = append(cues, cue)
		}
	}
	if len(cues) == 0 {
		mistake.Panicf(`there is no cue: each is a capital letter, as in "AB". For an outcome that comes alone, let a letter stand for the cage`)
	}
	return cues
}

func cueName(cue int) string { return string(rune('A' + cue)) }

func (t trial) String() string {
	cues := strings.Join(lists.Map(t.cues, cueName), "")
	if t.rewarded {
		return cues + "+"
	}
	return cues + "−"
}
