// Package backend does the jobs that need large libraries, such as drawing.
//
// Linking those libraries would take most of a cell's time. So on the course's
// kernel, which builds with the tag nnlab_kernel, a cell hands each job to the
// installed nnlab program. Any other program links the same code and calls it.
package backend

import (
	"github.com/nnlab-go/course/nnlab/dataset"
	"github.com/nnlab-go/course/nnlab/figure"
	"github.com/nnlab-go/course/nnlab/internal/mistake"
	"github.com/nnlab-go/course/nnlab/pattern"
)

// ProgramEnv names the variable that tells a cell where the nnlab program is.
// Started with the one argument Command, that program must call Serve.
const (
	ProgramEnv = "NNLAB_PROGRAM"
	Command    = "backend"
)

// Job is a function from In to Out that may run in another process. Both types
// must be ones that package snapshot can carry.
type Job[In, Out any] string

// The jobs. Each has its function in local.go.
const (
	Display    Job[Output, Done]  = "display"
	Save       Job[File, Done]    = "save"
	HandIn     Job[Student, Done] = "hand in"
	SaveReport Job[Report, Done]  = "save report"

	Dataset    Job[string, dataset.Table] = "dataset"
	Load       Job[Source, dataset.Table] = "load"
	Paste      Job[Source, dataset.Table] = "paste"
	SaveTables Job[Tables, Done]          = "save tables"

	Picture  Job[string, pattern.Pattern]   = "picture"
	Pictures Job[string, []pattern.Pattern] = "pictures"
	Drawing  Job[Fitted, pattern.Pattern]   = "drawing"
	Drawings Job[Fitted, []pattern.Pattern] = "drawings"

	Digits        Job[[]int, []pattern.Pattern] = "digits"
	DigitVariants Job[int, []pattern.Pattern]   = "digit variants"
)

// A request comes before a job's argument.
type request struct {
	job    string
	folder string // the cell's present one, to which paths are relative
}

// A reply comes before a job's result.
type reply struct {
	failure string
	bug     *mistake.Bug
	notes   string // for the student to read
}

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
