package calm_test

import (
	"fmt"
	"math"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/nnlab-go/course/nnlab/calm"
	"github.com/nnlab-go/course/nnlab/internal/params"
	"github.com/nnlab-go/course/nnlab/internal/testkit"
	"github.com/nnlab-go/course/nnlab/pattern"
	"github.com/nnlab-go/course/nnlab/unit"
)

var three = []pattern.Pattern{pattern.Draw("##...."), pattern.Draw("..##.."), pattern.Draw("....##")}

func workedExample() *calm.Net {
	net := calm.Module(2, 2, 1)
	net.Strange = 0
	for _, w := range [][2]int{{0, 1}, {1, 0}, {1, 1}} {
		net.Tracts()[0].SetWeight(w[0], w[1], 0.5)
	}
	return net
}

func TestIterationsGiveTheWorkedExample(t *testing.T) {
	p := workedExample().Test(pattern.Draw("#."))
	for i, want := range [][]float64{
		{0, 0, 0, 0, 0, 0},
		{0.375000, 0.333333, 0, 0, 0, 0},
		{0.597656, 0.544444, 0.157895, 0.142857, 0.220779, 0},
		{0.281348, 0.229838, 0.264687, 0.224388, 0.380863, 0.180851},
		{0.090252, 0.063916, 0.232029, 0.185401, 0.332259, 0.400236},
	} {
		for k, node := range [][]float64{p.R[0], p.R[1], p.V[0], p.V[1], p.A, p.E} {
			testkit.Near(t, fmt.Sprint("iteration ", i, ", column ", k), node[i], want[k], 1e-6)
		}
	}
}

func TestLearningGivesTheWorkedExample(t *testing.T) {
	net := workedExample()
	net.Iterations = 2
	net.Present(pattern.Draw("#."))
	got := slices.Concat(net.Tracts()[0].Weights()...)
	for i, want := range []float64{0.600015, 0.49998875, 0.500016667, 0.499991667} {
		testkit.Near(t, "weight", got[i], want, 1e-9)
	}
}

func TestPatternsTakeTheirOwnNodesAndBecomeFamiliar(t *testing.T) {
	const runs, passes = 200, 20
	var settled [passes][]int
	var meanE [passes]float64
	early, late := 0.0, 0.0
	for seed := range runs {
		training := calm.Module(6, 4, seed).Train(passes, three...)
		testkit.Equal(t, "categories", training.Categories(), 3)
		var changed [passes]bool
		for pass, outcomes := range training.Passes {
			for i, o := range outcomes {
				settled[pass], meanE[pass] = append(settled[pass], o.Settled), meanE[pass]+o.MeanE/(3*runs)
				changed[pass] = changed[pass] || o.Winner != training.Passes[max(pass-1, 0)][i].Winner
			}
		}
		if slices.Contains(changed[:5], true) {
			early += 1.0 / runs
		}
		if slices.Contains(changed[5:], true) {
			late += 1.0 / runs
		}
	}
	for _, want := range []struct{ pass, settled, meanE float64 }{{1, 23, 0.46}, {2, 17, 0.38}, {5, 13, 0.34}, {20, 9, 0.30}} {
		pass := int(want.pass) - 1
		slices.Sort(settled[pass])
		testkit.Near(t, fmt.Sprint("median iterations in pass ", want.pass), float64(settled[pass][3*runs/2]), want.settled, 1)
		testkit.Near(t, fmt.Sprint("mean E in pass ", want.pass), meanE[pass], want.meanE, 0.01)
	}
	testkit.Near(t, "runs in which a winner changes early", early, 0.11, 0.05)
	testkit.Near(t, "runs in which one changes late", late, 0, 0.01)
}

