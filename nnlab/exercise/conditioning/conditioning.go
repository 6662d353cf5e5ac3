// Package conditioning checks the exercises of the notebook on conditioning.
package conditioning

import (
	"math"
	"slices"
	"strings"

	"github.com/nnlab-go/course/nnlab/exercise"
	"github.com/nnlab-go/course/nnlab/rescorla"
	"github.com/nnlab-go/course/nnlab/td"
)

func isNear(answer any, right float64) bool { return math.Abs(exercise.Number(answer)-right) < 0.006 }

// TwoTrials checks the strength of a cue after one rewarded trial and after two.
func TwoTrials(first, second any) exercise.Verdict {
	return exercise.Check("Exercise 12.1", func() exercise.Verdict {
		rat := rescorla.New()
		rat.Train(2, "A+")
		strengths := rat.Table().Numbers("A")
		if !isNear(first, strengths[0]) {
			return exercise.Hint("On the first trial nothing is expected. Multiply the whole surprise by both α and β.")
		} else if !isNear(second, strengths[1]) {
			return exercise.Hint("The first is right. Now the food is partly expected, so the surprise is smaller. Add the change to what the tone had.")
		}
		return exercise.Right("Each trial closes a fifth of the gap, so learning slows as surprise fades.")
	}, first, second)
}

func learner(answer any) *rescorla.Learner {
	return exercise.As[*rescorla.Learner](answer, "a learner, made with rescorla.New()")
}

// Inhibitor checks for a training that has made B a conditioned inhibitor.
func Inhibitor(answer any) exercise.Verdict {
	return exercise.Check("Exercise 12.2", func() exercise.Verdict {
		switch strength := learner(answer).Strength("B"); {
		case strength >= 0:
			return exercise.Hint("B has a strength of %.2f. It falls only on a trial where it is present and an outcome that was expected fails to come. What could raise that expectation?", strength)
		case strength >= -0.5:
			return exercise.Hint("B has got to %.2f, so you are on the way. Give more trials, and keep the other cue's strength up in between.", strength)
		}
		return exercise.Right("B has become a safety signal, which cancels what another cue promises. This is conditioned inhibition.")
	}, answer)
}

// OverExpectation checks for a training in which a cue loses strength although every trial is rewarded.
func OverExpectation(answer any) exercise.Verdict {
	return exercise.Check("Exercise 12.3", func() exercise.Verdict {
		rat := learner(answer)
		trials := rat.Table()
		if slices.ContainsFunc(trials.Texts("kind"), func(kind string) bool { return !strings.HasSuffix(kind, "+") }) {
			return exercise.Hint("The outcome must follow on every trial, so use only trials with a +.")
		} else if rat.Lambda != rescorla.New().Lambda {
			return exercise.Hint("The outcome must stay the same, so leave Lambda alone.")
		}
		loss := 0.0
		for _, cue := range trials.Without("trial", "kind", "surprise").Names() {
			loss = max(loss, slices.Max(trials.Numbers(cue))-rat.Strength(cue))
		}
		if loss < 0.2 {
			return exercise.Hint("The most that a cue has lost is %.2f. The rat adds up the strengths of all cues that are present: can you make it expect more than 1?", loss)
		}
		return exercise.Right("A cue lost %.2f, because the rat expected more than it got. This is over-expectation, and it was found in rats after the rule had predicted it.", loss)
	}, answer)
}

func trained(trials int) *td.Learner {
	monkey := td.New()
	monkey.Train(trials, td.Trial{Cue: 41, Reward: 54})
	return monkey
}

// SecondTrial checks the errors at steps 53 and 54 of the second trial.
func SecondTrial(at53, at54 any) exercise.Verdict {
	return exercise.Check("Exercise 12.4", func() exercise.Verdict {
		delta := trained(2).History()[1].Delta
		if !isNear(at53, delta[53]) {
			return exercise.Hint("The error at step 54 has changed V(53), by η times that error. No juice comes at step 53, so δ(53) is V(53) − V(52).")
		} else if !isNear(at54, delta[54]) {
			return exercise.Hint("δ(53) is right. At step 54 the juice comes, but some of it was expected: take V(53) away.")
		}
		return exercise.Right("The two add up to 1. The surprise has not shrunk: a part of it has moved one step earlier.")
	}, at53, at54)
}

// EarlyReward checks the steps of the burst and the pause when a reward comes early.
func EarlyReward(burst, pause any) exercise.Verdict {
	return exercise.Check("Exercise 12.5", func() exercise.Verdict {
		const cue = 41
		delta := trained(100).Test(td.Trial{Cue: cue, Reward: 48}).Delta
		delta[cue] = 0
		if exercise.Whole(burst) != slices.Index(delta, slices.Max(delta)) {
			return exercise.Hint("After the light, at which step does something good happen that was not expected just then?")
		} else if exercise.Whole(pause) != slices.Index(delta, slices.Min(delta)) {
			return exercise.Hint("The burst is right. The model only counts steps since the light: when does it expect its juice?")
		}
		return exercise.Right("The model is pleased by the juice, and then let down that the same juice does not come again.")
	}, burst, pause)
}
