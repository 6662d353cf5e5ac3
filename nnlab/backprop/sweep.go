package backprop

import (
	"slices"

	"github.com/nnlab-go/course/nnlab/internal/mistake"
)

// Upsweep computes the activations of all layers from those of the input layers.
// First each context layer copies what the last upsweep left.
func (n *Net) Upsweep() {
	mistake.Check(n.checkReady())
	n.upsweep()
	for _, l := range n.order {
		if mistake.NotFinite("", l.sent) != nil {
			mistake.Panicf("the net has diverged: the activations of layer %q grew beyond any number, so start again with a smaller Eta than %v", l.name, n.Eta)
		}
	}
}

// Downsweep compares the output layers with their targets and changes every
// weight and bias once. It uses the activations that the last upsweep left.
func (n *Net) Downsweep() {
	mistake.Check(n.checkReady())
	n.prepareMomentum()
	n.downsweep()
}

// SquaredError is ½ Σ (target − activation)² over the output units that are not deactivated.
func (n *Net) SquaredError() float64 {
	sum := 0.0
	for _, l := range n.outputLayers() {
		for i, a := range l.sent {
			if l.flags[i].Live() {
				sum += (l.targets[i] - a) * (l.targets[i] - a) / 2
			}
		}
	}
	return sum
}

func (n *Net) upsweep() {
	for _, l := range n.contexts {
		copy(l.sent, l.contextOf.sent)
		l.holdFlagged()
	}
	for _, l := range n.order {
		if l.IsOutput() {
			l.activate(n.Rule)
		} else {
			l.activate(Logistic)
		}
		l.holdFlagged()
	}
}

// downsweep finds every δ before it changes any weight.
func (n *Net) downsweep() {
	for _, l := range slices.Backward(n.order) {
		if l.IsOutput() {
			l.blameOutput(n.Rule)
		} else {
			l.blameHidden()
		}
		for _, i := range l.flagged {
			l.deltas[i] = 0 // its input makes no difference to what it sends
		}
	}
	for _, l := range n.order {
		for _, t := range l.in {
			t.learn(n.Eta, n.Momentum)
		}
		if !n.FixedBiases {
			l.bias.learn(n.Eta, n.Momentum)
		}
	}
}

// prepareMomentum must come before a downsweep, whenever the settings may have changed.
func (n *Net) prepareMomentum() {
	for _, t := range n.tracts {
		t.rememberChanges(n.Momentum != 0)
	}
	for _, l := range n.order {
		l.bias.rememberChanges(n.Momentum != 0 && !n.FixedBiases)
	}
}
