package kohonen

import (
	"math"

	"github.com/nnlab-go/course/nnlab/internal/vec"
)

// NoWinner stands for the winner of a map whose units are all deactivated.
const NoWinner = -1

// winner is the competition: the unit whose weights are closest to the input
// wins, and of equals the first.
func (m *Map) winner(distances []float64) int {
	winner, least := NoWinner, math.Inf(1)
	for i, distance := range distances {
		if distance < least && m.flags[i].Live() {
			winner, least = i, distance
		}
	}
	return winner
}

// activate is the neighbourhood: a unit at a distance d from the winner, on the
// map, gets the activation exp(−d²/2σ²). That is a bell across times a bell down.
func (m *Map) activate(winner int) {
	for d := range m.bell {
		m.bell[d] = math.Exp(-0.5 * float64(d*d) / (m.Sigma * m.Sigma))
	}
	column, row := m.place(max(winner, 0)) // without a winner no unit is free
	for y := range m.height {
		for x := range m.width {
			if i := y*m.width + x; m.flags[i].Free() {
				m.activations[i] = unlessNegligible(m.bell[apart(x, column)] * m.bell[apart(y, row)])
			}
		}
	}
}

// pull is the learning rule: w ← w + η·activation·(x − w). While it has the weights
// at hand it measures how far they are from the next input.
func (m *Map) pull(x, next []float64) {
	clear(m.distances)
	for _, s := range m.liveInputs {
		vec.PullRows(m.distances, m.weights[s.start:], m.Inputs(), m.Eta, m.sent(), x[s.start:s.end], next[s.start:s.end])
	}
}

// unlessNegligible spares the work of a pull that is too small to change a weight.
func unlessNegligible(activation float64) float64 {
	if activation < 1e-20 {
		return 0
	}
	return activation
}

func apart(a, b int) int { return max(a-b, b-a) }
