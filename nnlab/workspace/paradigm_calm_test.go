package workspace_test

import (
	"path/filepath"
	"slices"
	"testing"

	"github.com/nnlab-go/course/nnlab/calm"
	"github.com/nnlab-go/course/nnlab/internal/testkit"
	"github.com/nnlab-go/course/nnlab/matrix"
	"github.com/nnlab-go/course/nnlab/pattern"
	"github.com/nnlab-go/course/nnlab/workspace"
)

func sampleCALM() *workspace.CALM {
	ws := workspace.NewCALM(1)
	ws.Params.CycleSteps, ws.Params.Iterations, ws.Params.ArousedRate = 5, 30, 0.05
	input, lower, upper := ws.InsertLayer("input", 4, 1), ws.InsertLayer("lower", 3, 1), ws.InsertLayer("upper", 3, 1)
	ws.InsertTract(lower, input)
	ws.InsertTract(upper, lower)
	input.SetActivation(1, 0.5, 0, 0)
	input.Clamp()
	ws.Learn()
	lower.Node(2).Deactivate()
	ws.ActStep()
	return ws
}

func TestACALMLayerStepsThroughTheWorkedExample(t *testing.T) {
	ws := workspace.NewCALM()
	ws.Params.Strange, ws.Params.CycleSteps = 0, 3
	input, module := ws.InsertLayer("input", 2, 1), ws.InsertLayer("module", 2, 1)
	weights := matrix.Matrix{{0.6, 0.5}, {0.5, 0.5}}
	tract := ws.InsertTract(module, input)
	tract.SetWeights(weights)
	input.Draw("#.")
	ws.ActStep()
	ws.ActCycle()
	for v, want := range map[workspace.Variable]float64{workspace.Activation: 0.063916, workspace.Veto: 0.185401, workspace.Arousal: 0.332259, workspace.External: 0.400236} {
		testkit.Near(t, string(v), module.Node(1).Get(v), want, 1e-6)
	}
	testkit.Stops(t, "the weight is -1, but it must be from 0", func() { tract.SetWeights(matrix.Matrix{{0, 0}, {0, -1}}) })
	testkit.Equal(t, "weights", tract.Weights(), weights)
}

func TestDrawingAndLearningGiveEachPatternItsOwnNode(t *testing.T) {
	ws := workspace.NewCALM(1)
	input, module := ws.InsertLayer("input", 6, 1), ws.InsertLayer("module", 4, 1)
	ws.InsertTract(module, input)
	winners := map[int]bool{}
	for _, drawing := range []string{"##....", "..##..", "....##"} {
		input.Draw(drawing)
		twin := workspace.Copy(ws)
		ws.Learn()
		testkit.Equal(t, "winner of Present", twin.Present().Winner, ws.Winner(module))
		testkit.Equal(t, "weights after Present", twin.Tracts()[0].Weights(), ws.Tracts()[0].Weights())
		winners[ws.Winner(module)] = true
	}
	delete(winners, calm.NoWinner)
	testkit.Equal(t, "different winners", len(winners), 3)
}

func TestLargeCALMModulesFindAndKeepTheirWinners(t *testing.T) {
	for _, size := range []struct{ inputs, module []int }{{}, {module: []int{4, 1}}, {inputs: []int{6, 2}}} {
		for seed, active := range []int{1, 2, 10, 40, 90} {
			ws := workspace.NewCALM(seed)
			input, module := ws.InsertLayer("input", size.inputs...), ws.InsertLayer("module", size.module...)
			ws.InsertTract(module, input)
			active = min(active, input.Len()-2)
			first := pattern.From(input.Height(), input.Width(), func(i int) bool { return i < active })
			second := pattern.From(input.Height(), input.Width(), func(i int) bool { return i >= input.Len()-active })
			var winners []int
			for _, p := range []pattern.Pattern{first, second, first, second} {
				input.SetPattern(p)
				ws.Learn()
				winners = append(winners, ws.Winner(module))
			}
			if slices.Contains(winners, calm.NoWinner) || winners[0] == winners[1] || !slices.Equal(winners[:2], winners[2:]) {
				t.Errorf("with sizes %v and %d active inputs, two patterns in turn have the winners %v", size, active, winners)
			}
		}
	}
}

func TestACALMFileWithoutFinalistsRunsThePlainModel(t *testing.T) {
	testkit.Equal(t, "in a released file", workspace.Open[workspace.CALM]("testdata/calm-v1.nnlab").Params.Finalists, 0)
	for finalists, wins := range map[int]bool{0: false, 4: true} {
		ws := workspace.NewCALM(1)
		ws.Params.Finalists = finalists
		ws.InsertTract(ws.InsertLayer("module"), ws.InsertLayer("input"))
		ws.Layer("input").Rect(0, 0, 2, 1).TurnOn()
		path := filepath.Join(t.TempDir(), "calm.nnlab")
		ws.Save(path)
		testkit.Equal(t, "a winner", workspace.Open[workspace.CALM](path).Present().Winner != calm.NoWinner, wins)
	}
}

func BenchmarkCALMLearn(b *testing.B) {
	b.Run("direct", func(b *testing.B) {
		net := calm.New(1)
		input := net.AddLayer("input", 6)
		net.Connect(net.AddLayer("module", 4), input)
		for b.Loop() {
			input.SetActivation(calm.R, 0, 1)
			net.Learn()
		}
	})
	b.Run("workspace", func(b *testing.B) {
		ws := workspace.NewCALM(1)
		input := ws.InsertLayer("input", 6, 1)
		ws.InsertTract(ws.InsertLayer("module", 4, 1), input)
		for b.Loop() {
			input.Node(0).TurnOn()
			ws.Learn()
		}
	})
}
