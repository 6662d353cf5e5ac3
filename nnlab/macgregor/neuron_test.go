package macgregor_test

import (
	"math"
	"slices"
	"testing"

	"github.com/nnlab-go/course/nnlab/internal/testkit"
	"github.com/nnlab-go/course/nnlab/macgregor"
)

const sixDigits = 6e-7

func euler(input float64) *macgregor.Neuron {
	neuron := macgregor.NewNeuron(input)
	neuron.Params.Euler = true
	return neuron
}

func TestConstantInput(t *testing.T) {
	for _, c := range []struct {
		input        float64
		potentials   []float64
		first, euler []int
		count        float64
	}{
		{0.02, []float64{0.129194, 0.238973, 0.332252}, []int{}, []int{}, 0},
		{0.03, []float64{0.192852, 0.355090, 0.491575}, []int{11, 55, 99, 143, 187}, []int{10, 53, 97, 140, 184}, 23},
		{0.05, []float64{0.318319, 0.580805, 0.797250}, []int{5, 29, 54, 79, 104}, []int{4, 27, 52, 77, 102}, 40},
		{0.10, []float64{0.621483, 1.108963, 0.264042}, []int{2, 11, 24, 38, 52, 65}, []int{2, 10, 23, 36, 49, 62}, 74},
		{0.30, []float64{1.696670, 1.208336, 0.859773}, []int{1, 2, 4, 7, 12, 17}, nil, 202},
	} {
		run := macgregor.NewNeuron(c.input).Run(1000)
		for k, want := range c.potentials {
			testkit.Near(t, "potential", run.Membrane()[k+1], want, sixDigits)
		}
		testkit.Equal(t, "first spikes", run.SpikeTimes()[:len(c.first)], c.first)
		testkit.Equal(t, "rate", run.Rate(), c.count)
		testkit.Equal(t, "rate on the curve", macgregor.NewNeuron(0).Rates(0.5, c.input).Rates[1], c.count)
		if c.euler != nil {
			times := euler(c.input).Run(1000).SpikeTimes()
			testkit.Equal(t, "first spikes by forward Euler", times[:min(len(times), max(1, len(c.euler)))], c.euler)
		}
	}
	testkit.Stops(t, "forward Euler has diverged", func() { euler(0.3).Run(1000) })
	testkit.Near(t, "the level under weak input", macgregor.NewNeuron(0.02).Run(1000).Membrane()[1000], 0.859649, sixDigits)
	rates := macgregor.NewNeuron(0).Rates(1.0/42-1e-6, 1.0/42+1e-6).Rates
	testkit.Equal(t, "fires just below and just above 1/42", []bool{rates[0] > 0, rates[1] > 0}, []bool{false, true})
}

func TestWithoutAdaptationSpikesAreEven(t *testing.T) {
	neuron := macgregor.NewNeuron(0.05)
	neuron.Params.Adaptation = 0
	testkit.Equal(t, "spikes", neuron.Run(30).SpikeTimes(), []int{5, 10, 15, 20, 25, 30})
}

func TestOneSpikeThroughEachReceptor(t *testing.T) {
	for _, c := range []struct {
		receptor                           macgregor.Receptor
		rise, decay                        float64
		peak, scale, second, largest, area float64
		at                                 int
	}{
		{macgregor.AMPA, 3, 9, 4.9438, 2.598076, 0.463258, 0.999942, 15.59, 6},
		{macgregor.NMDA, 20, 50, 30.5430, 3.070026, 0.088936, 0.999897, 92.10, 32},
		{macgregor.GABAa, 2, 6, 3.2958, 2.598076, 0.623411, 0.996104, 10.39, 4},
		{macgregor.GABAb, 360, 2240, 784.1498, 1.690917, 0.003936, 1.000000, 3178.92, 785},
	} {
		g := macgregor.NewNeuron(0).Receive(1000, c.receptor, 1).Conductance(c.receptor)
		testkit.Near(t, "peak", c.receptor.Peak(), c.peak, 6e-5)
		testkit.Near(t, "area", c.receptor.Area(), c.area, 0.006)
		testkit.Equal(t, "the first ms", g[:2], []float64{0, 0})
		testkit.Near(t, "at 2 ms", g[2], c.second, sixDigits)
		testkit.Near(t, "largest", slices.Max(g), c.largest, sixDigits)
		testkit.Equal(t, "largest at", slices.Index(g, slices.Max(g)), c.at)
		testkit.Near(t, "N", g[10]/(math.Exp(-9/c.decay)-math.Exp(-9/c.rise)), c.scale, sixDigits)
	}
}

func TestOneAMPASpike(t *testing.T) {
	neuron := macgregor.NewNeuron(0)
	weak := neuron.Receive(100, macgregor.AMPA, 0.03)
	testkit.Near(t, "peak", weak.Membrane()[12], 0.876513, sixDigits)
	testkit.Equal(t, "the peak is at 12 ms", slices.Max(weak.Membrane()), weak.Membrane()[12])
	testkit.Equal(t, "0.03", weak.SpikeTimes(), []int{})
	testkit.Equal(t, "0.05", neuron.Receive(100, macgregor.AMPA, 0.05).SpikeTimes(), []int{7})
	testkit.Equal(t, "0.1", neuron.Receive(100, macgregor.AMPA, 0.1).SpikeTimes()[0], 4)
	testkit.Equal(t, "two weak spikes add", len(neuron.Receive(100, macgregor.AMPA, 0.03, 25, 20).SpikeTimes()), 1)
}

func TestSpikeTiming(t *testing.T) {
	testkit.Near(t, "sender first", macgregor.Pair(10, macgregor.LTP(0.1)), 0.060677, sixDigits)
	testkit.Equal(t, "receiver first", macgregor.Pair(-10, macgregor.LTP(0.1)), 0)
	testkit.Near(t, "with heterosynaptic LTD", macgregor.Pair(10, macgregor.Rate(0.1)), 0.060677-0.1, sixDigits)
	testkit.Near(t, "homosynaptic LTD", macgregor.Pair(10, macgregor.HomoLTD(0.1)), -0.1, 1e-12)
	testkit.Equal(t, "homosynaptic LTD when both fire", macgregor.Pair(0, macgregor.HomoLTD(0.1)), 0)
	testkit.Equal(t, "clipped below", macgregor.Pair(5, macgregor.HeteroLTD(1)), -0.5)
	testkit.Equal(t, "clipped above", macgregor.Pair(30, macgregor.LTP(1), macgregor.MaxWeight(0.75)), 0.25)
	curve := macgregor.Timing(macgregor.LTP(0.1))
	testkit.Equal(t, "the best delay", curve.Delays[slices.Index(curve.Changes, slices.Max(curve.Changes))], 32)
}
