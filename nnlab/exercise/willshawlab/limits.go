package willshawlab

import (
	"math"

	"github.com/nnlab-go/course/nnlab/exercise"
	"github.com/nnlab-go/course/nnlab/pattern"
	"github.com/nnlab-go/course/nnlab/willshaw"
)

// Threshold checks a threshold at which a damaged net gives the wanted output.
func Threshold(damaged *willshaw.Net, cue, wanted pattern.Pattern, threshold any) exercise.Verdict {
	return exercise.Check("Lesions", func() exercise.Verdict {
		switch got := damaged.WithThreshold(exercise.Number(threshold)).Output(cue); {
		case got.Equal(wanted):
			return exercise.Right("Low enough to forgive the lost weight, and high enough to keep the other units off.")
		case got.And(wanted).Equal(wanted):
			return exercise.Hint("Too low: a unit comes on that should be off. Look at the row of divided sums.")
		}
		return exercise.Hint("Too high: a unit that should be on is still off. Look at the row of divided sums.")
	}, threshold)
}

// Capacity checks, to within 5 %, the most pairs that leave at most one false 1
// in a retrieval, on average.
func Capacity(load willshaw.Load, pairs any) exercise.Verdict {
	return exercise.Check("Capacity", func() exercise.Verdict {
		falseOnes := func(factor float64) float64 {
			load.Pairs = int(math.Round(factor * float64(exercise.Whole(pairs))))
			return load.FalseOnes()
		}
		switch given := falseOnes(1); {
		case falseOnes(0.95) > 1:
			return exercise.Hint("With that many pairs a retrieval has %.2f false 1s: try fewer.", given)
		case falseOnes(1.05) < 1:
			return exercise.Hint("With that many pairs a retrieval has only %.2f false 1s: there is room for more.", given)
		}
		return exercise.Right("That is %.1f pairs for each input unit.", exercise.Number(pairs)/float64(load.Inputs))
	}, pairs)
}
