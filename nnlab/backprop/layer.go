package backprop

import (
	"math"
	"slices"

	"github.com/nnlab-go/course/nnlab/dataset"
	"github.com/nnlab-go/course/nnlab/internal/lists"
	"github.com/nnlab-go/course/nnlab/internal/mistake"
	"github.com/nnlab-go/course/nnlab/unit"
)

// Layer is a row of units in a [Net], counted from 0.
type Layer struct {
	name            string
	totalInputs     []float64
	sent            []float64 // the activations, but 0 for a deactivated unit
	targets, deltas []float64
	in, out         []*Tract
	bias            *Tract // from one unit that is always on; nil in an input layer
	contextOf       *Layer // the layer that this one copies, if it is a context layer
	flags           []unit.Flags
	flagged         []int         // the units that have a flag
	held            []float64     // their activations
	scale           dataset.Scale // of its variables, from its first training on
}

func newLayer(name string, units int) *Layer {
	zeros := func() []float64 { return make([]float64, units) }
	return &Layer{name: name, totalInputs: zeros(), sent: zeros(), targets: zeros(), deltas: zeros(), held: zeros(), flags: make([]unit.Flags, units)}
}

// Name is what the layer is called.
func (l *Layer) Name() string { return l.name }

// Len is the number of units.
func (l *Layer) Len() int { return len(l.sent) }

// IsInput reports whether no tract leads to the layer.
func (l *Layer) IsInput() bool { return len(l.in) == 0 }

// takesCases reports whether a task's inputs go to the layer.
func (l *Layer) takesCases() bool { return l.IsInput() && l.contextOf == nil }

// IsOutput reports whether the layer receives a tract and sends none.
func (l *Layer) IsOutput() bool { return len(l.out) == 0 && len(l.in) > 0 }

// Activation returns the activation of a unit.
func (l *Layer) Activation(i int) float64 {
	if l.Flags(i).Free() {
		return l.sent[i]
	}
	return l.held[i]
}

// Activations returns a copy of all activations.
func (l *Layer) Activations() []float64 {
	all := slices.Clone(l.sent)
	for _, i := range l.flagged {
		all[i] = l.held[i]
	}
	return all
}

// SetActivation sets the activation of a unit, even a clamped one.
func (l *Layer) SetActivation(i int, value float64) {
	l.held[l.index(i)] = finite("the activation", value)
	l.send(i, value)
}

// SetActivations sets the activations of all units.
func (l *Layer) SetActivations(values ...float64) { l.setAll("activations", values, l.SetActivation) }

func (l *Layer) send(i int, value float64) {
	if !l.flags[i].Live() {
		value = 0
	}
	l.sent[i] = value
}

// Target returns the activation that a unit should learn to have. Only those of
// output layers are used.
func (l *Layer) Target(i int) float64 { return l.targets[l.index(i)] }

// SetTarget sets the target of a unit.
func (l *Layer) SetTarget(i int, value float64) { l.targets[l.index(i)] = finite("the target", value) }

// SetTargets sets the targets of all units.
func (l *Layer) SetTargets(values ...float64) { l.setAll("targets", values, l.SetTarget) }

// Bias returns the weight onto a unit from a sender that is always 1. It is 0 in
// an input layer.
func (l *Layer) Bias(i int) float64 {
	mistake.UnlessIndex("unit", i, l.Len())
	if l.IsInput() {
		return 0
	}
	return l.biases()[i]
}

func (l *Layer) biases() []float64 { return l.bias.weights.Values()[:l.Len()] }

// SetBias sets the bias of a unit.
func (l *Layer) SetBias(i int, value float64) {
	if l.IsInput() {
		mistake.Panicf("no tract leads to layer %q, so its units have no bias", l.name)
	}
	l.biases()[l.index(i)] = finite("the bias", value)
}

// SetBiases sets the biases of all units.
func (l *Layer) SetBiases(values ...float64) { l.setAll("biases", values, l.SetBias) }

// Flags says whether a unit is clamped or deactivated.
func (l *Layer) Flags(i int) unit.Flags { return l.flags[l.index(i)] }

// SetFlags clamps, deactivates or frees a unit. No error passes back through a
// unit with a flag, because its input makes no difference to what it sends.
func (l *Layer) SetFlags(i int, flags unit.Flags) {
	value := l.Activation(i)
	l.flags[i], l.held[i] = flags, value
	l.send(i, value)
	l.flagged = lists.SetMember(l.flagged, i, !flags.Free())
	if !flags.Live() {
		l.stopMomentum(i)
	}
}

// stopMomentum keeps the weights of a deactivated unit from rolling on.
func (l *Layer) stopMomentum(i int) {
	for _, t := range l.incoming() {
		if t.changes != nil {
			for from := range t.from.Len() {
				t.changes.Set(i, from, 0)
			}
		}
	}
	for _, t := range l.out {
		if t.changes != nil {
			clear(t.changes.Column(i))
		}
	}
}

// incoming is all that learns onto the layer: its tracts, and then its biases.
func (l *Layer) incoming() []*Tract {
	if l.IsInput() {
		return nil
	}
	return append(slices.Clone(l.in), l.bias)
}

// Reset sets the activation of every free unit to 0.
func (l *Layer) Reset() { l.fill(0) }

func (l *Layer) fill(activation float64) {
	for i, flags := range l.flags {
		if flags.Free() {
			l.sent[i] = activation
		}
	}
}

// holdFlagged undoes what a sweep did to the clamped and deactivated units.
func (l *Layer) holdFlagged() {
	for _, i := range l.flagged {
		l.send(i, l.held[i])
	}
}

func (l *Layer) index(i int) int {
	mistake.UnlessIndex("unit", i, l.Len())
	return i
}

func (l *Layer) setAll(what string, values []float64, set func(int, float64)) {
	if len(values) != l.Len() {
		mistake.Panicf("there are %d %s but layer %q has %d units", len(values), what, l.name, l.Len())
	}
	for i, value := range values {
		set(i, value)
	}
}

func finite(name string, value float64) float64 {
	if math.IsNaN(value) || math.IsInf(value, 0) {
		mistake.Panicf("%s is %v, but it must be an ordinary number", name, value)
	}
	return value
}
