package main

import (
	"fmt"
	"math"
	"testing"

	"github.com/nnlab-go/course/nnlab/backprop"
	"github.com/nnlab-go/course/nnlab/calm"
	"github.com/nnlab-go/course/nnlab/experiment"
	"github.com/nnlab-go/course/nnlab/experiment/trend"
	"github.com/nnlab-go/course/nnlab/hopfield"
	"github.com/nnlab-go/course/nnlab/kohonen"
	"github.com/nnlab-go/course/nnlab/pattern"
	"github.com/nnlab-go/course/nnlab/tracelink"
)

// These time the features that have no peer, each on a small and a large input.

func inSizes(b *testing.B, name string, sizes []int, prepare func(size int) (work func())) {
	for _, size := range sizes {
		b.Run(fmt.Sprint(name, "/", size), func(b *testing.B) {
			work := prepare(size)
			for b.Loop() {
				work()
			}
		})
	}
}

// BenchmarkRules stores a pattern for every ten units, and recalls ten of them.
func BenchmarkRules(b *testing.B) {
	for _, rule := range []hopfield.Rule{hopfield.Lab, hopfield.Storkey, hopfield.PseudoInverse, hopfield.Dense(3), hopfield.DenseExponential(), hopfield.Modern(1)} {
		inSizes(b, "store "+rule.String(), []int{100, 1000}, func(units int) func() {
			patterns := randomPatterns(units/10, units, 1)
			return func() { hopfield.Store(rule, patterns...) }
		})
		inSizes(b, "recall "+rule.String(), []int{100, 1000}, func(units int) func() {
			patterns := randomPatterns(units/10, units, 1)
			net := hopfield.Store(rule, patterns...)
			return func() { net.Test(patterns[:10], hopfield.Noise(0.1), hopfield.Seed(1)) }
		})
	}
}

func BenchmarkRuns(b *testing.B) {
	with := func(name string, work func(*hopfield.Net, pattern.Pattern)) {
		inSizes(b, name, []int{100, 1000}, func(units int) func() {
			patterns := randomPatterns(5, units, 1)
			net := hopfield.Store(hopfield.Lab, patterns...)
			return func() { work(net, patterns[0]) }
		})
	}
	noise, seed := hopfield.Noise(0.2), hopfield.Seed(1)
	with("traced", func(n *hopfield.Net, p pattern.Pattern) { n.Run(p, noise, seed) })
	with("synchronous", func(n *hopfield.Net, p pattern.Pattern) { n.Recall(p, noise, seed, hopfield.Synchronous()) })
	with("heated", func(n *hopfield.Net, p pattern.Pattern) { n.Recall(p, seed, hopfield.Temperature(0.5)) })
	with("lesioned", func(n *hopfield.Net, _ pattern.Pattern) { n.Lesioned(0.5, seed) })
	with("unlearned", func(n *hopfield.Net, p pattern.Pattern) { n.Unlearn(p); n.Store(p) })
}

func BenchmarkOtherModels(b *testing.B) {
	inSizes(b, "CALM inputs", []int{6, 1000}, func(inputs int) func() {
		return func() { calm.Module(inputs, 10, 1).Train(10, pattern.Random(1, inputs, 1)) }
	})
	inSizes(b, "TraceLink memories slept on", []int{15, 150, 1500}, func(memories int) func() {
		return func() { tracelink.New(1).Live(tracelink.WarmUp+memories, 3) }
	})
	inSizes(b, "Kohonen square width", []int{10, 32}, func(width int) func() {
		return func() { kohonen.Train(kohonen.Square(), kohonen.Config{Width: width, Seed: 1}) }
	})
	inSizes(b, "backprop hidden", []int{3, 30, 1000}, func(hidden int) func() {
		return func() {
			backprop.Train(wages(), backprop.Config{Hidden: hidden, Eta: 0.1, Momentum: 0.5, Epochs: 20, Seed: 1})
		}
	})
	inSizes(b, "fits points", []int{20, 10_000, 100_000}, func(points int) func() {
		xs, ys := experiment.Geometric(1, 10, points), make([]float64, points)
		for i, x := range xs {
			ys[i] = 2 + math.Tanh(x-5) + math.Sin(float64(i))/10
		}
		return func() { trend.All(xs, ys) }
	})
}

// BenchmarkSweep is for -cpu 1,2.
func BenchmarkSweep(b *testing.B) {
	for b.Loop() {
		experiment.Vary("hidden", 2, 4, 8, 16).Repeats(10).Seed(1).Run(func(t experiment.Trial) {
			t.Record("error", backprop.Train(wages(), backprop.Config{Hidden: t.Int("hidden"), Eta: 0.1, Epochs: 50, Seed: t.Seed}).TestError())
		})
	}
}
