package kohonen

import (
	"cmp"
	"slices"
	"unicode/utf8"

	"gonum.org/v1/gonum/floats"

	"github.com/nnlab-go/course/nnlab/dataset"
	"github.com/nnlab-go/course/nnlab/figure"
	"github.com/nnlab-go/course/nnlab/internal/lists"
	"github.com/nnlab-go/course/nnlab/internal/mistake"
	"github.com/nnlab-go/course/nnlab/internal/words"
)

// unitLabels gives each unit the commonest label among the cases that it wins, and
// of equals that of the closest case. A unit that wins nothing has none.
func (r Run) unitLabels() []string {
	type vote struct {
		unit  int
		label string
	}
	matches, labels := r.Map.matches(r.Data), r.Data.labelsOrBlanks()
	votes := map[vote]int{}
	for i, match := range matches {
		votes[vote{match.winner, labels[i]}]++
	}
	chosen, most, least := make([]string, r.Map.Units()), make([]int, r.Map.Units()), make([]float64, r.Map.Units())
	for i, match := range matches {
		u := match.winner
		if count := votes[vote{u, labels[i]}]; count > most[u] || count == most[u] && match.distance < least[u] {
			chosen[u], most[u], least[u] = labels[i], count, match.distance
		}
	}
	return chosen
}

// Label is the commonest label among the cases that a unit wins, or "" if it wins none.
func (r Run) Label(unit int) string {
	r.labels() // stops if there are none
	mistake.UnlessIndex("unit", unit, r.Map.Units())
	return r.unitLabels()[unit]
}

// find returns the first case with a label, in any letter case.
func (r Run) find(label string) int {
	return mistake.Must(words.Find("case", label, r.labels()))
}

func (r Run) labels() []string {
	r.steps() // stops if there is no run
	if r.Data.labels == nil {
		mistake.Panicf("the cases have no labels: give them some with Labeled")
	}
	return r.Data.labels
}

// Labels writes the cases with these labels on the U-matrix, each on its winner.
// Given none, it writes a typical case on as many units as there is room for.
func (r Run) Labels(labels ...string) figure.Figure {
	r.labels() // stops if there are none
	onUnit := make([][]string, r.Map.Units())
	for _, label := range labels {
		i := r.find(label)
		winner := r.Map.Winner(r.Data.row(i)...)
		onUnit[winner] = append(onUnit[winner], r.Data.labels[i])
	}
	if len(labels) == 0 {
		r.sample(onUnit)
	}
	points := figure.Series{Style: figure.StylePoints, Color: 2}
	for i, names := range onUnit {
		column, row := r.Map.place(i)
		for k, name := range names {
			points.X = append(points.X, float64(column))
			points.Y = append(points.Y, float64(row)-0.5+(float64(k)+0.5)/float64(len(names)))
			points.Labels = append(points.Labels, name)
		}
	}
	f := r.UMatrix()
	chart := f.Content.(figure.Chart)
	chart.Series = []figure.Series{points}
	f.Content = chart
	return f.Size(labelsWidth, min(max(130+labelsWidth*0.75*float64(r.Map.height)/float64(r.Map.width), 240), 720))
}

const labelsWidth = 880

// sample labels units in staggered rows, as far apart as the labels need.
func (r Run) sample(onUnit [][]string) {
	const letterWidth, mostLines = 9, 20
	labels, letters := r.unitLabels(), 0
	for _, label := range labels {
		letters += utf8.RuneCountInString(label)
	}
	across := 1 + (letterWidth*letters/len(labels)+30)*r.Map.width/labelsWidth
	down := 1 + (r.Map.height-1)/mostLines
	for i, label := range labels {
		if column, row := r.Map.place(i); label != "" && row%down == 0 && (column+row/down)%across == 0 {
			onUnit[i] = []string{label}
		}
	}
}

// Table lists each case with the place of its winner, and its distance from that
// unit's weights. Save it, or sort it to find the cases that the map fits worst.
func (r Run) Table() dataset.Table {
	var columns, rows []int
	var distances []float64
	for _, match := range r.Map.matches(r.Data) {
		column, row := r.Map.place(match.winner)
		columns, rows, distances = append(columns, column), append(rows, row), append(distances, match.distance)
	}
	return dataset.New(dataset.Texts("label", r.Data.labelsOrBlanks()),
		dataset.Numbers("column", columns), dataset.Numbers("row", rows), dataset.Numbers("distance", distances)).Noted(r.String())
}

// Neighbors lists the labels of the other cases whose winner is, or touches, the
// winner of this one. The most similar comes first.
func (r Run) Neighbors(label string) []string {
	own, matches := r.find(label), r.Map.matches(r.Data)
	cases := lists.Filter(lists.Below[int](len(matches)), func(i int) bool { return i != own && r.Map.touch(matches[i].winner, matches[own].winner) })
	target := r.Map.scaled(r.Data.row(own))
	gap := func(i int) float64 { return floats.Distance(r.Map.scaled(r.Data.row(i)), target, 2) }
	slices.SortStableFunc(cases, func(a, b int) int { return cmp.Compare(gap(a), gap(b)) })
	return lists.Map(cases, func(i int) string { return r.Data.labels[i] })
}
