package backprop

import (
	"math"
	"slices"

	"github.com/nnlab-go/course/nnlab/dataset"
	"github.com/nnlab-go/course/nnlab/internal/mistake"
	"github.com/nnlab-go/course/nnlab/internal/vec"
	"github.com/nnlab-go/course/nnlab/unit"
)

// Layer is a row of units in a [Net], counted from 0.
type Layer struct {
	name            string
	sent            []float64 // the activations, but 0 for a deactivated unit
	targets, deltas []float64
	etas            []float64 // the learning rate of each unit; only in TrainRates do they differ
	zeros           []float64 // where a sum starts
	in, out         []*Tract
	senders         int         // the units that send to it, tract after tract
	gathered        []float64   // their activations, if there are several tracts
	weights         *vec.Affine // from each of them, and the biases
	changes         *vec.Affine // the last change of each of those; nil without momentum
	mayLag          bool        // its weights may change as late as the next upsweep
	flags           []unit.Flags
	flagged         []int         // the units that have a flag
	held            []float64     // their activations
	scale           dataset.Scale // of its variables, from its first training on
}

func newLayer(name string, units int) *Layer {
	zeros := func() []float64 { return make([]float64, units) }
	return &Layer{name: name, sent: zeros(), targets: zeros(), deltas: zeros(), held: zeros(),
		etas: zeros(), zeros: zeros(), flags: make([]unit.Flags, units)}
}

func (l *Layer) newWeights() *vec.Affine { return new(vec.NewAffine(l.senders, l.Len())) }

func (l *Layer) lastChanges() *vec.Affine {
	if l.changes == nil {
		l.changes = l.newWeights()
	}
	return l.changes
}

// addSenders makes room for their weights.
func (l *Layer) addSenders(count int) {
	before := l.senders
	l.senders += count
	grow := func(old *vec.Affine) *vec.Affine {
		grown := l.newWeights()
		if old != nil {
			copy(grown.Values(), old.Values())
			copy(grown.Row(l.senders), old.Row(before))
			clear(grown.Row(before))
		}
		return grown
	}
	if l.weights = grow(l.weights); l.changes != nil {
		l.changes = grow(l.changes)
	}
	if before > 0 {
		l.gathered = make([]float64, l.senders)
	}
}

// received is the activations of its senders.
func (l *Layer) received() []float64 {
	if len(l.in) == 1 {
		return l.in[0].from.sent
	}
	for _, t := range l.in {
		copy(l.gathered[t.first:], t.from.sent)
	}
	return l.gathered
}

// Name is what the layer is called.
func (l *Layer) Name() string { return l.name }

// Len is the number of units.
func (l *Layer) Len() int { return len(l.sent) }

// IsInput reports whether no tract leads to the layer.
func (l *Layer) IsInput() bool { return len(l.in) == 0 }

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
	if l.sent[i] = 0; l.flags[i].Live() {
		l.sent[i] = value
	}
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
func (l *Layer) Bias(i int) float64 { return l.biases()[l.index(i)] }

func (l *Layer) biases() []float64 {
	if l.IsInput() {
		return l.zeros
	}
	return l.weights.Row(l.senders)
}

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
	switch at, listed := slices.BinarySearch(l.flagged, i); {
	case listed && flags.Free():
		l.flagged = slices.Delete(l.flagged, at, at+1)
	case !listed && !flags.Free():
		l.flagged = slices.Insert(l.flagged, at, i)
	}
	if !flags.Live() {
		l.stopMomentum(i)
	}
}

// stopMomentum keeps the weights of a deactivated unit from rolling on.
func (l *Layer) stopMomentum(i int) {
	for from := 0; l.changes != nil && from <= l.senders; from++ {
		l.changes.Row(from)[i] = 0
	}
	for _, t := range l.out {
		if t.to.changes != nil {
			clear(t.to.changes.Row(t.first + i))
		}
	}
}

// Reset sets the activation of every free unit to 0.
func (l *Layer) Reset() {
	for i, flags := range l.flags {
		if flags.Free() {
			l.sent[i] = 0
		}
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
