package td_test

import (
	"fmt"
	"math"
	"testing"

	"gonum.org/v1/gonum/floats"

	"github.com/nnlab-go/course/nnlab/internal/testkit"
	"github.com/nnlab-go/course/nnlab/td"
)

func Example() {
	monkey := td.New()
	monkey.Train(100, td.Trial{Cue: 41, Reward: 54})
	omitted := monkey.Test(td.Trial{Cue: 41})
	fmt.Printf("%.2f %.2f\n", omitted.Delta[41], omitted.Delta[54])
	// Output: 1.00 -1.00
}

var paired = td.Trial{Cue: 41, Reward: 54}

func TestTheErrorMovesFromTheRewardToTheCue(t *testing.T) {
	want := map[int][3]float64{1: {0, 1, 0}, 10: {0, .0404, -.9596}, 30: {.0652, 0, -1}, 50: {.7498, 0, -1}, 100: {1, 0, -1}}
	monkey := td.New()
	for n := 1; n <= 100; n++ {
		omitted := monkey.Test(td.Trial{Cue: 41})
		monkey.Train(1, paired)
		delta := monkey.History()[n-1].Delta
		testkit.Near(t, "the sum of δ", floats.Sum(delta), 1, 1e-12)
		if row, listed := want[n]; listed {
			for i, got := range []float64{delta[41], delta[54], omitted.Delta[54]} {
				testkit.Near(t, fmt.Sprint("trial ", n, ", row ", i), got, row[i], 0.0001)
			}
		}
	}
	testkit.Near(t, "the bump on its way", monkey.History()[29].Delta[45], .157, 0.001)
	testkit.Equal(t, "a reward out of the blue", monkey.Test(td.Trial{Reward: 54}).Delta[54], 1)
}

func TestALaterRewardIsWorthLessAndTimeRunsFromTheCue(t *testing.T) {
	monkey := td.New()
	monkey.Gamma = 0.9
	monkey.Train(300, paired)
	earlier := testkit.Kept(t, monkey).Test(td.Trial{Cue: 11, Reward: 24})
	testkit.Near(t, "δ at the cue", earlier.Delta[11], math.Pow(0.9, 13), 1e-9)
	testkit.Near(t, "δ at the reward", earlier.Delta[24], 0, 1e-9)

	monkey.Gamma, monkey.RewardSize = 1, 3
	want := monkey.Test(paired)
	monkey.Train(1, paired)
	testkit.Equal(t, "a trial after the parameters have changed", monkey.History()[300], want)
}

func TestFiguresAndMistakes(t *testing.T) {
	monkey := td.New()
	testkit.Stops(t, "no trials yet", func() { monkey.Errors() })
	testkit.Stops(t, "the step of the reward", func() { monkey.Train(1, td.Trial{Reward: 61}) })
	testkit.Stops(t, "in a learner's life", func() { monkey.Train(1_000_000, paired) })
	monkey.Train(2, paired, td.Trial{Cue: 41})
	monkey.Copy().Train(1, paired)
	testkit.Equal(t, "rows", monkey.Table().Len(), 4*60)
	testkit.Contains(t, monkey.Figure().Description(), "heat map of 4 × 60")
	testkit.Contains(t, monkey.History()[0].Figure().Description(), "error δ")
	monkey.Steps = 70
	testkit.Stops(t, "set Steps before", func() { monkey.Test(paired) })
}
