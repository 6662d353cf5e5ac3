package macgregor_test

import (
	"math"
	"runtime"
	"slices"
	"testing"

	"github.com/nnlab-go/course/nnlab/internal/testkit"
	"github.com/nnlab-go/course/nnlab/macgregor"
	"github.com/nnlab-go/course/nnlab/pattern"
	"github.com/nnlab-go/course/nnlab/unit"
)

// balanced is the net of the benchmark: four fifths excitatory, with 10% of pairs connected.
func balanced(neurons, seed int, learning ...macgregor.Option) *macgregor.Net {
	net, n := macgregor.New(seed), float64(neurons)
	excitatory, inhibitory := net.AddLayer("excitatory", 4*neurons/5), net.AddLayer("inhibitory", neurons-4*neurons/5)
	for _, to := range []*macgregor.Layer{excitatory, inhibitory} {
		to.SetRandomInput(0.02, 0.05)
		net.Connect(to, excitatory, append(learning, macgregor.Density(0.1), macgregor.RandomWeights(0, 1/n))...).Params.NMDA = 0.1
		net.Connect(to, inhibitory, append(learning, macgregor.Density(0.1), macgregor.RandomWeights(0, 20/n), macgregor.Inhibitory())...).Params.GABAb = 0.01
	}
	return net
}

func TestTheBalancedNetFiresAtItsKnownRate(t *testing.T) {
	for seed := range 5 {
		testkit.Near(t, "rate", balanced(1000, seed).Run(2000).Rate(), 19.3, 3.2)
	}
}

func TestTenThousandNeuronsLearnInUnder500MB(t *testing.T) {
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	rate := balanced(10_000, 1, macgregor.Rate(1e-6)).Run(30).Rate()
	runtime.ReadMemStats(&after)
	if megabytes := (after.TotalAlloc - before.TotalAlloc) / 1e6; megabytes > 250 || rate == 0 {
		t.Errorf("it allocated %d MB in all, and fired at %v Hz", megabytes, rate)
	}
}

func TestARunWithoutProbesAllocatesNothingPerStep(t *testing.T) {
	net := balanced(100, 1)
	net.Act(500)
	allocations := func(ms int) float64 { return testing.AllocsPerRun(3, func() { net.Run(ms) }) }
	testkit.Near(t, "allocations in 2000 ms", allocations(2000), allocations(1), 1)
}

// The oracle follows the equations literally: dense weights, and a sum over all past spikes.
func TestASmallNetFollowsTheEquations(t *testing.T) {
	const n, ms, ltp, hetero, homo = 40, 150, 0.0002, 0.0003, 0.0001
	net := macgregor.New(1)
	cells := net.AddLayer("cells", n)
	cells.SetRandomInput(0.01, 0.12)
	tract := net.Connect(cells, cells, macgregor.RandomWeights(0, 0.002), macgregor.LTP(ltp), macgregor.HeteroLTD(hetero), macgregor.HomoLTD(homo), macgregor.MaxWeight(0.003))
	tract.Params.NMDA, tract.Params.GABAa, tract.Params.GABAb = 0.1, 0.5, 0.2
	shape := func(s int, rise, decay float64) float64 {
		at := func(s float64) float64 { return math.Exp(-s/decay) - math.Exp(-s/rise) }
		return at(float64(s)) / at(rise*decay*math.Log(decay/rise)/(decay-rise))
	}
	type spike struct {
		time, sender int
		weights      [n]float64
	}
	var past []spike
	var e, gk, fires [n]float64
	w := tract.Weights()
	for now := 1; now <= ms; now++ {
		var gex, gi, recent [n]float64
		for _, p := range past {
			s := now - p.time - 1
			recent[p.sender] += shape(s, 20, 50)
			excitation, inhibition := shape(s, 3, 9)+0.1*shape(s, 20, 50), 0.5*shape(s, 2, 6)+0.2*shape(s, 360, 2240)
			for i, weight := range p.weights {
				gex[i] += weight * excitation
				gi[i] += weight * inhibition
			}
		}
		for i := range n {
			gk[i] = gk[i]*12/13 + 0.35*fires[i]
			total := 1.0/7 + gk[i] + gex[i] + cells.Input(i) + gi[i]
			rest := (7*(gex[i]+cells.Input(i)) - gk[i] - gi[i]) / total
			e[i] = rest + (e[i]*(1-fires[i])-rest)*math.Exp(-total)
			fires[i] = min(1, max(0, math.Floor(e[i])))
		}
		for j := range n {
			p := spike{time: now, sender: j}
			for i := range n {
				if i != j {
					w[i][j] = min(0.003, max(0, w[i][j]+ltp*fires[i]*recent[j]-hetero*fires[i]-homo*(1-fires[i])*fires[j]))
				}
				p.weights[i] = w[i][j]
			}
			if fires[j] == 1 {
				past = append(past, p)
			}
		}
	}
	net.Cycle(ms)
	for i := range n {
		testkit.Near(t, "potential", cells.Membrane(i), e[i], 1e-9)
	}
	testkit.Equal(t, "the same weights", tract.Weights().Equal(w), true)
	testkit.Equal(t, "enough spikes to tell", len(past) > 30, true)
}

func TestANormalizingTractKeepsEachSum(t *testing.T) {
	net := balanced(100, 1, macgregor.Rate(0.001), macgregor.HomoLTD(0.001), macgregor.Normalizing(), macgregor.MaxWeight(0.3))
	cells := net.Layer("excitatory")
	cells.SetFlags(3, unit.Deactivated)
	tract := net.Tract(cells, cells)
	before := tract.Weights()
	net.Run(300)
	for i, row := range tract.Weights() {
		change := 0.0
		for j, w := range row {
			change += w - before[i][j]
		}
		testkit.Near(t, "change of the sum", change, 0, 1e-12)
		testkit.Equal(t, "the weight from a deactivated neuron", row[3], before[i][3])
	}
	testkit.Equal(t, "the weights are as before", tract.Weights().Equal(before), false)
}

