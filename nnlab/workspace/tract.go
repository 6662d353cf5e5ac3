package workspace

import (
	"github.com/nnlab-go/course/nnlab/internal/lesion"
	"github.com/nnlab-go/course/nnlab/internal/mistake"
	"github.com/nnlab-go/course/nnlab/matrix"
)

// Tract is the connections to the nodes of one layer from those of another.
type Tract struct {
	w     *Workspace
	index int
}

func (t Tract) record() *tractRecord {
	if t.w == nil {
		mistake.Panicf("the tract has not been made yet")
	}
	return &t.w.tracts[t.index]
}

// To is the receiving layer.
func (t Tract) To() Layer { return t.w.layerAt(t.record().To) }

// From is the sending layer.
func (t Tract) From() Layer { return t.w.layerAt(t.record().From) }

// Weight returns the weight to a node of the receiving layer from a node of the
// sending layer, both given by index.
func (t Tract) Weight(to, from int) float64 {
	t.check(to, from)
	return t.w.paradigm.weight(t.index, to, from)
}

// SetWeight sets one weight, receiver first.
func (t Tract) SetWeight(to, from int, weight float64) {
	t.check(to, from)
	if !isOrdinary(weight) {
		mistake.Panicf("the weight is %v, but it must be an ordinary number", weight)
	}
	t.checkLimits(weight)
	t.w.paradigm.setWeight(t.index, to, from, weight)
}

func (t Tract) checkLimits(weights ...float64) {
	if p, ok := t.w.paradigm.(withWeightLimits); ok {
		low, high := p.weightLimits()
		for _, weight := range weights {
			mistake.UnlessWithin("the weight", weight, low, high)
		}
	}
}

func (t Tract) check(to, from int) {
	mistake.UnlessIndex("receiving node", to, t.To().Len())
	mistake.UnlessIndex("sending node", from, t.From().Len())
}

// Weights returns a copy of the weights, with a row for each receiver.
func (t Tract) Weights() matrix.Matrix { return matrix.Of(weightView{t}) }

// SetWeights sets all weights, from a row for each receiver.
func (t Tract) SetWeights(weights matrix.Matrix) {
	if rows, columns := weights.Dims(); rows != t.To().Len() || columns != t.From().Len() {
		mistake.Panicf("the matrix is %d × %d, but the tract has %d receivers and %d senders", rows, columns, t.To().Len(), t.From().Len())
	}
	mistake.Check(weights.Check("the weight matrix"))
	for _, row := range weights {
		t.checkLimits(row...)
	}
	for to, row := range weights {
		for from, weight := range row {
			t.w.paradigm.setWeight(t.index, to, from, weight)
		}
	}
}

// weightView reads a tract as a matrix, without a copy.
type weightView struct{ Tract }

func (v weightView) Dims() (rows, columns int) { return v.To().Len(), v.From().Len() }
func (v weightView) At(to, from int) float64   { return v.w.paradigm.weight(v.index, to, from) }

// Lesion sets a share of the weights, chosen at random, to 0. The share is the
// total: Lesion(0.1) after Lesion(0.05) cuts 5% more. Learning starts a new count.
func (t Tract) Lesion(share float64) { t.lesion(share, false) }

// LesionBothWays is [Tract.Lesion] for a tract from a layer to itself, cutting
// each weight together with the one that runs back.
func (t Tract) LesionBothWays(share float64) { t.lesion(share, true) }

// Lesioned is the share of the weights that lesions have cut since the tract last learned.
func (t Tract) Lesioned() float64 {
	if cut := t.record().Lesion; cut != nil {
		return cut.Share
	}
	return 0
}

func (t Tract) lesion(share float64, bothWays bool) {
	record := t.record()
	var cut lesion.Lesion
	switch {
	case record.Lesion == nil:
		cut = lesion.Lesion{Seed: t.w.nextSeed(), BothWays: bothWays}
	case record.Lesion.BothWays != bothWays:
		mistake.Panicf("the tract has a lesion of the other kind already: use only one of Lesion and LesionBothWays")
	default:
		cut = *record.Lesion
	}
	size := lesion.Matrix{Receivers: t.To().Len(), Senders: t.From().Len(), Recurrent: record.To == record.From}
	cut.Extend(share, size, func(links lesion.Links) {
		for i, to := range links.To {
			t.w.paradigm.setWeight(t.index, int(to), int(links.From[i]), 0)
		}
	})
	record.Lesion = &cut
}
