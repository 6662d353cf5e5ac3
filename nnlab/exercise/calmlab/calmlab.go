// Package calmlab checks the exercises on CALM.
package calmlab

import (
	"math"
	"slices"

	"github.com/nnlab-go/course/nnlab/calm"
	"github.com/nnlab-go/course/nnlab/exercise"
	"github.com/nnlab-go/course/nnlab/internal/lists"
	"github.com/nnlab-go/course/nnlab/internal/words"
	"github.com/nnlab-go/course/nnlab/pattern"
)

func netOf(answer any) *calm.Net {
	return exercise.As[*calm.Net](answer, "a net, made with calm.Module or calm.New")
}

// Activations checks the next activation of a node at 0.4, with a net input of 1 and of −1.
func Activations(excited, inhibited any) exercise.Verdict {
	return exercise.Check("Exercise 1", func() exercise.Verdict {
		rules := calm.New(1).Params
		off := func(answer any, net float64) bool {
			return math.Abs(exercise.Number(answer)-rules.NextActivation(0.4, net)) > 0.005
		}
		switch {
		case off(excited, 1):
			return exercise.Hint("Look at the first again. Start with h, what is left after decay, and add a share of the room above it.")
		case off(inhibited, -1):
			return exercise.Hint("The first is right. For the second, use the line for a negative e, and mind that 1 − e is then more than 1.")
		}
		return exercise.Right("Each takes half of the room that there is, so no input can push a node past 0 or 1.")
	}, excited, inhibited)
}

// Deadlock checks a net whose R nodes compete for p without end, for lack of noise.
func Deadlock(p pattern.Pattern, answer any) exercise.Verdict {
	return exercise.Check("Exercise 2.2", func() exercise.Verdict {
		net := netOf(answer)
		shown := net.Test(p)
		last := len(shown.E) - 1
		switch {
		case len(shown.R) < 2 || shown.R[0][1] == 0:
			return exercise.Hint("Keep at least two pairs of nodes, and let the input reach them.")
		case net.Strange*slices.Max(shown.E) > 0:
			return exercise.Hint("The R nodes still get noise. Which weight in the diagram carries it?")
		case shown.Winner != calm.NoWinner || shown.R[0][last] != shown.R[1][last]:
			return exercise.Hint("There is no noise, but the weights differ already. Start from a new module.")
		}
		return exercise.Right("Equal nodes with equal inputs stay equal for ever.")
	}, answer)
}

// Plateau checks where the weights from the two active inputs to a winner end up.
func Plateau(answer any) exercise.Verdict {
	return exercise.Check("Exercise 3.1", func() exercise.Verdict {
		net := calm.Module(2, 1, 1)
		net.BaseRate = 0.1
		net.Train(10, pattern.Draw("##"))
		switch given := exercise.Number(answer); {
		case given == net.MaxWeight:
			return exercise.Hint("One active input alone would get there. Here the second holds it back.")
		case math.Abs(given-net.Tracts()[0].Weight(0, 0)) > 0.01:
			return exercise.Hint("The weight rests where growth and shrinkage cancel. Fill in 1 for K, L and both inputs, and w for both weights.")
		}
		return exercise.Right("That is barely above the start. A node specialises by losing the other inputs.")
	}, answer)
}

// Novel checks a pattern that is as strong as the known ones, and shares no input with them.
func Novel(known []pattern.Pattern, answer any) exercise.Verdict {
	return exercise.Check("Exercise 4.2", func() exercise.Verdict {
		p := exercise.As[pattern.Pattern](answer, "a pattern, made with pattern.Draw")
		if p.Len() != known[0].Len() {
			return exercise.Hint("The net has %d inputs, and your pattern %d.", known[0].Len(), p.Len())
		}
		for _, other := range known {
			if p.Reshape(other.Rows(), other.Columns()).And(other).Count() > 0 {
				return exercise.Hint("Your pattern shares an input with one that the net knows.")
			}
		}
		if p.Count() != known[0].Count() {
			return exercise.Hint("For a fair comparison, turn on as many inputs as the known patterns do.")
		}
		return exercise.Right("No committed node has a claim on it, so the free nodes fight it out.")
	}, answer)
}

// winners lists the winner of each pattern in one module, counted among the net's modules.
func winners(net *calm.Net, module int, patterns []pattern.Pattern) []int {
	return lists.Map(patterns, func(p pattern.Pattern) int { return net.Test(p).Modules[module].Winner })
}

func different(winners []int) int { return len(slices.Compact(slices.Sorted(slices.Values(winners)))) }

// Families checks a net that gives all patterns of a family the same winner, and each family its own.
func Families(first, second []pattern.Pattern, answer any) exercise.Verdict {
	return exercise.Check("Exercise 5", func() exercise.Verdict {
		a, b := winners(netOf(answer), 0, first), winners(netOf(answer), 0, second)
		all := slices.Concat(a, b)
		switch {
		case slices.Contains(all, calm.NoWinner):
			return exercise.Hint("A pattern has no winner. Has the net been trained?")
		case different(all) == 1:
			return exercise.Hint("All patterns fall in one category.")
		case different(a) > 1 || different(b) > 1:
			return exercise.Hint("A family is spread over several nodes. If you have trained the net, ask why it can afford that.")
		}
		return exercise.Right("With no nodes to spare, patterns that overlap share one.")
	}, answer)
}

// Hierarchy checks a net with two modules that see half of each pattern, and a last
// one that tells all patterns apart.
func Hierarchy(patterns []pattern.Pattern, answer any) exercise.Verdict {
	return exercise.Check("Exercise 6", func() exercise.Verdict {
		net := netOf(answer)
		modules := net.Test(patterns[0]).Modules
		if len(modules) != 3 {
			return exercise.Hint("The net has %s, and needs three. A layer is a module once it receives a tract.", words.Count(len(modules), "module"))
		}
		for k, module := range modules {
			won, wanted := winners(net, k, patterns), 2
			if k == len(modules)-1 {
				wanted = len(patterns)
			}
			if slices.Contains(won, calm.NoWinner) || different(won) != wanted {
				return exercise.Hint("Module %q should find %d categories. Check its size and its tracts, add the top module last, and train the net.", module.Name, wanted)
			}
		}
		return exercise.Right("Each lower module knows one feature, and the top one knows their combinations.")
	}, answer)
}
