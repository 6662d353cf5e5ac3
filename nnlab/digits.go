package nnlab

import (
	"github.com/nnlab-go/course/nnlab/internal/jobs"
	"github.com/nnlab-go/course/nnlab/internal/mistake"
	"github.com/nnlab-go/course/nnlab/pattern"
)

// Digits returns the course's 16 × 16 pictures of these digits, or of all ten if
// none is given. The ink is on.
func Digits(digits ...int) []pattern.Pattern {
	if len(digits) == 0 {
		digits = []int{0, 1, 2, 3, 4, 5, 6, 7, 8, 9}
	}
	return mistake.Must(jobs.Digits.Do(digits))
}

// Digit returns the course's picture of one digit.
func Digit(digit int) pattern.Pattern { return Digits(digit)[0] }

// DigitVariants returns 30 handwritten examples of a digit, each 16 × 16.
func DigitVariants(digit int) []pattern.Pattern { return mistake.Must(jobs.DigitVariants.Do(digit)) }