func TestHeldNeurons(t *testing.T) {
	net := macgregor.New(1)
	senders, receivers := net.AddLayer("senders", 3), net.AddLayer("receivers", 3)
	tract := net.Connect(receivers, senders, macgregor.Weight(0))
	senders.SetInput(0, 0.3, 0.3)
	for i, flags := range []unit.Flags{unit.Clamped, unit.Clamped, unit.Deactivated} {
		tract.SetWeight(i, i, 0.1)
		senders.SetFires(i, i != 1)
		senders.SetMembrane(i, 2)
		senders.SetFlags(i, flags)
	}
	run := net.Run(20)
	testkit.Equal(t, "spikes sent", run.Counts(senders), []int{20, 0, 0})
	testkit.Equal(t, "receivers that fired", run.Fired(receivers).String(), "#..")
	net.Reset()
	testkit.Equal(t, "after a reset", []any{senders.Fires(0), senders.Membrane(2), receivers.Membrane(0)}, []any{true, 2.0, 0.0})
}

func TestAKeptNetGoesOnIdentically(t *testing.T) {
	net := balanced(50, 1, macgregor.Rate(0.001))
	run := net.Run(40, macgregor.Spikes(net.Layer("excitatory")), macgregor.Membrane(net.Layer("inhibitory"), 1))
	testkit.Equal(t, "figure", testkit.Kept(t, run).More(100).Figure(), run.More(100).Figure())
}

func TestWiring(t *testing.T) {
	net := macgregor.New(1)
	cells := net.AddLayer("cells", 300)
	testkit.Equal(t, "full", net.Connect(cells, cells).Len(), 300*299)
	testkit.Equal(t, "none", net.Connect(cells, cells, macgregor.Density(0)).Len(), 0)
	testkit.Equal(t, "next to none", net.Connect(cells, cells, macgregor.Density(1e-320)).Len(), 0)
	sparse := net.Connect(cells, cells, macgregor.Density(0.1))
	testkit.Near(t, "sparse", float64(sparse.Len()), 8970, 360)
	testkit.Near(t, "the usual weight", slices.Max(sparse.Weights()[0]), 0.1/30, 1e-12)
}

func TestMistakes(t *testing.T) {
	net := macgregor.New(1)
	testkit.Stops(t, "the net is empty", func() { net.Run(1) })
	cells, large := net.AddLayer("cells", 2, 2), net.AddLayer("large", 5000)
	tract, old := net.Connect(cells, cells), net.Run(1)
	net.Act(1)
	for want, f := range map[string]func(){
		"cannot be 1 × 0":              func() { net.AddLayer("empty", 0) },
		"the input is NaN":             func() { macgregor.NewNeuron(math.NaN()) },
		"3 inputs for the 4 neurons":   func() { cells.SetInput(1, 2, 3) },
		"the pattern has 9 units":      func() { cells.Present(pattern.AllOn(3, 3), 0.1) },
		"there is no neuron 4":         func() { macgregor.Membrane(cells, 4) },
		"cannot be negative":           func() { macgregor.Weight(-0.1) },
		"LTP is 2":                     func() { net.Connect(cells, cells, macgregor.LTP(2)) },
		"the density is 10":            func() { macgregor.Density(10) },
		"25000012 connections":         func() { net.Connect(large, large) },
		"no connection to neuron 1":    func() { tract.SetWeight(1, 1, 0.1) },
		"not in this net":              func() { macgregor.New(1).Connect(cells, cells) },
		"would record 100000000":       func() { net.Run(100_000_000, macgregor.Membrane(cells)) },
		"the number of ms is -1":       func() { net.Run(-1) },
		"start a new one":              func() { old.More(1) },
		"the probe macgregor.Spikes":   func() { old.SpikeTimes(cells, 0) },
		"the probe macgregor.Membrane": func() { old.Membrane(cells, 0) },
		"the time 3 is given twice":    func() { macgregor.NewNeuron(0).Receive(10, macgregor.AMPA, 0.1, 3, 3) },
		"the time of a spike is 11":    func() { macgregor.NewNeuron(0).Receive(10, macgregor.AMPA, 0.1, 11) },
	} {
		testkit.Stops(t, want, f)
	}
	cells.Params.Leak = math.NaN()
	testkit.Stops(t, "Leak is NaN", func() { net.Run(1) })
}

func TestTheMatrixOfAVastSparseTractIsRefused(t *testing.T) {
	net := macgregor.New(1)
	cells := net.AddLayer("cells", 100_000)
	tract := net.Connect(cells, cells, macgregor.Density(1e-6))
	testkit.Stops(t, "a matrix of 100000 × 100000 weights is past the limit", func() { tract.Weights() })
	testkit.Contains(t, tract.Figure().String(), "too large to draw")
}

func TestACopyGoesOnAsTheNetWouldAndLeavesItAlone(t *testing.T) {
	net := balanced(100, 1, macgregor.Rate(0.0001))
	net.Layer("excitatory").SetFlags(3, unit.Deactivated)
	net.Run(50)
	twin := net.Copy()
	twin.Run(100)
	testkit.Equal(t, "the time of the original", net.Time(), 50)
	net.Run(100)
	testkit.Equal(t, "state", twin.State(), net.State())
}
