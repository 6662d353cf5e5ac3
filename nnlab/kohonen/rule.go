package kohonen

import (
	"math"

	"github.com/nnlab-go/course/nnlab/internal/vec"
)

// NoWinner stands for the winner of a map whose units are all deactivated.
const NoWinner = -1

// compete finds the winner: the unit i with the least ‖x − w_i‖, and of equals the
// first. It leaves the square of each unit's distance in distances.
func (m *Map) compete(x, distances []float64) (winner int) {
	vec.SquaredDistances(distances, m.weights, x, m.liveInputs)
	for _, i := range m.deactivated {
		distances[i] = math.Inf(1)
	}
	return vec.IndexOfLeast(distances)
}

// share activates the neighbourhood. A unit at d steps from the winner, on the map, gets
//
//	h = e^(−d²/2σ²)
//
// Since d² = down² + across², that is the bell of the one times the bell of the other.
func (m *Map) share(winner int) {
	bell := m.bell
	for d := range bell {
		bell[d] = math.Exp(-float64(d*d) / (2 * m.Sigma * m.Sigma))
		if bell[d] < negligible {
			clear(bell[d:])
			break
		}
	}
	winnerColumn, winnerRow := m.place(winner)
	down, across := m.down, m.across
	for row := range down {
		down[row] = bell[apart(row, winnerRow)]
	}
	for column := range across {
		across[column] = bell[apart(column, winnerColumn)]
	}
	vec.SetOuter(m.activations, down, across)
	for _, i := range m.flagged {
		m.activations[i] = m.held[i]
	}
}

// negligible is an activation too small to change a weight.
const negligible = 1e-20

// move takes the weights of each unit i a part of the way to the input:
//
//	w_i ← w_i + η·h_i·(x − w_i)
func (m *Map) move(x []float64) {
	etaH := m.etaH
	vec.SetScaled(etaH, m.Eta, m.activations)
	for _, i := range m.deactivated {
		etaH[i] = 0
	}
	first, last := vec.NonZeroSpan(etaH) // the units outside it stay where they are
	for _, j := range m.liveInputs {
		w := m.weights.Column(j)[first:last] // from input j, to those units
		vec.AddScaledDifference(w, etaH[first:last], x[j], w)
	}
}
