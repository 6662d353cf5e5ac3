package willshaw

import (
	"math"
	"testing"

	"pgregory.net/rapid"

	"github.com/nnlab-go/course/nnlab/internal/testkit"
	"github.com/nnlab-go/course/nnlab/pattern"
)

var draw = pattern.Draw

func outputs(output func(pattern.Pattern) pattern.Pattern, cues ...string) []string {
	var all []string
	for _, cue := range cues {
		all = append(all, digits(output(draw(cue)).Bits()))
	}
	return all
}

func TestXORInOneNet(t *testing.T) {
	cues, net := []string{"1100", "1010", "1110", "0001", "0000"}, New(4, 2)
	net.Learn(draw("1100"), draw("10"))
	net.Learn(draw("1010"), draw("10"))
	testkit.Equal(t, "a", outputs(net.Output, cues...), []string{"10", "10", "10", "00", "00"})
	net.Learn(draw("1110"), draw("01"))
	testkit.Equal(t, "b", outputs(net.Output, cues...), []string{"11", "11", "11", "00", "00"})
	net.Learn(draw("0001"), draw("01"))
	testkit.Equal(t, "c", outputs(testkit.Kept(t, net).Output, cues...), []string{"11", "11", "11", "01", "00"})
	testkit.Equal(t, "weights", net.Weights(), [][]float64{{1, 1}, {1, 1}, {1, 1}, {0, 1}})
}

func TestTheTwoLoopholesOfASeries(t *testing.T) {
	cues := []string{"1100", "1010", "1110", "0001"}
	solve := func(middles map[string]string, c, d string) []string {
		first, second := New(4, len(middles[cues[0]])), New(len(middles[cues[0]]), len(c))
		for input, middle := range middles {
			first.Learn(draw(input), draw(middle))
		}
		series := InSeries(first, second)
		for i, target := range []string{c, c, d, d} {
			series.Learn(draw(cues[i]), draw(target))
		}
		return outputs(series.Output, cues...)
	}
	nested := map[string]string{"1100": "101", "1010": "011", "0001": "001"}
	testkit.Equal(t, "C inside D", solve(nested, "10", "11"), []string{"10", "10", "11", "11"})
	testkit.Equal(t, "D empty", solve(map[string]string{"1100": "10", "1010": "01"}, "1", "0"), []string{"1", "1", "0", "0"})
}

func TestRetrievalIsTheRuleAsWritten(t *testing.T) {
	testkit.Property(t, func(t *rapid.T) {
		inputs, units := rapid.IntRange(1, 70).Draw(t, "inputs"), rapid.IntRange(1, 700).Draw(t, "outputs")
		seed, net := rapid.IntRange(0, 1e6).Draw(t, "seed"), New(inputs, units)
		cue := pattern.Sparse(1, inputs, rapid.IntRange(0, min(inputs, 10)).Draw(t, "active"), seed)
		set := map[[2]int]bool{}
		for k := range rapid.IntRange(0, 6).Draw(t, "pairs") {
			x, y := pattern.Random(1, inputs, seed+2*k), pattern.Random(1, units, seed+2*k+1)
			net.Learn(x, y)
			for i := range x.Active() {
				for j := range y.Active() {
					set[[2]int{i, j}] = true
				}
			}
		}
		tenths := rapid.SampledFrom([]int{10, 10, 7, 3}).Draw(t, "tenths")
		got := net.WithThreshold(float64(tenths) / 10).Retrieve(cue)
		for j := range units {
			sum := 0
			for i := range cue.Active() {
				if set[[2]int{i, j}] {
					sum++
				}
			}
			if want := sum > 0 && 10*sum >= tenths*cue.Count(); got.Sums[j] != sum || got.Output.IsOn(j) != want {
				t.Fatalf("output %d has sum %d and is %v, want %d and %v", j, got.Sums[j], got.Output.IsOn(j), sum, want)
			}
		}
	})
}

func TestLesions(t *testing.T) {
	net, cue := New(5, 4), draw("10110")
	net.Learn(cue, draw("1001"))
	cut := net.Without(2, 3)
	testkit.Equal(t, "intact", net.Output(cue).String(), "#..#")
	testkit.Equal(t, "one weight lost", cut.Output(cue).String(), "#...")
	testkit.Equal(t, "a lower threshold", cut.WithThreshold(0.6).Output(cue).String(), "#..#")
	testkit.Equal(t, "half of the 1s", net.Lesioned(0.5, 1).Filled(), 0.15)
	testkit.Equal(t, "all of them", net.Lesioned(1, 1).Filled(), 0)
	testkit.Equal(t, "the net itself", net.Filled(), 0.3)
	testkit.Contains(t, net.Lesioned(0.5).Figure().String(), "seed")
}

