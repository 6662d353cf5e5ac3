package vec

import (
	"math"
	"testing"

	"github.com/nnlab-go/course/nnlab/internal/random"
	"github.com/nnlab-go/course/nnlab/internal/testkit"
)

func TestRelaxIsTheExactStep(t *testing.T) {
	rates := []float64{3000, 1.0001}
	for g := 0.001; g < 3; g += 0.013 {
		rates = append(rates, g)
	}
	x, quarter, half := make([]float64, len(rates)), make([]float64, len(rates)), make([]float64, len(rates))
	for i, g := range rates {
		x[i], quarter[i], half[i] = 0.5, g/4, g/2
	}
	Relax(x, 0, quarter, -1, half, 1, quarter, 7)
	for i, g := range rates {
		testkit.Near(t, "x", x[i], 2-1.5*math.Exp(-g), 1e-12)
	}
	for _, leak := range []float64{0, 0.3, 2} {
		x, none := []float64{1, 1, 1, 1, 1}, make([]float64, 5)
		Relax(x, leak, none, 1, none, 2, none, 3)
		testkit.Near(t, "with only a leak", x[0], math.Exp(-leak), 1e-12)
	}
}

func TestFlushTiny(t *testing.T) {
	x := []float64{1e-200, -1e-200, 1e-50, -1}
	FlushTiny(x)
	testkit.Equal(t, "x", x, []float64{0, 0, 1e-50, -1})
}

func TestAppendByChanceFollowsTheLogisticCurve(t *testing.T) {
	const draws = 400_000
	x, s := []float64{-50, -0.5, -0.1, 0.4, 0.9, 1, 1.01, 1.3, 2, 2.4, 50}, random.New(1)
	counts := make([]float64, len(x))
	var chosen []int32
	for range draws {
		chosen = AppendByChance(chosen[:0], x, 1, 0.2, &s)
		for _, i := range chosen {
			counts[i]++
		}
	}
	for i, v := range x {
		p := 1 / (1 + math.Exp(-(v-1)/0.2))
		testkit.Near(t, "share", counts[i]/draws, p, 4*math.Sqrt(p*(1-p)/draws))
	}
}
