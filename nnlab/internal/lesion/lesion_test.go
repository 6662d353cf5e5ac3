package lesion

import (
	"math"
	"testing"

	"gonum.org/v1/gonum/stat"
	"pgregory.net/rapid"

	"github.com/nnlab-go/course/nnlab/internal/testkit"
)

func each(weight func(to, from int)) func(Links) {
	return func(links Links) {
		for i, to := range links.To {
			weight(int(to), int(links.From[i]))
		}
	}
}

func TestAWholeLesionRemovesEachWeightOnce(t *testing.T) {
	testkit.Property(t, func(t *rapid.T) {
		m := Matrix{rapid.IntRange(1, 50).Draw(t, "receivers"), rapid.IntRange(1, 50).Draw(t, "senders"), rapid.Bool().Draw(t, "recurrent")}
		l, want := Lesion{Seed: rapid.Int().Draw(t, "seed")}, m.Receivers*m.Senders
		if m.Recurrent {
			m.Senders, l.BothWays, want = m.Receivers, rapid.Bool().Draw(t, "both ways"), m.Receivers*(m.Receivers-1)
		}
		removed := map[[2]int]bool{}
		for _, share := range []float64{rapid.Float64Range(0, 1).Draw(t, "share"), 1} {
			l.Extend(share, m, each(func(to, from int) {
				if removed[[2]int{to, from}] || to >= m.Receivers || from >= m.Senders || m.Recurrent && to == from {
					t.Fatalf("the weight to %d from %d is not there to remove", to, from)
				}
				removed[[2]int{to, from}] = true
			}))
		}
		if len(removed) != want {
			t.Fatalf("%d weights went, want %d", len(removed), want)
		}
	})
}

// In a fair draw, the number cut from any fixed set of weights is hypergeometric.
func TestLesionsFallAsInAFairDraw(t *testing.T) {
	const draws, share = 4000, 0.3
	for _, m := range []Matrix{{40, 40, false}, {16, 16, false}, {24, 36, false}, {36, 24, false}, {16, 90, false}, {100, 1, false}, {1, 100, false}, {50, 2, false}} {
		for _, block := range [][2]int{{1, 20}, {20, 1}, {10, 10}, {2, 2}} {
			counts := make([]float64, draws)
			for seed := range counts {
				(&Lesion{Seed: seed}).Extend(share, m, each(func(to, from int) {
					if to < block[0] && from < block[1] {
						counts[seed]++
					}
				}))
			}
			all, size := float64(m.Receivers*m.Senders), float64(min(block[0], m.Receivers)*min(block[1], m.Senders))
			want := size * share * (1 - share) * (all - size) / (all - 1)
			mean, variance := stat.MeanVariance(counts, nil)
			testkit.Near(t, "mean", mean, size*share, 4*math.Sqrt(want/draws))
			testkit.Near(t, "variance", variance, want, 0.1*want)
		}
	}
}
