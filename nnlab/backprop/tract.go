package backprop

import (
	"github.com/nnlab-go/course/nnlab/figure"
	"github.com/nnlab-go/course/nnlab/internal/mistake"
	"github.com/nnlab-go/course/nnlab/internal/random"
)

// Tract is the weights to every unit of one layer from every unit of another.
type Tract struct {
	to, from *Layer
	connections
}

// connections lie sender by sender, so that a silent sender can be skipped.
type connections struct {
	weights []float64
	changes []float64 // the last change of each weight; empty without momentum
}

func randomConnections(stream *random.Stream, count int) connections {
	weights := make([]float64, count)
	for i := range weights {
		weights[i] = stream.Float64() - 0.5
	}
	return connections{weights: weights}
}

// To is the receiving layer.
func (t *Tract) To() *Layer { return t.to }

// From is the sending layer.
func (t *Tract) From() *Layer { return t.from }

// Weight returns the weight to a unit of the receiving layer from a unit of the sending one.
func (t *Tract) Weight(to, from int) float64 { return t.weights[t.index(to, from)] }

// SetWeight sets one weight, receiver first.
func (t *Tract) SetWeight(to, from int, value float64) {
	t.weights[t.index(to, from)] = finite("the weight", value)
}

func (t *Tract) index(to, from int) int { return t.from.index(from)*t.to.Len() + t.to.index(to) }

// Weights returns a copy of the weights, with a row for each receiver.
func (t *Tract) Weights() [][]float64 {
	rows := make([][]float64, t.to.Len())
	for to := range rows {
		rows[to] = make([]float64, t.from.Len())
		for from := range rows[to] {
			rows[to][from] = t.Weight(to, from)
		}
	}
	return rows
}

// SetWeights sets all weights, from a row for each receiver.
func (t *Tract) SetWeights(rows [][]float64) {
	if r, c := figure.Rows(rows).Dims(); r != t.to.Len() || c != t.from.Len() {
		mistake.Panicf("the matrix is %d × %d, but the tract needs a row for each of its %d receivers and a column for each of its %d senders",
			r, c, t.to.Len(), t.from.Len())
	}
	for to, row := range rows {
		for from, weight := range row {
			t.SetWeight(to, from, weight)
		}
	}
}
