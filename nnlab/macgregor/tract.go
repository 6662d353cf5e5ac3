package macgregor

import (
	"slices"

	"github.com/nnlab-go/course/nnlab/internal/mistake"
	"github.com/nnlab-go/course/nnlab/internal/vec"
	"github.com/nnlab-go/course/nnlab/matrix"
)

// Tract is the connections to the neurons of one layer from those of another.
type Tract struct {
	Params TractParams

	to, from *Layer

	// Connections are listed by sender: those of j run from starts[j] to starts[j+1].
	starts, receivers []int32
	weights           []float64

	arriving   []float64          // the weights of the spikes that reach each receiver in this step
	channels   [receptors]channel // empty until a spike goes through
	recent     []float64          // the NMDA conductance of each sender, for LTP in this step
	byReceiver *byReceiver        // made when it is first needed
}

// A channel is the two terms of one receptor's conductance, for each receiver of a tract.
type channel struct {
	Decaying []float64 `json:"Decaying"`
	Rising   []float64 `json:"Rising"`
}

func newTract(to, from *Layer, p TractParams) *Tract {
	return &Tract{Params: p, to: to, from: from, arriving: make([]float64, to.Len()), recent: make([]float64, from.Len())}
}

// Len is the number of connections.
func (t *Tract) Len() int { return len(t.receivers) }

// find returns the place of a connection, if there is one.
func (t *Tract) find(to, from int) (int, bool) {
	mistake.UnlessIndex("receiving neuron", to, t.to.Len())
	mistake.UnlessIndex("sending neuron", from, t.from.Len())
	k, found := slices.BinarySearch(t.receivers[t.starts[from]:t.starts[from+1]], int32(to))
	return int(t.starts[from]) + k, found
}

// Weight returns one weight, receiver first. It is 0 where there is no connection.
func (t *Tract) Weight(to, from int) float64 {
	if k, found := t.find(to, from); found {
		return t.weights[k]
	}
	return 0
}

// SetWeight sets one weight, receiver first.
func (t *Tract) SetWeight(to, from int, weight float64) {
	checkWeight(weight)
	if k, found := t.find(to, from); found {
		t.weights[k] = weight
	} else if weight != 0 {
		mistake.Panicf("the tract has no connection to neuron %d from neuron %d, so that weight must stay 0", to, from)
	}
}

// Dims returns the numbers of receivers and senders.
func (t *Tract) Dims() (receivers, senders int) { return t.to.Len(), t.from.Len() }

// At is [Tract.Weight], so that a tract can be read as a matrix.
func (t *Tract) At(to, from int) float64 { return t.Weight(to, from) }

// Weights returns a copy of the weights, with a row for each receiver.
func (t *Tract) Weights() matrix.Matrix {
	if !t.fitsMatrix() {
		mistake.Panicf("a matrix of %d × %d weights is past the limit of %d: read them one at a time, with Weight", t.to.Len(), t.from.Len(), MaxConnections)
	}
	return matrix.Of(t)
}

// fitsMatrix is false for a sparse tract between layers so large that its zeros would fill the memory.
func (t *Tract) fitsMatrix() bool { return t.to.Len() <= MaxConnections/t.from.Len() }

// transmit adds the tract's conductances to its receivers. Only senders that
// fire are visited, and only receptors that a spike has gone through.
func (t *Tract) transmit() {
	vec.AddSparseRows(t.arriving, t.from.spikes, t.starts, t.receivers, t.weights)
	for r, gain := range t.Params.gains() {
		c := &t.channels[r]
		if c.Decaying == nil && *gain > 0 && len(t.from.spikes) > 0 {
			*c = channel{make([]float64, t.to.Len()), make([]float64, t.to.Len())}
		}
		if c.Decaying != nil {
			c.conduct(t.to.conductances(Receptor(r)), &kineticsOf[r], *gain, t.arriving)
		}
	}
	clear(t.arriving)
}
