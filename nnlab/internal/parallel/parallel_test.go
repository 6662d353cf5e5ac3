package parallel_test

import (
	"slices"
	"testing"

	"github.com/nnlab-go/course/nnlab/internal/mistake"
	"github.com/nnlab-go/course/nnlab/internal/parallel"
	"github.com/nnlab-go/course/nnlab/internal/testkit"
)

func TestEachJobRunsOnce(t *testing.T) {
	for _, n := range []int{0, 1, 1000} {
		calls := make([]int, n)
		parallel.For(n, func(i int) { calls[i]++ })
		testkit.Equal(t, "calls", calls, slices.Repeat([]int{1}, n))
	}
}

func TestTheFirstFailureReachesTheCaller(t *testing.T) {
	testkit.Stops(t, "job 7 failed", func() {
		parallel.For(100, func(i int) {
			if i >= 7 {
				mistake.Panicf("job %d failed", i)
			}
		})
	})
}