func TestCapacity(t *testing.T) {
	load := Load{Inputs: 256, Outputs: 256, ActiveInputs: 8, ActiveOutputs: 8, Pairs: 710}
	testkit.Near(t, "q", load.Filled(), 0.5003, 5e-5)
	testkit.Near(t, "exact", load.FalseOnes(), 1.501, 5e-4)
	testkit.Near(t, "rough", load.RoughFalseOnes(), 0.973, 5e-4)
	testkit.Near(t, "bits", BitsPerWeight(0.5), math.Ln2, 1e-12)
	for _, load.Cue = range []int{0, 5} {
		mean := 0.0
		for seed := range 40 {
			mean += load.Simulate(seed).FalseOnes / 40
		}
		testkit.Near(t, "simulated over exact", mean/load.FalseOnes(), 1, 0.03)
	}
	testkit.Near(t, "simulated q", load.Simulate(1).Filled, 0.5003, 0.005)
}

func TestTheExactFormulaWithLargeCues(t *testing.T) {
	load := Load{Inputs: 200, Outputs: 200, ActiveInputs: 100, ActiveOutputs: 100, Pairs: 14}
	mean := 0.0
	for seed := range 400 {
		mean += load.Simulate(seed).FalseOnes / 400
	}
	testkit.Near(t, "simulated over exact", mean/load.FalseOnes(), 1, 0.1)
	load.Pairs = 1
	testkit.Equal(t, "one pair", load.FalseOnes(), 0)
	load.Pairs = MaxPairs
	testkit.Equal(t, "a full net", load.FalseOnes(), 100)
}

func TestFigures(t *testing.T) {
	net := New(3, 2)
	net.Learn(draw("110"), draw("10"))
	net.Learn(draw("110"), draw("10"))
	testkit.Equal(t, "marked matrix", net.Marked([][]float64{{1, 0}, {1, 1}, {0, 0}}).String(),
		"learned 110 → 10\nweights:\n10\n11  wrong in column 1 (counted from 0)\n00")
	testkit.Contains(t, net.Retrieve(draw("100")).Marked(draw("00")).String(), "00  wrong in column 0")
	testkit.Contains(t, net.Retrieve(draw("000")).Figure().String(), "No input is active")
	testkit.Contains(t, InSeries(net, New(2, 1)).Retrieve(draw("100")).Figure().String(), "Net 2\ncue: 10")
	large := New(100, 70)
	large.Learn(pattern.AllOn(10, 10), pattern.AllOn(7, 10))
	testkit.Contains(t, large.Figure().String(), "100 × 70 values from 1 to 1")
	testkit.Equal(t, "shape", large.Output(pattern.AllOn(1, 100)).Rows(), 7)
	testkit.Contains(t, large.Retrieve(pattern.AllOn(10, 10)).Figure().String(), "sum of an output unit")
}

func TestMisuse(t *testing.T) {
	net := New(3, 2)
	testkit.Stops(t, "the cue has 2 units but the net has 3 inputs", func() { net.Output(draw("10")) })
	testkit.Stops(t, "has a -1", func() { net.Learn(pattern.Of(1, -1, 1), draw("10")) })
	testkit.Stops(t, "2 outputs but the next has 3", func() { InSeries(net, net) })
	testkit.Stops(t, "threshold is 2", func() { net.WithThreshold(2) })
	testkit.Stops(t, "from 1 to 8192", func() { New(1e6, 1) })
	testkit.Stops(t, "active inputs is 9", func() { Load{Inputs: 8, Outputs: 8, ActiveInputs: 9}.Filled() })
}

func TestASimulationTooLongToKeepItsCuesDrawsThemAgain(t *testing.T) {
	load := Load{Inputs: 8192, Outputs: 2048, ActiveInputs: 100, ActiveOutputs: 1, Pairs: 25_000}
	testkit.Equal(t, "false ones", load.Simulate(1).FalseOnes, 0.0) // a cue that was not learned would count as -1
}

func TestASimulationShowsWhatItRanWith(t *testing.T) {
	simulation := Load{Inputs: 30, Outputs: 20, ActiveInputs: 4, ActiveOutputs: 3, Pairs: 9}.Simulate(7)
	testkit.Contains(t, simulation.Figure().String(), "Pairs 9, Cue 4. Seed 7.")
}

func TestOnlyANetThatCanBeDrawnIsMarked(t *testing.T) {
	net := New(65, 1)
	testkit.Stops(t, "up to 64 units a side", func() { net.Marked(net.Weights()) })
}
