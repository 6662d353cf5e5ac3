package macgregor

import (
	"math"
	"slices"

	"github.com/nnlab-go/course/nnlab/internal/mistake"
	"github.com/nnlab-go/course/nnlab/internal/vec"
	"github.com/nnlab-go/course/nnlab/pattern"
	"github.com/nnlab-go/course/nnlab/unit"
)

// Layer is a group of neurons with the same parameters.
type Layer struct {
	Params NeuronParams

	net  *Net
	name string
	rows int

	membrane, potassium []float64
	input               []float64 // the excitatory conductance from outside the net
	fires               []bool
	traces              []senderTrace
	flags               []unit.Flags

	// These are worked out in each step.
	excitation, inhibition []float64 // conductances
	exponents, shares      []float64 // room for charge

	// These follow from fires and flags, and are listed again before each run.
	spikes []int32 // the live neurons that fire, in order
	held   []heldNeuron
}

// A heldNeuron is clamped or deactivated, and gets its values back after each step.
type heldNeuron struct {
	index               int32
	membrane, potassium float64
}

// Name is the name that the layer was given.
func (l *Layer) Name() string { return l.name }

// Len is the number of neurons.
func (l *Layer) Len() int { return len(l.membrane) }

func (l *Layer) index(neuron int) int {
	mistake.UnlessIndex("neuron", neuron, l.Len())
	return neuron
}

// SetInput gives the neurons a steady excitatory conductance from outside the net:
// one for all, or one for each. Useful values are hundredths.
func (l *Layer) SetInput(conductances ...float64) {
	if len(conductances) != 1 && len(conductances) != l.Len() {
		mistake.Panicf("there are %d inputs for the %d neurons of layer %q: give one for each, or one for all", len(conductances), l.Len(), l.name)
	}
	for _, g := range conductances {
		checkInput(g)
	}
	for i := range l.input {
		l.input[i] = conductances[min(i, len(conductances)-1)]
	}
}

func checkInput(conductance float64) { mistake.UnlessWithin("the input", conductance, 0, MaxStrength) }

// SetInputOf sets the input of one neuron.
func (l *Layer) SetInputOf(neuron int, conductance float64) {
	checkInput(conductance)
	l.input[l.index(neuron)] = conductance
}

// SetRandomInput gives each neuron a steady input of its own, drawn from low to high.
func (l *Layer) SetRandomInput(low, high float64) {
	checkInput(low)
	mistake.UnlessWithin("the highest input", high, low, MaxStrength)
	for i := range l.input {
		l.input[i] = l.net.draws().Between(low, high)
	}
}

// Present gives an input to the neurons that are on in a pattern, and none to the others.
func (l *Layer) Present(p pattern.Pattern, conductance float64) {
	checkInput(conductance)
	if p.Len() != l.Len() {
		mistake.Panicf("the pattern has %d units but layer %q has %d neurons", p.Len(), l.name, l.Len())
	}
	clear(l.input)
	for i := range p.Active() {
		l.input[i] = conductance
	}
}

// Input returns a neuron's input from outside.
func (l *Layer) Input(neuron int) float64 { return l.input[l.index(neuron)] }

// Membrane returns a neuron's potential: 0 at rest and 1 at the threshold.
func (l *Layer) Membrane(neuron int) float64 { return l.membrane[l.index(neuron)] }

// SetMembrane sets a neuron's potential.
func (l *Layer) SetMembrane(neuron int, potential float64) {
	mistake.UnlessWithin("the membrane potential (0 is rest and 1 the threshold)", potential, inhibitoryReversal, excitatoryReversal)
	l.membrane[l.index(neuron)] = potential
}

// Fires reports whether a neuron is firing now.
func (l *Layer) Fires(neuron int) bool { return l.fires[l.index(neuron)] }

// SetFires gives a neuron a spike now, or takes it away. The next step sends it.
func (l *Layer) SetFires(neuron int, fires bool) { l.fires[l.index(neuron)] = fires }

// SetFlags clamps, deactivates or frees a neuron. One that is clamped while it
// fires does so every ms.
func (l *Layer) SetFlags(neuron int, flags unit.Flags) { l.flags[l.index(neuron)] = flags }

// Reset closes the layer's receptors and puts its free neurons at rest. Inputs stay.
func (l *Layer) Reset() {
	for i, flags := range l.flags {
		if flags.Free() {
			l.membrane[i], l.potassium[i], l.fires[i] = 0, 0, false
		}
	}
	clear(l.traces)
	for _, t := range l.net.tracts {
		if t.to == l {
			t.channels = [receptors]channel{}
		}
	}
}

func (l *Layer) relist() {
	l.spikes, l.held = l.spikes[:0], l.held[:0]
	for i, flags := range l.flags {
		if l.fires[i] && flags.Live() {
			l.spikes = append(l.spikes, int32(i))
		}
		if !flags.Free() {
			l.held = append(l.held, heldNeuron{int32(i), l.membrane[i], l.potassium[i]})
		}
	}
}

// open starts a step, before the tracts add their conductances.
func (l *Layer) open() {
	copy(l.excitation, l.input)
	clear(l.inhibition)
	for _, i := range l.spikes {
		l.traces[i].addSpike(l.net.time)
	}
}

// conductances returns those that a receptor adds to.
func (l *Layer) conductances(r Receptor) []float64 {
	if r == AMPA || r == NMDA {
		return l.excitation
	}
	return l.inhibition
}

// update ends a step, with new potentials and new spikes.
func (l *Layer) update() {
	l.adapt()
	if l.Params.Euler {
		l.eulerStep()
	} else {
		l.charge()
	}
	for _, h := range l.held {
		l.membrane[h.index], l.potassium[h.index] = h.membrane, h.potassium
	}
	for _, i := range l.spikes {
		l.fires[i] = !l.flags[i].Free()
	}
	l.spikes = vec.AppendAtLeast(l.spikes[:0], l.membrane, l.Params.Threshold)
	for _, i := range l.spikes {
		l.fires[i] = l.fires[i] || l.flags[i].Free()
	}
	if len(l.held) > 0 {
		l.relist()
	}
}

// runaway is a potential that only unstable steps reach.
const runaway = 1e6

func (l *Layer) checkStable() {
	if i := slices.IndexFunc(l.membrane, func(e float64) bool { return math.Abs(e) > runaway }); i >= 0 {
		mistake.Panicf("forward Euler has diverged: at %d ms neuron %d of layer %q is at %.3g mV (set Euler to false, or use weaker input)",
			l.net.time, i, l.name, Millivolts(l.membrane[i]))
	}
}
