// Package beyond checks the exercises of the notebook Beyond Hopfield.
package beyond

import (
	"math"

	"github.com/nnlab-go/course/nnlab"
	"github.com/nnlab-go/course/nnlab/exercise"
	"github.com/nnlab-go/course/nnlab/hopfield"
	"github.com/nnlab-go/course/nnlab/internal/lists"
	"github.com/nnlab-go/course/nnlab/pattern"
)

// Capacity checks how many random patterns 1,000 neurons can recall.
func Capacity(answer any) exercise.Verdict {
	return exercise.Check("Exercise 10.1", func() exercise.Verdict {
		const neurons = 1000
		if math.Abs(exercise.Number(answer)/neurons-hopfield.CriticalLoad()) > 0.013 {
			return exercise.Hint("Find the load at which the dashed curve drops. The load is patterns divided by neurons.")
		}
		return exercise.Right("The theory puts the edge at %.3f patterns per neuron.", hopfield.CriticalLoad())
	}, answer)
}

// Temperature checks for a temperature that melts mixtures but not memories.
func Temperature(answer any) exercise.Verdict {
	return exercise.Check("Exercise 10.2", func() exercise.Verdict {
		const finiteSize = 0.2 // the mixtures of the notebook's net melt this much sooner
		t := exercise.Number(answer)
		if hopfield.OverlapAtTemperature(t) < 0.5 {
			return exercise.Hint("That is so hot that the true memories melt too.")
		} else if t < hopfield.MixtureTemperature()-finiteSize {
			return exercise.Hint("There the net is still about as near to all three patterns. Look for where the two curves have parted.")
		}
		return exercise.Right("In theory mixtures melt at %.2f, and memories at 1.", hopfield.MixtureTemperature())
	}, answer)
}

// Degree checks the lowest degree at which a dense memory stores all ten digits.
func Degree(answer any) exercise.Verdict {
	return exercise.Check("Exercise 10.3", func() exercise.Verdict {
		degree, digits := exercise.Whole(answer), nnlab.Digits()
		holds := func(degree int) bool { return hopfield.Store(hopfield.Dense(degree), digits...).Holds(digits...) }
		if !holds(degree) {
			return exercise.Hint("At that degree some digits are not stable.")
		} else if degree > 2 && holds(degree-1) {
			return exercise.Hint("That stores them all, but so does a lower degree.")
		}
		return exercise.Right("A higher power shrinks the weak matches far more than the strong one.")
	}, answer)
}

// Attention checks the share of attention that the first of two patterns gets.
func Attention(answer any) exercise.Verdict {
	return exercise.Check("Exercise 10.4", func() exercise.Verdict {
		if math.Abs(exercise.Number(answer)-hopfield.Attention([][]float64{{1, 0}, {0, 1}}, []float64{1, 0.5}, 2)[0]) > 0.01 {
			return exercise.Hint("Multiply each match by β, raise e to that power, and divide the first result by the sum of both.")
		}
		return exercise.Right("The next state is that share of the first pattern, plus the rest of the second.")
	}, answer)
}

// Forgetful checks that under a rule an overloaded net recalls its newest patterns.
func Forgetful(answer any) exercise.Verdict {
	return exercise.Check("Exercise 10.5", func() exercise.Verdict {
		const neurons, learned, newest, nets = 100, 100, 2, 10
		rule, overlap := exercise.As[hopfield.Rule](answer, "a rule, made with hopfield.OwnRule"), 0.0
		for net := range nets {
			patterns := lists.Make(learned, func(i int) pattern.Pattern { return pattern.Random(1, neurons, net*learned+i) })
			overlap += hopfield.Store(rule, patterns...).Test(patterns[learned-newest:], hopfield.Noise(0.1), hopfield.Seed(net)).Overlap() / nets
		}
		if overlap < 0.9 {
			return exercise.Hint("From noisy cues, the two newest patterns return with an overlap of only %.2f. The old ones must get weaker, but not too fast.", overlap)
		}
		return exercise.Right("The two newest return with an overlap of %.2f. Such a memory is called a palimpsest.", overlap)
	}, answer)
}
