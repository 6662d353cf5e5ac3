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
	for _, i := range m.flagged {
		if !m.flags[i].Live() {
			distances[i] = math.Inf(1)
		}
	}
	return vec.IndexOfLeast(distances)
}

// activate is the neighbourhood: a unit at a distance d from the winner, on the
// map, gets the activation exp(−d²/2σ²). That is a bell down times a bell across.
func (m *Map) activate(winner int) {
	const negligible = 1e-20 // too small to change a weight
	vec.SetDecayed(m.bell, 1/(2*m.Sigma*m.Sigma), m.squares)
	vec.Flush(m.bell, negligible)
	column, row := m.place(max(winner, 0)) // without a winner no unit is free
	top := len(m.bell) / 2
	vec.SetOuter(m.spare, m.bell[top-row:][:m.height], m.bell[top-column:][:m.width])
	for _, i := range m.flagged {
		m.spare[i] = m.activations[i]
	}
	m.activations, m.spare = m.spare, m.activations
}

// share and pull are the learning rule, w ← w + η·activation·(x − w): each unit
// goes the share η·activation of the way to the input. Shares are for the units from first on.
func (m *Map) share(shares []float64, first int) {
	vec.SetScaled(shares, m.Eta, m.activations[first:])
	for _, i := range m.flagged {
		if !m.flags[i].Live() {
			shares[i-first] = 0
		}
	}
}

// pull makes one step or several. Each has a row of shares and a column of inputs.
func (m *Map) pull(shares, inputs vec.Matrix) {
	for _, s := range m.liveInputs {
		vec.Pull(m.weights.RowsFrom(s.start, s.end), shares, inputs.RowsFrom(s.start, s.end))
	}
}
