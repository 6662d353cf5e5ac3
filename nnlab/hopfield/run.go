package hopfield

import (
	"iter"
	"slices"

	"github.com/nnlab-go/course/nnlab/internal/lists"
	"github.com/nnlab-go/course/nnlab/internal/mistake"
	"github.com/nnlab-go/course/nnlab/pattern"
)

// Run is a [Result] with every step that led to it.
type Run struct {
	Result
	Steps       []Step
	StartEnergy float64
	off         int8
	flips       []int32 // the units that changed, in order
}

// Step is one pick, or one synchronous update of all units.
type Step struct {
	Unit   int     // the unit picked, from 0; AllUnits in a synchronous step
	Input  float64 // its total input
	Output int     // its state after the step
	Energy float64 // of the net after the step
	flips  int     // how many changes there have been up to here
}

// AllUnits is the Unit of a synchronous step.
const AllUnits = -1

// maxSteps is the most picks, or changes, that a run keeps.
const maxSteps = 1_000_000

// Run runs the net from a cue, and keeps each step.
func (n *Net) Run(cue pattern.Pattern, options ...Option) Run {
	record := &recorder{}
	result := n.recall("Run", cue, options, record)
	run := record.run
	run.Result, run.Steps, run.off = result, run.Steps[:result.StepCount], n.rule.convention().Off()
	return run
}

// Changes yields the number of each step, from 1, with the units that it flipped.
func (r Run) Changes() iter.Seq2[int, []int32] {
	return func(yield func(int, []int32) bool) {
		done := 0
		for i, step := range r.Steps {
			if !yield(i+1, r.flips[done:step.flips:step.flips]) {
				return
			}
			done = step.flips
		}
	}
}

// State returns the state after a number of steps. State(0) is the cue.
func (r Run) State(steps int) pattern.Pattern {
	mistake.UnlessWithin("the number of steps", steps, 0, len(r.Steps))
	if steps == 0 {
		return r.Cue
	}
	return flipped(r.Cue, r.flips[:r.Steps[steps-1].flips])
}

func flipped(p pattern.Pattern, units []int32) pattern.Pattern {
	state := unitSet(slices.Clone(p.Words()))
	for _, unit := range units {
		state.flip(int(unit))
	}
	return pattern.FromWords(p.Rows(), p.Columns(), state)
}

// Energies returns the energy at the start and after each step.
func (r Run) Energies() []float64 {
	return append([]float64{r.StartEnergy}, lists.Map(r.Steps, func(s Step) float64 { return s.Energy })...)
}

// A recorder writes down the steps of a run.
type recorder struct {
	run    Run
	energy float64
}

func (rec *recorder) start(a *activity) {
	rec.energy = a.energy()
	rec.run.StartEnergy = rec.energy
}

// unchanged notes picks that left their units as they were.
func (rec *recorder) unchanged(a *activity, picks []int32) {
	for _, unit := range picks {
		rec.add(Step{Unit: int(unit), Input: a.input(int(unit)), Output: int(a.sent(int(unit)))})
	}
}

// flip flips a picked unit, and notes the input that made it do so.
func (rec *recorder) flip(a *activity, unit int) {
	input := a.input(unit)
	a.flip(unit)
	rec.run.flips = append(rec.run.flips, int32(unit))
	rec.energy = a.energy()
	rec.add(Step{Unit: unit, Input: input, Output: int(a.sent(unit))})
}

// flippedTogether notes a synchronous step.
func (rec *recorder) flippedTogether(a *activity, units []int) {
	for _, unit := range units {
		rec.run.flips = append(rec.run.flips, int32(unit))
	}
	rec.energy = a.energy()
	rec.add(Step{Unit: AllUnits})
}

func (rec *recorder) add(step Step) {
	if max(len(rec.run.Steps), len(rec.run.flips)) >= maxSteps {
		mistake.Panicf("the run is too long to keep, at over %d steps or changes: give it a lower Limit, or use Recall, which keeps only the end", maxSteps)
	}
	step.Energy, step.flips = rec.energy, len(rec.run.flips)
	rec.run.Steps = append(rec.run.Steps, step)
}
