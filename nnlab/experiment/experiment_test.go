package experiment

import (
	"math"
	"runtime"
	"slices"
	"testing"

	"github.com/nnlab-go/course/nnlab/figure"
	"github.com/nnlab-go/course/nnlab/internal/random"
	"github.com/nnlab-go/course/nnlab/internal/testkit"
)

func noisy(t Trial) {
	stream := random.New(t.Seed)
	t.Record("y", t.Number("a")*float64(t.Int("b"))+stream.Float64())
	t.Record("shared", t.RepeatSeed)
}

func TestTheSameTableOnAnyNumberOfCores(t *testing.T) {
	design := Vary("a", Steps(0, 1, 0.1)).Vary("b", []int{1, 2}, 5).Repeats(7)
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))
	one := design.Run(noisy)
	runtime.GOMAXPROCS(5)
	testkit.Equal(t, "sheets", design.Seed(one.Seed()).Run(noisy).Sheets(), one.Sheets())
	testkit.Equal(t, "kept", testkit.Kept(t, one).Table(), one.Table())
	distinct := func(name string) int {
		return len(slices.Compact(slices.Sorted(slices.Values(one.Table().Numbers(name)))))
	}
	testkit.Equal(t, "seeds", distinct("seed"), 11*3*7)
	testkit.Equal(t, "repeat seeds", distinct("shared"), 7)
}

func TestMeansSpreadsAndTheBest(t *testing.T) {
	r := Vary("x", 3, 1, 2).Vary("sign", "plus", "minus").Repeats(3).Seed(1).Run(func(t Trial) {
		y := t.Number("X") * float64(t.Repeat)
		if t.Text("sign") == "minus" {
			y = -y
		}
		t.Record("y", y-1)
		t.Record("y", y+1)
		t.Record("large", y > 3)
	})
	best := r.Lowest()
	testkit.Equal(t, "lowest", best.String(), "Lowest y: -6 at x = 3, sign = minus.")
	testkit.Equal(t, "its parts", []any{best.Int("x"), best.Text("sign"), best.Spread, best.Trials}, []any{3, "minus", 3.0, 3})
	testkit.Near(t, "highest share", r.Of("large").Highest().Mean, 2.0/3, 1e-12)
	xs, means := r.Where("sign", "plus").Curve()
	testkit.Equal(t, "curve", [][]float64{xs, means}, [][]float64{{3, 1, 2}, {6, 2, 4}})
	testkit.Near(t, "grand mean", r.Where("sign", "minus").Mean(), -4, 1e-12)
	testkit.Equal(t, "heat map", r.Of("y").Figure().Content.(figure.Chart).Field.Values, []float64{2, 4, 6, -2, -4, -6})
	line := r.Of("y").Curves().Content.(figure.Chart).Series[0]
	testkit.Equal(t, "line", line, figure.Series{Name: "sign = plus", X: []float64{1, 2, 3}, Y: []float64{2, 4, 6}, Low: []float64{1, 2, 3}, High: []float64{3, 6, 9}})
}

func TestATrialThatSetsAParameterItself(t *testing.T) {
	r := Vary("slope", 1, 2).Repeats(2).Seed(1).Run(func(t Trial) {
		for _, offset := range []int{-1, 1} {
			for step := range 3 {
				t.At("step", step).Record("y", step*t.Int("slope")+offset)
			}
		}
	})
	testkit.Equal(t, "rows", r.Table().Numbers("y"), []float64{0, 1, 2, 0, 1, 2, 0, 2, 4, 0, 2, 4})
	chart := r.Figure().Content.(figure.Chart)
	testkit.Equal(t, "lines", []any{chart.X.Label, chart.Series[1].Name, chart.Series[1].Y}, []any{"step", "slope = 2", []float64{0, 2, 4}})
	testkit.Equal(t, "one step", r.Where("step", 2).Summary().Numbers("y"), []float64{2, 4})
}

