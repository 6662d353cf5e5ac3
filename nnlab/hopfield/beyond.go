package hopfield

import (
	"fmt"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/nnlab-go/course/nnlab/internal/mistake"
	"github.com/nnlab-go/course/nnlab/internal/progress"
	"github.com/nnlab-go/course/nnlab/internal/vec"
	"github.com/nnlab-go/course/nnlab/internal/words"
	"github.com/nnlab-go/course/nnlab/matrix"
	"github.com/nnlab-go/course/nnlab/pattern"
)

type namedRule string

const (
	// Storkey is a rule that learns one pattern at a time, like Hebb's, but
	// corrects for what the net holds already.
	Storkey namedRule = "Storkey"
	// PseudoInverse is a rule that makes every pattern a fixed point, however
	// alike they are, as long as there are clearly fewer patterns than units.
	PseudoInverse namedRule = "pseudo-inverse"
)

func (r namedRule) String() string         { return string(r) }
func (r namedRule) convention() Convention { return Lab }

func (r namedRule) store(net *Net, patterns []pattern.Pattern) (stored int) {
	w, learn := matrix.Matrix(nil), project
	if r == Storkey {
		w, learn = net.Weights(), storkey
	} else {
		// The rule needs the diagonal that the net drops, so it starts from the beginning.
		w = matrix.Zeros(net.Units(), net.Units())
		for _, m := range net.memories {
			project(w, m.Pattern.Signs())
		}
	}
	stored = progress.Repeat("Storing", len(patterns), func(i int) { learn(w, patterns[i].Signs()) })
	for _, row := range w {
		// Where a weight is 0 on paper, what rounding has left would break a tie.
		vec.Flush(row, 1e-12)
	}
	net.adopt(w, len(patterns))
	return stored
}

// adopt gives the net the weights that a rule has made of some patterns, less their
// diagonal. It takes all of them or none.
func (n *Net) adopt(w matrix.Matrix, patterns int) {
	for to, row := range w {
		if len(row) != len(w) {
			mistake.Panicf("the %v rule has left %d numbers in row %d of the weights, which needs %d", n.rule, len(row), to, len(w))
		}
		row[to] = 0
		if slices.ContainsFunc(row, isTooLarge) {
			mistake.Panicf("the %v rule cannot store %s in %s: a weight grows past %g or is no number at all, so the net stays as it was",
				n.rule, words.Count(patterns, "pattern"), words.Count(n.Units(), "unit"), maxWeight)
		}
	}
	n.setWeights(w)
}

type ownRule struct {
	name  string
	learn func(w matrix.Matrix, states []float64)
}

// OwnRule makes a rule of your own function, to give to [Store]. The function is
// called once for each pattern, with its states as 1 and -1, and changes the
// weights w. They start at 0, and their diagonal is cleared at the end.
func OwnRule(name string, learn func(w matrix.Matrix, states []float64)) Rule {
	if learn == nil {
		mistake.Panicf("the rule %q has no function yet", name)
	}
	return ownRule{name, learn}
}

func (r ownRule) String() string         { return r.name }
func (r ownRule) convention() Convention { return Lab }

func (r ownRule) store(net *Net, patterns []pattern.Pattern) (stored int) {
	if r.learn == nil {
		mistake.Panicf("a net with a rule of your own learns only once: give all its patterns to hopfield.Store")
	}
	w := net.Weights()
	stored = progress.Repeat("Storing", len(patterns), func(i int) { r.learn(w, patterns[i].Signs()) })
	net.adopt(w, len(patterns))
	return stored
}

// dense is the degree of the energy, or exponential.
type dense int

const exponential dense = 0

// Dense is a dense associative memory, whose energy is -Σ match^degree over the
// stored patterns. Degree 2 behaves as Hebb's rule; a higher one holds far more.
func Dense(degree int) Rule {
	mistake.UnlessWithin("the degree", degree, 2, 50)
	return dense(degree)
}

// DenseExponential is [Dense] with exp(match) in place of a power. Its energy
// is given as -ln Σ exp(match).
func DenseExponential() Rule { return exponential }

func (d dense) String() string {
	if d == exponential {
		return "dense (exponential)"
	}
	return fmt.Sprintf("dense (degree %d)", int(d))
}

func (dense) convention() Convention { return Lab }

func (dense) store(net *Net, patterns []pattern.Pattern) int { return net.admit(patterns) }

// maxHeld is the most patterns times units in a net that holds the patterns themselves.
// A run needs 8 bytes for each.
const maxHeld = 50_000_000

func (n *Net) admit(patterns []pattern.Pattern) int {
	if count := len(n.memories) + len(patterns); count > maxHeld/n.Units() {
		mistake.Panicf("with the %v rule a net of %d units holds at most %d patterns, not %d", n.rule, n.Units(), maxHeld/n.Units(), count)
	}
	return len(patterns)
}

func (d dense) respond(inputs []float64, patterns [][]float64, state []float64) (energy float64) {
	all := matches(patterns, state, 1)
	if d == exponential {
		largest := slices.Max(all)
		denseInputs(inputs, patterns, all, state, func(match float64) float64 { return math.Exp(match - largest) })
		return -floats.LogSumExp(all)
	}
	power := func(match float64) float64 { return vec.Power(match, int(d)) }
	denseInputs(inputs, patterns, all, state, power)
	for _, match := range all {
		energy -= power(match)
	}
	return energy
}

// modern is beta.
type modern float64

// Modern is the modern Hopfield net, for patterns: each step is [ModernUpdate]
// on all units, rounded to on and off. A large beta picks one stored pattern,
// a small one blends them.
func Modern(beta float64) Rule {
	checkBeta(beta)
	return modern(beta)
}

func (m modern) String() string       { return fmt.Sprintf("modern (β = %v)", float64(m)) }
func (modern) convention() Convention { return Lab }

func (modern) store(net *Net, patterns []pattern.Pattern) int { return net.admit(patterns) }

func (m modern) respond(inputs []float64, patterns [][]float64, state []float64) (energy float64) {
	copy(inputs, ModernUpdate(patterns, state, float64(m)))
	return ModernEnergy(patterns, state, float64(m))
}

func checkBeta(beta float64) { mistake.UnlessWithin("beta", beta, 1e-9, 1e9) }

// matches returns beta times the dot product of the state with each pattern.
func matches(patterns [][]float64, state []float64, beta float64) []float64 {
	checkBeta(beta)
	if len(patterns) == 0 {
		mistake.Panicf("the net has stored no patterns yet")
	}
	all := make([]float64, len(patterns))
	for k, x := range patterns {
		if len(x) != len(state) {
			mistake.Panicf("the state has %d numbers but pattern %d has %d", len(state), k, len(x))
		}
		all[k] = beta * vec.Dot(x, state)
	}
	mistake.Check(mistake.NotFinite("the list of matches between the state and the patterns", all))
	return all
}
