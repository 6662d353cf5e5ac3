package hopfieldlab

import (
	"math"
	"math/bits"
	"slices"
	"strconv"

	"github.com/nnlab-go/course/nnlab"
	"github.com/nnlab-go/course/nnlab/exercise"
	"github.com/nnlab-go/course/nnlab/hopfield"
	"github.com/nnlab-go/course/nnlab/internal/lists"
	"github.com/nnlab-go/course/nnlab/internal/mistake"
	"github.com/nnlab-go/course/nnlab/pattern"
)

// Folder names the folder of the digits that exercise 4 uses. "" stands for the
// course's own. Its methods are the checks of that exercise.
type Folder string

// With returns the checks for the digits in a folder, or for the course's if it is "".
func With(folder string) Folder { return Folder(folder) }

// Digits returns the folder's pictures of these digits, or of all ten if none is given.
func (f Folder) Digits(digits ...int) []pattern.Pattern {
	if f == "" {
		return nnlab.Digits(digits...)
	}
	if len(digits) == 0 {
		digits = lists.Below[int](10)
	}
	pictures := f.pictures()
	return lists.Map(digits, func(digit int) pattern.Pattern {
		mistake.UnlessWithin("a digit", digit, 0, 9)
		at := slices.Index(pattern.Names(pictures), strconv.Itoa(digit))
		if at < 0 {
			mistake.Panicf("the folder %q has no picture of the digit %d: it needs ten, with names such as %[2]d.png", f, digit)
		}
		return pictures[at]
	})
}

// pictures takes small pictures of one size pixel for pixel, as the lab in R did.
// Any others, such as photos, are cropped and scaled as the course's are.
func (f Folder) pictures() (pictures []pattern.Pattern) {
	const mostPixels = 32 * 32
	err := mistake.Catch(func() { pictures = nnlab.Pictures(string(f)) })
	if err == nil && pictures[0].Len() <= mostPixels {
		return pictures
	}
	return nnlab.Drawings(string(f), 16, 16)
}

// Similarities is [Folder.Similarities] for the course's digits.
func Similarities(closest, furthest, standsOut any) exercise.Verdict {
	return With("").Similarities(closest, furthest, standsOut)
}

// OddAndEven is [Folder.OddAndEven] for the course's digits.
func OddAndEven(odd, even any) exercise.Verdict { return With("").OddAndEven(odd, even) }

// LargestSet is [Folder.LargestSet] for the course's digits.
func LargestSet(answer any) exercise.Verdict { return With("").LargestSet(answer) }

// NoiseLimit is [Folder.NoiseLimit] for the course's digits.
func NoiseLimit(answer any) exercise.Verdict { return With("").NoiseLimit(answer) }

// Kinds is [Folder.Kinds] for the course's digits.
func Kinds(first, second, third any) exercise.Verdict { return With("").Kinds(first, second, third) }

func (f Folder) odd() []pattern.Pattern  { return f.Digits(1, 3, 5, 7, 9) }
func (f Folder) even() []pattern.Pattern { return f.Digits(0, 2, 4, 6, 8) }

func store(digits []pattern.Pattern) *hopfield.Net { return hopfield.Store(hopfield.Lab, digits...) }

