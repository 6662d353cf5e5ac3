package backprop

import (
	"iter"

	"github.com/nnlab-go/course/nnlab/figure"
	"github.com/nnlab-go/course/nnlab/internal/mistake"
	"github.com/nnlab-go/course/nnlab/internal/random"
	"github.com/nnlab-go/course/nnlab/internal/vec"
)

// Tract is the weights to every unit of one layer from every unit of another.
type Tract struct {
	to, from *Layer
	first    int // where its senders begin among all those of the receiving layer
}

// rows yields the tract's part of some weights of the receiving layer, sender by sender.
func (t *Tract) rows(weights *vec.Affine) iter.Seq2[int, []float64] {
	return func(yield func(int, []float64) bool) {
		for from := range t.from.Len() {
			if !yield(from, weights.Row(t.first+from)) {
				return
			}
		}
	}
}

// randomize draws the weights, and then the biases if this is the layer's first tract.
func (t *Tract) randomize(stream random.Stream) {
	draw := func(row []float64) {
		for i := range row {
			row[i] = stream.Float64() - 0.5
		}
	}
	for _, row := range t.rows(t.to.weights) {
		draw(row)
	}
	if t.first == 0 {
		draw(t.to.biases())
	}
}

func (t *Tract) size() int { return t.to.Len() * t.from.Len() }

// To is the receiving layer.
func (t *Tract) To() *Layer { return t.to }

// From is the sending layer.
func (t *Tract) From() *Layer { return t.from }

// Weight returns the weight to a unit of the receiving layer from a unit of the sending one.
func (t *Tract) Weight(to, from int) float64 { return *t.weightAt(to, from) }

// SetWeight sets one weight, receiver first.
func (t *Tract) SetWeight(to, from int, value float64) {
	*t.weightAt(to, from) = finite("the weight", value)
}

func (t *Tract) weightAt(to, from int) *float64 {
	return &t.to.weights.Row(t.first + t.from.index(from))[t.to.index(to)]
}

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
