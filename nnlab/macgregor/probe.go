package macgregor

import (
	"fmt"

	"github.com/nnlab-go/course/nnlab/internal/lists"
	"github.com/nnlab-go/course/nnlab/internal/mistake"
)

// Probe asks [Net.Run] to record something.
type Probe struct {
	layer  *Layer
	traces []trace // if there are none, it records the layer's spikes
}

type quantity int

const (
	membraneTrace quantity = iota
	conductanceTrace
	weightTrace
)

// potassium stands beside the receptors in a probe of conductances.
const potassium = Receptor(receptors)

// A trace is one number, recorded at the start of a run and after every ms.
type trace struct {
	source
	name   string
	values []float64
}

type source struct {
	quantity quantity
	layer    *Layer
	neuron   int
	receptor Receptor
	tract    *Tract
	sender   int
}

// Spikes records when each neuron of a layer fires, for a raster.
func Spikes(l *Layer) Probe { return Probe{layer: l} }

// Membrane records the potential of some neurons, or of neuron 0 if given none.
func Membrane(l *Layer, neurons ...int) Probe {
	if len(neurons) == 0 {
		neurons = []int{0}
	}
	return Probe{l, lists.Map(neurons, func(i int) trace {
		return trace{source: source{quantity: membraneTrace, layer: l, neuron: l.index(i)}, name: l.nameOf(i)}
	})}
}

// Conductances records how far the receptors and potassium channels of a neuron are open.
func Conductances(l *Layer, neuron int) Probe {
	p := Probe{layer: l}
	for r := range potassium + 1 {
		name := "potassium"
		if r != potassium {
			name = r.String()
		}
		if len(l.net.layers) > 2 || l.Len() > 1 {
			name += " of " + l.nameOf(neuron)
		}
		p.traces = append(p.traces, trace{source: source{quantity: conductanceTrace, layer: l, neuron: l.index(neuron), receptor: r}, name: name})
	}
	return p
}

// Weights records the weights onto a receiver from some senders, or from all if given none.
func Weights(t *Tract, to int, from ...int) Probe {
	if len(from) == 0 {
		from = lists.Filter(lists.Below[int](t.from.Len()), func(j int) bool {
			_, found := t.find(to, j)
			return found
		})
	}
	if len(from) == 0 {
		mistake.Panicf("the tract has no connection to neuron %d, so there is no weight to record", to)
	}
	return Probe{t.to, lists.Map(from, func(j int) trace {
		t.find(to, j)
		name := fmt.Sprintf("to %s from %s", t.to.nameOf(to), t.from.nameOf(j))
		return trace{source: source{quantity: weightTrace, tract: t, neuron: to, sender: j}, name: name}
	})}
}

func (l *Layer) nameOf(neuron int) string {
	if l.Len() == 1 {
		return l.name
	}
	return fmt.Sprintf("%s %d", l.name, neuron)
}

func (s source) read() float64 {
	switch {
	case s.quantity == membraneTrace:
		return s.layer.membrane[s.neuron]
	case s.quantity == weightTrace:
		return s.tract.Weight(s.neuron, s.sender)
	case s.receptor == potassium:
		return s.layer.potassium[s.neuron]
	}
	sum := 0.0
	for _, t := range s.layer.net.tracts {
		if c := t.channels[s.receptor]; t.to == s.layer && c.Decaying != nil {
			sum += c.Decaying[s.neuron] - c.Rising[s.neuron]
		}
	}
	return sum
}
