package macgregor

import (
	"errors"
	"fmt"
	"math"
	"slices"
)

// State is all that changes in a net once it is wired, as plain data for a file.
// It shares the net's memory, so it holds only until the net next changes.
type State struct {
	Time   int          `json:"Time"`
	Layers []layerState `json:"Layers"`
	Tracts []tractState `json:"Tracts"`
}

type layerState struct {
	Params    NeuronParams  `json:"Params"`
	Membrane  []float64     `json:"Membrane"`
	Potassium []float64     `json:"Potassium"`
	Input     []float64     `json:"Input"`
	Fires     []bool        `json:"Fires"`
	Traces    []senderTrace `json:"Traces"`
}

type tractState struct {
	Params   TractParams        `json:"Params"`
	Weights  []float64          `json:"Weights"` // by sender
	Channels [receptors]channel `json:"Channels"`
}

// State returns the net's state.
func (n *Net) State() State {
	s := State{Time: n.time}
	for _, l := range n.layers {
		s.Layers = append(s.Layers, layerState{l.Params, l.membrane, l.potassium, l.input, l.fires, l.traces})
	}
	for _, t := range n.tracts {
		s.Tracts = append(s.Tracts, tractState{t.Params, t.weights, t.channels})
	}
	return s
}

// Restore takes over the state of a net with the same layers and wiring.
func (n *Net) Restore(s State) error {
	if len(s.Layers) != len(n.layers) || len(s.Tracts) != len(n.tracts) || s.Time < 0 {
		return errors.New("the state is that of another net")
	}
	for i, l := range n.layers {
		if !s.Layers[i].fits(l.Len(), s.Time) {
			return fmt.Errorf("the state of layer %q has the wrong size or an impossible value", l.name)
		}
	}
	for i, t := range n.tracts {
		if !s.Tracts[i].fits(t) {
			return fmt.Errorf("the state of the tract to %q from %q has the wrong size or an impossible value", t.to.name, t.from.name)
		}
	}
	n.time = s.Time
	for i, l := range n.layers {
		saved := s.Layers[i]
		l.membrane, l.potassium, l.input = slices.Clone(saved.Membrane), slices.Clone(saved.Potassium), slices.Clone(saved.Input)
		l.Params, l.fires, l.traces = saved.Params, slices.Clone(saved.Fires), slices.Clone(saved.Traces)
	}
	for i, t := range n.tracts {
		t.Params, t.weights = s.Tracts[i].Params, slices.Clone(s.Tracts[i].Weights)
		for r, c := range s.Tracts[i].Channels {
			t.channels[r] = channel{slices.Clone(c.Decaying), slices.Clone(c.Rising)}
		}
	}
	return nil
}

func (s layerState) fits(neurons, time int) bool {
	return holds(s.Membrane, neurons, -math.MaxFloat32, math.MaxFloat32) && holds(s.Potassium, neurons, 0, math.MaxFloat32) &&
		holds(s.Input, neurons, 0, MaxStrength) && len(s.Fires) == neurons && len(s.Traces) == neurons &&
		!slices.ContainsFunc(s.Traces, func(t senderTrace) bool { return t.Time < 0 || t.Time > time })
}

func (s tractState) fits(t *Tract) bool {
	return holds(s.Weights, t.Len(), 0, MaxStrength) && !slices.ContainsFunc(s.Channels[:], func(c channel) bool {
		return c.Decaying != nil && !(holds(c.Decaying, t.to.Len(), 0, math.MaxFloat32) && holds(c.Rising, t.to.Len(), 0, math.MaxFloat32))
	})
}

func holds(values []float64, count int, low, high float64) bool {
	return len(values) == count && !slices.ContainsFunc(values, func(v float64) bool { return !(v >= low && v <= high) })
}
