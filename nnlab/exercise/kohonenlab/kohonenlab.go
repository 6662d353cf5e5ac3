// Package kohonenlab checks the exercises on Kohonen maps.
package kohonenlab

import (
	"math"
	"slices"
	"strings"

	"github.com/nnlab-go/course/nnlab"
	"github.com/nnlab-go/course/nnlab/dataset"
	"github.com/nnlab-go/course/nnlab/exercise"
	"github.com/nnlab-go/course/nnlab/internal/lists"
	"github.com/nnlab-go/course/nnlab/kohonen"
	"github.com/nnlab-go/course/nnlab/pattern"
)

func runOf(answer any) kohonen.Run {
	return exercise.As[kohonen.Run](answer, "a run, made with kohonen.Train")
}

// Step checks the winner and the new weights of a chain that learns x once, with
// η = 0.5 and σ = 1.
func Step(before []float64, x float64, winner, weights any) exercise.Verdict {
	return exercise.Check("Exercise 1", func() exercise.Verdict {
		chain, given := kohonen.Chain(before...), exercise.Numbers(weights)
		chain.Eta, chain.Sigma = 0.5, 1
		won := chain.Learn(x)
		if exercise.Whole(winner) != won {
			return exercise.Hint("Another unit's weight is closer to the input. Count the units from 0.")
		} else if len(given) != len(before) {
			return exercise.Hint("The winner is right. Give one weight for each of the %d units.", len(before))
		}
		for i, weight := range given {
			if math.Abs(weight-chain.Weight(i, 0)) > 0.0075 {
				return exercise.Hint("Look at unit %d again: take x minus its weight, multiply by η and by its h, and add that to the old weight.", i)
			}
		}
		return exercise.Right("All moved towards the input, and the winner by the largest share of its way.")
	}, winner, weights)
}

// Alone checks a chain that was trained with next to no neighbourhood.
func Alone(answer any) exercise.Verdict {
	return exercise.Check("Exercise 2.1", func() exercise.Verdict {
		run := runOf(answer)
		ordered := run.IsOrdered()
		switch {
		case max(run.Config.Sigma, run.Config.FinalSigma) > 0.2:
			return exercise.Hint("Sigma starts at %v, so neighbours still learn along. A Sigma of 0 means the default: choose a tiny one.", run.Config.Sigma)
		case run.Map.Units() < 8:
			return exercise.Hint("So short a chain can be in order by luck. Make it longer.")
		case ordered:
			return exercise.Right("This chain is in order, by a rare chance. Try another seed.")
		}
		return exercise.Right("The units share out the line, but in no order.")
	}, answer)
}

// BestError checks the lowest quantisation error of ten units on the line.
func BestError(answer any) exercise.Verdict {
	return exercise.Check("Exercise 2.2", func() exercise.Verdict {
		const units = 10
		weights := lists.Make(units, func(i int) float64 { return (float64(i) + 0.5) / units })
		best, given := kohonen.Run{Map: kohonen.Chain(weights...), Data: kohonen.Line()}.QuantizationError(), exercise.Number(answer)
		switch {
		case math.Abs(given-2*best) < 0.001:
			return exercise.Hint("That is the distance of the worst case. The error is the mean over all cases.")
		case math.Abs(given-best) > 0.0005:
			return exercise.Hint("Draw one unit in the middle of its own stretch of the line. How far from it is a point of that stretch, on average?")
		}
		return exercise.Right("The trained chain comes close. Its end units are held back by their only neighbour.")
	}, answer)
}

// Crowded checks a chain that gives at least 40% of its units to the first quarter of the line.
func Crowded(answer any) exercise.Verdict {
	return exercise.Check("Exercise 2.3", func() exercise.Verdict {
		run := runOf(answer)
		if run.Map.Inputs() != 1 {
			return exercise.Hint("Make the data from kohonen.Line, so that the chain has one input.")
		}
		weights := slices.Concat(run.Map.Weights()...)
		low := len(lists.Filter(weights, func(w float64) bool { return w < 0.25 }))
		switch {
		case slices.Max(weights) < 0.75:
			return exercise.Hint("The chain no longer covers the whole line. Keep the other cases in the data too.")
		case 10*low < 4*len(weights):
			return exercise.Hint("The first quarter has only %d of the %d units. The chain has to see such cases more often.", low, len(weights))
		}
		return exercise.Right("%d of the %d units now serve a quarter of the line.", low, len(weights))
	}, answer)
}

