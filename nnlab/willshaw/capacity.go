package willshaw

import (
	"cmp"
	"math"
	"math/big"

	"github.com/nnlab-go/course/nnlab/internal/mistake"
)

// Load describes a net that has learned random pairs. Its methods say how well
// it retrieves them, by formula and by simulation.
type Load struct {
	Inputs, Outputs             int // the size of the net
	ActiveInputs, ActiveOutputs int // the units that are on in each pattern
	Pairs                       int
	Cue                         int // the active inputs that a cue keeps; all if 0
}

// MaxPairs is the most pairs in a [Load].
const MaxPairs = 10_000_000

// checked returns the load with its Cue filled in.
func (l Load) checked() Load {
	mistake.UnlessWithin("the number of inputs", l.Inputs, 1, MaxUnits)
	mistake.UnlessWithin("the number of outputs", l.Outputs, 1, MaxUnits)
	mistake.UnlessWithin("the number of active inputs", l.ActiveInputs, 1, l.Inputs)
	mistake.UnlessWithin("the number of active outputs", l.ActiveOutputs, 1, l.Outputs)
	mistake.UnlessWithin("the number of pairs", l.Pairs, 1, MaxPairs)
	mistake.UnlessWithin("the number of active inputs in the cue", l.Cue, 0, l.ActiveInputs)
	l.Cue = cmp.Or(l.Cue, l.ActiveInputs)
	return l
}

// Filled is the expected share q of weights that are 1.
func (l Load) Filled() float64 {
	l = l.checked()
	perPair := float64(l.ActiveInputs*l.ActiveOutputs) / float64(l.Inputs*l.Outputs)
	return 1 - math.Pow(1-perPair, float64(l.Pairs))
}

// RoughFalseOnes estimates the outputs that are wrongly on in one retrieval,
// giving each the chance q to the power of the cue's size. That treats the
// weights of a column as independent, and is too low for small nets.
func (l Load) RoughFalseOnes() float64 {
	l = l.checked()
	return float64(l.Outputs-l.ActiveOutputs) * math.Pow(l.Filled(), float64(l.Cue))
}

// FalseOnes is the exact expected number of outputs that are wrongly on in one
// retrieval. An intact net never misses an output that should be on.
func (l Load) FalseOnes() float64 {
	l = l.checked()
	// The terms are up to 2^Cue and nearly cancel, which a float64 cannot follow.
	number := func(n int) *big.Float { return new(big.Float).SetPrec(uint(l.Cue) + 192).SetInt64(int64(n)) }
	chance := number(0)
	ways := number(1)   // (−1)^s C(Cue, s)
	misses := number(1) // the chance that an input pattern has none of s given units
	for s := 0; s <= l.Cue; s++ {
		term := number(1)
		term.Sub(term, misses).Mul(term, number(-l.ActiveOutputs)).Quo(term, number(l.Outputs)).Add(term, number(1))
		term = power(term, l.Pairs-1)
		term.Mul(term, ways)
		if term.MantExp(nil) > -256 { // adding a far smaller number would take ages
			chance.Add(chance, term)
		}
		ways.Mul(ways, number(s-l.Cue)).Quo(ways, number(s+1))
		misses.Mul(misses, number(max(0, l.Inputs-l.ActiveInputs-s))).Quo(misses, number(max(1, l.Inputs-s)))
	}
	p, _ := chance.Float64()
	if p < 1e-45 { // all that is left is rounding
		return 0
	}
	return float64(l.Outputs-l.ActiveOutputs) * p
}

func power(base *big.Float, exponent int) *big.Float {
	result := new(big.Float).SetPrec(base.Prec()).SetInt64(1)
	for ; exponent > 0; exponent /= 2 {
		if exponent%2 == 1 {
			result.Mul(result, base)
		}
		base.Mul(base, base)
	}
	return result
}

// BitsPerWeight is the information that a large net holds in each weight when a
// share of them is 1 and a retrieval has about one false 1. It peaks at one
// half, with ln 2 = 0.693 bits.
func BitsPerWeight(filled float64) float64 {
	mistake.UnlessRate("the share of weights that are 1", filled)
	if filled == 0 || filled == 1 {
		return 0
	}
	return math.Log(filled) * math.Log1p(-filled) / math.Ln2
}
