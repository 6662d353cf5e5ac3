package kohonen

import (
	"cmp"
	"math"

	"github.com/nnlab-go/course/nnlab/internal/mistake"
	"github.com/nnlab-go/course/nnlab/internal/params"
	"github.com/nnlab-go/course/nnlab/internal/progress"
	"github.com/nnlab-go/course/nnlab/internal/random"
	"github.com/nnlab-go/course/nnlab/internal/vec"
)

// Config says how a map is trained. A field that is left out, or 0, gets its
// default. Eta and Sigma shrink by the same factor in every step.
type Config struct {
	Width  int // 10
	Height int // as Width; 1 makes a chain
	Steps  int // 5,000; each learns one case, drawn at random

	Eta        float64 // the learning rate in the first step: 0.5
	FinalEta   float64 // and in the last: 0.01, or Eta if that is less
	Sigma      float64 // the width of the neighbourhood in the first step: half the longer side
	FinalSigma float64 // and in the last: 0.5, or Sigma if that is less

	Seed int // a fresh one, which the run shows
}

// MaxSteps is the most steps in one run.
const MaxSteps = 100_000_000

func (c Config) withDefaults() Config {
	c.Width, c.Steps, c.Seed = cmp.Or(c.Width, 10), cmp.Or(c.Steps, 5000), random.OrFresh(c.Seed)
	c.Height = cmp.Or(c.Height, c.Width)
	c.Eta, c.Sigma = cmp.Or(c.Eta, params.Defaults[Params]().Eta), cmp.Or(c.Sigma, float64(max(c.Width, c.Height))/2)
	c.FinalEta, c.FinalSigma = cmp.Or(c.FinalEta, min(0.01, c.Eta)), cmp.Or(c.FinalSigma, min(0.5, c.Sigma))
	return c
}

func (c Config) check() {
	mistake.UnlessWithin("Steps", c.Steps, 1, MaxSteps)
	mistake.Check(params.Check(Params{c.Eta, c.Sigma}))
	for _, spec := range params.Of(Params{}) {
		spec.Name = "Final" + spec.Name
		mistake.Check(spec.Check(spec.Get(Params{c.FinalEta, c.FinalSigma})))
	}
}

// training is a run under way.
type training struct {
	data          Data
	cases         random.Stream
	first, shrink Params // shrink holds the logarithm of each step's factor
	job           *progress.Job
	step          int
	alone         bool // a second core has been tried, and was of no use
}

func newTraining(data Data, c Config, job *progress.Job) *training {
	perStep := func(first, last float64) float64 {
		return (math.Log(last) - math.Log(first)) / float64(max(1, c.Steps-1))
	}
	return &training{
		data: data, cases: random.New(c.Seed).Split(0), job: job,
		first: Params{c.Eta, c.Sigma}, shrink: Params{perStep(c.Eta, c.FinalEta), perStep(c.Sigma, c.FinalSigma)},
	}
}

// at gives the parameters of a step, counted from 0.
func (t *training) at(step int) Params {
	return Params{t.first.Eta * math.Exp(float64(step)*t.shrink.Eta), t.first.Sigma * math.Exp(float64(step)*t.shrink.Sigma)}
}

// input gives the case of a step.
func (t *training) input(step int) []float64 {
	stream := t.cases.After(step)
	return t.data.row(stream.IntN(t.data.Len()))
}

// Run is a trained map, and how it came about.
type Run struct {
	Map       *Map
	Data      Data
	Config    Config     // with the defaults filled in
	Snapshots []Snapshot // from before the first step to after the last
}

// Snapshot is the weights after some steps, unit after unit.
type Snapshot struct {
	Step    int
	Weights []float64
}

// Train makes a map with random weights and lets it learn from the data. After an
// interrupt the run ends at the step that it had reached.
func Train(data Data, config Config) Run {
	c := config.withDefaults()
	data.Len() // stops if there are none
	m := New(c.Width, c.Height)
	c.check()
	m.AddInputs(data.inputs, c.Seed)
	copy(m.factors, data.factors)
	run := Run{Map: m, Data: data, Config: c, Snapshots: []Snapshot{{0, m.flatWeights()}}}
	progress.Track("Training the map", c.Steps, func(job *progress.Job) {
		scaled := data
		scaled.values = m.scaled(data.values)
		t := newTraining(scaled, c, job)
		for _, pause := range snapshotSteps(c.Steps, m.Units()*m.Inputs()) {
			if t.advance(m, pause); t.step > run.steps() {
				run.Snapshots = append(run.Snapshots, Snapshot{t.step, m.flatWeights()})
			}
		}
	})
	return run
}

// snapshotSteps lie close together at first, when the map changes fast. A large map gets fewer.
func snapshotSteps(steps, weights int) []int {
	const mostNumbers = 1 << 18
	pauses := make([]int, min(max(mostNumbers/weights, 1), 40))
	for i := range pauses {
		pauses[i] = int(math.Ceil(float64(steps) * math.Pow(float64(i+1)/float64(len(pauses)), 3)))
	}
	return pauses
}

// steps is how many steps the run has made.
func (r Run) steps() int {
	if len(r.Snapshots) == 0 {
		mistake.Panicf("the map has not been trained yet")
	}
	return r.Snapshots[len(r.Snapshots)-1].Step
}

// at is the map as it was in a snapshot, to be read only.
func (r Run) at(s Snapshot) *Map {
	m := *r.Map
	m.weights = vec.NewMatrix(m.Inputs(), m.Units())
	for i := range m.Units() {
		m.weights.SetColumn(i, s.Weights[i*m.Inputs():])
	}
	return &m
}
