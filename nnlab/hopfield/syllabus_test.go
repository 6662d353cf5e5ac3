package hopfield_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/nnlab-go/course/nnlab/hopfield"
	"github.com/nnlab-go/course/nnlab/internal/testkit"
	"github.com/nnlab-go/course/nnlab/matrix"
	"github.com/nnlab-go/course/nnlab/pattern"
)

// The numbers of the syllabus's assignment 2, from an independent implementation.

func randomPatterns(count, units, seed int) []pattern.Pattern {
	patterns := make([]pattern.Pattern, count)
	for i := range patterns {
		patterns[i] = pattern.Random(1, units, 10_000*seed+i)
	}
	return patterns
}

func disjoint(count, active, units int) []pattern.Pattern {
	patterns := make([]pattern.Pattern, count)
	for i := range patterns {
		patterns[i] = pattern.From(1, units, func(unit int) bool { return unit/active == i })
	}
	return patterns
}

func TestOnePatternBringsItsInverse(t *testing.T) {
	p := pattern.Random(5, 5, 1)
	net := hopfield.Store(hopfield.Syllabus, p)
	testkit.Equal(t, "energy of the inverse", net.Energy(p.Inverse()), net.Energy(p))
	test := net.Test([]pattern.Pattern{p}, hopfield.Noise(0.5), hopfield.Repeats(2000), hopfield.Seed(1))
	testkit.Near(t, "share that ends on the pattern", test.Share(), 0.5, 0.06)
	testkit.Near(t, "share that ends on the inverse", test.ShareEndingIn(hopfield.Inverse), 1-test.Share(), 1e-12)
}

func TestTwentyFiveUnitsHoldAboutFivePatterns(t *testing.T) {
	const runs = 1000
	var total, threeToSix float64
	for seed := range runs {
		patterns, held := randomPatterns(20, 25, seed), 1
		for hopfield.Store(hopfield.Syllabus, patterns[:held+1]...).Holds(patterns[:held+1]...) {
			held++
		}
		if total += float64(held); held >= 3 && held <= 6 {
			threeToSix++
		}
	}
	testkit.Near(t, "mean", total/runs, 4.7, 0.2)
	testkit.Near(t, "share from 3 to 6", threeToSix/runs, 0.9, 0.05)
}

func TestLesionCurves(t *testing.T) {
	const nets = 200
	targets := disjoint(5, 10, 100)
	for extra, want := range map[int][]float64{
		0:  {0, 0, 0.4, 2.3, 7.7, 9.6, 10},
		4:  {2.1, 3.4, 4.9, 7.1, 9.3, 10, 10},
		10: {5.6, 7.4, 8.8, 9.3, 9.8, 10, 10},
	} {
		mean := make([]float64, len(want))
		for seed := range nets {
			net := hopfield.Store(hopfield.Griffioen, targets...)
			for i := range extra {
				net.Store(pattern.Sparse(1, 100, 10, 100*seed+i))
			}
			for i, share := range []float64{0, 0.5, 0.7, 0.8, 0.9, 0.95, 1} {
				net = net.Lesioned(share, hopfield.Seed(seed))
				mean[i] += net.Test(targets, hopfield.Seed(seed)).Hamming() / nets
			}
		}
		for i := range want {
			testkit.Near(t, fmt.Sprintf("%d extra patterns, level %d", extra, i), mean[i], want[i], 0.45)
		}
	}
}

func TestClassicRuleLosesSmallPatterns(t *testing.T) {
	for _, c := range []struct {
		count, active int
		input         float64
	}{{2, 10, 38}, {3, 10, -23}, {5, 10, -145}, {3, 12, -7}, {3, 13, 1}, {5, 19, -1}, {5, 20, 15}} {
		patterns := disjoint(c.count, c.active, 100)
		net, want := hopfield.Store(hopfield.Syllabus, patterns...), patterns[0]
		if c.input < 0 {
			want = pattern.AllOff(1, 100)
		}
		testkit.Equal(t, fmt.Sprint("input for ", c), net.Inputs(patterns[0])[0], c.input)
		testkit.Equal(t, fmt.Sprint("result for ", c), net.Recall(patterns[0], hopfield.Seed(1)).Final.String(), want.String())
		testkit.Equal(t, "Griffioen holds them", hopfield.Store(hopfield.Griffioen, patterns...).Holds(patterns...), true)
	}
}

func TestGriffioenCanCycleForEver(t *testing.T) {
	net := hopfield.New(hopfield.Griffioen, 1, 5)
	for drawing := range strings.FieldsSeq("11110 10000 11101 10101 10110 10000 11101") {
		net.Store(pattern.Draw(drawing))
	}
	testkit.Equal(t, "weights", net.Weights(),
		matrix.Matrix{{0, -1, 3, -3, -1}, {3, 0, 3, -1, 1}, {5, 1, 0, -1, 1}, {2, 0, 2, 0, -2}, {3, 1, 3, -3, 0}})
	for seed := range 20 {
		run := net.Run(pattern.Draw("11101"), hopfield.Seed(seed))
		if !strings.HasPrefix(path(run), "###.# ##### .#### .##.# ###.#") || run.Stop != hopfield.Cycle || run.Period != 4 {
			t.Errorf("seed %d: %s, %v", seed, path(run), run)
		}
		testkit.Equal(t, "energies", slices.Compact(run.Energies())[:5], []float64{-11, -8, -2.5, -5, -11})
	}
}
