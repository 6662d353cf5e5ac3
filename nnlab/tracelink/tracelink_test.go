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

// The reference curves are means over 2,000 brains of an independent implementation.
func TestForgettingCurveAndRibotGradient(t *testing.T) {
	const runs = 400
	wantIntact := []float64{.97, .84, .73, .65, .60, .55, .51, .49, .47, .43, .43, .42}
	wantLesioned := []float64{.09, .14, .20, .24, .27, .28, .29, .32, .32, .33, .35, .37}
	intact, lesioned := study(runs, func(b *tracelink.Brain) { b.Live(15, 6) })
	for age := range 12 {
		testkit.Near(t, fmt.Sprint("intact at age ", age), intact.mean(age, 1), wantIntact[age], 0.06)
		testkit.Near(t, fmt.Sprint("lesioned at age ", age), lesioned.mean(age, 1), wantLesioned[age], 0.05)
	}
	neverHelps(t, intact, lesioned)
	if early, late := intact.mean(0, 1)-intact.mean(3, 1), intact.mean(8, 1)-intact.mean(11, 1); early < 2*late {
		t.Errorf("the score falls by %v over the first ages and by %v over the last", early, late)
	}
	oldest, withGradient := lesioned.over(9, 3), 0.0
	for run, newest := range lesioned.over(0, 3) {
		if oldest[run] > newest+1e-9 {
			withGradient++
		}
	}
	testkit.Near(t, "the share of brains with a gradient", withGradient/runs, 0.8, 0.07)
}

func neverHelps(t *testing.T, intact, lesioned scores) {
	t.Helper()
	for age := range 12 {
		if before, after := intact.mean(age, 1), lesioned.mean(age, 1); after >= before {
			t.Errorf("at age %d the lesion takes the score from %v to %v", age, before, after)
		}
	}
}

func TestLessSleepLeavesLessAfterTheLesion(t *testing.T) {
	for trials, oldest := range map[int]float64{0: 0.03, 3: 0.17} {
		intact, lesioned := study(150, func(b *tracelink.Brain) { b.Live(15, trials) })
		testkit.Near(t, "the oldest", lesioned.mean(9, 3), oldest, 0.03)
		neverHelps(t, intact, lesioned)
	}
}

func TestAnterogradeAmnesiaSparesOldMemories(t *testing.T) {
	amnesic, _ := study(50, func(b *tracelink.Brain) {
		b.Live(12, 6)
		b.SetLinkRate(0)
		b.Live(3, 6)
	})
	testkit.Near(t, "from after the damage", amnesic.mean(0, 3), 0.04, 0.03)
	testkit.Near(t, "from just before it", amnesic.mean(3, 3), 0.85, 0.08)
}

// A brain's sleep differs from the plain trial of a net in this: a memory that is strong
// within the trace layer gets no more replay for it.
func TestTraceWeightsDoNotSteerSleep(t *testing.T) {
	weak, strong := tracelink.New(1), tracelink.New(1)
	strong.Tract(strong.Trace, strong.Trace).Params.Acquisition = 1
	weak.Live(6, 0)
	strong.Live(6, 0)
	testkit.Equal(t, "replays", strong.Sleep(20).Ages, weak.Sleep(20).Ages)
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

func TestACopyIsTheSameAndGoesItsOwnWay(t *testing.T) {
	brain := tracelink.New(1)
	brain.Live(6, 2)
	brain.Link.SetFlags(0, unit.Deactivated)
	twin, damaged := brain.Copy(), brain.Copy()
	damaged.Link.Lesion()
	damaged.Live(3, 3)
	testkit.Equal(t, "replays", twin.Sleep(5).Ages, brain.Sleep(5).Ages)
	testkit.Equal(t, "scores", twin.Scores(), brain.Scores())
	testkit.Equal(t, "weights", twin.Tract(twin.Trace, twin.Trace).Weights(), brain.Tract(brain.Trace, brain.Trace).Weights())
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
		study(1, func(b *tracelink.Brain) { b.Live(15, 6) })
	}
}
