package backprop

import (
	"slices"

	"github.com/nnlab-go/course/nnlab/figure"
	"github.com/nnlab-go/course/nnlab/internal/mistake"
	"github.com/nnlab-go/course/nnlab/internal/random"
	"github.com/nnlab-go/course/nnlab/internal/vec"
	"github.com/nnlab-go/course/nnlab/matrix"
)

// Tract is the weights to every unit of one layer from every unit of another.
type Tract struct {
	to, from *Layer
	weights  *vec.Matrix   // a row for each receiver
	changes  *vec.Matrix   // the last change of each weight; nil without momentum
	start    random.Stream // drew its starting weights
}

func newTract(to, from *Layer, stream *random.Stream) *Tract {
	t := &Tract{to: to, from: from, weights: vec.NewMatrix(to.Len(), from.Len()), start: *stream}
	t.draw(0.5, stream)
	return t
}

// draw makes the weights uniform in ±reach, sender after sender.
func (t *Tract) draw(reach float64, stream *random.Stream) {
	for j := range t.from.Len() {
		for i := range t.to.Len() {
			t.weights.Set(i, j, 2*reach*(stream.Float64()-0.5))
		}
	}
}

// StartWithin gives the tract random weights from −reach to reach, in place of
// those from −0.5 to 0.5 that it began with. The net's seed decides them.
func (t *Tract) StartWithin(reach float64) {
	mistake.UnlessWithin("the reach of the starting weights", reach, 0, 1000)
	t.draw(reach, new(t.start))
}

// rememberChanges keeps the last changes only while momentum needs them.
func (t *Tract) rememberChanges(needed bool) {
	if !needed {
		t.changes = nil
	} else if t.changes == nil {
		t.changes = vec.NewMatrix(t.weights.Dims())
	}
}

func (t *Tract) size() int { return t.to.Len() * t.from.Len() }

// To is the receiving layer.
func (t *Tract) To() *Layer { return t.to }

// From is the sending layer.
func (t *Tract) From() *Layer { return t.from }

// Weight returns the weight to a unit of the receiving layer from a unit of the sending one.
func (t *Tract) Weight(to, from int) float64 { return t.weights.At(t.to.index(to), t.from.index(from)) }

// SetWeight sets one weight, receiver first.
func (t *Tract) SetWeight(to, from int, value float64) {
	t.weights.Set(t.to.index(to), t.from.index(from), finite("the weight", value))
}

// Weights returns a copy of the weights, with a row for each receiver.
func (t *Tract) Weights() matrix.Matrix {
	return slices.Collect(slices.Chunk(t.weights.ByRow(), t.from.Len()))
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
