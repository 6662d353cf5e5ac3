package backprop

import "github.com/nnlab-go/course/nnlab/internal/vec"

// Rule says how output units answer their total input u, and so how the net
// learns. Hidden units are always logistic.
type Rule string

// The rules.
const (
	Logistic  Rule = "logistic"  // a = 1/(1 + e^−u): backpropagation
	Linear    Rule = "linear"    // a = u: the delta rule
	Threshold Rule = "threshold" // a = 1 if u > 0, else 0: the perceptron
)

// activate sums each unit's input, u = bias + Σ w·a, and turns it into an activation.
func (l *Layer) activate(rule Rule) {
	l.weights.Apply(l.sent, l.received(), rule == Logistic)
	if rule == Threshold {
		for i, u := range l.sent {
			if l.sent[i] = 0; u > 0 {
				l.sent[i] = 1
			}
		}
	}
}

// blame gives each unit its share δ of the error. An output unit starts from
// target − a, and a hidden unit from Σ w·δ over the units that it sends to. A
// logistic unit multiplies that by its slope, a(1 − a).
func (l *Layer) blame(rule Rule) {
	switch {
	case !l.IsOutput():
		soFar := l.zeros
		for _, t := range l.out {
			t.to.weights.Back(l.deltas, soFar, t.first, t.to.deltas)
			soFar = l.deltas
		}
		vec.TimesLogisticSlope(l.deltas, l.sent)
	case rule == Logistic:
		vec.SubtractTimesLogisticSlope(l.deltas, l.targets, l.sent)
	default:
		vec.Subtract(l.deltas, l.targets, l.sent)
	}
}

// learn changes each weight by Δw = η·δ·a + momentum·(the last Δw), where δ belongs
// to the receiver and a to the sender. A bias is a weight from a sender that is
// always on: its a is 1, or 0 to keep it fixed.
func (l *Layer) learn(alwaysOn, momentum float64) {
	if momentum == 0 {
		l.weights.AddOuter(l.received(), alwaysOn, l.deltas, l.etas)
		return
	}
	vec.Scale(l.changes.Values(), momentum)
	l.changes.AddOuter(l.received(), alwaysOn, l.deltas, l.etas)
	vec.AddScaled(l.weights.Values(), 1, l.changes.Values())
}
