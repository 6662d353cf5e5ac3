// Package semantics checks the exercises of the notebook on semantics. Each answer is
// judged against the student's own nets.
package semantics

import (
	"math"

	"github.com/nnlab-go/course/nnlab/backprop"
	"github.com/nnlab-go/course/nnlab/classics"
	"github.com/nnlab-go/course/nnlab/exercise"
	"github.com/nnlab-go/course/nnlab/experiment"
)

// Stages checks from which epoch on a run has the names right at three levels.
func Stages(run backprop.Run, kingdom, class, ownName any) exercise.Verdict {
	return exercise.Check("Exercise 14.1", func() exercise.Verdict {
		exercise.Needs(run, "run", "the training")
		naming := run.On(classics.LivingThings().Equal("relation", "ISA").Marked())
		levels := []struct {
			answer any
			curve  string
			names  []string
		}{
			{kingdom, "plant or animal", []string{"plant", "animal"}},
			{class, "tree, flower, bird or fish", []string{"tree", "flower", "bird", "fish"}},
			{ownName, "its own name", []string{"pine", "oak", "rose", "daisy", "robin", "canary", "sunfish", "salmon"}},
		}
		var from []int
		for _, level := range levels {
			epochs, shares := naming.CorrectCurve(level.names...)
			at := len(shares) - 1
			for at > 0 && shares[at-1] == 1 {
				at--
			}
			if math.Abs(exercise.Number(level.answer)-float64(epochs[at])) > 50 {
				return exercise.Hint("Look again at the curve %q. Find where it reaches 1 for the last time, or take the last epoch if it never does.", level.curve)
			}
			from = append(from, epochs[at])
		}
		return exercise.Right("Your net has the three levels from epochs %d, %d and %d. Most nets take about twice as long for each as for the one before.", from[0], from[1], from[2])
	}, kingdom, class, ownName)
}

// EarlyDistances checks how far the robin's representation was from three others at epoch 300.
func EarlyDistances(run backprop.Run, oak, salmon, canary any) exercise.Verdict {
	return exercise.Check("Exercise 14.2", func() exercise.Verdict {
		exercise.Needs(run, "run", "the training")
		distances := run.Until(300).Activations("representation").MeansBy("item").Distances()
		answers := []any{oak, salmon, canary}
		for i, other := range []string{"oak", "salmon", "canary"} {
			if math.Abs(exercise.Number(answers[i])-distances.Between("robin", other)) > 0.06 {
				return exercise.Hint("That is not the distance to the %s. Point at its curve at epoch 300, and give two decimals.", other)
			}
		}
		return exercise.Right("For comparison, the robin and the canary were %.2f apart by chance, before any learning.",
			run.Until(0).Activations("representation").MeansBy("item").Distances().Between("robin", "canary"))
	}, oak, salmon, canary)
}

// TrueTrees checks the shares of two kinds of net that had the true tree.
func TrueTrees(results experiment.Results, usual, wide any) exercise.Verdict {
	return exercise.Check("Exercise 14.3", func() exercise.Verdict {
		answers := []any{usual, wide}
		for i, net := range []string{"usual", "wide"} {
			if math.Abs(exercise.Number(answers[i])-results.Where("net", net).Of("true tree").Mean()) > 0.03 {
				return exercise.Hint("Look in the row %q. Each net counts as 1 or 0, so the mean under \"true tree\" is the share. Write it as a decimal.", net)
			}
		}
		return exercise.Right("Over many seeds, about half of the usual nets have the true tree, and nearly all of the wide ones.")
	}, usual, wide)
}
