package willshaw

import (
	"math"

	"github.com/nnlab-go/course/nnlab/internal/vec"
)

// The rules take an input pattern as the list of its active units, and an output
// pattern as bits, 64 to a word.

// learn sets every weight from an active input to an active output to 1. A
// weight that is 1 already stays so.
func (n *Net) learn(active []int32, output []uint64) {
	vec.OrIntoRows(n.weights, active, output)
}

// retrieve turns on the outputs whose sum reaches the threshold. With no active
// input, none is on.
func (n *Net) retrieve(active []int32, output []uint64) {
	needed := max(1, n.needed(len(active)))
	if needed == len(active) {
		vec.AndOfRows(output, n.weights, active) // the sum is full only where every row has a 1
		return
	}
	clear(output)
	for j, sum := range n.sums(active) {
		if sum >= needed {
			output[j/64] |= 1 << (j % 64)
		}
	}
}

// sums adds up the rows of the active inputs.
func (n *Net) sums(active []int32) []int {
	sums := make([]int, n.outputs)
	for _, i := range active {
		for j := range n.row(int(i)).Active() {
			sums[j]++
		}
	}
	return sums
}

// needed is the sum that an output must reach when count inputs are active.
func (n *Net) needed(count int) int {
	const slack = 1 - 1e-12 // so that 0.7 of 10 is 7, however 0.7 is rounded
	return int(math.Ceil(n.threshold * float64(count) * slack))
}
