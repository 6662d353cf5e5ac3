package main

import (
	"context"
	"fmt"
	"math"
	"slices"
	"sync"
	"time"

	"github.com/nnlab-go/course/nnlab/backprop"
	"github.com/nnlab-go/course/nnlab/dataset"
	"github.com/nnlab-go/course/nnlab/dataset/builtin"
	"github.com/nnlab-go/course/nnlab/digits"
	"github.com/nnlab-go/course/nnlab/experiment"
	"github.com/nnlab-go/course/nnlab/hopfield"
	"github.com/nnlab-go/course/nnlab/internal/mistake"
	"github.com/nnlab-go/course/nnlab/kohonen"
	"github.com/nnlab-go/course/nnlab/macgregor"
	"github.com/nnlab-go/course/nnlab/pattern"
	"github.com/nnlab-go/course/nnlab/willshaw"
)

// A model is a workload of README.md, with the result that it must give at scale 1.
type model struct {
	name                string
	run                 func(job) float64
	expected, tolerance float64
}

var models = []model{
	{"hopfield-capacity", hopfieldCapacity, 0.831, 0.015},
	{"hopfield-noise", hopfieldNoise, 0.441, 0.010},
	{"hopfield-lesion", hopfieldLesion, 4.54, 0.20},
	{"hopfield-large", hopfieldLarge, 0.99977, 0.00018},
	{"willshaw-capacity", willshawCapacity, 1.274, 0.035},
	{"backprop-online", backpropOnline, 0.1105, 0.0145},
	{"backprop-grid", backpropGrid, 0.102, 0.005},
	{"macgregor-network", macgregorNetwork, 19.3, 3.2},
	{"kohonen-map", kohonenMap, 0.751, 0.017},
}

func modelWorkloads(j job) (workloads []workload) {
	for _, m := range slices.Concat(models, studies) {
		workloads = append(workloads, workload{m.name, "nnlab", func(context.Context) (result, error) { return m.measure(j) }})
	}
	return workloads
}

// measure repeats a workload as often as the peers do.
func (m model) measure(j job) (result, error) {
	var value float64
	r, err := timed(repeats{3, 51, 1500 * time.Millisecond}, func() error { return mistake.Catch(func() { value = m.run(j) }) })
	r.Result = &value
	if err == nil && j.scale == 1 && !(math.Abs(value-m.expected) <= m.tolerance) {
		err = fmt.Errorf("the result is %v, outside %v ± %v", value, m.expected, m.tolerance)
	}
	return r, err
}

type job struct {
	seed  int
	scale float64
}

func round(x float64) int { return int(x + 0.5) }

func (j job) size(base float64, least int) int { return max(least, round(base*j.scale)) }

func randomPatterns(count, units, seed int) []pattern.Pattern {
	patterns := make([]pattern.Pattern, count)
	for i := range patterns {
		patterns[i] = pattern.Random(1, units, seed+i)
	}
	return patterns
}

// settle tests a net with at most 50 sweeps.
func settle(net *hopfield.Net, patterns []pattern.Pattern, noise float64, repeats, seed int) hopfield.Test {
	return net.Test(patterns, hopfield.Noise(noise), hopfield.Repeats(repeats),
		hopfield.WithoutReplacement(), hopfield.Limit(50*net.Units()), hopfield.Seed(seed))
}

func hopfieldCapacity(j job) float64 {
	n := j.size(400, 25)
	return experiment.Vary("load", experiment.Steps(0.04, 0.22, 0.02)).Repeats(10).Seed(j.seed).Run(func(t experiment.Trial) {
		patterns := randomPatterns(round(t.Number("load")*float64(n)), n, t.Seed+1)
		t.Record("overlap", settle(hopfield.Store(hopfield.Lab, patterns...), patterns, 0.1, 1, t.Seed).Overlap())
	}).Mean()
}

func hopfieldNoise(j job) float64 {
	patterns := randomPatterns(5, j.size(256, 25), 1000*j.seed)
	net := hopfield.Store(hopfield.Lab, patterns...)
	return experiment.Vary("noise", experiment.Steps(0, 1, 0.05)).Seed(j.seed).Run(func(t experiment.Trial) {
		t.Record("came back", settle(net, patterns, t.Number("noise"), 300/len(patterns), t.Seed).Share())
	}).Mean()
}

