// Package amnesia checks the exercises on TraceLink.
package amnesia

import (
	"math"
	"slices"

	"github.com/nnlab-go/course/nnlab/exercise"
	"github.com/nnlab-go/course/nnlab/experiment"
	"github.com/nnlab-go/course/nnlab/internal/mistake"
	"github.com/nnlab-go/course/nnlab/internal/words"
	"github.com/nnlab-go/course/nnlab/tracelink"
)

// Inputs checks what a trace unit of a new memory gets from the cue, and from the memory's link units.
func Inputs(fromCue, fromLink any) exercise.Verdict {
	return exercise.Check("Exercise 1.1", func() exercise.Verdict {
		brain := tracelink.New(1)
		brain.Learn()
		switch {
		case math.Abs(exercise.Number(fromCue)-brain.TraceStrength(0)*float64(brain.Trace.Params.Active/2)) > 0.005:
			return exercise.Hint("How many trace units are in the cue, and what is the weight from each after one step of learning?")
		case math.Abs(exercise.Number(fromLink)-brain.Tract(brain.Trace, brain.Link).Params.Acquisition*float64(brain.Link.Params.Active)) > 0.005:
			return exercise.Hint("The first is right. How many link units has a memory, and at which rate did their weights learn?")
		}
		return exercise.Right("Nine tenths of what brings a new memory back comes by way of the link layer.")
	}, fromCue, fromLink)
}

// HalfLife checks, to within one, after how many later memories a memory's link weights have halved.
func HalfLife(answer any) exercise.Verdict {
	return exercise.Check("Exercise 2", func() exercise.Verdict {
		strengths := make([]float64, 10)
		for seed := range 100 {
			brain := tracelink.New(seed)
			brain.Live(len(strengths), 0)
			for age := range strengths {
				strengths[age] += brain.LinkStrength(age)
			}
		}
		if math.Abs(exercise.Number(answer)-firstBelow(strengths, strengths[0]/2)) > 1 {
			return exercise.Hint("Find where the curve starts, halve that, and read off the age at which it gets there.")
		}
		return exercise.Right("Nothing decays with time here: new memories overwrite old ones.")
	}, answer)
}

func firstBelow(values []float64, level float64) float64 {
	return float64(slices.IndexFunc(values, func(v float64) bool { return v < level }))
}

// Consolidated checks that sleep has tripled the trace weights of one of a brain's memories.
func Consolidated(answer any) exercise.Verdict {
	return exercise.Check("Exercise 3", func() exercise.Verdict {
		brain, fresh := exercise.As[*tracelink.Brain](answer, "a brain, made with tracelink.New"), tracelink.New(1)
		if brain.Memories() < 2 {
			return exercise.Hint("Give the brain several memories before it sleeps.")
		}
		fresh.Learn()
		for age := range brain.Memories() {
			if strength := brain.TraceStrength(age); strength >= 3*fresh.TraceStrength(0) {
				return exercise.Right("The memory of age %d now has trace weights of %.2f.", age, strength)
			}
		}
		return exercise.Hint("No memory is that strong yet. Let the brain sleep longer, with its link layer intact.")
	}, answer)
}

const enoughRuns = 50

// curve reads the mean of a measure at each age, from an answer that should be an experiment of enough runs.
func curve(answer any, measure string) []float64 {
	results := exercise.As[experiment.Results](answer, "the results of an experiment, as Run returns them").Of(measure)
	ages, means := results.Curve()
	if len(ages) < 12 || ages[0] != 0 {
		mistake.Panicf("the experiment should record %q at each age from 0 to 11", measure)
	}
	if runs := results.Settings()[0].Trials; runs < enoughRuns {
		mistake.Panicf("a mean of %s is too noisy to trust, so make at least %d", words.Count(runs, "run"), enoughRuns)
	}
	return means
}

// recentAndOld are the means over the three newest and the three oldest ages.
func recentAndOld(means []float64) (recent, old float64) {
	return meanOfThree(means), meanOfThree(means[len(means)-3:])
}

func meanOfThree(means []float64) float64 { return (means[0] + means[1] + means[2]) / 3 }

// Forgetting checks the first age at which the study's intact score is below a half.
// The curve is nearly level there, so it also accepts an earlier age at which it is close.
func Forgetting(study experiment.Results, answer any) exercise.Verdict {
	return exercise.Check("Exercise 4.1", func() exercise.Verdict {
		exercise.Needs(study, "study", "Exercise 4")
		means, age := curve(study, "intact"), exercise.Whole(answer)
		mistake.UnlessWithin("the age", age, 0, len(means)-1)
		if late := float64(age) - firstBelow(means, 0.5); late > 1 || late < -1 && means[age] > 0.56 {
			return exercise.Hint("Follow the line, not its band, to where it first drops under 0.5.")
		}
		return exercise.Right("From age 0 to 3 the score goes from %.2f to %.2f, and from age 8 to 11 from %.2f to %.2f.", means[0], means[3], means[8], means[11])
	}, answer)
}

// Ribot checks which memories, "recent" or "old", score higher in the study: intact, and after the lesion.
func Ribot(study experiment.Results, intact, lesioned any) exercise.Verdict {
	return exercise.Check("Exercise 4.2", func() exercise.Verdict {
		exercise.Needs(study, "study", "Exercise 4")
		for i, measure := range []string{"intact", "lesioned"} {
			recent, old := recentAndOld(curve(study, measure))
			if (exercise.Choice([]any{intact, lesioned}[i], "recent", "old") == "recent") != (recent > old) {
				return exercise.Hint("Compare the two ends of the %s curve. Age 0 is the most recent memory.", measure)
			}
		}
		return exercise.Right("The lesion turns the curve round. That is Ribot's gradient.")
	}, intact, lesioned)
}

// NoSleep checks an experiment that records "lesioned" scores of brains that never slept.
func NoSleep(answer any) exercise.Verdict {
	return exercise.Check("Exercise 5", func() exercise.Verdict {
		switch recent, old := recentAndOld(curve(answer, "lesioned")); {
		case recent > 0.4:
			return exercise.Hint("Recent memories still come back. Lesion the link layer before you score them.")
		case old > 0.08:
			return exercise.Hint("Old memories have been consolidated. Give Live no trials of sleep.")
		}
		return exercise.Right("Without replay there is no gradient: the lesion takes everything.")
	}, answer)
}

// Anterograde checks an experiment that records "amnesic" scores of brains whose
// link layer stopped learning before their last three memories.
func Anterograde(answer any) exercise.Verdict {
	return exercise.Check("Exercise 6", func() exercise.Verdict {
		means := curve(answer, "amnesic")
		switch {
		case meanOfThree(means) > 0.3:
			return exercise.Hint("The last three memories were still learned. Set the link rate to 0 before them.")
		case meanOfThree(means[3:]) < 0.6:
			return exercise.Hint("Memories from before the damage are lost too. Learn 12 with a healthy link layer, and do not lesion it.")
		}
		return exercise.Right("Nothing new sticks, while what came just before is still there.")
	}, answer)
}