// Narrowest checks a starting σ that is narrow, and still lets a 10 × 10 sheet unfold.
func Narrowest(answer any) exercise.Verdict {
	return exercise.Check("Exercise 3.1", func() exercise.Verdict {
		sigma := exercise.Number(answer)
		switch {
		case sigma <= 0 || topographicError(sigma) > 0.06:
			return exercise.Hint("Sheets that start with that σ still have folds. Where does the curve reach the floor?")
		case topographicError(sigma/2) < 0.005:
			return exercise.Hint("That σ unfolds the sheet, but so does half of it.")
		}
		return exercise.Right("Below that, patches of the sheet order themselves separately and do not fit together.")
	}, answer)
}

// topographicError is the mean over sheets that start with sigma.
func topographicError(sigma float64) (mean float64) {
	const runs = 10
	for seed := 1; seed <= runs; seed++ {
		mean += kohonen.Train(kohonen.Square(), kohonen.Config{Sigma: sigma, Seed: seed}).TopographicError() / runs
	}
	return mean
}

// Shape checks a sheet that was trained on the student's own shape.
func Shape(answer any) exercise.Verdict {
	return exercise.Check("Exercise 3.2", func() exercise.Verdict {
		run := runOf(answer)
		switch {
		case run.Map.Inputs() != 2 || min(run.Config.Width, run.Config.Height) < 2:
			return exercise.Hint("Train a sheet, not a chain, on points with two values.")
		case run.Data.Len() == kohonen.Square().Len():
			return exercise.Hint("This is still the whole square. Cut a shape out of it with Where.")
		}
		return exercise.Right("Look for units that lie outside your shape: their neighbours pull them both ways.")
	}, answer)
}

// Recognized checks how many cues get their own name from the map.
func Recognized(run kohonen.Run, cues []pattern.Pattern, answer any) exercise.Verdict {
	return exercise.Check("Exercise 4.2", func() exercise.Verdict {
		exercise.Needs(run, "digitMap", "Exercise 4")
		right := len(lists.Filter(cues, func(cue pattern.Pattern) bool { return run.Label(run.Map.Winner(cue.Bits()...)) == cue.Name() }))
		if exercise.Whole(answer) != right {
			return exercise.Hint("Count again: for each cue, is the label of its winner the same as the cue's name?")
		}
		return exercise.Right("%d of %d, from a map that never used a label while it learned.", right, len(cues))
	}, answer)
}

// Stronghold checks a party whose share is near its peak on the unit that wins a municipality.
func Stronghold(run kohonen.Run, parties []string, municipality string, answer any) exercise.Verdict {
	return exercise.Check("Exercise 5.1", func() exercise.Verdict {
		exercise.Needs(run, "voteMap", "Exercise 5")
		if name, ok := answer.(string); ok {
			answer = strings.TrimSuffix(name, "_share")
		}
		party := slices.Index(parties, exercise.Choice(answer, parties...))
		own := run.Data.Case(slices.Index(run.Table().Texts("label"), municipality))
		plane := lists.Map(run.Map.Weights(), func(row []float64) float64 { return row[party] })
		if plane[run.Map.Winner(own...)] < 0.8*max(0, slices.Max(plane)) {
			return exercise.Hint("That party is stronger elsewhere. Find the place of %s on the map, and look at that place in each plane.", municipality)
		}
		return exercise.Right("That plane is at or near its lightest where %s lies.", municipality)
	}, answer)
}

// Counts checks a map of the numbers of votes, rather than their shares.
func Counts(answer any) exercise.Verdict {
	return exercise.Check("Exercise 5.2", func() exercise.Verdict {
		run, votes := runOf(answer), nnlab.Dataset("votes")
		if run.Data.Len() != votes.Len() || run.Map.Inputs() < 3 {
			return exercise.Hint("Train on all %d municipalities, with at least three parties as inputs.", votes.Len())
		}
		for j := range run.Map.Inputs() {
			input := lists.Make(votes.Len(), func(i int) float64 { return run.Data.Case(i)[j] })
			if !slices.ContainsFunc(votes.Columns(), func(c dataset.Column) bool { return !c.IsText() && slices.Equal(input, c.Numbers()) }) {
				return exercise.Hint("Input %d is not a number of votes. Use the parties' own columns, without _share.", j)
			}
		}
		return exercise.Right("Now see what the places that lie together have in common.")
	}, answer)
}
