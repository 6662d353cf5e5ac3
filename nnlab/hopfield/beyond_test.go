package hopfield_test

import (
	"fmt"
	"math"
	"slices"
	"testing"

	"github.com/nnlab-go/course/nnlab/hopfield"
	"github.com/nnlab-go/course/nnlab/internal/testkit"
	"github.com/nnlab-go/course/nnlab/matrix"
	"github.com/nnlab-go/course/nnlab/pattern"
)

func TestTheory(t *testing.T) {
	for load, want := range map[float64]float64{0.105: 0.00101, 0.138: 0.00355, 0.185: 0.01004, 0.37: 0.05009, 0.61: 0.10021} {
		testkit.Near(t, fmt.Sprint("error chance at ", load), hopfield.ErrorChance(load), want, 5e-6)
	}
	testkit.Near(t, "critical load", hopfield.CriticalLoad(), 0.13791, 5e-6)
	testkit.Near(t, "overlap there", hopfield.OverlapAtLoad(hopfield.CriticalLoad()), 0.9674, 5e-5)
	testkit.Equal(t, "overlap at no load and past the edge", []float64{hopfield.OverlapAtLoad(0), hopfield.OverlapAtLoad(0.14)}, []float64{1, 0})
	testkit.Near(t, "mixture temperature", hopfield.MixtureTemperature(), 0.4598, 5e-5)
	for temperature, want := range map[float64]float64{0: 1, 0.5: 0.9575, 0.8: 0.7104, 1.2: 0} {
		testkit.Near(t, fmt.Sprint("overlap at T = ", temperature), hopfield.OverlapAtTemperature(temperature), want, 5e-5)
	}
}

func TestCapacityOfAThousandUnits(t *testing.T) {
	for count, want := range map[int][2]float64{100: {0.998, 0.002}, 200: {0.34, 0.06}} {
		patterns := randomPatterns(count, 1000, 1)
		test := hopfield.Store(hopfield.Lab, patterns...).Test(patterns, hopfield.WithoutReplacement(), hopfield.Seed(1))
		testkit.Near(t, fmt.Sprint("overlap with ", count, " patterns"), test.Overlap(), want[0], want[1])
	}
}

func TestHeatMeltsAMixtureBeforeAMemory(t *testing.T) {
	patterns := randomPatterns(3, 2000, 1)
	net, mixture := hopfield.Store(hopfield.Lab, patterns...), pattern.Mixture(patterns...)
	overlapsAt := func(temperature float64) []float64 {
		final := net.Recall(mixture, hopfield.Temperature(temperature), hopfield.WithoutReplacement(), hopfield.Seed(1)).Final
		var overlaps []float64
		for _, p := range patterns {
			overlaps = append(overlaps, pattern.Overlap(p, final))
		}
		slices.Sort(overlaps)
		return overlaps
	}
	for _, overlap := range append(overlapsAt(0), overlapsAt(0.3)...) {
		testkit.Near(t, "overlap of the mixture", overlap, 0.5, 0.08)
	}
	melted := overlapsAt(0.6)
	testkit.Near(t, "the winner at T = 0.6", melted[2], hopfield.OverlapAtTemperature(0.6), 0.03)
	testkit.Near(t, "the runner-up", melted[1], 0, 0.08)
	testkit.Near(t, "any pattern at T = 1.5", overlapsAt(1.5)[2], 0, 0.12)
}

func TestShareOfFixedPointsByRule(t *testing.T) {
	const nets = 80
	for rule, want := range map[hopfield.Rule][]float64{
		hopfield.Lab:           {0.93, 0.35, 0.03, 0, 0},
		hopfield.Storkey:       {1, 1, 0.99, 0.61, 0.10},
		hopfield.PseudoInverse: {1, 1, 1, 1, 1},
		hopfield.Dense(3):      {1, 1, 1, 1, 1},
	} {
		for i, count := range []int{10, 20, 30, 50, 90} {
			share := 0.0
			for seed := range nets {
				patterns := randomPatterns(count, 100, seed)
				share += hopfield.Store(rule, patterns...).Test(patterns, hopfield.Limit(0), hopfield.Seed(1)).Share() / nets
			}
			testkit.Near(t, fmt.Sprint(rule, " with ", count), share, want[i], 0.01+0.13*math.Sqrt(want[i]*(1-want[i])))
		}
	}
}

func TestStorkeyByHand(t *testing.T) {
	net := hopfield.Store(hopfield.Storkey, pattern.Draw("##.."), pattern.Draw("#.#."))
	net.Store(pattern.Draw("###."))
	testkit.Equal(t, "weights", net.Weights(),
		matrix.Matrix{{0, 0.25, 0.25, -1}, {0.25, 0, -0.5, -0.25}, {0.25, -0.5, 0, -0.25}, {-1, -0.25, -0.25, 0}})
}

func TestPseudoInverseSkipsDependentPatternsAndLearnsInSteps(t *testing.T) {
	p := randomPatterns(5, 30, 1)
	inSteps := hopfield.Store(hopfield.PseudoInverse, p[0], p[0].Inverse(), p[1])
	inSteps.Store(p[2:]...)
	testkit.Equal(t, "same weights", inSteps.Weights().Equal(hopfield.Store(hopfield.PseudoInverse, p...).Weights()), true)
}

func TestModernByHand(t *testing.T) {
	patterns, state := [][]float64{{1, 0}, {0, 1}}, []float64{1, 0.5}
	next := hopfield.ModernUpdate(patterns, state, 2)
	testkit.Near(t, "first", next[0], 0.731059, 5e-7)
	testkit.Near(t, "second", next[1], 0.268941, 5e-7)
	testkit.Near(t, "energy before", hopfield.ModernEnergy(patterns, state, 2), 0.314943, 5e-7)
	testkit.Near(t, "energy after", hopfield.ModernEnergy(patterns, next, 2), 0.251799, 5e-7)
	testkit.Equal(t, "a huge beta does not overflow", hopfield.ModernUpdate(patterns, state, 1e6), []float64{1, 0})
}

func TestOtherRulesThatAreHebbsRuleRunAsItDoes(t *testing.T) {
	own := hopfield.OwnRule("mine", func(w matrix.Matrix, x []float64) {
		for i := range x {
			for j := range x {
				w[i][j] += x[i] * x[j]
			}
		}
	})
	patterns := randomPatterns(8, 40, 1)
	ends := func(rule hopfield.Rule) string {
		net := testkit.Kept(t, hopfield.Store(rule, patterns...))
		return fmt.Sprint(allResults(net.Test(patterns, hopfield.Noise(0.3), hopfield.Repeats(5), hopfield.Seed(1))))
	}
	testkit.Equal(t, "degree 2", ends(hopfield.Dense(2)), ends(hopfield.Lab))
	testkit.Equal(t, "own rule", ends(own), ends(hopfield.Lab))
}

func TestSteepRulesHoldMorePatternsThanUnits(t *testing.T) {
	patterns := randomPatterns(200, 100, 1)
	for _, rule := range []hopfield.Rule{hopfield.Dense(6), hopfield.DenseExponential(), hopfield.Modern(1)} {
		net := hopfield.Store(rule, patterns...)
		testkit.Equal(t, fmt.Sprint(rule), net.Test(patterns[:20], hopfield.Noise(0.1), hopfield.Seed(1)).Share(), 1)
		energies := net.Run(patterns[0], hopfield.Noise(0.2), hopfield.Seed(1)).Energies()
		slices.Reverse(energies)
		testkit.Equal(t, fmt.Sprint(rule, ": the energy falls"), slices.IsSorted(energies) && energies[0] < energies[len(energies)-1], true)
	}
}
