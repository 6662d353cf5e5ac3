// Package backend lets a cell call a function that only the nnlab program has.
//
// Most of a cell's time is linking. So a job that needs a large library is not
// linked into a cell, which sends its argument to the installed program and gets
// its result back. Package jobs lists the jobs.
package backend

import "github.com/nnlab-go/course/nnlab/internal/mistake"

// ProgramEnv names the variable that tells a cell where the nnlab program is.
// Started with the one argument Command, that program must call Serve.
const (
	ProgramEnv = "NNLAB_PROGRAM"
	Command    = "backend"
)

// Job is a function from In to Out that may run in another process. Both types
// must be ones that package snapshot can carry.
type Job[In, Out any] struct {
	Name      string
	AnyFolder bool // it is done even if the cell's folder is gone
}

// A handler gets a way to fill in a job's argument, and returns a pointer to its result.
type handler struct {
	call      func(fill func(in any)) (out any, err error)
	anyFolder bool
}

// linked holds the jobs that this program does itself, by name.
var linked = map[string]handler{}

// Link gives the job its function in this program.
func (j Job[In, Out]) Link(f func(In) (Out, error)) {
	call := func(fill func(any)) (any, error) {
		var in In
		var out Out
		err := mistake.CatchAll(func() {
			fill(&in)
			out = mistake.Must(f(in))
		})
		return &out, err
	}
	linked[j.Name] = handler{call, j.AnyFolder}
}

// Do does the job: here if it is linked, and otherwise in the nnlab program.
func (j Job[In, Out]) Do(in In) (Out, error) {
	if h, here := linked[j.Name]; here {
		out, err := h.call(func(target any) { *target.(*In) = in })
		return *out.(*Out), err
	}
	var out Out
	err := ask(j.Name, &in, &out)
	return out, err
}
