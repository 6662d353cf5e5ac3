package tracelink_test

import (
	"fmt"
	"math"
	"slices"
	"testing"

	"gonum.org/v1/gonum/stat"

	"github.com/nnlab-go/course/nnlab/internal/parallel"
	"github.com/nnlab-go/course/nnlab/internal/testkit"
	"github.com/nnlab-go/course/nnlab/matrix"
	"github.com/nnlab-go/course/nnlab/tracelink"
	"github.com/nnlab-go/course/nnlab/unit"
)

// scores holds a row for each run, and in it a score for each age.
type scores [][]float64

func study(runs int, live func(*tracelink.Brain)) (intact, lesioned scores) {
	intact, lesioned = make(scores, runs), make(scores, runs)
	parallel.For(runs, func(run int) {
		brain := tracelink.New(run)
		live(brain)
		intact[run] = brain.Scores()
		brain.Link.Lesion()
		lesioned[run] = brain.Scores()
	})
	return intact, lesioned
}

// over returns each run's mean score over some ages.
func (s scores) over(first, count int) (means []float64) {
	for _, run := range s {
		means = append(means, stat.Mean(run[first:first+count], nil))
	}
	return means
}

func (s scores) mean(first, count int) float64 { return stat.Mean(s.over(first, count), nil) }

// The reference values come from 200 runs, and so have an error of about 0.012 themselves.
func TestForgettingCurveAndRibotGradient(t *testing.T) {
	intact, lesioned := study(300, func(b *tracelink.Brain) { b.Live(15, 3) })
	for group, want := range [][3]float64{{0.86, 0.17, 0.15}, {0.49, 0.23, 0.2}, {0.28, 0.24, 0.2}, {0.14, 0.26, 0.15}} {
		name := fmt.Sprintf("from age %d", 3*group)
		testkit.Near(t, "intact "+name, intact.mean(3*group, 3), want[0], 0.04)
		testkit.Near(t, "lesioned "+name, lesioned.mean(3*group, 3), want[1], 0.04)
		testkit.Near(t, "intact spread "+name, stat.StdDev(intact.over(3*group, 3), nil), want[2], 0.05)
		testkit.Near(t, "lesioned spread "+name, stat.StdDev(lesioned.over(3*group, 3), nil), 0.15, 0.05)
	}
	testkit.Near(t, "the newest, intact", intact.mean(0, 1), 0.97, 0.03)
	testkit.Near(t, "the newest, lesioned", lesioned.mean(0, 1), 0.12, 0.04)
	gradients, positive := lesioned.over(9, 3), 0.0
	for run, newest := range lesioned.over(0, 3) {
		if gradients[run] -= newest; gradients[run] > 1e-9 {
			positive++
		}
	}
	mean, spread := stat.MeanStdDev(gradients, nil)
	testkit.Near(t, "the gradient", mean, 0.09, 0.04)
	testkit.Near(t, "its spread", spread, 0.20, 0.04)
	testkit.Near(t, "the share of runs that show it", positive/300, 0.6, 0.1)
}

func TestWithoutConsolidationTheLesionLeavesNothing(t *testing.T) {
	_, lesioned := study(200, func(b *tracelink.Brain) { b.Live(15, 0) })
	for age := 0; age < 12; age += 3 {
		testkit.Near(t, "score", lesioned.mean(age, 3), 0.08, 0.035)
	}
}

func TestAnterogradeAmnesiaSparesOldMemories(t *testing.T) {
	amnesic, _ := study(50, func(b *tracelink.Brain) {
		b.Live(12, 3)
		b.SetLinkRate(0)
		b.Live(3, 3)
	})
	if after, before := amnesic.mean(0, 3), amnesic.mean(3, 3); after > 0.2 || before < 0.7 {
		t.Errorf("memories from after the damage score %v, and those from just before it %v", after, before)
	}
}