func TestANovelPatternIsElaboratedAndAFamiliarOneActivated(t *testing.T) {
	change := func(net *calm.Net, p pattern.Pattern) (calm.Presentation, float64) {
		twin, total := net.Copy(), 0.0
		presentation := twin.Present(p)
		before := slices.Concat(net.Tracts()[0].Weights()...)
		for i, after := range slices.Concat(twin.Tracts()[0].Weights()...) {
			total += math.Abs(after - before[i])
		}
		return presentation, total
	}
	for seed := range 20 {
		net := calm.Module(8, 6, seed)
		known := pattern.Draw("##......")
		net.Train(20, known, pattern.Draw("..##...."), pattern.Draw("....##.."))
		familiar, little := change(net, known)
		novel, much := change(net, pattern.Draw("......##"))
		if novel.Settled <= familiar.Settled || novel.MeanE <= familiar.MeanE || much <= little || novel.Winner == familiar.Winner {
			t.Errorf("seed %d: novel: %v Change %v. Familiar: %v Change %v.", seed, novel.Outcome, much, familiar.Outcome, little)
		}
	}
}

func TestEqualWeightsWithoutNoiseGiveNoWinner(t *testing.T) {
	net := calm.Module(6, 4, 1)
	net.Strange = 0
	p := net.Present(three[0])
	testkit.Equal(t, "winner and iterations", []int{p.Winner, p.Settled}, []int{calm.NoWinner, 100})
	testkit.Contains(t, p.Figure().String(), "No winner")
}

func stacked(seed int) (*calm.Net, []*calm.Layer) {
	net := calm.New(seed)
	input, lower, upper := net.AddLayer("input", 6), net.AddLayer("lower", 4), net.AddLayer("upper", 4)
	net.Connect(lower, input)
	net.Connect(upper, lower)
	return net, []*calm.Layer{input, lower, upper}
}

func TestAModuleCategorizesTheWinnersOfOthers(t *testing.T) {
	pairs := []pattern.Pattern{pattern.Draw("##..", "##.."), pattern.Draw("##..", "..##"), pattern.Draw("..##", "##.."), pattern.Draw("..##", "..##")}
	for seed := range 20 {
		net := calm.New(seed)
		a, b := net.AddLayer("a", 4), net.AddLayer("b", 4)
		left, right, top := net.AddLayer("left", 2), net.AddLayer("right", 2), net.AddLayer("top", 4)
		for _, tract := range [][2]*calm.Layer{{left, a}, {right, b}, {top, left}, {top, right}} {
			net.Connect(tract[0], tract[1])
		}
		testkit.Equal(t, "categories at the top", net.Train(20, pairs...).Categories(), 4)
		first, second := net.Test(pairs[0]), net.Test(pairs[1])
		testkit.Equal(t, "the winner for the same first half", first.Module("left").Winner, second.Module("left").Winner)
		testkit.Equal(t, "the last module", first.Course, first.Module("top"))
		testkit.Contains(t, first.Figure().String(), "Module left", "Module top")
	}
}

func TestTheRuleCountsInputThroughEveryTract(t *testing.T) {
	split := calm.New(1)
	left, right, module := split.AddLayer("left", 3), split.AddLayer("right", 3), split.AddLayer("module", 4)
	fromLeft, fromRight := split.Connect(module, left), split.Connect(module, right)
	whole := calm.Module(6, 4, 1)
	split.Present(three[1])
	whole.Present(three[1])
	for i, row := range whole.Tracts()[0].Weights() {
		for j, got := range slices.Concat(fromLeft.Weights()[i], fromRight.Weights()[i]) {
			testkit.Near(t, "weight", got, row[j], 1e-9)
		}
	}
}

func TestDeactivatedNodesMightAsWellNotBeThere(t *testing.T) {
	net := calm.New(1)
	input, module := net.AddLayer("input", 3), net.AddLayer("module", 3)
	tract := net.Connect(module, input)
	for _, l := range []*calm.Layer{input, module} {
		l.SetActivation(calm.R, 2, 1)
		l.SetActivation(calm.V, 2, 1)
		l.SetFlags(2, unit.Deactivated)
	}
	small := calm.Module(2, 2, 1)
	testkit.Equal(t, "outcome", net.Present(pattern.Draw("#.#")).Outcome, small.Present(pattern.Draw("#.")).Outcome)
	w := small.Tracts()[0].Weights()
	testkit.Equal(t, "weights", tract.Weights(), [][]float64{append(w[0], 0.6), append(w[1], 0.6), {0.6, 0.6, 0.6}})
}

