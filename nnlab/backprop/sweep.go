package backprop

import (
	"slices"

	"github.com/nnlab-go/course/nnlab/internal/mistake"
	"github.com/nnlab-go/course/nnlab/internal/vec"
)

// Upsweep computes the activations of all layers from those of the input layers.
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
	for _, l := range n.order {
		l.activate(n.ruleOf(l))
		for _, i := range l.flagged {
			l.send(i, l.held[i])
		}
	}
}

// alwaysOn is the sender of the biases.
var alwaysOn = []float64{1}

// downsweep finds every δ before it changes any weight.
func (n *Net) downsweep() {
	for _, l := range slices.Backward(n.order) {
		l.blame(n.ruleOf(l))
		for _, i := range l.flagged {
			l.deltas[i] = 0 // its input makes no difference to what it sends
		}
		if l.rates != nil {
			vec.Multiply(l.deltas, l.rates)
		}
	}
	for _, l := range n.order {
		for _, t := range l.in {
			t.learn(t.from.sent, l.deltas, n.Eta, n.Momentum)
		}
		if !n.FixedBiases {
			l.biases.learn(alwaysOn, l.deltas, n.Eta, n.Momentum)
		}
	}
}

func (n *Net) ruleOf(l *Layer) Rule {
	if l.IsOutput() {
		return n.Rule
	}
	return Logistic
}

// prepareMomentum keeps the last changes only while momentum needs them.
func (n *Net) prepareMomentum() {
	prepare := func(c *connections) {
		if n.Momentum == 0 {
			c.changes = nil
		} else if len(c.changes) == 0 {
			c.changes = make([]float64, len(c.weights))
		}
	}
	for _, l := range n.order {
		prepare(&l.biases)
		for _, t := range l.in {
			prepare(&t.connections)
		}
	}
}
