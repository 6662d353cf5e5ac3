package rescorla

import (
	"fmt"
	"slices"
	"strings"

	"github.com/nnlab-go/course/nnlab/dataset"
	"github.com/nnlab-go/course/nnlab/figure"
	"github.com/nnlab-go/course/nnlab/internal/lists"
	"github.com/nnlab-go/course/nnlab/internal/mistake"
	"github.com/nnlab-go/course/nnlab/internal/params"
)

// history is a learner's life, trial by trial.
type history struct {
	cues      []string
	strengths [][]float64 // of each cue: before the first trial, and after each
	kinds     []string
	surprises []float64
}

func (l *Learner) history() (h history) {
	if len(l.made().phases) == 0 {
		mistake.Panicf("the learner has had no trials yet: train it first")
	}
	for _, p := range l.phases {
		h.surprises = append(h.surprises, p.surprises...)
		h.kinds = append(h.kinds, slices.Repeat(lists.Map(p.kinds, trial.String), len(p.surprises)/len(p.kinds))...)
	}
	for cue := range letters {
		if slices.ContainsFunc(l.phases, func(p phase) bool { return slices.Contains(p.cues, cue) }) {
			h.cues = append(h.cues, cueName(cue))
			h.strengths = append(h.strengths, l.course(cue))
		}
	}
	return h
}

func (l *Learner) course(cue int) []float64 {
	course := []float64{0}
	for _, p := range l.phases {
		at := slices.Index(p.cues, cue)
		for n := range p.surprises {
			if at < 0 {
				course = append(course, p.before[cue])
			} else {
				course = append(course, p.after[n*len(p.cues)+at])
			}
		}
	}
	return course
}

// Curves draws the strength of each cue after each trial. A line marks where each phase begins.
func (l *Learner) Curves() figure.Figure {
	const mostPhases = 8
	h := l.history()
	all := slices.Concat(h.strengths...)
	f := figure.Lines(lists.Below[int](len(h.kinds)+1), h.strengths...).Legend(h.cues...).JoinTwins().
		XLabel("trial").YLabel("strength V").YRange(min(0, slices.Min(all))-0.05, max(1, slices.Max(all))+0.05)
	if len(l.phases) > mostPhases {
		return f
	}
	start := 0
	for _, p := range l.phases {
		f = f.LineAtX(float64(start), strings.Join(lists.Map(p.kinds, trial.String), ", "))
		start += len(p.surprises)
	}
	return f
}

// Figure plays the training, with a bar for each cue beside the curves. On paper it is the curves.
func (l *Learner) Figure() figure.Figure {
	const mostFrames = 301
	if len(l.made().phases) == 0 {
		return figure.Say("A Rescorla–Wagner learner that has had no trials yet.")
	}
	h, curves := l.history(), l.Curves()
	axis := curves.Content.(figure.Chart).Y
	shown := lists.Evenly(lists.Below[int](len(h.kinds)+1), mostFrames)
	player := figure.Film(lists.Map(shown, func(n int) figure.Figure {
		heights := lists.Map(h.strengths, func(course []float64) float64 { return course[n] })
		bars := figure.Bars(h.cues, heights).YRange(axis.Min, axis.Max).XLabel("cue").YLabel(axis.Label).Size(240, 300)
		bars.Content.(figure.Chart).Series[0].Color = figure.Grey
		return bars
	})...)
	for i, n := range shown {
		player.Steps[i].At = float64(n)
		if n > 0 {
			player.Steps[i].Facts = []string{h.kinds[n-1], fmt.Sprintf("%.2f", h.surprises[n-1])}
		}
	}
	player.Views = append(player.Views, curves.Size(480, 300))
	player.Unit, player.Facts, player.AtEnd, player.Still = "trial", []string{"kind", "surprise"}, true, curves
	return figure.New(player)
}

// Table has a row for each trial: its kind, its surprise λ − ΣV, and each cue's strength after it.
func (l *Learner) Table() dataset.Table {
	h := l.history()
	columns := []dataset.Column{dataset.Numbers("trial", lists.Below[int](len(h.kinds) + 1)[1:]),
		dataset.Texts("kind", h.kinds), dataset.Numbers("surprise", h.surprises)}
	for i, cue := range h.cues {
		columns = append(columns, dataset.Numbers(cue, h.strengths[i][1:]))
	}
	settings := lists.Map(l.phases, func(then phase) string { return params.Sentence(then.params) })
	return dataset.New(columns...).Noted(slices.Compact(settings)...)
}