func TestAClampedNodeWinsAndLearns(t *testing.T) {
	net, layers := stacked(1)
	layers[1].SetActivation(calm.R, 3, 1)
	layers[1].SetFlags(3, unit.Clamped)
	net.Train(5, three[0])
	layers[1].SetFlags(3, 0)
	testkit.Equal(t, "winner", net.Test(three[0]).Module("lower").Winner, 3)
}

func TestTestingAndKeepingChangeNothing(t *testing.T) {
	net, _ := stacked(1)
	net.Present(three[0])
	kept := testkit.Kept(t, net)
	net.Test(three[1])
	net.Copy().Present(three[1])
	testkit.Equal(t, "the next presentation", kept.Present(three[2]), net.Present(three[2]))
}

func TestAnyParametersKeepActivationsAndWeightsInRange(t *testing.T) {
	testkit.Property(t, func(r *rapid.T) {
		net, _ := stacked(rapid.Int().Draw(r, "seed"))
		for _, spec := range params.Of(net.Params) {
			spec.Set(&net.Params, rapid.Float64Range(spec.Min, min(spec.Max, 100)).Draw(r, spec.Name))
		}
		for _, c := range net.Present(three[0]).Modules {
			for _, a := range slices.Concat(slices.Concat(c.R...), slices.Concat(c.V...), c.A, c.E) {
				if !(a >= 0 && a <= 1) {
					r.Fatalf("an activation is %v", a)
				}
			}
		}
		for _, w := range slices.Concat(net.Tracts()[1].Weights()...) {
			if !(w >= 0 && w <= max(net.MaxWeight, 0.6)) {
				r.Fatalf("a weight is %v", w)
			}
		}
	})
}

func TestMistakesNameTheValue(t *testing.T) {
	net, layers := stacked(1)
	broken := calm.Module(6, 4)
	broken.Down = 1
	for want, misuse := range map[string]func(){
		`layer "module" cannot have 0 nodes`:   func() { calm.Module(6, 0) },
		"has 2 units but the net has 6 inputs": func() { net.Present(pattern.Draw("#.")) },
		"has 3 units but the net has 6 inputs": func() { net.Train(1, three[0], pattern.Draw("#..")) },
		"number of passes is 0":                func() { net.Train(0, three...) },
		"at least one pattern":                 func() { net.Train(1) },
		"Down is 1":                            func() { broken.Present(three[0]) },
		"no module yet":                        func() { calm.New().Present(three[0]) },
		"tract to itself":                      func() { net.Connect(layers[1], layers[1]) },
		`to "lower" from "input" already`:      func() { net.Connect(layers[1], layers[0]) },
		"not in this net":                      func() { calm.New().Connect(layers[1], layers[0]) },
		`layer "input" already`:                func() { net.AddLayer("input", 1) },
		"25000000 weights":                     func() { calm.Module(5000, 5000) },
		"the weight is NaN":                    func() { net.Tracts()[0].SetWeight(0, 0, math.NaN()) },
		`did you mean "upper"`:                 func() { net.Test(three[0]).Module("uper") },
	} {
		testkit.Stops(t, want, misuse)
	}
}

func BenchmarkTrain(b *testing.B) {
	for _, size := range [][2]int{{6, 4}, {256, 20}} {
		b.Run(fmt.Sprint(size[0], " inputs"), func(b *testing.B) {
			p := pattern.Random(1, size[0], 1)
			for b.Loop() {
				calm.Module(size[0], size[1], 1).Train(10, p)
			}
		})
	}
}
