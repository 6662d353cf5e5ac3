package iac

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/nnlab-go/course/nnlab/dataset"
	"github.com/nnlab-go/course/nnlab/figure"
	"github.com/nnlab-go/course/nnlab/internal/lists"
	"github.com/nnlab-go/course/nnlab/internal/params"
)

// Figure draws the pools and their units or, of a large net, the weights.
func (n *Net) Figure() figure.Figure {
	switch units := len(n.made().units); {
	case units == 0:
		return figure.Say("An interactive activation net with no pools yet.")
	case units > figure.MaxPooled:
		return figure.Weights(figure.Rows(n.weights))
	}
	return n.diagram(nil, "")
}

// WeightsOnto colours each unit by its weight onto one of them.
func (n *Net) WeightsOnto(unit string) figure.Figure {
	to := n.made().unit(unit)
	return n.diagram(n.weights[to], "weight").Title("Weights onto " + n.units[to])
}

// diagram colours the units by some values, which may be nil.
func (n *Net) diagram(values []float64, meaning string) figure.Figure {
	f := figure.Network(n.weights, lists.Map(n.pools, func(p pool) figure.Pool {
		drawn := figure.Pool{Name: p.name, Units: n.units[p.first:p.end]}
		if values != nil {
			drawn.Values = values[p.first:p.end]
		}
		return drawn
	})...)
	d := f.Content.(figure.Diagram)
	d.BarLabel = meaning
	f.Content = d
	return f
}

// Figure plays the spread of activation through the pools, beside the curves of the
// units that were most active. On paper it shows the last cycle.
func (r Recall) Figure() figure.Figure {
	const mostFrames = 201
	if len(r.last()) > figure.MaxPooled {
		return r.Curves()
	}
	shown := lists.Evenly(lists.Below[int](len(r.cycles)), mostFrames)
	frames := lists.Map(shown, func(t int) figure.Figure { return r.net.diagram(r.cycles[t], "activation") })
	player := figure.Film(frames...)
	for i, t := range shown {
		player.Steps[i].At = float64(t)
	}
	curves := r.Curves().Title("").Size(380, 380)
	player.Views = append(player.Views, curves)
	player.Unit, player.AtEnd, player.Still = "cycle", true, figure.Row(frames[len(frames)-1], curves)
	return figure.New(player).Title(r.title())
}

func (r Recall) title() string { return "Cue: " + strings.Join(r.Cues, ", ") }

// Curves draws the activation of some units over the cycles: those that are named,
// or else the eight that rose highest.
func (r Recall) Curves(units ...string) figure.Figure {
	const mostLines = 8
	courses := lists.Make(len(r.last()), r.course)
	chosen := lists.Map(units, r.net.unit)
	if len(units) == 0 {
		peaks := lists.Map(courses, slices.Max)
		chosen = lists.Below[int](len(courses))
		sortHighestFirst(chosen, peaks)
		chosen = chosen[:min(len(chosen), mostLines)]
	}
	return figure.Lines(lists.Below[int](len(r.cycles)), lists.Map(chosen, func(i int) []float64 { return courses[i] })...).
		Legend(lists.Map(chosen, func(i int) string { return r.net.units[i] })...).JoinTwins().
		XLabel("cycle").YLabel("activation").YRange(r.net.Min, r.net.Max).Title(r.title())
}

// sortHighestFirst leaves units that tie in their order. Their last digits differ, and not in the same way on each processor.
func sortHighestFirst(units []int, activations []float64) {
	rounded := func(unit int) float64 { return math.Round(activations[unit] * 1e9) }
	slices.SortStableFunc(units, func(a, b int) int { return cmp.Compare(rounded(b), rounded(a)) })
}

func (r Recall) course(unit int) []float64 {
	return lists.Map(r.cycles, func(all []float64) float64 { return all[unit] })
}

// Active lists the units that are above 0, pool after pool, the most active first.
func (r Recall) Active() figure.Figure {
	all, table := r.last(), figure.Table{Header: []string{"pool", "units above 0"}}
	for _, p := range r.net.pools {
		active := lists.Filter(lists.Below[int](p.end)[p.first:], func(i int) bool { return all[i] > 0 })
		sortHighestFirst(active, all)
		texts := lists.Map(active, func(i int) string { return fmt.Sprintf("%s %.2f", r.net.units[i], all[i]) })
		table.Rows = append(table.Rows, []any{p.name, cmp.Or(strings.Join(texts, ", "), "none")})
	}
	return figure.New(table).Title(fmt.Sprintf("%s; after %d cycles", r.title(), len(r.cycles)-1))
}

// Table has a row for each cycle and a column for each unit.
func (r Recall) Table() dataset.Table {
	r.last() // stops if there is no recall
	names := dataset.UniqueNames(append([]string{"cycle"}, r.net.units...))
	columns := []dataset.Column{dataset.Numbers(names[0], lists.Below[int](len(r.cycles)))}
	for i, name := range names[1:] {
		columns = append(columns, dataset.Numbers(name, r.course(i)))
	}
	return dataset.New(columns...).Noted(params.Sentence(r.net.Params))
}
