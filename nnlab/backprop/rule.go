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
	a, soFar := l.sent, l.biases.weights
	for _, t := range l.in {
		vec.AddRows(a, soFar, t.from.sent, t.weights)
		soFar = a
	}
	switch rule {
	case Logistic:
		vec.Logistic(a)
	case Threshold:
		for i, u := range a {
			if a[i] = 0; u > 0 {
				a[i] = 1
			}
		}
	}
}

// blame gives each unit its share δ of the error. An output unit starts from
// target − a, and a hidden unit from Σ w·δ over the units that it sends to. A
// logistic unit multiplies that by its slope, a(1 − a).
func (l *Layer) blame(rule Rule) {
	if l.IsOutput() {
		vec.Subtract(l.deltas, l.targets, l.sent)
	} else {
		clear(l.deltas)
		for _, t := range l.out {
			vec.AddColumns(l.deltas, t.to.deltas, t.weights)
		}
	}
	if rule == Logistic {
		vec.TimesLogisticSlope(l.deltas, l.sent)
	}
}

// learn changes each weight by Δw = η·δ·a + momentum·(the last Δw), where δ
// belongs to the receiver and a to the sender.
func (c *connections) learn(a, deltas []float64, eta, momentum float64) {
	if momentum == 0 {
		vec.AddOuter(c.weights, eta, a, deltas)
		return
	}
	vec.Scale(c.changes, momentum)
	vec.AddOuter(c.changes, eta, a, deltas)
	vec.AddScaled(c.weights, 1, c.changes)
}
