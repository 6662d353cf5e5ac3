package params

import "github.com/nnlab-go/course/nnlab/internal/mistake"

// Checked remembers the parameters that last passed, for a command so quick that
// [Check] would take much of its time.
type Checked[P comparable] struct {
	passed P
	ever   bool
}

// Check stops if a parameter is out of range.
func (c *Checked[P]) Check(holder *P) {
	if !c.ever || *holder != c.passed {
		mistake.Check(Check(holder))
		c.passed, c.ever = *holder, true
	}
}
