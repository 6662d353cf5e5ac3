// Package spiking checks the exercises on MacGregor's spiking neuron.
package spiking

import (
	"math"
	"sort"

	"github.com/nnlab-go/course/nnlab/exercise"
	"github.com/nnlab-go/course/nnlab/macgregor"
)

// weakestThatFires finds the least strength, up to 0.1, at which a neuron fires.
func weakestThatFires(run func(strength float64) macgregor.Response) float64 {
	const step = 1e-5
	return step * float64(sort.Search(0.1/step, func(k int) bool { return run(step*float64(k)).Rate() > 0 }))
}

// closeTo judges an answer that should be within 0.001 of a threshold.
func closeTo(answer any, threshold float64, tooLow, tooHigh, right string) exercise.Verdict {
	switch given := exercise.Number(answer); {
	case given < threshold-0.001:
		return exercise.Hint("%s", tooLow)
	case given > threshold+0.001:
		return exercise.Hint("%s", tooHigh)
	}
	return exercise.Right("%s", right)
}

// WeakestInput checks the weakest steady input that makes the neuron fire.
func WeakestInput(answer any) exercise.Verdict {
	return exercise.Check("Exercise 1.1", func() exercise.Verdict {
		weakest := weakestThatFires(func(input float64) macgregor.Response { return macgregor.NewNeuron(input).Run(300) })
		return closeTo(answer, weakest, "With that input the potential levels off below the threshold.", "A weaker input makes it fire too.",
			"Below 1/42 the leak wins, however long you wait.")
	}, answer)
}

// Gaps checks the ms between spikes at an input of 0.05, with and without adaptation.
func Gaps(with, without any) exercise.Verdict {
	return exercise.Check("Exercise 1.2", func() exercise.Verdict {
		neuron := macgregor.NewNeuron(0.05)
		gap := func() float64 {
			times := neuron.Run(200).SpikeTimes()
			return float64(times[len(times)-1] - times[len(times)-2])
		}
		if math.Abs(exercise.Number(with)-gap()) > 1 {
			return exercise.Hint("Look at the usual neuron again, at an input of 0.05: subtract one spike time from the next.")
		}
		neuron.Params.Adaptation = 0
		if math.Abs(exercise.Number(without)-gap()) > 0.5 {
			return exercise.Hint("The first gap is right. For the second, set neuron.Params.Adaptation to 0 before you call Run.")
		}
		return exercise.Right("Without potassium, every gap is as short as the wait for the first spike.")
	}, with, without)
}

// InputFor100Hz checks an input at which the neuron fires 95 to 105 times a second.
func InputFor100Hz(answer any) exercise.Verdict {
	return exercise.Check("Exercise 2", func() exercise.Verdict {
		rate := macgregor.NewNeuron(exercise.Number(answer)).Run(1000).Rate()
		if math.Abs(rate-100) > 5 {
			return exercise.Hint("At that input the usual neuron fires at %v Hz. Read the curve again.", rate)
		}
		return exercise.Right("It fires at %v Hz.", rate)
	}, answer)
}

// WeakestWeight checks the smallest weight through which one AMPA spike fires the neuron.
func WeakestWeight(answer any) exercise.Verdict {
	return exercise.Check("Exercise 3.1", func() exercise.Verdict {
		weakest := weakestThatFires(func(weight float64) macgregor.Response {
			return macgregor.NewNeuron(0).Receive(100, macgregor.AMPA, weight)
		})
		return closeTo(answer, weakest, "Through that weight the potential stays below the threshold.", "A smaller weight will do too.",
			"That is why weights in this model are hundredths or less.")
	}, answer)
}

// LongestGap checks how far apart two AMPA spikes of weight 0.025 can be, and still fire the neuron.
func LongestGap(answer any) exercise.Verdict {
	return exercise.Check("Exercise 3.2", func() exercise.Verdict {
		fires := func(gap int) bool {
			return macgregor.NewNeuron(0).Receive(gap+100, macgregor.AMPA, 0.025, 0, gap).Rate() > 0
		}
		switch gap := exercise.Whole(answer); {
		case gap < 0 || gap > 1000 || !fires(gap):
			return exercise.Hint("With a gap of %d ms the neuron does not fire.", gap)
		case fires(gap + 1):
			return exercise.Hint("It fires with that gap, and also with a longer one.")
		}
		return exercise.Right("The neuron detects coincidences: it adds up what arrives within that window.")
	}, answer)
}
