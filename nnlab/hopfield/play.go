package hopfield

import (
	"strconv"

	"github.com/nnlab-go/course/nnlab/figure"
	"github.com/nnlab-go/course/nnlab/pattern"
)

// factNames are the lab's facts about a step, besides its number and its picture.
func (r Run) factNames() []string {
	if r.Cue.Len() > fewUnits {
		return []string{"neuron", "input", "output", "energy"}
	}
	return []string{"neuron", "input", "output", "energy", "state"}
}

// playerSteps has every step of the run or, of a very long one, every so many.
func (r Run) playerSteps() []figure.Step {
	every := (len(r.Steps) + figure.MaxSteps - 1) / figure.MaxSteps
	state := r.Cue.Bits()
	var steps []figure.Step
	var changed figure.Cells
	add := func(iteration int, step Step) {
		s := figure.Step{At: float64(iteration), Facts: []string{"", "", "", figure.Format(step.Energy)}}
		if step.Unit != AllUnits {
			s.Picked = []figure.Cells{{Cells: []int{step.Unit}}}
			s.Facts[0], s.Facts[1], s.Facts[2] = strconv.Itoa(step.Unit+1), figure.Format(step.Input), strconv.Itoa(step.Output)
		} else if iteration > 0 {
			s.Facts[0] = "all"
		}
		if len(state) <= fewUnits {
			s.Facts = append(s.Facts, stateText(pattern.Of(state...), r.off))
		}
		if changed.Cells != nil {
			s.Cells = []figure.Cells{changed}
			changed = figure.Cells{}
		}
		steps = append(steps, s)
	}
	add(0, Step{Unit: AllUnits, Energy: r.StartEnergy})
	for iteration, units := range r.Changes() {
		for _, unit := range units {
			state[unit] = 1 - state[unit]
			changed.Cells, changed.Values = append(changed.Cells, int(unit)), append(changed.Values, state[unit])
		}
		if iteration%every == 0 || iteration == len(r.Steps) {
			add(iteration, r.Steps[iteration-1])
		}
	}
	return steps
}
