package hopfield_test

import (
	"reflect"
	"runtime"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/nnlab-go/course/nnlab/hopfield"
	"github.com/nnlab-go/course/nnlab/internal/testkit"
	"github.com/nnlab-go/course/nnlab/matrix"
	"github.com/nnlab-go/course/nnlab/pattern"
)

var conventions = []hopfield.Convention{hopfield.Lab, hopfield.Syllabus, hopfield.Griffioen}

func drawPatterns(t *rapid.T) (patterns []pattern.Pattern, seed int) {
	seed = rapid.IntRange(0, 1000).Draw(t, "seed")
	return randomPatterns(rapid.IntRange(1, 140).Draw(t, "count"), rapid.IntRange(2, 70).Draw(t, "units"), seed), seed
}

func statesOf(c hopfield.Convention, p pattern.Pattern) []float64 {
	if c == hopfield.Griffioen {
		return p.Bits()
	}
	return p.Signs()
}

func TestStoringIsTheSumOfOuterProducts(t *testing.T) {
	testkit.Property(t, func(t *rapid.T) {
		c := rapid.SampledFrom(conventions).Draw(t, "convention")
		patterns, _ := drawPatterns(t)
		units := patterns[0].Len()
		want := matrix.Zeros(units, units)
		for _, p := range patterns {
			receivers, senders := statesOf(c, p), p.Signs()
			for i := range units {
				for j := range units {
					if i != j {
						want[i][j] += receivers[i] * senders[j]
					}
				}
			}
		}
		net := hopfield.Store(c, patterns...)
		if !net.Weights().Equal(want) {
			t.Fatal("the weights differ from the textbook's")
		}
		if net.Unlearn(patterns...); !net.Weights().Equal(matrix.Zeros(units, units)) || len(net.Stored()) > 0 {
			t.Fatal("unlearning left something")
		}
	})
}

// Each recorded step is replayed with a plain sum over the weights.
func TestEveryStepFollowsTheUpdateRule(t *testing.T) {
	testkit.Property(t, func(t *rapid.T) {
		c := rapid.SampledFrom(conventions).Draw(t, "convention")
		patterns, seed := drawPatterns(t)
		units := patterns[0].Len()
		net := hopfield.Store(c, patterns...).Lesioned(rapid.Float64Range(0, 1).Draw(t, "lesion"), hopfield.Seed(seed))
		if rapid.Bool().Draw(t, "fractions") {
			net = hopfield.FromWeights(c, net.Weights().Times(0.25))
		}
		some := rapid.SliceOfN(rapid.IntRange(0, units-1), 0, 3)
		clamped, silent := some.Draw(t, "clamped"), some.Draw(t, "deactivated")
		options := []hopfield.Option{hopfield.Clamp(clamped...), hopfield.Deactivate(silent...), hopfield.Noise(0.3), hopfield.Limit(300), hopfield.Seed(seed)}
		if rapid.Bool().Draw(t, "sweeps") {
			options = append(options, hopfield.WithoutReplacement())
		}
		run := net.Run(patterns[0], options...)
		w, state := net.Weights(), run.Cue
		update := func(unit int) (float64, pattern.Pattern) {
			input := 0.0
			for j, a := range statesOf(c, state) {
				if !slices.Contains(silent, j) {
					input += w[unit][j] * a
				}
			}
			switch {
			case slices.Contains(clamped, unit) || slices.Contains(silent, unit):
				return input, state
			case input > 0 || input == 0 && c == hopfield.Lab:
				return input, state.TurnOn(unit)
			}
			return input, state.TurnOff(unit)
		}
		for i, step := range run.Steps {
			var input float64
			if input, state = update(step.Unit); input != step.Input || !state.Equal(run.State(i+1)) {
				t.Fatalf("step %d has input %v, want %v", i+1, step.Input, input)
			}
		}
		stable := true
		for unit := range units {
			_, next := update(unit)
			stable = stable && next.Equal(state)
		}
		if !state.Equal(run.Final) || stable != (run.Stop == hopfield.FixedPoint) || !reflect.DeepEqual(run.Result, net.Recall(patterns[0], options...)) {
			t.Fatalf("stable is %v after: %v", stable, run)
		}
	})
}

