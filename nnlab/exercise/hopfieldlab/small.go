// Package hopfieldlab checks the exercises of the Hopfield lab.
package hopfieldlab

import (
	"math"
	"slices"

	"github.com/nnlab-go/course/nnlab/exercise"
	"github.com/nnlab-go/course/nnlab/figure"
	"github.com/nnlab-go/course/nnlab/hopfield"
	"github.com/nnlab-go/course/nnlab/internal/lists"
	"github.com/nnlab-go/course/nnlab/internal/words"
	"github.com/nnlab-go/course/nnlab/pattern"
)

const aNet = "a net, made with hopfield.FromWeights"

// ThreeNeurons is the net of exercise 1. It is made here and not in a variable of
// the notebook, which a student's copy of the example could replace.
func ThreeNeurons() *hopfield.Net {
	return hopfield.FromWeights(hopfield.Lab, [][]float64{{0, 1, -2}, {1, 0, 1}, {-2, 1, 0}})
}

// Start is the state from which [ThreeNeurons] starts.
func Start() pattern.Pattern { return pattern.Of(1, -1, 1) }

// Inputs checks the total input of each neuron of a net in a state.
func Inputs(net *hopfield.Net, state pattern.Pattern, answer any) exercise.Verdict {
	return exercise.Check("Exercise 1.1", func() exercise.Verdict {
		given, inputs := exercise.Numbers(answer), net.Inputs(state)
		if len(given) != len(inputs) {
			return exercise.Hint("Give one total input for each of the %d neurons.", len(inputs))
		}
		for i := range inputs {
			if math.Abs(given[i]-inputs[i]) > 1e-9 {
				return exercise.Hint("Look at neuron %d again: multiply each number in its row by the state of the neuron in that column, and add up.", i+1)
			}
		}
		return exercise.Right("A neuron whose input disagrees with its state will flip when it is picked.")
	}, answer)
}

// Endings checks a list of the states in which a net can end from a start.
func Endings(net *hopfield.Net, start pattern.Pattern, answer any) exercise.Verdict {
	return exercise.Check("Exercise 1.2", func() exercise.Verdict {
		given := exercise.As[[]pattern.Pattern](answer, "a list of states, written like []pattern.Pattern{pattern.Of(1, 1, 1)}")
		possible := endingsOf(net, start)
		for i, state := range given {
			if !net.IsStable(state) {
				return exercise.Hint("State number %d in your list is not stable: some neuron would still flip.", i+1)
			} else if !slices.ContainsFunc(possible, state.Equal) {
				return exercise.Hint("State number %d in your list is stable, but the net does not get there from this start.", i+1)
			}
		}
		for _, state := range possible {
			if !slices.ContainsFunc(given, state.Equal) {
				return exercise.Hint("That can happen, but so can something else. Run the net more often, without a seed.")
			}
		}
		return exercise.Right("The order of the picks decides where the net ends.")
	}, answer)
}

// endingsOf lists the fixed points that many runs from a cue end in.
func endingsOf(net *hopfield.Net, cue pattern.Pattern) []pattern.Pattern {
	var endings []pattern.Pattern
	for _, r := range net.Test([]pattern.Pattern{cue}, hopfield.Repeats(200), hopfield.Seed(1)).Results(0) {
		if r.Stop == hopfield.FixedPoint && !slices.ContainsFunc(endings, r.Final.Equal) {
			endings = append(endings, r.Final)
		}
	}
	return endings
}

// OwnNet checks that a student has made a small net other than the example.
func OwnNet(example *hopfield.Net, answer any) exercise.Verdict {
	return exercise.Check("Exercise 1.3", func() exercise.Verdict {
		net := exercise.As[*hopfield.Net](answer, aNet)
		if net.Units() < 3 || net.Units() > figure.MaxNodes {
			return exercise.Hint("Your net has %s. Give it from 3 to %d.", words.Count(net.Units(), "neuron"), figure.MaxNodes)
		} else if net.Weights().Equal(example.Weights()) {
			return exercise.Hint("Those are the weights of the example. Change some.")
		}
		states := net.States()
		stable := lists.Filter(states, net.IsStable)
		return exercise.Right("Your net has %s among its %d states.", words.Count(len(stable), "fixed point"), len(states))
	}, answer)
}

func twoNeurons(ontoFirst float64) *hopfield.Net {
	return hopfield.FromWeights(hopfield.Lab, [][]float64{{0, ontoFirst}, {1, 0}})
}

// Symmetric checks the second net of exercise 2.
func Symmetric(answer any) exercise.Verdict {
	return exercise.Check("Exercise 2, the net", func() exercise.Verdict {
		if !exercise.As[*hopfield.Net](answer, aNet).Weights().Equal(twoNeurons(1).Weights()) {
			return exercise.Hint("The net needs two neurons, each with a weight of 1 from the other.")
		}
		return exercise.Right("Each neuron now wants to be like the other.")
	}, answer)
}

// Settles checks which of the three runs of exercise 2 reach a fixed point.
func Settles(asymmetric, symmetric, synchronous any) exercise.Verdict {
	return exercise.Check("Exercise 2", func() exercise.Verdict {
		settles := func(net *hopfield.Net, options ...hopfield.Option) bool {
			return net.Recall(pattern.Of(1, -1), append(options, hopfield.Seed(1))...).Stop == hopfield.FixedPoint
		}
		if exercise.YesNo(asymmetric) != settles(twoNeurons(-1)) || exercise.YesNo(symmetric) != settles(twoNeurons(1)) ||
			exercise.YesNo(synchronous) != settles(twoNeurons(1), hopfield.Synchronous()) {
			return exercise.Hint("At least one of the three is wrong. The line under each table says why that run stopped.")
		}
		return exercise.Right("Only one of the three settles.")
	}, asymmetric, symmetric, synchronous)
}
