package backprop

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/nnlab-go/course/nnlab/dataset"
	"github.com/nnlab-go/course/nnlab/internal/lists"
	"github.com/nnlab-go/course/nnlab/internal/mistake"
	"github.com/nnlab-go/course/nnlab/internal/progress"
	"github.com/nnlab-go/course/nnlab/internal/words"
)

// Run is how a training went. Its methods describe the net at the last
// checkpoint; [Run.Until] goes back to an earlier one.
type Run struct {
	Cases          dataset.Cases // in the net's scale
	Schedule       Schedule      // with Tests filled in
	Training, Test []int         // positions in Cases
	Checkpoints    []Checkpoint  // the first is from before training
	Baseline       Errors        // of always predicting the mean of the training cases
	Stopped        Stop
	divergedBy     int // the epoch of the test that found it
}

// Stop is why a training ended.
type Stop string

// The reasons.
const (
	Finished    Stop = "finished"
	Diverged    Stop = "diverged"
	Interrupted Stop = "interrupted"
)

// Checkpoint is one test of the net.
type Checkpoint struct {
	Epoch int
	Errors
	state State
}

// Errors holds the root-mean-square error of each output, in scaled units, or
// NaN for a set that has no cases.
type Errors struct{ Training, Test []float64 }

func (l lesson) newRun() Run {
	width := l.cases.Outputs.Len()
	means := make([]float64, width)
	for _, i := range l.training {
		floats.Add(means, l.targets[i*width:][:width])
	}
	for j := range means {
		means[j] /= float64(len(l.training))
	}
	return Run{Cases: l.cases, Schedule: l.Schedule, Training: l.training, Test: l.test, Stopped: Finished, Baseline: l.errorsOf(slices.Repeat(means, l.cases.Len()))}
}

func (l lesson) errorsOf(answers []float64) Errors {
	width := l.cases.Outputs.Len()
	over := func(cases []int) []float64 {
		squares := make([]float64, width)
		for _, i := range cases {
			for j := range squares {
				miss := answers[i*width+j] - l.targets[i*width+j]
				squares[j] += miss * miss
			}
		}
		return lists.Map(squares, func(sum float64) float64 { return math.Sqrt(sum / float64(len(cases))) })
	}
	return Errors{over(l.training), over(l.test)}
}

// test adds a checkpoint from the net's answers to all cases, and notes if training must stop.
func (r *Run) test(n *Net, l lesson, epoch int) {
	errors := l.errorsOf(n.answers(l.inputs))
	if !(rms(errors.Training) < l.hopeless) || !n.finite() {
		if epoch == 0 {
			mistake.Panicf("the net's weights are so large that it has diverged already: start with a new net")
		}
		n.load(r.last().state)
		r.Stopped, r.divergedBy = Diverged, epoch
		return
	}
	r.Checkpoints = append(r.Checkpoints, Checkpoint{Epoch: epoch, Errors: errors, state: n.State()})
	if progress.Interrupted() {
		r.Stopped = Interrupted
	}
}

func (n *Net) finite() bool {
	for _, l := range n.order {
		for _, t := range l.incoming() {
			if mistake.NotFinite("", t.weights.Values()) != nil {
				return false
			}
		}
	}
	return true
}

func rms(values []float64) float64 {
	return math.Sqrt(floats.Dot(values, values) / float64(len(values)))
}

func (r Run) last() Checkpoint {
	if len(r.Checkpoints) == 0 {
		mistake.Panicf("there is no run yet: train the net first")
	}
	return r.Checkpoints[len(r.Checkpoints)-1]
}

// Until returns the run as it stood at the checkpoint of an epoch.
func (r Run) Until(epoch int) Run {
	at := slices.IndexFunc(r.Checkpoints, func(c Checkpoint) bool { return c.Epoch == epoch })
	if at < 0 {
		last := r.last().Epoch
		mistake.Panicf("there is no checkpoint at epoch %d: the run has one every %d epochs, from 0 to %d", epoch, last/max(1, len(r.Checkpoints)-1), last)
	}
	r.Checkpoints, r.Stopped = r.Checkpoints[:at+1], Finished
	return r
}