func TestWithoutAWarmUpTheFirstMemoryTakesOver(t *testing.T) {
	const runs = 100
	live := func(rate float64) (share, first, others float64) {
		shares, firsts, rest := make([]float64, runs), make([]float64, runs), make(scores, runs)
		parallel.For(runs, func(run int) {
			brain := tracelink.New(run)
			brain.Tract(brain.Trace, brain.Trace).Params.Consolidation = rate
			for oldest := range 15 {
				brain.Learn()
				for _, age := range brain.Sleep(3).Ages {
					if age == oldest {
						shares[run] += 1.0 / 45
					}
				}
			}
			brain.Link.Lesion()
			firsts[run], rest[run] = brain.Score(14), brain.Scores()
		})
		return stat.Mean(shares, nil), stat.Mean(firsts, nil), rest.mean(0, 12)
	}
	share, first, others := live(0.0025)
	testkit.Near(t, "its share of trials", share, 0.33, 0.1)
	testkit.Near(t, "its score", first, 0.84, 0.08)
	testkit.Near(t, "the score of the others", others, 0.15, 0.05)
	share, _, _ = live(0.005)
	testkit.Near(t, "its share at twice the rate", share, 0.9, 0.1)
}

func TestLearningByHand(t *testing.T) {
	net := tracelink.NewNet(1)
	layer := net.AddLayer("layer", 1, 4)
	tract := net.Connect(layer, layer)
	learn := func(on ...int) {
		for i := range 4 {
			layer.Set(i, slices.Contains(on, i))
		}
		net.Acquire()
	}
	learn(0, 1, 3)
	layer.SetFlags(3, unit.Deactivated)
	learn(0, 2, 3)
	want := matrix.Matrix{{0, 0.1, 0.4, 0.4}, {0.4, 0, 0, 0.4}, {0.4, 0, 0, 0}, {0.4, 0.4, 0, 0}}
	testkit.Equal(t, "weights", tract.Weights().Equal(want), true)
	learn(0, 2)
	learn(0, 2)
	testkit.Equal(t, "clipped", tract.Weights()[0], []float64{0, 0, 1, 0.4})
}

func TestInhibitionKeepsAboutKUnitsActive(t *testing.T) {
	brain, trace, link := tracelink.New(1), 0.0, 0.0
	brain.Act(100)
	for range 500 {
		brain.Act(1)
		trace, link = trace+float64(brain.Trace.Pattern().Count())/500, link+float64(brain.Link.Pattern().Count())/500
	}
	testkit.Near(t, "trace", trace, 10, 1)
	testkit.Near(t, "link", link, 7, 1)
}

func TestATestLeavesWeightsAndFlagsAlone(t *testing.T) {
	brain := tracelink.New(1)
	brain.Live(5, 1)
	twin, weights := testkit.Kept(t, brain), brain.Tract(brain.Trace, brain.Trace).Weights()
	recall := brain.Recall(0)
	testkit.Equal(t, "a kept brain's score", twin.Score(0), recall.Score)
	testkit.Equal(t, "the end of the record", recall.Trace[70], recall.Score)
	testkit.Equal(t, "weights", brain.Tract(brain.Trace, brain.Trace).Weights(), weights)
	testkit.Contains(t, recall.Figure().String(), "age 0", "the cue", "Seed 1")
	brain.Trace.Reset()
	testkit.Equal(t, "units still clamped", brain.Trace.Pattern().Count(), 0)
	brain.Trace.Lesion()
	testkit.Equal(t, "with no trace layer", brain.Score(0), 0)
	brain.Trace.Heal()
	testkit.Equal(t, "healed", brain.Score(0), 1)
}

func TestMistakes(t *testing.T) {
	brain := tracelink.New(1)
	brain.Learn()
	for want, f := range map[string]func(){
		"no memory of age 1":       func() { brain.Score(1) },
		"leaves out the first 3":   func() { brain.Scores() },
		"the link rate is NaN":     func() { brain.SetLinkRate(math.NaN()) },
		"number of trials is -1":   func() { brain.Sleep(-1) },
		"cannot have 0 rows":       func() { brain.AddLayer("empty", 0, 5) },
		"holds at most 4096":       func() { brain.AddLayer("large", 64, 64) },
		"already":                  func() { brain.Connect(brain.Link, brain.Trace) },
		"the weight is 2":          func() { brain.Tract(brain.Link, brain.Trace).SetWeight(0, 0, 2) },
		"the net is empty":         func() { tracelink.NewNet(1).Act(1) },
		"layer is not in this net": func() { tracelink.New(1).Tract(brain.Link, brain.Link) },
	} {
		testkit.Stops(t, want, f)
	}
	brain.Trace.Params.Temperature = 0
	testkit.Stops(t, "Temperature is 0", brain.Learn)
}

func BenchmarkLifeAndTests(b *testing.B) {
	for b.Loop() {
		study(1, func(b *tracelink.Brain) { b.Live(15, 3) })
	}
}
