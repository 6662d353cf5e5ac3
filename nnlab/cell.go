package nnlab

import (
	"github.com/nnlab-go/course/nnlab/internal/cell"
	"github.com/nnlab-go/course/nnlab/internal/mistake"
)

// Mistake is the error with which every nnlab package panics on misuse.
type Mistake = mistake.Error

// Run runs each cell of a notebook: it turns a mistake into one sentence, and
// saves what [Keep] was given. The set-up cell calls it:
//
//	func init_zz() { nnlab.Run(main) }
//
// Outside a notebook it does nothing.
func Run(main func()) { cell.Run(main) }

// Keep carries a variable from cell to cell. Write it under the variable's
// declaration, above any %% line:
//
//	var count = 0
//	var _ = nnlab.Keep("count", &count)
//
// Running that cell again starts the variable afresh. A cell that fails or is
// interrupted leaves the old value. Functions and channels cannot be kept.
func Keep[T any](name string, variable *T) struct{} {
	if variable == nil {
		mistake.Panicf("Keep needs & before the variable's name: nnlab.Keep(%q, &%s)", name, name)
	}
	cell.Keep(name, variable)
	return struct{}{}
}

// Todo stands where an answer belongs. A check that meets it says "not answered yet".
const Todo = todo("not answered yet")

type todo string
