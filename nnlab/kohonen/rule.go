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
// map, gets the activation exp(−d²/2σ²). That is a bell across times a bell down.
func (m *Map) activate(winner int) {
	const negligible = 1e-20 // too small to change a weight, so that work is spared
	clear(m.bell)
	for d := 0; d == 0 || d < len(m.bell) && m.bell[d-1] >= negligible; d++ {
		m.bell[d] = math.Exp(-0.5 * float64(d*d) / (m.Sigma * m.Sigma))
	}
	column, row := m.place(max(winner, 0)) // without a winner no unit is free
	for x := range m.across {
		m.across[x] = m.bell[apart(x, column)]
	}
	for y := range m.height {
		vec.SetScaled(m.spare[y*m.width:][:m.width], m.bell[apart(y, row)], m.across)
	}
	vec.Flush(m.spare, negligible)
	for _, i := range m.flagged {
		m.spare[i] = m.activations[i]
	}
	m.activations, m.spare = m.spare, m.activations
}

// pull is the learning rule: w ← w + η·activation·(x − w). While it has the weights
// at hand it measures how far they are from the next input.
func (m *Map) pull(x, next []float64) {
	clear(m.distances)
	for _, s := range m.liveInputs {
		vec.PullRows(m.distances, m.weights[s.start:], m.Inputs(), m.Eta, m.sent(), x[s.start:s.end], next[s.start:s.end])
	}
}

func apart(a, b int) int { return max(a-b, b-a) }
