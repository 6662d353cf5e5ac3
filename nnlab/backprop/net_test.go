package backprop

import (
	"encoding/json"
	"math"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/nnlab-go/course/nnlab/internal/testkit"
	"github.com/nnlab-go/course/nnlab/unit"
)

// mazur is the net of Mazur's "A Step by Step Backpropagation Example" (2015).
func mazur() (net *Net, hidden, output *Layer) {
	net = New(1)
	net.Eta = 0.5
	input := net.AddLayer("input", 2)
	hidden, output = net.AddLayer("hidden", 2), net.AddLayer("output", 2)
	net.Connect(hidden, input).SetWeights([][]float64{{0.15, 0.20}, {0.25, 0.30}})
	net.Connect(output, hidden).SetWeights([][]float64{{0.40, 0.45}, {0.50, 0.55}})
	hidden.SetBiases(0.35, 0.35)
	output.SetBiases(0.6, 0.6)
	input.SetActivations(0.05, 0.10)
	output.SetTargets(0.01, 0.99)
	return net, hidden, output
}

func errorAfter(net *Net, updates int) float64 {
	for range updates {
		net.Upsweep()
		net.Downsweep()
	}
	net.Upsweep()
	return net.SquaredError()
}

func nearAll(t *testing.T, what string, got []float64, want ...float64) {
	t.Helper()
	testkit.Equal(t, what+" count", len(got), len(want))
	for i := range got {
		testkit.Near(t, what, got[i], want[i], 1e-9)
	}
}

func TestMazurWithFixedBiases(t *testing.T) {
	net, hidden, output := mazur()
	net.FixedBiases = true
	testkit.Near(t, "first error", errorAfter(net, 0), 0.298371109, 1e-9)
	nearAll(t, "hidden", hidden.Activations(), 0.593269992, 0.596884378)
	nearAll(t, "output", output.Activations(), 0.751365070, 0.772928465)
	testkit.Near(t, "second error", errorAfter(net, 1), 0.291027774, 1e-9)
	nearAll(t, "hidden weights", slices.Concat(net.Tracts()[0].Weights()...), 0.149780716, 0.199561432, 0.249751144, 0.299502287)
	nearAll(t, "output weights", slices.Concat(net.Tracts()[1].Weights()...), 0.358916480, 0.408666186, 0.511301270, 0.561370121)
	testkit.Near(t, "last error", errorAfter(net, 9999), 0.000035102, 1e-9)
}

func TestMazurWithLearningBiasesAndMomentum(t *testing.T) {
	net, hidden, output := mazur()
	testkit.Near(t, "one update", errorAfter(net, 1), 0.280471447, 1e-9)
	nearAll(t, "biases", []float64{hidden.Bias(0), hidden.Bias(1), output.Bias(0), output.Bias(1)},
		0.345614323, 0.345022873, 0.530750719, 0.619049118)
	testkit.Near(t, "two updates", errorAfter(net, 1), 0.261907623, 1e-9)
	net, _, _ = mazur()
	net.Momentum = 0.9
	testkit.Near(t, "with momentum", errorAfter(net, 2), 0.245405745, 1e-9)
}

// anyNet draws a feed-forward graph whose layers were added in any order.
func anyNet(t *rapid.T) *Net {
	net := New(rapid.Int().Draw(t, "seed"))
	net.Rule = rapid.SampledFrom([]Rule{Logistic, Linear}).Draw(t, "rule")
	for _, units := range rapid.SliceOfN(rapid.IntRange(1, 6), 2, 5).Draw(t, "sizes") {
		l := net.AddLayer("", units)
		for i := range units {
			l.SetActivation(i, rapid.Float64Range(-1, 1).Draw(t, "activation"))
			l.SetTarget(i, rapid.Float64Range(0, 1).Draw(t, "target"))
			l.SetFlags(i, rapid.SampledFrom([]unit.Flags{0, 0, 0, 0, unit.Clamped, unit.Deactivated}).Draw(t, "flags"))
		}
	}
	layers := rapid.Permutation(net.Layers()).Draw(t, "order")
	for i, to := range layers {
		for _, from := range layers[:i] {
			if i == 1 || rapid.Bool().Draw(t, "connected") {
				net.Connect(to, from)
			}
		}
	}
	return net
}

func TestDownsweepFollowsTheGradient(t *testing.T) {
	testkit.Property(t, func(t *rapid.T) {
		net := anyNet(t)
		taught := net.Copy()
		errorAfter(taught, 1)
		compare := func(before, after []float64) {
			for i, w := range before {
				const h = 1e-6
				before[i] = w + h
				above := errorAfter(net, 0)
				before[i] = w - h
				below := errorAfter(net, 0)
				before[i] = w
				if got, want := after[i]-w, -net.Eta*(above-below)/(2*h); math.Abs(got-want) > 1e-8 {
					t.Fatalf("a weight changed by %v, but finite differences give %v", got, want)
				}
			}
		}
		for i, l := range net.order {
			for k, tract := range l.incoming() {
				compare(tract.weights.Values(), taught.order[i].incoming()[k].weights.Values())
			}
		}
	})
}

