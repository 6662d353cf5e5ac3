package backprop

import (
	"cmp"
	"slices"

	"github.com/nnlab-go/course/nnlab/dataset"
	"github.com/nnlab-go/course/nnlab/internal/lists"
	"github.com/nnlab-go/course/nnlab/internal/mistake"
	"github.com/nnlab-go/course/nnlab/internal/progress"
	"github.com/nnlab-go/course/nnlab/internal/random"
)

// Schedule says how long a net is trained, and how often it is tested.
type Schedule struct {
	Epochs   int  // passes through the training cases
	Tests    int  // evenly spaced, besides the one before training; it must divide Epochs. About 10 if not set
	AllCases bool // train on every case and keep none for testing, as XOR needs
}

// Config describes a net and its training, for [Train]. Eta and Epochs must be set.
type Config struct {
	Hidden       int   // the units of one hidden layer; none if not set
	HiddenLayers []int // or the units of each of several, from the input up
	Context      bool  // each hidden layer also gets a copy of its own last state, as in Elman's net
	Eta          float64
	Momentum     float64
	Rule         Rule // Logistic if not set
	Epochs       int
	Tests        int
	AllCases     bool
	Seed         int // a fresh one if not set
}

// The longest training.
const (
	MaxEpochs = 100_000_000
	MaxTests  = 10_000
)

// Train builds a net for a task, layer upon layer, and calls its [Net.Train].
func Train(task dataset.Task, config Config) Run {
	cases := task.Prepare()
	return config.build(cases).train(cases, config.schedule())
}

func (c Config) schedule() Schedule {
	return Schedule{Epochs: c.Epochs, Tests: c.Tests, AllCases: c.AllCases}
}

func (c Config) build(cases dataset.Cases) *Net {
	hidden := c.HiddenLayers
	if c.Hidden != 0 {
		if len(c.HiddenLayers) > 0 {
			mistake.Panicf("give either Hidden or HiddenLayers, not both")
		}
		hidden = []int{c.Hidden}
	}
	if c.Context && len(hidden) == 0 {
		mistake.Panicf("a context layer copies a hidden layer, but the net has none: set Hidden too")
	}
	n := New(random.OrFresh(c.Seed))
	n.Settings = Settings{Eta: c.Eta, Momentum: c.Momentum, Rule: cmp.Or(c.Rule, Logistic)}
	below := n.AddLayer("input", cases.Inputs.Len())
	for i, units := range hidden {
		below = n.Connect(n.AddLayer(hiddenName(i, len(hidden)), units), below).to
		if c.Context {
			n.Connect(below, n.AddContext("context of "+below.name, below))
		}
	}
	n.Connect(n.AddLayer("output", cases.Outputs.Len()), below)
	return n
}

// Train teaches the net a task by the syllabus's procedure, from the weights
// that it has now:
//
//  1. Each variable is divided by its largest magnitude, unless the task is
//     Unscaled. The net keeps that scale for all later tasks.
//  2. A random quarter of the cases is kept for testing. The net's seed chooses
//     them, so training it again keeps the same ones apart.
//  3. Each epoch has an upsweep and a downsweep for every training case, in a new order.
//  4. At each checkpoint both sets are tested, without learning.
//
// A task that is in order is never shuffled: its last quarter is kept for testing,
// and each pass through it starts with a fresh context.
//
// The task's inputs fill the input layers in the order in which those were
// added, and so do its outputs. A net that diverges goes back to its last checkpoint.
func (n *Net) Train(task dataset.Task, schedule Schedule) Run {
	return n.train(task.Prepare(), schedule)
}

