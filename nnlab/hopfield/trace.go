package hopfield

import (
	"fmt"
	"slices"
	"strings"

	"github.com/nnlab-go/course/nnlab/figure"
	"github.com/nnlab-go/course/nnlab/internal/lists"
	"github.com/nnlab-go/course/nnlab/internal/mistake"
	"github.com/nnlab-go/course/nnlab/pattern"
)

// A state of up to this many units is written as numbers, and its run as a table.
const fewUnits = 12

// Figure plays the run. Under the player of a small net is a table of its steps.
// On paper a larger net shows the state at a few moments, and the energy.
func (r Run) Figure() figure.Figure {
	const mostRows = 100
	var still figure.Figure
	switch {
	case r.Cue.Len() <= fewUnits && len(r.Steps) <= mostRows:
		still = figure.New(r.table(true))
	case len(r.Steps) == 0:
		return r.Result.Figure()
	default:
		still = figure.Stack(r.filmStrip(), r.EnergyCurve().Size(620, 240))
	}
	if len(r.Steps) == 0 {
		return still.Caption(r.String())
	}
	height := 284.0
	if r.Cue.Len() <= fewUnits {
		height = 170
	}
	player := figure.Player{Unit: "iteration", Facts: r.factNames(), Steps: r.playerSteps(), Still: still,
		Views: []figure.Figure{r.Cue.Named("").Figure(), r.EnergyCurve().XLabel("iteration").Size(420, height)}}
	return figure.New(player).Caption(r.String())
}

// Trace returns every step as plain text, to paste into a report. It counts
// neurons from 1.
func (r Run) Trace() string {
	const mostStates = 2_000_000
	if len(r.Steps)*r.Cue.Len() > mostStates {
		mistake.Panicf("a trace of %d steps of %d units is too long to read: give the run a Limit", len(r.Steps), r.Cue.Len())
	}
	return figure.Figure{Content: r.table(false)}.Caption(r.String()).String()
}

// EnergyCurve plots the energy against the step.
func (r Run) EnergyCurve() figure.Figure {
	line := figure.Series{Style: figure.StyleSteps}
	energies := r.Energies()
	for step, energy := range energies {
		if step == 0 || step == len(r.Steps) || energy != energies[step-1] {
			line.X, line.Y = append(line.X, float64(step)), append(line.Y, energy)
		}
	}
	return figure.New(figure.Chart{Series: []figure.Series{line}}).XLabel("step").YLabel("energy")
}

// filmStrip shows states that lie equally many changes apart.
func (r Run) filmStrip() figure.Figure {
	const frames = 7
	total := r.Steps[len(r.Steps)-1].flips
	moments := []int{0}
	for frame := 1; frame < frames; frame++ {
		wanted := (frame*total + frames - 1) / frames
		moments = append(moments, 1+slices.IndexFunc(r.Steps, func(s Step) bool { return s.flips >= wanted }))
	}
	moments = slices.Compact(append(moments, len(r.Steps)))
	strip := lists.Map(moments, func(step int) pattern.Pattern { return r.State(step).Named(fmt.Sprintf("step %d", step)) })
	strip[0] = strip[0].Named("cue")
	return pattern.Grid(strip)
}

func (r Run) table(pictures bool) figure.Table {
	table := figure.Table{Header: []string{"iteration", "neuron", "input", "output", "state", "picture", "energy"}}
	add := func(iteration int, step Step, state pattern.Pattern) {
		row := []any{iteration, nil, nil, nil, stateText(state, r.off), strings.ReplaceAll(state.String(), "\n", "/"), step.Energy}
		tile := state.Named("").Tile()
		if step.Unit != AllUnits {
			row[1], row[2], row[3] = step.Unit+1, step.Input, step.Output
			tile.Marks = make([]figure.Mark, state.Len())
			tile.Marks[step.Unit] = figure.Picked
		} else if iteration > 0 {
			row[1] = "all"
		}
		if pictures {
			row[5] = tile
		}
		table.Rows = append(table.Rows, row)
	}
	state := r.Cue
	add(0, Step{Unit: AllUnits, Energy: r.StartEnergy}, state)
	for iteration, units := range r.Changes() {
		state = flipped(state, units)
		add(iteration, r.Steps[iteration-1], state)
	}
	if r.Cue.Len() > fewUnits { // the picture is the state
		table.Header = slices.Delete(table.Header, 4, 5)
		for i, row := range table.Rows {
			table.Rows[i] = slices.Delete(row, 4, 5)
		}
	}
	return table
}

func stateText(state pattern.Pattern, off int8) string {
	text := map[float64]string{1: "1", 0: fmt.Sprint(off)}
	return "(" + strings.Join(lists.Map(state.Bits(), func(bit float64) string { return text[bit] }), ", ") + ")"
}
