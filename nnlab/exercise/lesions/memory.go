// Package lesions checks the exercises of the notebook on Hopfield nets and lesions.
package lesions

import (
	"slices"

	"github.com/nnlab-go/course/nnlab/exercise"
	"github.com/nnlab-go/course/nnlab/hopfield"
	"github.com/nnlab-go/course/nnlab/internal/lists"
	"github.com/nnlab-go/course/nnlab/internal/mistake"
	"github.com/nnlab-go/course/nnlab/internal/words"
	"github.com/nnlab-go/course/nnlab/pattern"
)

// Spurious checks for a stable state, other than the drawing, of the net that stored it.
func Spurious(drawing pattern.Pattern, answer any) exercise.Verdict {
	return exercise.Check("2.1a", func() exercise.Verdict {
		state := exercise.As[pattern.Pattern](answer, "a pattern")
		switch {
		case state.Len() != drawing.Len():
			return exercise.Hint("Your pattern is %d high and %d wide. It needs the size of the drawing.", state.Rows(), state.Columns())
		case state.Equal(drawing):
			return exercise.Hint("That one was learned. Which other state do runs end in?")
		case !hopfield.Store(hopfield.Syllabus, drawing).IsStable(state):
			return exercise.Hint("That state is not stable. Compare the two kinds of ending, node by node.")
		}
		return exercise.Right("It is as stable as the drawing, and has the same energy.")
	}, answer)
}

// FirstLost checks how many drawings fit, and which is lost when one more is
// stored. Cues are random, so it accepts whatever can happen.
func FirstLost(drawings []pattern.Pattern, fitted, lost any) exercise.Verdict {
	return exercise.Check("2.1b", func() exercise.Verdict {
		count := exercise.Whole(fitted)
		mistake.UnlessAtLeast("the number that fitted", count, 0)
		if count >= len(drawings) {
			return exercise.Hint("Your list has %s. It needs one more than fit, so that one is lost.", words.Count(len(drawings), "drawing"))
		}
		// shares is how often each of the first drawings comes back, once they are stored.
		shares := func(first int) []float64 {
			net := hopfield.Store(hopfield.Syllabus, drawings[:first]...)
			return lists.Make(first, func(i int) float64 {
				return net.Test(drawings[i:i+1], hopfield.LeaveOut(0.1), hopfield.Repeats(500), hopfield.Seed(1)).Share()
			})
		}
		for first := 1; first <= count; first++ {
			if slices.Min(shares(first)) == 0 {
				return exercise.Hint("A drawing is lost before that. Count those that were stored in the last test that went right.")
			}
		}
		back, names := shares(count+1), pattern.Names(drawings[:count+1])
		if slices.Min(back) == 1 {
			return exercise.Hint("More fit than that. Look for the first test in which a result differs from what was expected.")
		}
		if back[slices.Index(names, exercise.Choice(lost, names...))] == 1 {
			return exercise.Hint("The number is right, but that drawing still comes back. Compare the rows “result” and “expected”.")
		}
		return exercise.Right("Of random patterns, about five fit in 25 nodes; drawings that are alike fail sooner.")
	}, fitted, lost)
}
