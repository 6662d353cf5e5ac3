package exercise_test

import (
	"github.com/nnlab-go/course/nnlab"
	"github.com/nnlab-go/course/nnlab/exercise"
	"github.com/nnlab-go/course/nnlab/pattern"
)

func ExampleCheck() {
	distance := func(answer any) exercise.Verdict {
		return exercise.Check("Exercise 1", func() exercise.Verdict {
			if exercise.Whole(answer) != pattern.Hamming(pattern.Draw("##.."), pattern.Draw("#.#.")) {
				return exercise.Hint("Compare the patterns unit by unit.")
			}
			return exercise.Right("That is their Hamming distance.")
		}, answer)
	}
	nnlab.Show(distance(nnlab.Todo), distance("two"), distance(0), distance(2.0))
	// Output:
	// Exercise 1: not answered yet.
	// Exercise 1: not right yet. Look again: the answer should be a number, written without quotes.
	// Exercise 1: not right yet. Compare the patterns unit by unit.
	// Exercise 1: correct. That is their Hamming distance.
}
