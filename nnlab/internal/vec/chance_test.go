package vec

import (
	"math"
	"testing"

	"github.com/nnlab-go/course/nnlab/internal/lists"
	"github.com/nnlab-go/course/nnlab/internal/random"
	"github.com/nnlab-go/course/nnlab/internal/testkit"
)

func TestDrawsFollowTheirChance(t *testing.T) {
	const draws = 400_000
	x, s := []float64{-50, -0.5, -0.1, 0.4, 0.9, 1, 1.01, 1.3, 2, 2.4, 50}, random.New(1)
	counts := make([]float64, len(x))
	var chosen []int32
	z := lists.Map(x, func(v float64) float64 { return (v - 1) / 0.2 })
	chance := NewChance(func(z float64) float64 { return 1 / (1 + math.Exp(-z)) })
	for range draws {
		chosen = chance.AppendDrawn(chosen[:0], z, &s)
		for _, i := range chosen {
			counts[i]++
		}
	}
	for i, v := range x {
		p := 1 / (1 + math.Exp(-(v-1)/0.2))
		testkit.Near(t, "share", counts[i]/draws, p, 4*math.Sqrt(p*(1-p)/draws))
	}
}
