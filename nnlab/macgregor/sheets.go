package macgregor

import (
	"fmt"

	"github.com/nnlab-go/course/nnlab/dataset"
	"github.com/nnlab-go/course/nnlab/internal/lists"
	"github.com/nnlab-go/course/nnlab/internal/params"
)

// Sheets returns the numbers behind the figure, with the parameters of the run as their notes.
func (r *Recording) Sheets() []dataset.Table { return r.noted(dataset.FromFigure(r.Figure())) }

// Sheets returns the numbers behind the figure, with the parameters of the run as their notes.
func (r Response) Sheets() []dataset.Table { return r.recording.noted(dataset.FromFigure(r.Figure())) }

func (r *Recording) noted(tables []dataset.Table) []dataset.Table {
	var notes []string
	for i, p := range r.neuronParams {
		notes = append(notes, fmt.Sprintf("Layer %s: %s", r.net.layers[i].name, params.Sentence(p)))
	}
	for i, p := range r.tractParams {
		t := r.net.tracts[i]
		notes = append(notes, fmt.Sprintf("To %s from %s: %s", t.to.name, t.from.name, params.Sentence(p)))
	}
	return lists.Map(tables, func(t dataset.Table) dataset.Table { return t.Noted(notes...) })
}
