package hopfield

import (
	"strings"

	"github.com/nnlab-go/course/nnlab/figure"
	"github.com/nnlab-go/course/nnlab/internal/lists"
	"github.com/nnlab-go/course/nnlab/internal/mistake"
	"github.com/nnlab-go/course/nnlab/pattern"
)

// States lists every state of a small net, from all on to all off.
func (n *Net) States() []pattern.Pattern {
	const most = 10
	if n.Units() > most {
		mistake.Panicf("a net of %d units has too many states to list: this works up to %d units", n.Units(), most)
	}
	return lists.Make(1<<n.Units(), func(i int) pattern.Pattern {
		return pattern.From(n.rows, n.cols, func(unit int) bool { return i>>(n.Units()-1-unit)&1 == 0 })
	})
}

// StateTable shows every state of a small net with its inputs and energy, and
// whether it is stable.
func (n *Net) StateTable() figure.Figure {
	table := figure.Table{Header: []string{"state", "picture", "inputs", "energy", "stable"}}
	for _, state := range n.States() {
		inputs := lists.Map(n.Inputs(state), figure.Format)
		table.Rows = append(table.Rows,
			[]any{stateText(state, n.rule.convention().Off()), state.Tile(), strings.Join(inputs, ", "), n.Energy(state), n.IsStable(state)})
	}
	return figure.New(table)
}

// Landscape plots the energy along a walk from each pattern to the next, one
// flipped unit at a time. Stable patterns show as valleys.
func (n *Net) Landscape(through ...pattern.Pattern) figure.Figure {
	if len(through) < 2 {
		mistake.Panicf("a walk through the landscape needs at least 2 patterns, not %d", len(through))
	}
	n.checkAll(through)
	a := n.at(through[0])
	var walk figure.Series
	stops := figure.Series{Style: figure.StylePoints, Labels: pattern.Names(through)}
	mark := func(s *figure.Series, flips int) {
		s.X, s.Y = append(s.X, float64(flips)), append(s.Y, a.energy())
	}
	mark(&walk, 0)
	for _, p := range through {
		for unit := range n.Units() {
			if a.on.has(unit) != p.IsOn(unit) {
				a.flip(unit)
				mark(&walk, len(walk.X))
			}
		}
		mark(&stops, len(walk.X)-1)
	}
	return figure.New(figure.Chart{Series: []figure.Series{walk, stops}}).XLabel("units flipped along the way").YLabel("energy")
}
