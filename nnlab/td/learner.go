package td

import (
	"slices"

	"github.com/nnlab-go/course/nnlab/internal/lists"
	"github.com/nnlab-go/course/nnlab/internal/mistake"
	"github.com/nnlab-go/course/nnlab/internal/params"
)

// Learner is an animal: a weight for each step since the cue, and the trials that it has had.
type Learner struct {
	Params
	weights []float64
	past    []lesson
}

// A lesson is a trial of the training, with the parameters that held then. Nothing is
// random, so that is enough to work out the response again.
type lesson struct {
	Params
	Trial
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
	response := l.blank()
	for range times {
		for _, trial := range trials {
			l.respond(&response, trial)
			l.learn(response.Delta, trial.Cue)
			l.past = append(l.past, lesson{l.Params, trial})
		}
	}
}

// Test gives one trial without learning.
func (l *Learner) Test(trial Trial) Response {
	l.ready(trial)
	response := l.blank()
	l.respond(&response, trial)
	return response
}

func (l *Learner) blank() Response {
	return Response{V: make([]float64, l.Steps+1), Delta: make([]float64, l.Steps+1)}
}

func (l *Learner) respond(r *Response, trial Trial) {
	r.Trial = trial
	l.expect(r.V, trial.Cue)
	l.compare(r.Delta, r.V, trial.Reward)
}

// History returns the response in each trial of the training, the first at 0.
func (l *Learner) History() []Response {
	if len(l.made().past) == 0 {
		mistake.Panicf("the learner has had no trials yet: train it first")
	}
	again := Learner{weights: make([]float64, len(l.weights))}
	return lists.Map(l.past, func(then lesson) Response {
		again.Params = then.Params
		response := again.blank()
		again.respond(&response, then.Trial)
		again.learn(response.Delta, then.Cue)
		return response
	})
}

// Copy returns a learner that is the same now and goes its own way.
func (l *Learner) Copy() *Learner {
	return &Learner{l.made().Params, slices.Clone(l.weights), slices.Clone(l.past)}
}

func (l *Learner) ready(trials ...Trial) {
	mistake.Check(params.Check(&l.made().Params))
	if len(l.past) > 0 && l.past[0].Steps != l.Steps {
		mistake.Panicf("Steps is %d, but the learner's earlier trials had %d: set Steps before the first", l.Steps, l.past[0].Steps)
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