// Epochs lists the epochs of the checkpoints.
func (r Run) Epochs() []int {
	return lists.Map(r.Checkpoints, func(c Checkpoint) int { return c.Epoch })
}

// On returns the run as it would be if another task had been tested at each
// checkpoint. All cases of that task are test cases.
func (r Run) On(task dataset.Task) Run {
	net := r.Net()
	l := newLesson(net, task.Prepare(), Schedule{Epochs: 1, AllCases: true})
	r.Cases, r.Training, r.Test = l.cases, nil, l.training
	baseline := l.newRun().Baseline
	r.Baseline = Errors{Training: baseline.Test, Test: baseline.Training}
	l.training, l.test = r.Training, r.Test
	r.Checkpoints = lists.Map(r.Checkpoints, func(c Checkpoint) Checkpoint {
		net.load(c.state)
		c.Errors = l.errorsOf(net.answers(l.inputs))
		return c
	})
	return r
}

// Net returns a copy of the net.
func (r Run) Net() *Net { return mistake.Must(Restore(r.last().state)) }

// Seed repeats the run, if it began with a new net.
func (r Run) Seed() int { return r.last().state.Seed }

// Eta is the learning rate that the run used.
func (r Run) Eta() float64 { return r.last().state.Eta }

// TrainingError is the root-mean-square error on the training cases, in scaled
// units, over the named outputs or else over all. It is NaN if the net diverged.
func (r Run) TrainingError(outputs ...string) float64 {
	errors := r.last().Training
	if len(r.Training) == 0 {
		mistake.Panicf("a run from On has only test cases: use TestError")
	}
	return r.score(errors, outputs)
}

// TestError is like [Run.TrainingError], for the test cases.
func (r Run) TestError(outputs ...string) float64 {
	errors := r.last().Test
	if len(r.Test) == 0 {
		mistake.Panicf("the run has no test cases, because it was trained with AllCases: use TrainingError")
	}
	return r.score(errors, outputs)
}

// OverallError is like [Run.TrainingError], for the training and test cases together.
func (r Run) OverallError(outputs ...string) float64 {
	if len(r.Test) == 0 {
		return r.TrainingError(outputs...)
	} else if len(r.Training) == 0 {
		return r.TestError(outputs...)
	}
	share := float64(len(r.Test)) / float64(r.Cases.Len())
	return math.Hypot(math.Sqrt(1-share)*r.TrainingError(outputs...), math.Sqrt(share)*r.TestError(outputs...))
}

// BaselineError is the error to beat: the [Run.TestError] of always predicting
// the mean of the training cases, or its training error if there are no test cases.
func (r Run) BaselineError(outputs ...string) float64 {
	if len(r.Test) == 0 {
		return r.pooled(r.Baseline.Training, outputs)
	}
	return r.pooled(r.Baseline.Test, outputs)
}

func (r Run) score(errors []float64, outputs []string) float64 {
	pooled := r.pooled(errors, outputs) // checks the names, even of a run that diverged
	if r.Stopped == Diverged {
		return math.NaN()
	}
	return pooled
}

func (r Run) pooled(errors []float64, outputs []string) float64 {
	if len(outputs) == 0 {
		return rms(errors)
	}
	return rms(lists.Map(outputs, func(name string) float64 { return errors[r.output(name)] }))
}

func (r Run) output(name string) int {
	return mistake.Must(words.Find("output", name, r.Cases.Outputs.Names))
}

// Predict returns the net's outputs for a new case. Inputs and outputs are in
// their original units, and in the task's order.
func (r Run) Predict(inputs ...float64) []float64 {
	if names := r.Cases.Inputs.Names; len(inputs) != len(names) {
		mistake.Panicf("the case has %d values but the task has %d inputs: %s", len(inputs), len(names), words.List(names))
	}
	mistake.Check(mistake.NotFinite("the case", inputs))
	return r.predict(r.Net(), inputs)
}

// predict works in original units, case after case.
func (r Run) predict(net *Net, values []float64) []float64 {
	return r.Cases.Outputs.Undo(net.answers(r.Cases.Inputs.Apply(values)))
}

// predictions is the outputs for all of the run's own cases.
func (r Run) predictions() []float64 { return r.predict(r.Net(), r.Cases.Inputs.Values) }