// Similarities checks the closest and furthest pair of digits, and the one that stands out.
func (f Folder) Similarities(closest, furthest, standsOut any) exercise.Verdict {
	return exercise.Check("Exercise 4.1", func() exercise.Verdict {
		s := pattern.Similarities(f.Digits()...)
		others := lists.Make(len(s.Overlaps), func(i int) []float64 { return slices.Delete(slices.Clone(s.Overlaps[i]), i, i+1) })
		nearestOther := lists.Map(others, slices.Max)
		highest, lowest := slices.Max(nearestOther), slices.Min(slices.Concat(others...))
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
func (f Folder) OddAndEven(odd, even any) exercise.Verdict {
	return exercise.Check("Exercise 4.2", func() exercise.Verdict {
		const hint = "Count the %s digits again, in a net that holds only those. Nearly right does not count."
		switch oddBack, evenBack := countStable(f.odd()), countStable(f.even()); {
		case exercise.Whole(odd) != oddBack:
			return exercise.Hint(hint, "odd")
		case exercise.Whole(even) != evenBack:
			return exercise.Hint(hint, "even")
		case oddBack == evenBack:
			return exercise.Right("With these digits the two sets do equally well.")
		}
		return exercise.Right("The same number of patterns can do better or worse.")
	}, odd, even)
}

// countStable is how many digits come back from a perfect cue, in a net that has learned them.
func countStable(digits []pattern.Pattern) int {
	return len(lists.Filter(digits, store(digits).IsStable))
}

// LargestSet checks that a set of digits can be stored, and that no larger one can.
func (f Folder) LargestSet(answer any) exercise.Verdict {
	return exercise.Check("Exercise 4.3", func() exercise.Verdict {
		given, all := f.Digits(digitSet(answer)...), f.Digits()
		if !store(given).Holds(given...) {
			return exercise.Hint("With that set stored, not all of its digits are stable. Test it to see which are lost.")
		}
		for members := range uint(1) << len(all) {
			if bits.OnesCount(members) <= len(given) {
				continue
			}
			digits := lists.Filter(lists.Below[int](len(all)), func(digit int) bool { return members>>digit&1 == 1 })
			set := lists.Map(digits, func(digit int) pattern.Pattern { return all[digit] })
			if store(set).Holds(set...) {
				return exercise.Hint("That set can be stored, but there is a larger set that can.")
			}
		}
		return exercise.Right("No more than %d of these digits fit, against about %.0f unrelated patterns.", len(given), 0.138*float64(all[0].Len()))
	}, answer)
}

// NoiseLimit checks the highest rate of noise from which the even digits come
// back. Where that lies depends on how strict one is, so it accepts a range.
func (f Folder) NoiseLimit(answer any) exercise.Verdict {
	return exercise.Check("Exercise 4.4", func() exercise.Verdict {
		rate, even := exercise.Number(answer), f.even()
		share := func(rate float64) float64 {
			return store(even).Test(even, hopfield.Noise(rate), hopfield.Repeats(200), hopfield.Seed(1)).Share()
		}
		back, allStored := share(rate), store(even).Holds(even...)
		switch {
		case !allStored && rate == 0:
			return exercise.Right("These five are not all stored, so one is lost even without noise.")
		case !allStored:
			return exercise.Hint("Look at the left end of the curve. Do all five come back even there?")
		case back < 0.95:
			return exercise.Hint("At that rate, tests often lose a digit. Look for where the curve leaves the top.")
		case share(rate+0.1) > 0.995:
			return exercise.Hint("They do come back from that, but also from clearly more noise.")
		}
		return exercise.Right("At that rate, %.1f%% of 1,000 cues came back.", 100*back)
	}, answer)
}

// Kinds checks the kind of ending in the three cases of exercise 4.5. Where the
// order of the picks decides, it accepts each kind that can happen.
func (f Folder) Kinds(first, second, third any) exercise.Verdict {
	return exercise.Check("Exercise 4.5", func() exercise.Verdict {
		even, odd := store(f.even()), store(f.odd())
		for i, c := range []struct {
			answer any
			net    *hopfield.Net
			cue    pattern.Pattern
		}{
			{first, even, f.Digits(6)[0].Inverse()},
			{second, even, pattern.Mixture(f.Digits(0, 4, 6)...)},
			{third, odd, f.Digits(9)[0]},
		} {
			kind := hopfield.Kind(exercise.Choice(c.answer, "stored", "inverse", "mixture", "near"))
			if c.net.Test([]pattern.Pattern{c.cue}, hopfield.Repeats(200), hopfield.Seed(1)).ShareEndingIn(kind) == 0 {
				return exercise.Hint("Look at case %d again: run it, and read the line under the figure.", i+1)
			}
		}
		return exercise.Right("Each of these endings is stable, whether or not it was taught.")
	}, first, second, third)
}
