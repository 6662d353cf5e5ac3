package calm

import (
	"slices"

	"github.com/nnlab-go/course/nnlab/internal/lists"
	"github.com/nnlab-go/course/nnlab/internal/mistake"
	"github.com/nnlab-go/course/nnlab/internal/progress"
	"github.com/nnlab-go/course/nnlab/internal/words"
	"github.com/nnlab-go/course/nnlab/pattern"
)

// Outcome is how the competition in a module ended.
type Outcome struct {
	Winner  int     // the R node, counted from 0, or NoWinner
	Settled int     // the iteration from which it was the only one; without a winner, the last
	MeanE   float64 // the activation of the E node, averaged over the iterations
}

// Course is what the nodes of a module did. Time runs from 0, before the first iteration.
type Course struct {
	Outcome
	Name string
	R, V [][]float64 // R[i][t] is node i after iteration t
	A, E []float64
}

// Presentation is the course of one pattern in all modules. Its own fields, such as
// Winner, are those of the module that was added last.
type Presentation struct {
	Course
	Modules []Course
	Pattern pattern.Pattern
	Seed    int // of the net
}

// Module returns the course in the module of that name.
func (p Presentation) Module(name string) Course {
	names := lists.Map(p.Modules, func(c Course) string { return c.Name })
	return p.Modules[mistake.Must(words.Find("module", name, names))]
}

// Present silences the modules, puts a pattern on the inputs, and lets the net
// compete and learn for its Iterations. The pattern covers all layers of inputs,
// in order. Clamped inputs keep their own value.
func (n *Net) Present(p pattern.Pattern) Presentation { return n.record(p, true) }

// Test is [Net.Present] without learning. It leaves the net as it is.
func (n *Net) Test(p pattern.Pattern) Presentation { return n.made().withOwnLayers().record(p, false) }

// Learn is [Net.Present] for the activations that the inputs have now, and keeps no record.
func (n *Net) Learn() {
	n.ready()
	n.present(true, func(int) {})
}

// Watch is [Net.Learn] with a record.
func (n *Net) Watch() Presentation {
	n.ready()
	return n.watch(true)
}

func (n *Net) record(p pattern.Pattern, learning bool) Presentation {
	n.ready()
	n.checkFits(p)
	n.impose(p)
	presentation := n.watch(learning)
	presentation.Pattern = p
	return presentation
}

// maxRecorded bounds the memory of a presentation's record.
const maxRecorded = 1 << 23

func (n *Net) watch(learning bool) Presentation {
	modules := n.modules()
	courses, pairs := make([]Course, len(modules)), 0
	series := func(int) []float64 { return make([]float64, n.Iterations+1) }
	for k, l := range modules {
		pairs += l.Len()
		if pairs*n.Iterations > maxRecorded {
			mistake.Panicf("%d iterations of %d pairs of nodes are too many to record: lower Iterations, or use Train", n.Iterations, pairs)
		}
		courses[k] = Course{Name: l.name, R: lists.Make(l.Len(), series), V: lists.Make(l.Len(), series), A: series(0), E: series(0)}
	}
	outcomes := n.present(learning, func(t int) {
		for k, l := range modules {
			c := &courses[k]
			c.A[t], c.E[t] = l.a, l.e
			for i, flags := range l.flags {
				if flags.Live() {
					c.R[i][t], c.V[i][t] = l.r[i], l.v[i]
				}
			}
		}
	})
	for k := range courses {
		courses[k].Outcome = outcomes[k]
	}
	return Presentation{Course: courses[len(courses)-1], Modules: courses, Seed: n.seed}
}

// present runs one presentation, and calls look at every time.
func (n *Net) present(learning bool, look func(t int)) []Outcome {
	modules := n.modules()
	outcomes := make([]Outcome, len(modules))
	for k, l := range modules {
		l.Reset()
		outcomes[k].Winner = NoWinner
	}
	for t := range n.Iterations + 1 {
		if t > 0 {
			n.iterate(learning)
		}
		for k, l := range modules {
			o := &outcomes[k]
			if winner := l.Winner(); winner != o.Winner || winner == NoWinner {
				o.Winner, o.Settled = winner, t
			}
			o.MeanE += l.e / float64(n.Iterations)
		}
		look(t)
	}
	return outcomes
}

func (n *Net) modules() []*Layer {
	return lists.Filter(n.layers, func(l *Layer) bool { return l.module })
}
func (n *Net) inputs() []*Layer {
	return lists.Filter(n.layers, func(l *Layer) bool { return !l.module })
}

func (n *Net) checkFits(p pattern.Pattern) {
	inputs := 0
	for _, l := range n.inputs() {
		inputs += l.Len()
	}
	if p.Len() != inputs {
		mistake.Panicf("the pattern has %d units but the net has %d inputs", p.Len(), inputs)
	}
}

func (n *Net) impose(p pattern.Pattern) {
	bits := p.Bits()
	for _, l := range n.inputs() {
		for i, flags := range l.flags {
			if flags.Free() {
				l.r[i] = bits[i]
			}
		}
		bits = bits[l.Len():]
	}
}

// Training is what became of each pattern in each pass, in the module that was added last.
type Training struct {
	Patterns []pattern.Pattern
	Passes   [][]Outcome // Passes[0][1] is pattern 1 in the first pass
	Seed     int         // of the net
	params   Params
}

// maxPresentations is the most presentations in one training.
const maxPresentations = 1_000_000

// Train presents the patterns in turn, so many times over. After an interrupt it
// ends with the pass that it was in.
func (n *Net) Train(passes int, patterns ...pattern.Pattern) Training {
	n.ready()
	if len(patterns) == 0 {
		mistake.Panicf("Train needs at least one pattern, after the number of passes")
	}
	mistake.UnlessWithin("the number of passes", passes, 1, maxPresentations/len(patterns))
	for _, p := range patterns {
		n.checkFits(p)
	}
	training := Training{Patterns: slices.Clone(patterns), Seed: n.seed, params: n.Params}
	progress.Track("Training", passes, func(job *progress.Job) {
		for pass := 0; pass == 0 || pass < passes && !progress.Interrupted(); pass++ {
			outcomes := lists.Map(patterns, func(p pattern.Pattern) Outcome {
				n.impose(p)
				all := n.present(true, func(int) {})
				return all[len(all)-1]
			})
			training.Passes = append(training.Passes, outcomes)
			job.Advance(1)
		}
	})
	return training
}

// Winners lists the winner of each pattern in the last pass.
func (t Training) Winners() []int {
	return lists.Map(t.last(), func(o Outcome) int { return o.Winner })
}

// Categories counts the different winners in the last pass.
func (t Training) Categories() int {
	winners := slices.DeleteFunc(t.Winners(), func(winner int) bool { return winner == NoWinner })
	slices.Sort(winners)
	return len(slices.Compact(winners))
}

func (t Training) last() []Outcome {
	if len(t.Passes) == 0 {
		mistake.Panicf("the training has not been run yet")
	}
	return t.Passes[len(t.Passes)-1]
}
