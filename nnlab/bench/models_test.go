package main

import (
	"flag"
	"testing"

	"github.com/nnlab-go/course/nnlab/internal/testkit"
)

func TestEveryModelGivesItsExpectedResult(t *testing.T) {
	for _, m := range models {
		for seed := 1; seed <= 2; seed++ {
			testkit.Near(t, m.name, m.run(job{seed, 1}), m.expected, m.tolerance)
		}
	}
}

var scale = flag.Float64("scale", 1, "multiplies the size of BenchmarkModels")

// BenchmarkModels is for profiling a workload.
func BenchmarkModels(b *testing.B) {
	for _, m := range models {
		b.Run(m.name, func(b *testing.B) {
			for b.Loop() {
				m.run(job{1, *scale})
			}
		})
	}
}
