package workbench

import (
	"strings"
	"testing"

	"github.com/nnlab-go/course/nnlab/internal/testkit"
	"github.com/nnlab-go/course/nnlab/workspace"
)

// withCases is a 2–3–1 net, built as suggested, with a target for each of the four inputs.
func withCases(t *testing.T, seed int, targets ...bool) *Session {
	s := sessionOf(workspace.NewBackprop(seed).Workbench())
	for _, width := range []string{"2", "3", "1"} {
		do(t, s, Action{Do: "insert layer", Name: s.View(Focus{}).Suggestion.Name, Typed: []string{width, "1"}})
	}
	for range 2 {
		next := s.View(Focus{}).Suggestion
		do(t, s, Action{Do: "insert tract", Area: Area{Layer: next.To}, Index: next.From})
	}
	for i, on := range [][]int{{}, {0}, {1}, {0, 1}} {
		target := Action{Do: "paint", Area: Area{Layer: 2}, Name: "Target", Nodes: []int{0}, On: targets[i]}
		do(t, s, Action{Do: "clear"}, paint(on...), target, Action{Do: "keep case"})
	}
	return s
}

func TestOnePressOfTrainTeachesXOR(t *testing.T) {
	const framesOfAPress = 1200
	for seed := 1; seed <= 5; seed++ {
		s := withCases(t, seed, false, true, true, false)
		for frames := 0; frames < framesOfAPress && !s.bench.training().Learned; frames += 50 {
			do(t, s, Action{Do: "train", Times: 50})
		}
		got := s.bench.training()
		testkit.Contains(t, got.Summary, "4 of 4")
		testkit.Near(t, "the output for 1, 0", got.Cases[1].Output[0], 1, nearEnough)
		testkit.Equal(t, "the error fell", got.Errors[0].Y > 0.45 && got.Errors[len(got.Errors)-1].Y < nearEnough, true)
		testkit.Equal(t, "loops in the code", strings.Count(s.bench.code(), "for range"), 1)
	}
}

func TestACaseIsCorrectedByKeepingItAgain(t *testing.T) {
	s := withCases(t, 1, false, true, true, true)
	do(t, s, Action{Do: "clear", Area: Area{Layer: 2}, Name: "Target"}, Action{Do: "keep case"})
	cases := s.bench.training().Cases
	testkit.Equal(t, "cases", len(cases), 4)
	testkit.Equal(t, "the last", [][]float64{cases[3].Input, cases[3].Target}, [][]float64{{1, 1}, {0}})
}

func TestClearKeepAndLoadActOnTheVariableThatShows(t *testing.T) {
	ws := workspace.NewMacGregor(1)
	ws.InsertLayer("cells", 3, 1)
	s := sessionOf(ws.Workbench())
	const shown = "ExternalInput"
	values := func() []float64 { return s.bench.layerAt(0).Values(shown) }
	do(t, s, Action{Do: "paint", Name: shown, Nodes: []int{1}, On: true}, Action{Do: "keep", Name: shown})
	drawn := values()
	testkit.Equal(t, "kept", s.View(Focus{}).Shelf[0].Drawing, ".#.")
	do(t, s, Action{Do: "clear", Name: shown})
	testkit.Equal(t, "cleared", values(), []float64{0, 0, 0})
	do(t, s, Action{Do: "put", Name: shown})
	testkit.Equal(t, "loaded", values(), drawn)
}

func TestTheCodeUsesTheCellsNameForTheWorkspace(t *testing.T) {
	fresh, learned := blank(2, 2), blank(2, 2)
	learned.Learn()
	for _, c := range []struct {
		ws         *workspace.Hopfield
		name, want string
	}{
		{learned, "learner", "learner.Reset()\nnnlab.Show(learner)"},
		{learned, "nets[0]", "nets[0].Reset()"},
		{fresh, "picture", `picture.InsertTract(layer1, layer1)`},
		{fresh, "nets[0]", "ws := workspace."},
	} {
		start := startOf(c.ws.Workbench())
		start.Name = c.name
		s := New(start)
		do(t, s, press("Reset"))
		testkit.Contains(t, s.bench.code(), c.want)
	}
}
