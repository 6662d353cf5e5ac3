package kohonen

import (
	"cmp"
	"math"

	"github.com/nnlab-go/course/nnlab/internal/lists"
	"github.com/nnlab-go/course/nnlab/internal/mistake"
	"github.com/nnlab-go/course/nnlab/internal/params"
	"github.com/nnlab-go/course/nnlab/internal/progress"
	"github.com/nnlab-go/course/nnlab/internal/random"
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

// maxSteps is the most steps in one run.
const maxSteps = 100_000_000

func (c Config) withDefaults() Config {
	c.Width, c.Steps, c.Seed = cmp.Or(c.Width, 10), cmp.Or(c.Steps, 5000), random.OrFresh(c.Seed)
	c.Height = cmp.Or(c.Height, c.Width)
	c.Eta, c.Sigma = cmp.Or(c.Eta, params.Defaults[Params]().Eta), cmp.Or(c.Sigma, float64(max(c.Width, c.Height))/2)
	c.FinalEta, c.FinalSigma = cmp.Or(c.FinalEta, min(0.01, c.Eta)), cmp.Or(c.FinalSigma, min(0.5, c.Sigma))
	return c
}

func (c Config) check() {
	mistake.UnlessWithin("Steps", c.Steps, 1, maxSteps)
	mistake.Check(params.Check(Params{c.Eta, c.Sigma}))
	for _, spec := range params.Of(Params{}) {
		spec.Name = "Final" + spec.Name
		mistake.Check(spec.Check(spec.Get(Params{c.FinalEta, c.FinalSigma})))
	}
}

// shrinking returns the value in each step, counted from 0, of what shrinks by a constant factor.
func shrinking(first, last float64, steps int) func(step int) float64 {
	rate := (math.Log(last) - math.Log(first)) / float64(max(1, steps-1))
	return func(step int) float64 { return first * math.Exp(float64(step)*rate) }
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
	cases := data.Len()
	m := New(c.Width, c.Height)
	c.check()
	m.AddInputs(data.inputs, c.Seed)
	copy(m.factors, data.factors)
	run := Run{Map: m, Data: data, Config: c, Snapshots: []Snapshot{{0, m.weights.ByRow()}}}
	values, stream := m.scaled(data.values), random.New(c.Seed).Split(0)
	eta, sigma := shrinking(c.Eta, c.FinalEta, c.Steps), shrinking(c.Sigma, c.FinalSigma, c.Steps)
	progress.Track("Training the map", c.Steps, func(job *progress.Job) {
		step := 0
		for _, pause := range snapshotSteps(c.Steps, m.Units()*m.Inputs()) {
			for ; step < pause && !progress.Interrupted(); step++ {
				m.Eta, m.Sigma = eta(step), sigma(step)
				drawn := stream.IntN(cases)
				m.learn(values[drawn*m.Inputs():][:m.Inputs()])
				job.Advance(1)
			}
			if step > run.steps() {
				run.Snapshots = append(run.Snapshots, Snapshot{step, m.weights.ByRow()})
			}
		}
	})
	return run
}

// snapshotSteps lie close together at first, when the map changes fast. A large map gets fewer.
func snapshotSteps(steps, weights int) []int {
	const mostNumbers = 1 << 18
	count := min(max(mostNumbers/weights, 1), 40)
	return lists.Make(count, func(i int) int { return int(math.Ceil(float64(steps) * math.Pow(float64(i+1)/float64(count), 3))) })
}

// steps is how many steps the run has made.
func (r Run) steps() int {
	if len(r.Snapshots) == 0 {
		mistake.Panicf("the map has not been trained yet")
	}
	return r.Snapshots[len(r.Snapshots)-1].Step
}

// at is the map as it was in a snapshot.
func (r Run) at(s Snapshot) *Map {
	m := r.Map.Copy()
	for k, weight := range s.Weights {
		m.weights.Set(k/m.Inputs(), k%m.Inputs(), weight)
	}
	return m
}
