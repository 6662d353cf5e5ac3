// Package backproplab holds the checks of the notebook 05-backprop. Most of them
// judge an answer against the student's own task.
package backproplab

import (
	"math"

	"github.com/nnlab-go/course/nnlab/backprop"
	"github.com/nnlab-go/course/nnlab/exercise"
)

// unitOf is a net of one unit with two inputs, and a function that gives its output.
func unitOf(rule backprop.Rule, first, second, bias float64) (*backprop.Net, func(a, b float64) float64) {
	net := backprop.New(1)
	net.Rule = rule
	input, output := net.AddLayer("input", 2), net.AddLayer("output", 1)
	net.Connect(output, input).SetWeights([][]float64{{first, second}})
	output.SetBiases(bias)
	return net, func(a, b float64) float64 {
		input.SetActivations(a, b)
		net.Upsweep()
		return output.Activation(0)
	}
}

// OrUnit checks two weights and a bias that make a threshold unit compute OR.
func OrUnit(weightA, weightB, bias any) exercise.Verdict {
	return exercise.Check("A unit for OR", func() exercise.Verdict {
		_, answer := unitOf(backprop.Threshold, exercise.Number(weightA), exercise.Number(weightB), exercise.Number(bias))
		for _, c := range [][2]float64{{0, 0}, {0, 1}, {1, 0}, {1, 1}} {
			if got := answer(c[0], c[1]); got != max(c[0], c[1]) {
				return exercise.Hint("For a = %v and b = %v your unit gives %v. Work out its total input there: it is on only above 0.", c[0], c[1], got)
			}
		}
		return exercise.Right("Your line has (0, 0) on one side and the other three cases on the other.")
	}, weightA, weightB, bias)
}

// OneUpdate checks the activation and the new first weight of the unit that is
// worked out by hand.
func OneUpdate(activation, newWeight any) exercise.Verdict {
	return exercise.Check("One update by hand", func() exercise.Verdict {
		net, answer := unitOf(backprop.Logistic, 0.5, -1, 0)
		net.Eta = 2
		if math.Abs(exercise.Number(activation)-answer(1, 0.5)) > 0.005 {
			return exercise.Hint("The activation is not right. First find the total input u, and then put it through σ.")
		}
		net.Layers()[1].SetTargets(1)
		net.Downsweep()
		if math.Abs(exercise.Number(newWeight)-net.Tracts()[0].Weight(0, 0)) > 0.005 {
			return exercise.Hint("The activation is right. Now find δ, multiply it by η and by the sender's activation, and add that to the old weight.")
		}
		return exercise.Right("The weight has grown, so the next upsweep comes closer to the target.")
	}, activation, newWeight)
}