func TestTheFormFollowsTheParameters(t *testing.T) {
	sum := func(t Trial) { t.Record("y", t.Number("a")+t.Number("c")) }
	three := Vary("a", 1, 2).Vary("b", true, false).Vary("c", 10, 20, 30)
	panels := three.Run(sum).Figure().Content.(figure.Panels)
	last := panels.Figures[2].Content.(figure.Chart).Field
	testkit.Equal(t, "third map", []any{panels.Figures[2].Heading, last.Values, last.Scale.Min}, []any{"c = 30", []float64{31, 32, 31, 32}, 11.0})
	testkit.Contains(t, three.Vary("d", Steps(1, 5, 1)).Run(sum).Figure().String(), "y sd")
	testkit.Contains(t, Repeats(3).Seed(4).Run(func(t Trial) { t.Record("y", t.Repeat) }).Figure().String(), "2     1       3", "Seed 4")
	isLog := func(values []float64) bool {
		return Vary("a", values).Run(func(t Trial) { t.Record("y", 1) }).Figure().Content.(figure.Chart).X.Log
	}
	testkit.Equal(t, "logarithmic", []bool{isLog(Geometric(0.01, 1, 3)), isLog(Steps(1, 100, 1))}, []bool{true, false})
	bars := Vary("on", true, false).Run(func(t Trial) { t.Record("y", t.Value("on").(bool)) }).Figure().Content.(figure.Chart)
	testkit.Equal(t, "bars", []any{bars.X.Names, bars.Series[0].Y}, []any{[]string{"true", "false"}, []float64{1, 0}})
}

func TestFailedTrialsAreNotAveragedAway(t *testing.T) {
	r := Vary("x", 1, 2, 3).Repeats(2).Run(func(t Trial) {
		if t.Record("y", t.Int("x")); t.Int("x") == 1 && t.Repeat == 2 {
			t.Record("y", math.Inf(1))
		}
	})
	testkit.Equal(t, "lowest", r.Lowest().Int("x"), 2)
	testkit.Contains(t, r.Figure().String(), "no mean y at x = 1")
}

func TestLists(t *testing.T) {
	testkit.Equal(t, "steps", Steps(-0.3, 0.3, 0.1), []float64{-0.3, -0.2, -0.1, 0, 0.1, 0.2, 0.3})
	testkit.Equal(t, "geometric", Geometric(0.01, 0.08, 4), []float64{0.01, 0.02, 0.04, 0.08})
}

func TestMisuse(t *testing.T) {
	design := Vary("eta", 0.5, 1)
	for want, trial := range map[string]func(Trial){
		`"eta"`:              func(t Trial) { t.Number("etta") },
		"not a whole number": func(t Trial) { t.Int("eta") },
		"measured nothing":   func(Trial) {},
		"not a string":       func(t Trial) { t.Record("y", "3") },
		"already has":        func(t Trial) { t.Record("eta", 3) },
		"the same At":        func(t Trial) { t.Record("y", 3); t.At("x", 1).Record("y", 3) },
	} {
		testkit.Stops(t, want, func() { design.Run(trial) })
	}
	testkit.Stops(t, "twice", func() { Vary("x", 1, 1.0) })
	testkit.Stops(t, "no values", func() { Vary("x") })
	testkit.Stops(t, "NaN", func() { Vary("x", math.NaN()) })
	testkit.Stops(t, "steps of 0", func() { Steps(0, 1, 0) })
	testkit.Stops(t, "2000000 trials", func() { design.Repeats(maxTrials).Run(noisy) })
	testkit.Stops(t, "never 2", func() { design.Run(func(t Trial) { t.Record("y", 1) }).Where("eta", 2) })
	testkit.Stops(t, "no results yet", func() { Results{}.Figure() })
}

func BenchmarkEmptyTrials(b *testing.B) {
	for b.Loop() {
		Vary("a", Steps(1, 100, 1)).Vary("b", Steps(1, 100, 1)).Repeats(10).Run(noisy).Figure()
	}
}
