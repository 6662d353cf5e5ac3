package tracelink

import (
	"slices"

	"github.com/nnlab-go/course/nnlab/internal/mistake"
	"github.com/nnlab-go/course/nnlab/matrix"
)

// Tract is the weights to the units of one layer from those of another.
type Tract struct {
	Params TractParams

	to, from *Layer
	weights  []float64 // a row for each sender
	reached  [][]int32 // for each sender, the few receivers whose weight is not 0
}

// Dims returns the numbers of receivers and senders.
func (t *Tract) Dims() (receivers, senders int) { return t.to.Len(), t.from.Len() }

// At is [Tract.Weight], so that a tract can be read as a matrix.
func (t *Tract) At(to, from int) float64 { return t.Weight(to, from) }

// Weight returns one weight, receiver first.
func (t *Tract) Weight(to, from int) float64 { return t.row(t.from.index(from))[t.to.index(to)] }

// Weights returns a copy of the weights, with a row for each receiver.
func (t *Tract) Weights() matrix.Matrix { return matrix.Of(t) }

// SetWeight sets one weight, receiver first, to a value from 0 to 1.
func (t *Tract) SetWeight(to, from int, weight float64) {
	mistake.UnlessWithin("the weight", weight, 0, 1)
	if t.to == t.from && to == from && weight != 0 {
		mistake.Panicf("the weight of unit %d to itself must stay 0", to)
	}
	t.set(int32(t.to.index(to)), t.from.index(from), weight)
}

func (t *Tract) set(to int32, from int, weight float64) {
	w, reached := &t.weights[from*t.to.Len()+int(to)], t.reached[from]
	switch {
	case *w == 0 && weight != 0:
		t.reached[from] = append(reached, to)
	case *w != 0 && weight == 0:
		reached[slices.Index(reached, to)] = reached[len(reached)-1]
		t.reached[from] = reached[:len(reached)-1]
	}
	*w = weight
}

func (t *Tract) row(from int) []float64 { return t.weights[from*t.to.Len():][:t.to.Len()] }

func (t *Tract) learn(rate float64) {
	if rate == 0 {
		return
	}
	for j, on := range t.from.on {
		if !t.from.flags[j].Live() {
			continue
		}
		row := t.row(j)
		for _, i := range t.to.active {
			if (on || row[i] > 0) && (int(i) != j || t.to != t.from) {
				t.set(i, j, t.Params.learned(row[i], rate, on))
			}
		}
	}
}