func hopfieldLesion(j job) float64 {
	k, shares := j.size(10, 1), experiment.Steps(0, 1, 0.05)
	memories := make([]pattern.Pattern, 5)
	for i := range memories {
		memories[i] = pattern.From(10, k, func(unit int) bool { return unit/k == i })
	}
	return experiment.Repeats(100).Seed(j.seed).Run(func(t experiment.Trial) {
		patterns := slices.Clone(memories)
		for i := range 4 {
			patterns = append(patterns, pattern.Sparse(10, k, k, t.Seed+1+i))
		}
		net := hopfield.Store(hopfield.Griffioen, patterns...)
		for _, share := range shares {
			net.Lesion(share, hopfield.Seed(t.Seed))
			t.Record("distance", settle(net, memories, 0, 1, t.Seed).Hamming())
		}
	}).Mean()
}

func hopfieldLarge(j job) float64 {
	patterns := randomPatterns(j.size(300, 1), j.size(4096, 25), 100_000*j.seed)
	cued := slices.Repeat(patterns, 1+100/len(patterns))[:100]
	return settle(hopfield.Store(hopfield.Lab, patterns...), cued, 0.1, 1, j.seed).Overlap()
}

func willshawCapacity(j job) float64 {
	n := j.size(1024, 64)
	load := willshaw.Load{Inputs: n, Outputs: n, ActiveInputs: 10, ActiveOutputs: 10, Pairs: round(math.Ln2 * float64(n*n) / 100)}
	return experiment.Repeats(10).Seed(j.seed).Run(func(t experiment.Trial) {
		t.Record("false ones", load.Simulate(t.Seed).FalseOnes)
	}).Mean()
}

var wages = sync.OnceValue(func() dataset.Task {
	const wage = "wage_usd_per_hour"
	table := mistake.Must(builtin.Table("wages"))
	return table.Inputs(table.Without(wage).Names()...).Outputs(wage)
})

func backpropOnline(j job) float64 {
	return backprop.Train(wages(), backprop.Config{Hidden: j.size(100, 1), Eta: 0.1, Epochs: 200, Tests: 10, Seed: j.seed}).OverallError()
}

func backpropGrid(j job) float64 {
	etas := experiment.Geometric(0.01, 1.28, j.size(8, 2))
	return experiment.Repeats(4).Seed(j.seed).Run(func(t experiment.Trial) {
		for _, run := range backprop.TrainRates(wages(), backprop.Config{Epochs: 200, Tests: 1, Seed: t.Seed}, etas...) {
			t.Record("error", run.OverallError())
		}
	}).Mean()
}

func macgregorNetwork(j job) float64 {
	n, net := j.size(1000, 10), macgregor.New(j.seed)
	excitatory, inhibitory := net.AddLayer("excitatory", 4*n/5), net.AddLayer("inhibitory", n-4*n/5)
	for _, to := range []*macgregor.Layer{excitatory, inhibitory} {
		to.SetRandomInput(0.02, 0.05)
		net.Connect(to, excitatory, macgregor.Density(0.1), macgregor.RandomWeights(0, 1/float64(n))).Params.NMDA = 0.1
		net.Connect(to, inhibitory, macgregor.Density(0.1), macgregor.RandomWeights(0, 20/float64(n)), macgregor.Inhibitory()).Params.GABAb = 0.01
	}
	return net.Run(2000).Rate()
}

// inkCounts is the 300 scans as 64 inputs: (ink + 1)/18 in each block of 4 × 4.
var inkCounts = sync.OnceValue(func() kohonen.Data {
	var rows [][]float64
	for digit := range 10 {
		for _, scan := range mistake.Must(digits.Scans(digit)) {
			row := slices.Repeat([]float64{1.0 / 18}, 64)
			for pixel := range scan.Active() {
				row[pixel/32/4*8+pixel%32/4] += 1.0 / 18
			}
			rows = append(rows, row)
		}
	}
	return kohonen.Points(rows)
})

func kohonenMap(j job) float64 {
	config := kohonen.Config{Width: max(2, round(20*math.Sqrt(j.scale))), Steps: 20_000, Seed: j.seed}
	return kohonen.Train(inkCounts(), config).QuantizationError()
}
