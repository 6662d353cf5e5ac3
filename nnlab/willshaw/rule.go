package willshaw

import (
	"math"

	"github.com/nnlab-go/course/nnlab/internal/vec"
)

// The rules take an input pattern x as the list of its active units, and an output
// pattern y as bits, 64 to a word. The matrix W has a row for each input.

// learn is W_ij ← 1 if x_i = 1 and y_j = 1. A weight that is 1 already stays so.
func (n *Net) learn(x []int32, y []uint64) { vec.OrOuter(n.weights, x, y) }

// retrieve turns on each output y_j whose sum s_j = Σ_i x_i·W_ij is as large as needed.
func (n *Net) retrieve(x []int32, y []uint64) { vec.SumsAtLeast(y, n.weights, x, n.needed(len(x))) }

// needed is the least sum for which s_j/k reaches the threshold, when k inputs are
// active. In a new net the threshold is 1. With no active input, no output is on.
func (n *Net) needed(k int) int {
	const slack = 1 - 1e-12 // so that 0.7 of 10 is 7, however 0.7 is rounded
	return max(1, int(math.Ceil(n.threshold*float64(k)*slack)))
}
