// Package jobs lists what the shortcuts do with large libraries, such as drawing.
// The course's kernel builds with the tag nnlab_kernel, which leaves those out, so
// there package backend sends each job to the installed nnlab program.
package jobs

import (
	"github.com/nnlab-go/course/nnlab/dataset"
	"github.com/nnlab-go/course/nnlab/figure"
	"github.com/nnlab-go/course/nnlab/internal/backend"
	"github.com/nnlab-go/course/nnlab/pattern"
)

// The jobs. Each has its function in linked.go or linked_drawing.go, but for HandIn, which only the nnlab program can do.
var (
	Display    = backend.Job[Output, Done]{Name: "display", AnyFolder: true}
	Save       = backend.Job[File, Done]{Name: "save"}
	HandIn     = backend.Job[Student, Done]{Name: "hand in"}
	SaveReport = backend.Job[Report, Done]{Name: "save report"}

	Dataset    = backend.Job[string, dataset.Table]{Name: "dataset"}
	Load       = backend.Job[Source, dataset.Table]{Name: "load"}
	Paste      = backend.Job[Source, dataset.Table]{Name: "paste"}
	SaveTables = backend.Job[Tables, Done]{Name: "save tables"}
	Components = backend.Job[dataset.Points, dataset.Components]{Name: "components", AnyFolder: true}

	Picture  = backend.Job[string, pattern.Pattern]{Name: "picture"}
	Pictures = backend.Job[string, []pattern.Pattern]{Name: "pictures"}
	Drawing  = backend.Job[Fitted, pattern.Pattern]{Name: "drawing"}
	Drawings = backend.Job[Fitted, []pattern.Pattern]{Name: "drawings"}

	Digits        = backend.Job[[]int, []pattern.Pattern]{Name: "digits"}
	DigitVariants = backend.Job[int, []pattern.Pattern]{Name: "digit variants"}
)

// Done is the result of a job that has none.
type Done struct{}

// Output is one output of a cell. It replaces an earlier one with the same
// ID, if it has one.
type Output struct {
	Figure figure.Figure
	ID     string
}

// File is a figure and where to save it.
type File struct {
	Figure figure.Figure
	Path   string
}

// Report is a page of figures and where to save it.
type Report struct {
	Title, Author string
	Sections      []figure.Section
	Path          string
}

// Student is who hands in a report, and in which format.
type Student struct{ Name, Format string }

// Source is the path or the text of a table, and how to read it.
type Source struct {
	From    string
	Options dataset.Options
}

// Tables is the sheets of a file and where to save it.
type Tables struct {
	Sheets []dataset.Table
	Path   string
}

// Fitted is the path of a drawing, or of a folder of them, and the size to fit it to.
type Fitted struct {
	Path          string
	Rows, Columns int
}
