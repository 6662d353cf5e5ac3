package workspace_test

import (
	"testing"

	"github.com/nnlab-go/course/nnlab/calm"
	"github.com/nnlab-go/course/nnlab/internal/testkit"
	"github.com/nnlab-go/course/nnlab/matrix"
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
