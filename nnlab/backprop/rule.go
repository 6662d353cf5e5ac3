package backprop

import "github.com/nnlab-go/course/nnlab/internal/vec"

// Rule says how output units answer their total input u, and so how the net
// learns. Hidden units are always logistic.
type Rule string

// The rules.
const (
	Logistic     Rule = "logistic"      // a = σ(u) = 1/(1 + e^−u): backpropagation
	CrossEntropy Rule = "cross-entropy" // a = σ(u) too, but a unit that is sure and wrong still learns
	Linear       Rule = "linear"        // a = u: the delta rule
	Threshold    Rule = "threshold"     // a = 1 if u > 0, else 0: the perceptron
)

// isLogistic reports whether the output units answer with σ(u), from 0 to 1.
func (r Rule) isLogistic() bool { return r == Logistic || r == CrossEntropy }

// activate is the upsweep of one layer, whose units i receive from units j:
//
//	u_i = b_i + Σ_j w_ij·a_j        a_i = σ(u_i)
func (l *Layer) activate(rule Rule) {
	u, a := l.totalInputs, l.sent
	copy(u, l.biases())
	for _, t := range l.in {
		vec.AddMulVec(u, t.weights, t.from.sent)
	}
	switch rule {
	case Logistic, CrossEntropy:
		vec.Logistic(a, u)
	case Linear:
		copy(a, u)
	case Threshold:
		for i := range a {
			a[i] = step(u[i])
		}
	}
}

func step(u float64) float64 {
	if u > 0 {
		return 1
	}
	return 0
}

// slope is that of σ, where its value is a.
func slope(a float64) float64 { return a * (1 - a) }

// blameOutput gives each output unit its share of the error. Only the Logistic rule has the slope in it:
//
//	δ_i = (t_i − a_i)·a_i(1 − a_i)
func (l *Layer) blameOutput(rule Rule) {
	hasSlope := rule == Logistic
	for i, a := range l.sent {
		delta := l.targets[i] - a
		if hasSlope {
			delta *= slope(a)
		}
		l.deltas[i] = delta
	}
}

// blameHidden collects the blame of the units k that a hidden unit sends to:
//
//	δ_i = (Σ_k w_ki·δ_k)·a_i(1 − a_i)
func (l *Layer) blameHidden() {
	deltas := l.deltas
	clear(deltas)
	for _, t := range l.out {
		vec.AddMulVecTransposed(deltas, t.weights, t.to.deltas)
	}
	for i, a := range l.sent {
		deltas[i] *= slope(a)
	}
}

// learn changes the weights of a tract. The biases are a tract too, from a sender whose a is always 1.
//
//	Δw_ij = η·δ_i·a_j + momentum·(the last Δw_ij)
func (t *Tract) learn(eta, momentum float64) {
	deltas, a := t.to.deltas, t.from.sent
	if momentum == 0 {
		vec.AddOuter(t.weights, eta, deltas, a)
		return
	}
	vec.Scale(t.changes.Values(), momentum)
	vec.AddOuter(t.changes, eta, deltas, a)
	vec.AddScaled(t.weights.Values(), 1, t.changes.Values())
}
