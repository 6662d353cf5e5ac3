package main

import (
	"flag"
	"fmt"
	"runtime"
	"slices"
	"strings"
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

func TestEveryStudyGivesItsExpectedResult(t *testing.T) {
	for _, s := range studies {
		testkit.Near(t, s.name, s.run(job{1, 1}), s.expected, s.tolerance)
	}
}

var scale = flag.Float64("scale", 1, "multiplies the size of BenchmarkModels")

// BenchmarkModels is for profiling a workload.
func BenchmarkModels(b *testing.B) {
	for _, m := range slices.Concat(models, studies) {
		b.Run(m.name, func(b *testing.B) {
			for b.Loop() {
				m.run(job{1, *scale})
			}
		})
	}
}

func TestAWrongResultFails(t *testing.T) {
	_, err := model{"wrong", func(job) float64 { return 2 }, 1, 0.5}.measure(job{1, 1})
	testkit.Contains(t, fmt.Sprint(err), "the result is 2, outside 1 ± 0.5")
}

func TestResultsDoNotDependOnTheNumberOfCores(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(0))
	for _, m := range models {
		runtime.GOMAXPROCS(1)
		alone := m.run(job{3, 0.25})
		runtime.GOMAXPROCS(5)
		testkit.Equal(t, m.name, m.run(job{3, 0.25}), alone)
	}
}

func TestTheMeansTakeTheFastestPeerOfEachModel(t *testing.T) {
	of := func(workload, peer string, millis float64) result {
		return result{Workload: workload, Peer: peer, Kind: "library", Millis: millis, Result: new(0.0)}
	}
	var out strings.Builder
	cell := []result{{Workload: "cell", Peer: "nnlab", Millis: 1}, {Workload: "cell", Peer: "gonb", Kind: "library", Millis: 3}}
	err := writeRatios(&out, append(cell, of("a", "nnlab", 1), of("a", "slow", 50), of("a", "quick", 2), of("b", "nnlab", 2), of("b", "only", 16)))
	testkit.Equal(t, "error", err, nil)
	testkit.Contains(t, strings.Join(strings.Fields(out.String()), " "), "geometric mean of 2 fastest library 4.00")
}
