package hopfield

import (
	"fmt"
	"strconv"

	"github.com/nnlab-go/course/nnlab/figure"
	"github.com/nnlab-go/course/nnlab/internal/lists"
	"github.com/nnlab-go/course/nnlab/internal/words"
	"github.com/nnlab-go/course/nnlab/pattern"
)

// mostPatternsShown keeps the figure of a net or a test readable.
const mostPatternsShown = 30

// Figure shows the weights, as a graph too if the net is small, and what the
// net has stored and how many times.
func (n *Net) Figure() figure.Figure {
	var parts []figure.Showable
	switch {
	case n.weights.units == 0:
	case n.Units() <= figure.MaxNodes:
		neurons := lists.Make(n.Units(), func(i int) string { return strconv.Itoa(i + 1) })
		table := figure.Weights(&n.weights).RowNames(neurons...).ColumnNames(neurons...).XLabel("from neuron").YLabel("to neuron")
		parts = append(parts, figure.Row(figure.Network(n.Weights()), table))
	default:
		parts = append(parts, figure.Weights(&n.weights))
	}
	if len(n.memories) > 0 {
		parts = append(parts, n.memoriesFigure())
	} else if !n.given {
		parts = append(parts, figure.Say("Nothing is stored."))
	}
	f := figure.Stack(parts...).Title(n.String())
	if n.lesioned {
		f = f.Caption(fmt.Sprintf("A lesion has cut %.12g%% of the weights (seed %d).", 100*n.lesion.Share, n.lesion.Seed))
	}
	return f
}

func (n *Net) String() string {
	if c, hebbian := n.rule.(Convention); hebbian {
		return fmt.Sprintf("Hopfield net of %s, %v convention", words.Count(n.Units(), "unit"), c)
	}
	return fmt.Sprintf("Hopfield net of %s, %v rule", words.Count(n.Units(), "unit"), n.rule)
}

func (n *Net) memoriesFigure() figure.Figure {
	shown := n.memories[:min(len(n.memories), mostPatternsShown)]
	patterns := make([]pattern.Pattern, len(shown))
	for i, name := range namesOf(shown) {
		label := fmt.Sprintf("%s: stored %d×", name, shown[i].Times)
		if shown[i].Times < 0 {
			label = fmt.Sprintf("%s: unlearned %d×", name, -shown[i].Times)
		}
		patterns[i] = shown[i].Pattern.Named(label)
	}
	return pattern.Gallery(patterns...).Caption(firstOfMany(len(shown), len(n.memories)))
}

func firstOfMany(shown, all int) string {
	if shown == all {
		return ""
	}
	return fmt.Sprintf("The first %d of %d patterns.", shown, all)
}

// Figure shows the cue beside the final state.
func (r Result) Figure() figure.Figure {
	return pattern.Grid([]pattern.Pattern{r.Cue, r.labelledFinal()}).ColumnNames("cue", "result").Caption(r.String())
}

func (r Result) labelledFinal() pattern.Pattern {
	if r.Stop != FixedPoint {
		return r.Final.Named("not settled")
	}
	return r.Final.Named(r.Ended().brief())
}

// Figure shows three rows: the cues, the results and the patterns that were
// expected. Of several repeats it shows the first.
func (t Test) Figure() figure.Figure {
	summary := t.String()
	var cues, finals, expected []pattern.Pattern
	for i, name := range pattern.Names(t.Patterns[:min(len(t.Patterns), mostPatternsShown)]) {
		r := t.result(i)
		final := r.labelledFinal()
		if r.CameBackTo(t.Patterns[i]) {
			final = final.Named("came back")
		}
		cues, finals, expected = append(cues, r.Cue.Named("")), append(finals, final), append(expected, t.Patterns[i].Named(name))
	}
	var grids []figure.Showable
	for first := 0; first < len(cues); first += 10 {
		end := min(first+10, len(cues))
		grids = append(grids, pattern.Grid(cues[first:end], finals[first:end], expected[first:end]).RowNames("cue", "result", "expected"))
	}
	if len(grids) == 1 {
		return grids[0].Figure().Caption(summary)
	}
	return figure.Stack(grids...).Caption(summary + " " + firstOfMany(len(cues), len(t.Patterns)))
}

// String says how many cues came back.
func (t Test) String() string {
	text := fmt.Sprintf("%.0f of %s came back.", t.Share()*float64(t.ended()), words.Count(t.ended(), "cue"))
	if left := len(t.endings) - t.ended(); left > 0 {
		text += fmt.Sprintf(" The test was interrupted with %d to go.", left)
	}
	return fmt.Sprintf("%s Seed %d.", text, t.Seed)
}
