// Package interference checks the exercises of the notebook on catastrophic interference.
// Each answer is judged against the student's own nets.
package interference

import (
	"math"
	"reflect"
	"slices"

	"github.com/nnlab-go/course/nnlab/backprop"
	"github.com/nnlab-go/course/nnlab/classics"
	"github.com/nnlab-go/course/nnlab/dataset"
	"github.com/nnlab-go/course/nnlab/exercise"
	"github.com/nnlab-go/course/nnlab/experiment"
	"github.com/nnlab-go/course/nnlab/internal/mistake"
)

// HalfWay checks when a net first had half of the second list right, and its share
// of the first list then. It gets both shares after each trial.
func HalfWay(ab, ac []float64, trial, left any) exercise.Verdict {
	return exercise.Check("Exercise 13.1", func() exercise.Verdict {
		half := slices.IndexFunc(ac, func(share float64) bool { return share >= 0.5 })
		switch {
		case half < 0:
			return exercise.Hint("This net never gets half of A–C right. Give it more epochs, and as many tests.")
		case exercise.Whole(trial) != half:
			return exercise.Hint("Follow the curve of A–C from the left, to where it first reaches 0.5.")
		case math.Abs(exercise.Number(left)-ab[half]) > 0.03:
			return exercise.Hint("The trial is right. Read the other curve there, as a share from 0 to 1, and write it as a decimal.")
		}
		return exercise.Right("It has %.0f of its 8 old pairs left, where people have about 6.", 8*ab[half])
	}, trial, left)
}

// continued reads an answer that should be a run which began where the first one ended.
func continued(first backprop.Run, answer any) backprop.Run {
	exercise.Needs(first, "first", "the first list")
	run := exercise.As[backprop.Run](answer, "a run, as Train gives it")
	if !reflect.DeepEqual(run.Until(0).Net().State().Tracts, first.Net().State().Tracts) {
		mistake.Panicf("this run did not start from the net that knows A–B: begin with first.Net()")
	}
	return run
}

func learned(run backprop.Run, task dataset.Task) bool {
	cases := task.Prepare()
	return slices.Equal(run.Cases.Inputs.Values, cases.Inputs.Values) && slices.Equal(run.Cases.Outputs.Values, cases.Outputs.Values)
}

// NewCues checks for a run in which the first net went on to a list with new cues.
func NewCues(lists classics.Lists, first backprop.Run, answer any) exercise.Verdict {
	return exercise.Check("Exercise 13.2", func() exercise.Verdict {
		run := continued(first, answer)
		if !learned(run, lists.DC) {
			return exercise.Hint("This net has not learned the list with the new cues. Change the task that Train gets.")
		} else if run.Correct() < 0.5 {
			return exercise.Hint("It has not learned half of the new list yet, so that is no fair test. Give it more epochs.")
		}
		return exercise.Right("Although the lists share no cue, it has %.0f of its 8 old pairs left.", 8*run.On(lists.AB).Correct())
	}, answer)
}

// BestSetting checks the most of the first list that any setting of an experiment kept.
func BestSetting(results experiment.Results, answer any) exercise.Verdict {
	return exercise.Check("Exercise 13.3", func() exercise.Verdict {
		most := results.Of("A–B").Highest().Mean
		if math.Abs(exercise.Number(answer)-most) > 0.011 {
			return exercise.Hint("Take the highest number in the heat map of A–B, which is the left one.")
		}
		return exercise.Right("The best setting keeps %.2f of the old list.", most)
	}, answer)
}

// Cured checks for a run after which the first net knows both lists.
func Cured(lists classics.Lists, first backprop.Run, answer any) exercise.Verdict {
	return exercise.Check("Exercise 13.4", func() exercise.Verdict {
		run := continued(first, answer)
		if !learned(run, lists.Both) {
			return exercise.Hint("The net must keep meeting the old pairs while it learns the new. Which task has both?")
		}
		epochs, shares := run.CorrectCurve()
		if all := slices.Index(shares, 1); all >= 0 {
			return exercise.Right("It had all 16 pairs right by trial %d. So there was room all along: what mattered was the order of learning.", epochs[all])
		}
		return exercise.Hint("It has %.0f of the 16 pairs right. Give it more epochs, and keep AllCases: true.", 16*run.Correct())
	}, answer)
}
