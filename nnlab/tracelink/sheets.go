package tracelink

import (
	"fmt"

	"github.com/nnlab-go/course/nnlab/dataset"
	"github.com/nnlab-go/course/nnlab/internal/lists"
	"github.com/nnlab-go/course/nnlab/internal/params"
)

// Sheets returns the numbers behind the figure, with the brain's parameters as their notes.
func (r Recall) Sheets() []dataset.Table {
	return lists.Map(dataset.FromFigure(r.Figure()), func(t dataset.Table) dataset.Table { return t.Noted(r.settings...) })
}

// settings has a sentence for each layer and each tract.
func (n *Net) settings() (notes []string) {
	for _, l := range n.layers {
		notes = append(notes, fmt.Sprintf("Layer %s: %s", l.name, params.Sentence(l.Params)))
	}
	for _, t := range n.tracts {
		notes = append(notes, fmt.Sprintf("To %s from %s: %s", t.to.name, t.from.name, params.Sentence(t.Params)))
	}
	return notes
}
