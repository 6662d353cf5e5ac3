package hopfieldlab

import (
	"math"
	"math/bits"
	"slices"

	"github.com/nnlab-go/course/nnlab"
	"github.com/nnlab-go/course/nnlab/exercise"
	"github.com/nnlab-go/course/nnlab/hopfield"
	"github.com/nnlab-go/course/nnlab/internal/mistake"
	"github.com/nnlab-go/course/nnlab/pattern"
)

func oddDigits() []pattern.Pattern  { return nnlab.Digits(1, 3, 5, 7, 9) }
func evenDigits() []pattern.Pattern { return nnlab.Digits(0, 2, 4, 6, 8) }

func store(digits []pattern.Pattern) *hopfield.Net { return hopfield.Store(hopfield.Lab, digits...) }

// Similarities checks the closest and furthest pair of digits, and the one that stands out.
func Similarities(closest, furthest, standsOut any) exercise.Verdict {
	return exercise.Check("Exercise 4.1", func() exercise.Verdict {
		s := pattern.Similarities(nnlab.Digits()...)
		highest, lowest := -1.0, 1.0
		var nearestOther []float64
		for i, row := range s.Overlaps {
			others := slices.Delete(slices.Clone(row), i, i+1)
			highest, lowest = max(highest, slices.Max(others)), min(lowest, slices.Min(others))
			nearestOther = append(nearestOther, slices.Max(others))
		}
		// The heat map shows two decimals, so pairs that look the same there all count.
		matches := func(answer any, overlap float64) bool {
			pair := digitSet(answer)
			if len(pair) != 2 {
				mistake.Panicf("a pair is two digits, written like []int{0, 1}")
			}
			return math.Round(100*s.Overlaps[pair[0]][pair[1]]) == math.Round(100*overlap)
		}
		odd, means := digitSet([]int{exercise.Whole(standsOut)})[0], s.Means()
		switch {
		case !matches(closest, highest):
			return exercise.Hint("Another pair is closer. Leave out the diagonal, where each digit meets itself.")
		case !matches(furthest, lowest):
			return exercise.Hint("Another pair is further apart. A negative overlap is lower than 0.")
		case means[odd] != slices.Min(means) && nearestOther[odd] != slices.Min(nearestOther):
			return exercise.Hint("Both pairs are right. The digit that stands out is the one that is least like the others.")
		}
		return exercise.Right("Keep the closest pair in mind: they will get in each other's way.")
	}, closest, furthest, standsOut)
}

// digitSet reads a list of different digits.
func digitSet(answer any) []int {
	digits := exercise.Wholes(answer)
	for i, digit := range digits {
		mistake.UnlessWithin("a digit", digit, 0, 9)
		if slices.Contains(digits[:i], digit) {
			mistake.Panicf("the digit %d is in your list twice", digit)
		}
	}
	return digits
}

// OddAndEven checks how many of the odd digits, and of the even ones, are stored.
func OddAndEven(odd, even any) exercise.Verdict {
	return exercise.Check("Exercise 4.2", func() exercise.Verdict {
		for i, digits := range [][]pattern.Pattern{oddDigits(), evenDigits()} {
			back := store(digits).Test(digits, hopfield.Seed(1)).Share() * float64(len(digits))
			if float64(exercise.Whole([]any{odd, even}[i])) != math.Round(back) {
				return exercise.Hint("Count the %s digits again, in a net that holds only those. Nearly right does not count.", []string{"odd", "even"}[i])
			}
		}
		return exercise.Right("The same number of patterns can fit or fail.")
	}, odd, even)
}

// LargestSet checks that a set of digits can be stored, and that no larger one can.
func LargestSet(answer any) exercise.Verdict {
	return exercise.Check("Exercise 4.3", func() exercise.Verdict {
		given, all := nnlab.Digits(digitSet(answer)...), nnlab.Digits()
		if !store(given).Holds(given...) {
			return exercise.Hint("With that set stored, not all of its digits are stable. Test it to see which are lost.")
		}
		for members := range uint(1) << len(all) {
			if bits.OnesCount(members) <= len(given) {
				continue
			}
			var set []pattern.Pattern
			for digit, p := range all {
				if members>>digit&1 == 1 {
					set = append(set, p)
				}
			}
			if store(set).Holds(set...) {
				return exercise.Hint("Those %d can be stored together, but there is a larger set that can.", len(given))
			}
		}
		return exercise.Right("No more than %d of these digits fit, against about 35 unrelated patterns.", len(given))
	}, answer)
}

// NoiseLimit checks the highest rate of noise from which the even digits come
// back. Where that lies depends on how strict one is, so it accepts a range.
func NoiseLimit(answer any) exercise.Verdict {
	return exercise.Check("Exercise 4.4", func() exercise.Verdict {
		rate, even := exercise.Number(answer), evenDigits()
		share := func(rate float64) float64 {
			return store(even).Test(even, hopfield.Noise(rate), hopfield.Repeats(200), hopfield.Seed(1)).Share()
		}
		back := share(rate)
		switch {
		case back < 0.95:
			return exercise.Hint("At that rate, tests often lose a digit. Look for where the curve leaves the top.")
		case share(rate+0.1) > 0.995:
			return exercise.Hint("They do come back from that, but also from clearly more noise.")
		}
		return exercise.Right("At that rate, %.1f%% of 1,000 cues came back.", 100*back)
	}, answer)
}

// Kinds checks the kind of ending in the three cases of exercise 4.5.
func Kinds(first, second, third any) exercise.Verdict {
	return exercise.Check("Exercise 4.5", func() exercise.Verdict {
		even, seed := store(evenDigits()), hopfield.Seed(1)
		for i, result := range []hopfield.Result{
			even.Recall(nnlab.Digit(6), hopfield.Noise(1), seed),
			even.Recall(pattern.Mixture(nnlab.Digits(0, 4, 6)...), seed),
			store(oddDigits()).Recall(nnlab.Digit(9), seed),
		} {
			if exercise.Choice([]any{first, second, third}[i], "stored", "inverse", "mixture", "near") != string(result.Ended().Kind) {
				return exercise.Hint("Look at case %d again: run it, and read the line under the figure.", i+1)
			}
		}
		return exercise.Right("All three are stable, and none of them was taught.")
	}, first, second, third)
}
