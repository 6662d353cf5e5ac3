package workspace_test

import (
	"testing"

	"github.com/nnlab-go/course/nnlab/internal/testkit"
	"github.com/nnlab-go/course/nnlab/kohonen"
	"github.com/nnlab-go/course/nnlab/matrix"
	"github.com/nnlab-go/course/nnlab/workspace"
)

func sampleKohonen() *workspace.Kohonen {
	ws := workspace.NewKohonen(1)
	ws.Params.Eta, ws.Params.Sigma = 0.3, 1.5
	left, right, sheet := ws.InsertLayer("left", 2, 1), ws.InsertLayer("right", 2, 1), ws.InsertLayer("map", 3, 2)
	ws.InsertTract(sheet, left)
	ws.InsertTract(sheet, right)
	left.SetActivation(0.2, 0.9)
	left.Clamp()
	right.SetActivation(0.7, 0.4)
	ws.Learn()
	right.Node(0).Deactivate()
	sheet.Node(4).Deactivate()
	return ws
}

func TestAKohonenLayerLearnsTheWorkedExample(t *testing.T) {
	ws := workspace.NewKohonen()
	input, chain := ws.InsertLayer("input", 1, 1), ws.InsertLayer("chain", 3, 1)
	tract := ws.InsertTract(chain, input)
	tract.SetWeights(matrix.Matrix{{0.2}, {0.5}, {0.9}})
	input.SetActivation(0.6)
	ws.ActStep()
	testkit.Equal(t, "winner", ws.Winner(chain), 1)
	testkit.Equal(t, "weights after an act step", tract.Weights(), matrix.Matrix{{0.2}, {0.5}, {0.9}})
	testkit.Near(t, "a neighbour's activation", chain.Node(0).Activation(), 0.606531, 1e-6)
	ws.Reset()
	input.SetActivation(0.6)
	ws.Learn()
	for i, want := range []float64{0.321306, 0.55, 0.809020} {
		testkit.Near(t, "weight", tract.Weight(i, 0), want, 1e-6)
	}
}

func TestAKohonenMapJoinsItsTractsAndIgnoresDeactivatedInputs(t *testing.T) {
	ws := workspace.NewKohonen(1)
	a, b, chain := ws.InsertLayer("a", 1, 1), ws.InsertLayer("b", 1, 1), ws.InsertLayer("chain", 2, 1)
	ws.InsertTract(chain, a).SetWeights(matrix.Matrix{{0.4}, {0.5}})
	ws.InsertTract(chain, b).SetWeights(matrix.Matrix{{0}, {1}})
	a.SetActivation(0.5)
	testkit.Equal(t, "winner by both", ws.Winner(chain), 0)
	b.Deactivate()
	testkit.Equal(t, "winner by a alone", ws.Winner(chain), 1)
	ws.Learn()
	testkit.Equal(t, "weights from b", ws.Tract(chain, b).Weights(), matrix.Matrix{{0}, {1}})
	testkit.Stops(t, `layer "a" receives no tract`, func() { ws.Winner(a) })
	testkit.Stops(t, "cannot have a tract to itself", func() { ws.InsertTract(chain, chain) })
	ws.Params.Sigma = 0
	testkit.Stops(t, "Sigma is 0", ws.Learn)
}

func BenchmarkKohonenLearn(b *testing.B) {
	x := []float64{0.1, 0.9, 0.4, 0.7}
	b.Run("direct", func(b *testing.B) {
		m := kohonen.New(10, 10)
		m.AddInputs(len(x), 1)
		for b.Loop() {
			m.Learn(x...)
		}
	})
	b.Run("workspace", func(b *testing.B) {
		ws := workspace.NewKohonen(1)
		input := ws.InsertLayer("input", len(x), 1)
		ws.InsertTract(ws.InsertLayer("map"), input)
		for b.Loop() {
			input.SetActivation(x...)
			ws.Learn()
		}
	})
}