func allResults(test hopfield.Test) (all [][]hopfield.Result) {
	for i := range test.Patterns {
		all = append(all, test.Results(i))
	}
	return all
}

// Inputs are added up in 16 bits, in 32, or as real numbers.
func TestTheSizeOfTheWeightsMakesNoDifference(t *testing.T) {
	testkit.Property(t, func(t *rapid.T) {
		c := rapid.SampledFrom(conventions).Draw(t, "convention")
		patterns, seed := drawPatterns(t)
		weights := hopfield.Store(c, patterns...).Lesioned(rapid.SampledFrom([]float64{0, 0.5, 0.95}).Draw(t, "lesion"), hopfield.Seed(seed)).Weights()
		options := []hopfield.Option{hopfield.Noise(0.3), hopfield.Repeats(rapid.IntRange(1, 5).Draw(t, "repeats")), hopfield.Seed(seed)}
		if rapid.Bool().Draw(t, "sweeps") {
			options = append(options, hopfield.WithoutReplacement())
		}
		if limit := rapid.IntRange(-100, 600).Draw(t, "limit"); limit >= 0 || len(patterns) > 20 {
			options = append(options, hopfield.Limit(max(limit, -limit)))
		}
		with := func(factor float64) [][]hopfield.Result {
			return allResults(hopfield.FromWeights(c, weights.Times(factor)).Test(patterns[:min(20, len(patterns))], options...))
		}
		if factor := rapid.SampledFrom([]float64{1, 25, 200}).Draw(t, "factor"); !reflect.DeepEqual(with(factor), with(0.125)) {
			t.Fatal("the results differ")
		}
	})
}

func TestSymmetricNetsRollDownhill(t *testing.T) {
	testkit.Property(t, func(t *rapid.T) {
		patterns, seed := drawPatterns(t)
		net := hopfield.Store(rapid.SampledFrom(conventions[:2]).Draw(t, "convention"), patterns...).
			Lesioned(rapid.Float64Range(0, 1).Draw(t, "lesion"), hopfield.BothWays(), hopfield.Seed(seed))
		run := net.Run(patterns[0], hopfield.Noise(0.5), hopfield.Seed(seed))
		energies := run.Energies()
		slices.Reverse(energies)
		if run.Stop != hopfield.FixedPoint || !slices.IsSorted(energies) || energies[0] != net.Energy(run.Final) {
			t.Fatalf("%v: %v", run, energies)
		}
		if together := net.Recall(run.Cue, hopfield.Synchronous()); together.Stop != hopfield.FixedPoint && together.Period != 2 {
			t.Fatal(together)
		}
	})
}

func TestALargerLesionExtendsTheSameDraw(t *testing.T) {
	testkit.Property(t, func(t *rapid.T) {
		units, seed := rapid.IntRange(1, 30).Draw(t, "units"), hopfield.Seed(rapid.Int().Draw(t, "seed"))
		net, smaller := hopfield.Store(hopfield.Lab, pattern.AllOn(1, units)), rapid.IntRange(0, 20).Draw(t, "twentieths")
		larger := rapid.IntRange(smaller, 20).Draw(t, "more twentieths")
		first, second := net.Lesioned(float64(smaller)/20, seed), net.Lesioned(float64(larger)/20, seed)
		left := 0.0
		for i, row := range second.Weights() {
			for j, w := range row {
				if left += w; w > first.Weight(i, j) {
					t.Fatal("a weight came back")
				}
			}
		}
		if all := units * (units - 1); int(left) != all-(larger*all+10)/20 {
			t.Fatalf("%v of %d weights are left", left, all)
		}
		if !first.Lesioned(float64(larger) / 20).Weights().Equal(second.Weights()) {
			t.Fatal("lesioning in two steps differs")
		}
	})
}

func TestResultsDoNotDependOnTheNumberOfCores(t *testing.T) {
	patterns := randomPatterns(30, 300, 1)
	on := func(cores int) hopfield.Test {
		defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(cores))
		return hopfield.Store(hopfield.Lab, patterns...).Test(patterns, hopfield.Noise(0.3), hopfield.Repeats(3), hopfield.Seed(1))
	}
	if !reflect.DeepEqual(on(1), on(5)) {
		t.Error("one core and five differ")
	}
}
