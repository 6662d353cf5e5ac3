package nnlab

import (
	"fmt"
	"math/rand/v2"
	"strconv"

	"github.com/nnlab-go/course/nnlab/figure"
	"github.com/nnlab-go/course/nnlab/internal/cell"
	"github.com/nnlab-go/course/nnlab/internal/jobs"
	"github.com/nnlab-go/course/nnlab/internal/mistake"
)

// Show shows each thing in the form that suits it: a pattern as a picture, a
// matrix as a heat map, a list of structs as a table, a net or a run as its own
// figure. Patterns that follow each other share a row, and words and numbers
// share a line. Outside a notebook it prints text.
func Show(things ...any) {
	for _, f := range figuresOf(things) {
		display(f, "")
	}
}

// Screen is one output that is drawn again in place, to watch a loop at work.
type Screen struct{ id string }

// NewScreen returns a screen, which appears when it first shows something.
func NewScreen() Screen {
	// An id that was used before would leave a cell blank when it is run again.
	return Screen{"nnlab-" + strconv.FormatUint(rand.Uint64(), 36)}
}

// Show replaces what the screen shows.
func (s Screen) Show(things ...any) { display(figureOfAll(things), s.id) }

func display(f figure.Figure, id string) {
	mistake.Check(f.Check())
	if cell.InNotebook() {
		mistake.Must(jobs.Display.Do(jobs.Output{Figure: f, ID: id}))
	} else {
		fmt.Println(f)
	}
}
