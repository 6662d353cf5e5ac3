package digits_test

import (
	"math/bits"
	"slices"
	"testing"

	"github.com/nnlab-go/course/nnlab/digits"
	"github.com/nnlab-go/course/nnlab/hopfield"
	"github.com/nnlab-go/course/nnlab/internal/mistake"
	"github.com/nnlab-go/course/nnlab/internal/testkit"
	"github.com/nnlab-go/course/nnlab/pattern"
)

func course(numbers ...int) []pattern.Pattern { return mistake.Must(digits.Course(numbers)) }

func TestEachPictureIsOneOfThirtyVariants(t *testing.T) {
	for digit := range 10 {
		variants := mistake.Must(digits.Variants(digit))
		if len(variants) != 30 || !slices.ContainsFunc(variants, course(digit)[0].Equal) {
			t.Errorf("digit %d is not among its %d variants", digit, len(variants))
		}
	}
	testkit.Stops(t, "there is no digit 10: the digits are 0 to 9", func() { course(10) })
}

func TestTheLessonWorks(t *testing.T) {
	all := course(0, 1, 2, 3, 4, 5, 6, 7, 8, 9)
	testkit.Equal(t, "share of all ten that come back", hopfield.Store(hopfield.Lab, all...).Test(all, hopfield.Seed(1)).Share(), 0)

	largest := 0
	for members := uint(1); members < 1<<10; members++ {
		var set []pattern.Pattern
		for digit, p := range all {
			if members>>digit&1 == 1 {
				set = append(set, p)
			}
		}
		if bits.OnesCount(members) > largest && hopfield.Store(hopfield.Lab, set...).Holds(set...) {
			largest = len(set)
		}
	}
	testkit.Equal(t, "the largest set that can be stored", largest, 7)

	even := course(0, 2, 4, 6, 8)
	test := hopfield.Store(hopfield.Lab, even...).Test(even, hopfield.Noise(0.15), hopfield.Repeats(100), hopfield.Seed(1))
	testkit.Equal(t, "even digits come back from 15% noise", test.Share(), 1)
}
