package td

import (
	"slices"

	"github.com/nnlab-go/course/nnlab/dataset"
	"github.com/nnlab-go/course/nnlab/figure"
	"github.com/nnlab-go/course/nnlab/internal/lists"
	"github.com/nnlab-go/course/nnlab/internal/mistake"
	"github.com/nnlab-go/course/nnlab/internal/params"
)

// Figure draws the error δ over the steps of the trial, and the expectation V dashed.
func (r Response) Figure() figure.Figure {
	if len(r.Delta) == 0 {
		mistake.Panicf("the trial has not been given yet")
	}
	both := slices.Concat(r.V, r.Delta)
	return r.marked(r.lines(max(1, slices.Max(both), -slices.Min(both))))
}

func (r Response) lines(reach float64) figure.Figure {
	steps := lists.Make(len(r.Delta)-1, func(t int) float64 { return float64(t + 1) })
	return figure.New(figure.Chart{Series: []figure.Series{
		{Name: "error δ", X: steps, Y: r.Delta[1:]},
		{Name: "expectation V", X: steps, Y: r.V[1:], Style: figure.StyleDashed},
	}}).XLabel("step").YRange(-1.1*reach, 1.1*reach)
}

// marked shows where the cue and the reward come.
func (t Trial) marked(f figure.Figure) figure.Figure {
	if t.Cue != None {
		f = f.LineAtX(float64(t.Cue), "cue")
	}
	if t.Reward != None {
		f = f.LineAtX(float64(t.Reward), "reward")
	}
	return f
}

// Errors draws δ as a heat map, with a row for each trial of the training.
func (l *Learner) Errors() figure.Figure {
	f := figure.HeatMap(lists.Map(l.History(), func(r Response) []float64 { return r.Delta[1:] }))
	field := f.Content.(figure.Chart).Field
	field.Scale.Colors = figure.Diverging
	field.Left, field.Right, field.Top, field.Bottom = field.Left+1, field.Right+1, field.Top+1, field.Bottom+1 // counted from 1
	return f.XLabel("step").YLabel("trial").ColorLabel("error δ")
}

// Figure plays the trials of the training. On paper it is [Learner.Errors].
func (l *Learner) Figure() figure.Figure {
	const mostFrames = 200
	if len(l.made().past) == 0 {
		return figure.Say("A temporal-difference learner that has had no trials yet.")
	}
	history := l.History()
	shown, reach := lists.Evenly(lists.Below[int](len(history)), mostFrames), 1.0
	for _, r := range history {
		reach = max(reach, slices.Max(r.V), -slices.Min(r.V), slices.Max(r.Delta), -slices.Min(r.Delta))
	}
	player := figure.Film(lists.Map(shown, func(n int) figure.Figure { return history[n].lines(reach) })...)
	for i, n := range shown {
		player.Steps[i].At = float64(n + 1)
	}
	if first := l.past[0].Trial; !slices.ContainsFunc(history, func(r Response) bool { return r.Trial != first }) {
		player.Views[0] = first.marked(player.Views[0])
	}
	player.Unit, player.Still = "trial", l.Errors()
	return figure.New(player)
}

// Table has a row for each step of each trial of the training.
func (l *Learner) Table() dataset.Table {
	var trials, steps []int
	var vs, deltas []float64
	for n, r := range l.History() {
		trials = append(trials, slices.Repeat([]int{n + 1}, len(r.V)-1)...)
		steps = append(steps, lists.Below[int](len(r.V))[1:]...)
		vs, deltas = append(vs, r.V[1:]...), append(deltas, r.Delta[1:]...)
	}
	settings := slices.Compact(lists.Map(l.past, func(then lesson) Params { return then.Params }))
	return dataset.New(dataset.Numbers("trial", trials), dataset.Numbers("step", steps), dataset.Numbers("V", vs), dataset.Numbers("delta", deltas)).
		Noted(lists.Map(settings, func(p Params) string { return params.Sentence(p) })...)
}
