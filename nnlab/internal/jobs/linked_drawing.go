//go:build !nnlab_kernel

package jobs

import (
	"github.com/nnlab-go/course/nnlab/digits"
	"github.com/nnlab-go/course/nnlab/internal/display"
)

// These are all that a lesson's first figure needs. The tag nnlab_drawing leaves out the others.
func init() {
	Display.Link(func(o Output) (Done, error) { return Done{}, display.Send(o.Figure, o.ID) })
	Digits.Link(digits.Course)
	DigitVariants.Link(digits.Variants)
}
