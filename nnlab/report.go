package nnlab

import (
	"github.com/nnlab-go/course/nnlab/figure"
	"github.com/nnlab-go/course/nnlab/internal/jobs"
	"github.com/nnlab-go/course/nnlab/internal/mistake"
)

// Report gathers text, figures and tables for one HTML file that works offline.
// Set its title and author, add to it, and save it. It needs no notebook.
type Report struct {
	Title, Author string
	sections      []figure.Section
}

// Heading starts a new section.
func (r *Report) Heading(text string) {
	r.sections = append(r.sections, figure.Section{Heading: text})
}

// Show adds things in the forms that [Show] gives them.
func (r *Report) Show(things ...any) {
	figures := figuresOf(things)
	for _, f := range figures {
		mistake.Check(f.Check())
	}
	r.sections = append(r.sections, figure.Section{Figures: figures})
}

// Save writes the report to a file whose name ends in .html.
func (r *Report) Save(path string) {
	mistake.Must(jobs.SaveReport.Do(jobs.Report{Title: r.Title, Author: r.Author, Sections: r.sections, Path: path}))
}
