package td

import (
	"slices"

	"github.com/nnlab-go/course/nnlab/internal/mistake"
	"github.com/nnlab-go/course/nnlab/internal/params"
)

// Learner is an animal: a weight for each step since the cue, and a record of its training.
type Learner struct {
	Params
	weights []float64
	past    []Response // never changed afterwards
}

// Trial says at which steps the cue and the reward come, counted from 1. Leave one out if it does not come.
type Trial struct{ Cue, Reward int }

// None is the step of a cue or a reward that does not come.
const None = 0

// Response is what a learner expected during one trial, and its errors.
type Response struct {
	Trial
	V, Delta []float64 // Delta[54] is δ at step 54; both are 0 at 0, before the first step
}

// maxRecorded is the most steps in a learner's life.
const maxRecorded = 1 << 22

// New returns a learner that expects nothing yet. It needs no seed, since nothing in it is random.
func New() *Learner { return &Learner{Params: params.Defaults[Params]()} }

// Train gives some kinds of trial in turn, so many times each, as in
// Train(100, td.Trial{Cue: 41, Reward: 54}).
func (l *Learner) Train(times int, trials ...Trial) {
	l.ready(trials...)
	if len(trials) == 0 {
		mistake.Panicf("Train needs at least one kind of trial, as in Train(100, td.Trial{Cue: 41, Reward: 54})")
	}
	mistake.UnlessWithin("the number of times", times, 1, maxRecorded)
	mistake.UnlessWithin("the number of trials in a learner's life", len(l.past)+times*len(trials), 1, maxRecorded/l.Steps)
	l.weights = append(l.weights, make([]float64, max(0, l.Steps-len(l.weights)))...)
	l.past = slices.Grow(l.past, times*len(trials))
	for range times {
		for _, trial := range trials {
			response := l.respond(trial)
			l.learn(response.Delta, trial.Cue)
			l.past = append(l.past, response)
		}
	}
}

// Test gives one trial without learning.
func (l *Learner) Test(trial Trial) Response {
	l.ready(trial)
	return l.respond(trial)
}

func (l *Learner) respond(trial Trial) Response {
	length := l.Steps + 1
	both := make([]float64, 2*length)
	r := Response{trial, both[:length:length], both[length:]}
	l.expect(r.V, trial.Cue)
	l.compare(r.Delta, r.V, trial.Reward)
	return r
}

// During returns the response in one of the trials of its training, counted from 1.
func (l *Learner) During(trial int) Response {
	mistake.UnlessWithin("the number of the trial", trial, 1, len(l.trained().past))
	r := l.past[trial-1]
	return Response{r.Trial, slices.Clone(r.V), slices.Clone(r.Delta)}
}

// Copy returns a learner that is the same now and goes its own way.
func (l *Learner) Copy() *Learner {
	return &Learner{l.made().Params, slices.Clone(l.weights), slices.Clone(l.past)}
}

func (l *Learner) ready(trials ...Trial) {
	mistake.Check(params.Check(&l.made().Params))
	if len(l.past) > 0 && len(l.past[0].V) != l.Steps+1 {
		mistake.Panicf("Steps is %d, but the learner's earlier trials had %d: set Steps before the first", l.Steps, len(l.past[0].V)-1)
	}
	for _, trial := range trials {
		mistake.UnlessWithin("the step of the cue", trial.Cue, None, l.Steps)
		mistake.UnlessWithin("the step of the reward", trial.Reward, None, l.Steps)
	}
}

func (l *Learner) made() *Learner {
	if l == nil {
		mistake.Panicf("the learner has not been made yet")
	}
	return l
}

func (l *Learner) trained() *Learner {
	if len(l.made().past) == 0 {
		mistake.Panicf("the learner has had no trials yet: train it first")
	}
	return l
}
