package kohonen

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/nnlab-go/course/nnlab/internal/lists"
	"github.com/nnlab-go/course/nnlab/internal/mistake"
	"github.com/nnlab-go/course/nnlab/internal/vec"
	"github.com/nnlab-go/course/nnlab/unit"
)

// match is how a map represents one case.
type match struct {
	winner, runnerUp int
	distance         float64 // from the winner's weights
}

func (m *Map) matches(d Data) []match {
	matches, distances := make([]match, d.Len()), make([]float64, m.Units())
	if d.inputs != m.Inputs() {
		mistake.Panicf("the cases have %d values but the map takes %d", d.inputs, m.Inputs())
	} else if !slices.ContainsFunc(m.flags, unit.Flags.Live) {
		mistake.Panicf("all %d units of the map are deactivated, so none can win", m.Units())
	}
	for i := range matches {
		winner := m.compete(m.scaled(d.row(i)), distances)
		distance := math.Sqrt(distances[winner])
		distances[winner] = math.Inf(1)
		matches[i] = match{winner, vec.IndexOfLeast(distances), distance}
	}
	return matches
}

// errors gives the quantisation error and the topographic error.
func (m *Map) errors(d Data) (quantization, topographic float64) {
	for _, match := range m.matches(d) {
		quantization += match.distance
		if match.runnerUp != NoWinner && !m.touch(match.winner, match.runnerUp) {
			topographic++
		}
	}
	return quantization / float64(d.Len()), topographic / float64(d.Len())
}

// QuantizationError is the mean distance from a case to the weights of its
// winner. It is low if the map has a unit close to every case.
func (r Run) QuantizationError() float64 {
	quantization, _ := r.Map.errors(r.Data)
	return quantization
}

// TopographicError is the share of cases whose two closest units do not touch on
// the map, not even by a corner. It is low if the map has no folds or tears.
func (r Run) TopographicError() float64 {
	_, topographic := r.Map.errors(r.Data)
	return topographic
}

// IsOrdered reports whether the weights of a chain with one input only rise, or only fall.
func (r Run) IsOrdered() bool {
	m := r.Map
	if m.Units() != max(m.width, m.height) || m.Inputs() != 1 {
		mistake.Panicf("IsOrdered is for a chain with one input, but this map is %d × %d and has %d", m.width, m.height, m.Inputs())
	}
	weights := m.weights.Column(0)
	for i := 2; i < m.Units(); i++ {
		if (weights[i]-weights[i-1])*(weights[1]-weights[0]) <= 0 {
			return false
		}
	}
	return true
}

func (m *Map) touch(a, b int) bool {
	ax, ay := m.place(a)
	bx, by := m.place(b)
	return apart(ax, bx) <= 1 && apart(ay, by) <= 1
}

// uMatrix is each unit's mean distance, in weights, to the units that it touches.
func (m *Map) uMatrix() []float64 {
	weights := m.Weights()
	return lists.Make(m.Units(), func(i int) float64 {
		column, row := m.place(i)
		var distances []float64
		for y := max(row-1, 0); y <= min(row+1, m.height-1); y++ {
			for x := max(column-1, 0); x <= min(column+1, m.width-1); x++ {
				if other := y*m.width + x; other != i {
					distances = append(distances, floats.Distance(weights[i], weights[other], 2))
				}
			}
		}
		return floats.Sum(distances) / float64(max(len(distances), 1))
	})
}

func apart(a, b int) int { return max(a-b, b-a) }