func (n *Net) train(cases dataset.Cases, schedule Schedule) Run {
	if n.busy.Swap(true) {
		mistake.Panicf("two trials are training the same net at once: build the net inside the trial, so that each has its own")
	}
	defer n.busy.Store(false)
	l := newLesson(n, cases, schedule)
	run := l.newRun()
	n.prepareMomentum()
	progress.Track("Training", l.Epochs*len(l.training), func(job *progress.Job) {
		run.test(n, l, 0)
		for epoch := 1; epoch <= l.Epochs && run.Stopped == Finished; epoch++ {
			l.teachEpoch(n, job)
			if epoch%(l.Epochs/l.Tests) == 0 || progress.Interrupted() {
				run.test(n, l, epoch)
			}
		}
	})
	return run
}

// lesson is the cases as a net gets them, and the plan for teaching them.
type lesson struct {
	Schedule
	cases                     dataset.Cases
	inputs, targets           []float64 // scaled, case after case
	inputLayers, outputLayers []*Layer
	training, test            []int
	hopeless                  float64 // an error that shows that the net has diverged
}

func newLesson(n *Net, cases dataset.Cases, schedule Schedule) lesson {
	schedule = schedule.checked()
	n.checkFit(cases, schedule)
	cases = n.inOwnScale(cases)
	l := lesson{Schedule: schedule, cases: cases, inputs: cases.Inputs.Scaled(), targets: cases.Outputs.Scaled()}
	l.hopeless = 1e6 * max(1, slices.Max(l.inputs), -slices.Min(l.inputs), slices.Max(l.targets), -slices.Min(l.targets))
	l.checkTargets(n.Rule)
	l.inputLayers, l.outputLayers = n.inputLayers(), n.outputLayers()
	keepScale(l.inputLayers, cases.Inputs.Scale)
	keepScale(l.outputLayers, cases.Outputs.Scale)
	order, count := lists.Below[int](cases.Len()), 3*cases.Len()/4
	if !cases.InOrder {
		stream := random.New(n.seed).Split(forSplit)
		order = stream.Perm(cases.Len())
	}
	if schedule.AllCases {
		count = cases.Len()
	}
	l.training, l.test = slices.Sorted(slices.Values(order[:count])), slices.Sorted(slices.Values(order[count:]))
	return l
}

// teachEpoch has the net learn each training case once.
func (l *lesson) teachEpoch(n *Net, job *progress.Job) {
	const casesPerReport = 64
	order := slices.Clone(l.training)
	if !l.cases.InOrder {
		random.Shuffle(&n.stream, order)
	}
	n.forget()
	inputs, outputs := l.cases.Inputs.Len(), l.cases.Outputs.Len()
	for cases := range slices.Chunk(order, casesPerReport) {
		for _, c := range cases {
			present(l.inputLayers, l.inputs[c*inputs:])
			setTargets(l.outputLayers, l.targets[c*outputs:])
			n.upsweep()
			n.downsweep()
		}
		job.Advance(len(cases))
		if progress.Interrupted() {
			return
		}
	}
}

func setTargets(outputs []*Layer, targets []float64) {
	for _, l := range outputs {
		copy(l.targets, targets)
		targets = targets[l.Len():]
	}
}

// present puts values on the input layers, clamped units included.
func present(inputs []*Layer, values []float64) {
	for _, l := range inputs {
		copy(l.sent, values)
		for _, i := range l.flagged {
			l.SetActivation(i, values[i])
		}
		values = values[l.Len():]
	}
}

// answers returns the net's outputs for scaled inputs, both case after case.
func (n *Net) answers(values []float64) []float64 { return n.responses(n.outputLayers(), values) }

// responses is answers for any layers.
func (n *Net) responses(layers []*Layer, values []float64) []float64 {
	inputs := n.inputLayers()
	responses := make([]float64, 0, len(values)/unitsIn(inputs)*unitsIn(layers))
	n.forget()
	for one := range slices.Chunk(values, unitsIn(inputs)) {
		present(inputs, one)
		n.upsweep()
		for _, l := range layers {
			responses = append(responses, l.sent...)
		}
	}
	return responses
}

func unitsIn(layers []*Layer) (units int) {
	for _, l := range layers {
		units += l.Len()
	}
	return units
}