func TestSavedAndKeptNetsBehaveTheSame(t *testing.T) {
	testkit.Property(t, func(rt *rapid.T) {
		net := anyNet(rt)
		net.Momentum = 0.5
		errorAfter(net, 2)
		file, err := json.Marshal(net.State())
		var state State
		if err != nil || json.Unmarshal(file, &state) != nil {
			rt.Fatal("the state is not JSON", err)
		}
		opened, err := Restore(state)
		if err != nil {
			rt.Fatal(err)
		}
		kept := testkit.Kept(t, net)
		for _, n := range []*Net{net, opened, kept} {
			errorAfter(n, 2)
		}
		testkit.Equal(t, "opened", opened.State(), net.State())
		testkit.Equal(t, "kept", kept.State(), net.State())
	})
}

func TestRestoreRefusesDamage(t *testing.T) {
	for want, damage := range map[string]func(*State){
		"no layer 7":  func(s *State) { s.Tracts[0].To = 7 },
		"3 weights":   func(s *State) { s.Tracts[0].Weights = s.Tracts[0].Weights[1:] },
		"0 flags":     func(s *State) { s.Layers[0].Flags = nil },
		"NaN":         func(s *State) { s.Layers[1].Biases[0] = math.NaN() },
		"no rule":     func(s *State) { s.Rule = "" },
		"1 factors":   func(s *State) { s.Layers[0].Factors = []float64{1} },
		"make a loop": func(s *State) { s.Tracts[1].To = 0 },
	} {
		net, _, _ := mazur()
		state := net.State()
		damage(&state)
		if restored, err := Restore(state); err == nil || restored != nil {
			t.Errorf("%s: restored", want)
		} else {
			testkit.Contains(t, err.Error(), want)
		}
	}
}

func TestFlags(t *testing.T) {
	net, hidden, output := mazur()
	net.Momentum = 0.9
	errorAfter(net, 3)
	hidden.SetActivations(0.25, 0.75)
	hidden.SetFlags(0, unit.Clamped)
	hidden.SetFlags(1, unit.Deactivated)
	below, above := net.Tracts()[0], net.Tracts()[1]
	ofDeactivated := func() []float64 { return []float64{below.Weight(1, 0), above.Weight(0, 1), hidden.Bias(1)} }
	before := ofDeactivated()
	errorAfter(net, 3)
	testkit.Equal(t, "weights of a deactivated unit", ofDeactivated(), before)
	testkit.Near(t, "output", output.Activation(0), 1/(1+math.Exp(-output.Bias(0)-0.25*above.Weight(0, 0))), 1e-12)
	net.Reset()
	testkit.Equal(t, "flagged units after a reset", hidden.Activations(), []float64{0.25, 0.75})
	testkit.Equal(t, "free units after a reset", output.Activations(), []float64{0, 0})
	hidden.SetFlags(1, 0)
	testkit.Equal(t, "a freed unit", hidden.Activation(1), 0.75)
}

func TestPerceptronAndDeltaRuleByHand(t *testing.T) {
	// u = 0 at the start, which is off under both rules.
	for rule, want := range map[Rule]float64{Threshold: 1, Linear: 0.6} {
		net := New(1)
		net.Rule = rule
		input, output := net.AddLayer("", 2), net.AddLayer("", 1)
		tract := net.Connect(output, input)
		tract.SetWeights([][]float64{{1, -0.5}})
		output.SetBiases(0)
		input.SetActivations(1, 2)
		output.SetTargets(1)
		errorAfter(net, 1)
		nearAll(t, string(rule), append(tract.Weights()[0], output.Bias(0), output.Activation(0)), 1.1, -0.3, 0.1, want)
	}
}

func TestMisuse(t *testing.T) {
	net, hidden, output := mazur()
	input := net.Layers()[0]
	testkit.Stops(t, "would make a loop", func() { net.Connect(input, output) })
	testkit.Stops(t, "would make a loop", func() { net.Connect(hidden, hidden) })
	testkit.Stops(t, "already a tract", func() { net.Connect(hidden, input) })
	testkit.Stops(t, "two layers of this net", func() { New().Connect(hidden, input) })
	testkit.Stops(t, "use smaller layers", func() { net.Connect(net.AddLayer("", 5000), net.AddLayer("", 5000)) })
	testkit.Stops(t, "no tract yet", New().Upsweep)
	testkit.Stops(t, "3 targets", func() { output.SetTargets(1, 0, 1) })
	testkit.Stops(t, "no unit 2", func() { net.Tracts()[0].Weight(2, 0) })
	testkit.Stops(t, "NaN", func() { input.SetActivation(0, math.NaN()) })
	testkit.Stops(t, "no bias", func() { input.SetBias(0, 1) })
	net.Rule = Threshold
	testkit.Stops(t, "cannot train a hidden layer", net.Downsweep)
	net.Rule, net.Eta = Linear, 100
	testkit.Stops(t, "diverged", func() { errorAfter(net, 1000) })
	net.Momentum = 1
	testkit.Stops(t, "momentum is 1", net.Downsweep)
}
