package hopfield_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/nnlab-go/course/nnlab/hopfield"
	"github.com/nnlab-go/course/nnlab/internal/testkit"
	"github.com/nnlab-go/course/nnlab/matrix"
	"github.com/nnlab-go/course/nnlab/pattern"
)

// The numbers of the lab's first three exercises, from an independent implementation.

var threeNeurons = [][]float64{{0, 1, -2}, {1, 0, 1}, {-2, 1, 0}}

// path lists the states that a run went through.
func path(run hopfield.Run) string {
	var states []string
	for step := range len(run.Steps) + 1 {
		states = append(states, run.State(step).String())
	}
	return strings.Join(slices.Compact(states), " ")
}

// endings returns the share of 2,000 seeds that end in each state.
func endings(net *hopfield.Net, cue pattern.Pattern, options ...hopfield.Option) map[string]float64 {
	const runs = 2000
	counts := map[string]float64{}
	for seed := range runs {
		counts[net.Recall(cue, append(options, hopfield.Seed(seed))...).Final.String()]++
	}
	for state := range counts {
		counts[state] /= runs
	}
	return counts
}

func evenOdds(t *testing.T, shares map[string]float64, a, b pattern.Pattern) {
	t.Helper()
	testkit.Equal(t, "number of endings", len(shares), 2)
	testkit.Near(t, "share of the first ending", shares[a.String()], 0.5, 0.04)
	testkit.Near(t, "share of the second ending", shares[b.String()], 0.5, 0.04)
}

func TestExercise1States(t *testing.T) {
	lab, syllabus := hopfield.FromWeights(hopfield.Lab, threeNeurons), hopfield.FromWeights(hopfield.Syllabus, threeNeurons)
	for drawing, want := range map[string]struct {
		inputs        []float64
		energy        float64
		lab, syllabus bool
	}{
		"###": {[]float64{-1, 2, -1}, 0, false, false},
		"##.": {[]float64{3, 0, -1}, -2, true, false},
		".##": {[]float64{-1, 0, 3}, -2, true, false},
		"#.#": {[]float64{-3, 2, -3}, 4, false, false},
		"...": {[]float64{1, -2, 1}, 0, false, false},
		"..#": {[]float64{-3, 0, 1}, -2, false, true},
		"#..": {[]float64{1, 0, -3}, -2, false, true},
		".#.": {[]float64{3, -2, 3}, 4, false, false},
	} {
		state := pattern.Draw(drawing)
		testkit.Equal(t, "inputs of "+drawing, lab.Inputs(state), want.inputs)
		testkit.Equal(t, "energy of "+drawing, lab.Energy(state), want.energy)
		testkit.Equal(t, "lab fixed point "+drawing, lab.IsStable(state), want.lab)
		testkit.Equal(t, "syllabus fixed point "+drawing, syllabus.IsStable(state), want.syllabus)
	}
}

func TestExercise1Runs(t *testing.T) {
	net, start := hopfield.FromWeights(hopfield.Lab, threeNeurons), pattern.Of(1, -1, 1)
	first := net.Run(start, hopfield.PickNeurons(2))
	testkit.Equal(t, "input of neuron 2", first.Steps[0].Input, 2)
	testkit.Equal(t, "after one pick", fmt.Sprintf("%v %v", first.Final, first.Stop), "### limit")
	evenOdds(t, endings(net, start), pattern.Draw("##."), pattern.Draw(".##"))
	evenOdds(t, endings(net, start, hopfield.WithoutReplacement()), pattern.Draw("##."), pattern.Draw(".##"))

	together := net.Run(start, hopfield.Synchronous())
	testkit.Equal(t, "synchronous", fmt.Sprintf("%s %v %d", path(together), together.Stop, together.Period), "#.# .#. #.# cycle 2")
}

func TestExercise2Asymmetric(t *testing.T) {
	net, start := hopfield.FromWeights(hopfield.Lab, [][]float64{{0, -1}, {1, 0}}), pattern.Of(1, -1)
	for _, state := range net.States() {
		if net.IsStable(state) || net.Energy(state) != 0 {
			t.Errorf("%v is stable or has energy", state)
		}
	}
	for seed := range 20 {
		for _, schedule := range [][]hopfield.Option{nil, {hopfield.WithoutReplacement()}, {hopfield.Synchronous()}} {
			run := net.Run(start, append(schedule, hopfield.Seed(seed))...)
			if !strings.HasPrefix(path(run), "#. ## .# .. #.") || run.Stop != hopfield.Cycle || run.Period != 4 {
				t.Errorf("seed %d: %s, %v", seed, path(run), run)
			}
		}
		ten := net.Run(start, hopfield.Limit(10), hopfield.Seed(seed))
		testkit.Equal(t, "ten picks", fmt.Sprintf("%d %v", len(ten.Steps), ten.Stop), "10 cycle")
	}
	printed := hopfield.FromWeights(hopfield.Lab, [][]float64{{0, 1}, {-1, 0}})
	testkit.Equal(t, "the transpose runs backwards", path(printed.Run(start, hopfield.Synchronous())), "#. .. .# ## #.")
}

