package willshaw

import (
	"math"

	"github.com/nnlab-go/course/nnlab/internal/vec"
)

// The rules take an input pattern as the list of its active units, and an output
// pattern as bits, 64 to a word. They also take several pairs, end to end, if
// those have equally many active inputs.

// learn sets every weight from an active input to an active output to 1. A
// weight that is 1 already stays so.
func (n *Net) learn(active []int32, output []uint64) {
	vec.OrIntoRows(n.weights, wordsFor(n.outputs), active, output)
}

// retrieveWhole turns on the outputs for which every active input has a 1.
func (n *Net) retrieveWhole(active []int32, output []uint64) {
	vec.AndOfRows(output, n.weights, wordsFor(n.outputs), active)
}

// retrieve returns, for one cue, the outputs whose sum reaches the threshold. With
// no active input, none is on.
func (n *Net) retrieve(active []int32) (output []uint64) {
	output, needed := make([]uint64, wordsFor(n.outputs)), max(1, n.needed(len(active)))
	if needed == len(active) {
		n.retrieveWhole(active, output)
		return output
	}
	for j, sum := range n.sums(active) {
		if sum >= needed {
			output[j/64] |= 1 << (j % 64)
		}
	}
	return output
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
