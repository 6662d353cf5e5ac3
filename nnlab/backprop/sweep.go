package backprop

import (
	"github.com/nnlab-go/course/nnlab/internal/mistake"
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
	n.prepare()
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

// downsweep finds every δ before it changes any weight.
func (n *Net) downsweep() {
	for k := range n.order {
		l := n.order[len(n.order)-1-k]
		l.blame(n.ruleOf(l))
		for _, i := range l.flagged {
			l.deltas[i] = 0 // its input makes no difference to what it sends
		}
	}
	alwaysOn := 1.0
	if n.FixedBiases {
		alwaysOn = 0
	}
	for _, l := range n.order {
		if l.learn(alwaysOn, n.Momentum); !l.mayLag {
			l.weights.Settle()
		}
	}
}

func (n *Net) ruleOf(l *Layer) Rule {
	if l.IsOutput() {
		return n.Rule
	}
	return Logistic
}

// prepare passes the settings on. It keeps the last changes only while momentum needs them.
func (n *Net) prepare() {
	for _, l := range n.order {
		if l.etas[0] != n.Eta {
			for i := range l.etas {
				l.etas[i] = n.Eta
			}
		}
		if n.Momentum == 0 {
			l.changes = nil
		} else if changes := l.lastChanges(); n.FixedBiases {
			clear(changes.Row(l.senders))
		}
	}
}