func TestExercise2Symmetric(t *testing.T) {
	net, start := hopfield.FromWeights(hopfield.Lab, [][]float64{{0, 1}, {1, 0}}), pattern.Of(1, -1)
	for neuron, want := range map[int]string{1: "..", 2: "##"} {
		run := net.Run(start, hopfield.PickNeurons(neuron))
		testkit.Equal(t, "ending", fmt.Sprintf("%v %v", run.Final, run.Stop), want+" fixed point")
		testkit.Equal(t, "energies", run.Energies(), []float64{1, -1})
	}
	testkit.Equal(t, "synchronous", path(net.Run(start, hopfield.Synchronous())), "#. .# #.")
}

func TestExercise3(t *testing.T) {
	p1, p2 := pattern.AllOn(10, 10), pattern.AllOff(10, 10)
	p3, p4 := p1.TopRowsOff(3), p1.TopRowsOff(5)
	sweep := []hopfield.Option{hopfield.WithoutReplacement(), hopfield.Limit(100)}
	net := hopfield.Store(hopfield.Lab, p1, p2)
	w0 := net.Weights()
	byHand := matrix.Outer(p1, p1).Plus(matrix.Outer(p2, p2)).Minus(matrix.Identity(100).Times(2))
	testkit.Equal(t, "W0", w0, byHand)
	testkit.Equal(t, "off the diagonal", w0[3][70], 2)

	// expect checks the inputs in rows 1-3, 4-5 and 6-10, and the energy.
	expect := func(name string, state pattern.Pattern, top, middle, bottom, energy float64) {
		t.Helper()
		inputs := slices.Concat(slices.Repeat([]float64{top}, 30), slices.Repeat([]float64{middle}, 20), slices.Repeat([]float64{bottom}, 50))
		testkit.Equal(t, "inputs of "+name, net.Inputs(state), inputs)
		testkit.Equal(t, "energy of "+name, net.Energy(state), energy)
	}
	underW0 := func() {
		t.Helper()
		expect("p1", p1, 198, 198, 198, -9900)
		expect("p2", p2, -198, -198, -198, -9900)
		expect("p3", p3, 82, 78, 78, -1500)
		expect("p4", p4, 2, 2, -2, 100)
		testkit.Equal(t, "p1 and p2 are stable", net.Holds(p1, p2), true)
		testkit.Equal(t, "from p3", endings(net, p3, sweep...), map[string]float64{p1.String(): 1})
		evenOdds(t, endings(net, p4, sweep...), p1, p2)
	}
	underW0()
	for seed := range 50 {
		run := net.Run(p4, append(sweep, hopfield.Seed(seed))...)
		testkit.Equal(t, "the first pick decides", run.Final.Equal(p1), run.Steps[0].Unit < 50)
	}
	together := net.Run(p4, hopfield.Synchronous())
	testkit.Equal(t, "p4 and its inverse alternate", together.Period == 2 && together.State(1).Equal(p4.Inverse()), true)

	net.Store(p3)
	testkit.Equal(t, "W1", net.Weights(), w0.Plus(matrix.Outer(p3, p3)).Minus(matrix.Identity(100)))
	expect("p3 under W1", p3, -17, 177, 177, -6450)
	expect("p1 under W1", p1, 157, 237, 237, -10650)
	expect("p4 under W1", p4, -57, 63, 57, -1650)
	testkit.Equal(t, "all are stable", net.Holds(p1, p2, p3, p3.Inverse()), true)
	testkit.Equal(t, "from p4", endings(net, p4, sweep...), map[string]float64{p3.String(): 1})

	net.Unlearn(p3)
	testkit.Equal(t, "W0 again", net.Weights(), w0)
	testkit.Equal(t, "memories", net.Stored(), []hopfield.Memory{{Pattern: p1, Times: 1}, {Pattern: p2, Times: 1}})
	underW0()
}
