package tracelink

import (
	"errors"
	"fmt"
	"slices"

	"github.com/nnlab-go/course/nnlab/internal/random"
)

// State is all that changes in a net once it is built, as plain data for a file.
// It shares the net's memory, so it holds only until the net next changes.
type State struct {
	Stream uint64       `json:"Stream,string"`
	Layers []layerState `json:"Layers"`
	Tracts []tractState `json:"Tracts"`
}

type layerState struct {
	Params     LayerParams `json:"Params"`
	On         []bool      `json:"On"`
	Inhibition inhibition  `json:"Inhibition"`
}

type tractState struct {
	Params  TractParams `json:"Params"`
	Weights []float64   `json:"Weights"` // by sender
}

// State returns the net's state.
func (n *Net) State() State {
	s := State{Stream: uint64(n.stream)}
	for _, l := range n.layers {
		s.Layers = append(s.Layers, layerState{l.Params, l.on, l.inhibition})
	}
	for _, t := range n.tracts {
		s.Tracts = append(s.Tracts, tractState{t.Params, t.weights})
	}
	return s
}

// Restore takes over the state of a net with the same layers and tracts.
func (n *Net) Restore(s State) error {
	if len(s.Layers) != len(n.layers) || len(s.Tracts) != len(n.tracts) {
		return errors.New("the state is that of another net")
	}
	for i, l := range n.layers {
		if len(s.Layers[i].On) != l.Len() {
			return fmt.Errorf("layer %q has %d units, but its state has %d", l.name, l.Len(), len(s.Layers[i].On))
		}
	}
	for i, t := range n.tracts {
		if weights := s.Tracts[i].Weights; len(weights) != len(t.weights) || !(slices.Min(weights) >= 0 && slices.Max(weights) <= 1) {
			return fmt.Errorf("the tract to %q from %q needs %d weights from 0 to 1", t.to.name, t.from.name, len(t.weights))
		}
	}
	n.stream = random.Stream(s.Stream)
	for i, l := range n.layers {
		saved := s.Layers[i]
		l.Params, l.on, l.inhibition = saved.Params, slices.Clone(saved.On), saved.Inhibition
	}
	for i, t := range n.tracts {
		t.Params = s.Tracts[i].Params
		for k, weight := range s.Tracts[i].Weights {
			t.set(int32(k%t.to.Len()), k/t.to.Len(), weight)
		}
	}
	return nil
}
