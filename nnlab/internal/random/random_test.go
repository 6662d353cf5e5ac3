package random_test

import (
	"fmt"
	"testing"

	"github.com/nnlab-go/course/nnlab/internal/random"
	"github.com/nnlab-go/course/nnlab/internal/testkit"
)

// A shared notebook must give the same numbers in every release.
func TestStreamIsSplitMix64(t *testing.T) {
	s := random.Stream(0)
	testkit.Equal(t, "first words", []uint64{s.Uint64(), s.Uint64()}, []uint64{0xe220a8397b1dcdaf, 0x6e789e6aa1b965f4})
}

func TestEveryOrderIsEquallyLikelyAcrossJobs(t *testing.T) {
	counts := map[string]float64{}
	for job := range 6000 {
		s := random.New(1).Split(job)
		counts[fmt.Sprint(s.Perm(3))]++
	}
	testkit.Equal(t, "orders", len(counts), 6)
	for order, count := range counts {
		testkit.Near(t, order, count, 1000, 100)
	}
}
