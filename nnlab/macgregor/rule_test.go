package macgregor

import (
	"math"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/nnlab-go/course/nnlab/internal/random"
	"github.com/nnlab-go/course/nnlab/internal/testkit"
)

func TestStrongInhibitionAlone(t *testing.T) {
	potentials := func(euler bool, ms int) (all []float64) {
		l := New(1).AddLayer("neuron", 1)
		l.Params.Euler, l.inhibition[0] = euler, 3
		for range ms {
			l.update()
			all = append(all, l.membrane[0])
		}
		return all
	}
	testkit.Near(t, "the level", potentials(false, 50)[49], -0.954545, 6e-7)
	for k, want := range []float64{-3, 3.43, -15.3} {
		testkit.Near(t, "forward Euler", potentials(true, 3)[k], want, []float64{1e-12, 0.005, 0.05}[k])
	}
}

func TestChargeIsTheExactStep(t *testing.T) {
	rates := []float64{3000, 1.0001}
	for g := 0.001; g < 3; g += 0.013 {
		rates = append(rates, g)
	}
	l := New(1).AddLayer("neurons", len(rates))
	l.Params.Leak = 0
	for i, g := range rates {
		l.membrane[i], l.excitation[i], l.inhibition[i], l.potassium[i] = 0.5, g/2, g/4, g/4
	}
	l.charge()
	for i, g := range rates {
		testkit.Near(t, "on the way to 3", l.membrane[i], 3-2.5*math.Exp(-g), 1e-12)
	}
	for _, leak := range []float64{0, 0.3, 2} {
		l := New(1).AddLayer("neurons", 5)
		l.Params.Leak, l.membrane[0] = leak, 1
		l.charge()
		testkit.Near(t, "with only a leak", l.membrane[0], math.Exp(-leak), 1e-12)
	}
}

func TestTheTableOfGapsAgreesWithTheLogarithm(t *testing.T) {
	for _, density := range []float64{1e-4, 0.001, 0.03, 0.1, 0.5, 0.75, 0.9999} {
		tabled, plain := newGaps(density), newGaps(density)
		clear(plain.table[:])
		a, b := random.New(1), random.New(1)
		testkit.Equal(t, "receivers", tabled.appendRow(nil, 100_000, 7, &a), plain.appendRow(nil, 100_000, 7, &b))
	}
}

func TestNormalize(t *testing.T) {
	for _, c := range []struct {
		weights, want []float64
		ceiling       float64
	}{
		{[]float64{0.45, 0.3, 0.5}, []float64{0.36, 0.24, 0.40}, 1},
		{[]float64{0.4, 0.1, 0.05}, []float64{0.4, 0.4, 0.2}, 0.4},
		{[]float64{0.4, 0.3, 0.01}, []float64{0.4, 0.4, 0.2}, 0.4},
	} {
		testkit.Equal(t, "possible", normalize(c.weights, 1, c.ceiling), true)
		for k, want := range c.want {
			testkit.Near(t, "weight", c.weights[k], want, 1e-12)
		}
	}
	testkit.Equal(t, "nothing left to scale", normalize([]float64{0.3, 0}, 1, 0.4), false)
}

func TestNormalizeKeepsTheSumAndTheCeiling(t *testing.T) {
	testkit.Property(t, func(r *rapid.T) {
		weights := rapid.SliceOfN(rapid.Float64Range(0, 1), 1, 20).Draw(r, "weights")
		want := rapid.Float64Range(0, float64(len(weights))).Draw(r, "sum")
		if !normalize(weights, want, 1) {
			return
		}
		sum := 0.0
		for _, w := range weights {
			sum += w
		}
		testkit.Near(t, "sum", sum, want, 1e-9)
		testkit.Equal(t, "within bounds", slices.Min(weights) >= 0 && slices.Max(weights) <= 1, true)
	})
}
