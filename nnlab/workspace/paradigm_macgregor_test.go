package workspace_test

import (
	"io"
	"slices"
	"testing"

	"github.com/nnlab-go/course/nnlab/internal/testkit"
	"github.com/nnlab-go/course/nnlab/macgregor"
	"github.com/nnlab-go/course/nnlab/workspace"
)

func sampleMacGregor() *workspace.MacGregor {
	ws := workspace.NewMacGregor(5)
	input, cells := ws.InsertLayer("input", 3, 1), ws.InsertLayer("cells", 2, 2)
	ws.TractParams(ws.InsertLearningTract(cells, input, 0.002, true)).NMDA = 0.1
	inhibition := ws.TractParams(ws.InsertTract(cells, cells))
	inhibition.AMPA, inhibition.GABAa, inhibition.HomoLTD = 0, 1, 0.001
	ws.LayerParams(cells).Adaptation = 0.2
	input.Set(workspace.ExternalInput, 0.3, 0.05, 0)
	cells.Set(workspace.ExternalInput, 0.5, 0.3, 0, 0)
	cells.Node(2).Set(workspace.Membrane, 0.5)
	cells.Node(3).Deactivate()
	ws.Params.CycleSteps = 7
	ws.Cycle()
	return ws
}

func TestMacGregorRunsTheModel(t *testing.T) {
	ws := workspace.NewMacGregor(1)
	node := ws.InsertLayer("cell", 1, 1).Node(0)
	node.Set(workspace.ExternalInput, 0.05)
	want := macgregor.NewNeuron(0.05).Run(5).Membrane()
	for ms := 1; ms <= 5; ms++ {
		ws.ActCycle()
		testkit.Equal(t, "membrane", node.Get(workspace.Membrane), want[ms])
		testkit.Equal(t, "fires", node.Get(workspace.Fires) == 1, ms == 5)
	}
	ws.Reset()
	testkit.Equal(t, "after a reset", []float64{node.Get(workspace.Membrane), node.Activation(), node.Get(workspace.ExternalInput)}, []float64{0, 0, 0.05})
	testkit.Contains(t, ws.Record(100, node).Figure().String(), "cell (40 Hz)", "membrane potential (mV)")
}

func TestMacGregorLearnsInACycleButNotInAnActCycle(t *testing.T) {
	ws := workspace.NewMacGregor(1)
	from, to := ws.InsertLayer("from", 2, 1), ws.InsertLayer("to", 1, 1)
	tract := ws.InsertLearningTract(to, from, 0.01, true)
	p := ws.TractParams(tract)
	testkit.Equal(t, "the three rates", []float64{p.LTP, p.HeteroLTD, p.HomoLTD}, []float64{0.01, 0.01, 0})
	from.Set(workspace.ExternalInput, 0.1, 0)
	ws.Params.CycleSteps = 200
	ws.ActCycle()
	testkit.Equal(t, "weights after an act cycle", tract.Weights()[0], []float64{0.05, 0.05})
	ws.Cycle()
	testkit.Near(t, "the weight from the active sender", tract.Weight(0, 0), 0.1, 0.001)
	testkit.Near(t, "the sum", tract.Weight(0, 0)+tract.Weight(0, 1), 0.1, 1e-12)
}

func TestMacGregorCompletesAPatternByTheCommonCallsAlone(t *testing.T) {
	ws := workspace.NewMacGregor(1).Workspace
	layer := ws.InsertLayer("cells")
	ws.InsertTract(layer, layer)
	layer.Rect(0, 0, 10, 1).TurnOn()
	layer.Clamp()
	for range 20 {
		ws.ActStep()
		ws.Learn()
	}
	layer.Unclamp()
	ws.Reset()
	layer.Rect(0, 0, 5, 1).TurnOn()
	for step := 0; step < 20 && (step == 0 || layer.Pattern().Count() == 0); step++ {
		ws.ActStep()
	}
	active := slices.Collect(layer.Pattern().Active())
	testkit.Equal(t, "the first to answer the cue", active, []int{0, 1, 2, 3, 4, 5, 6, 7, 8, 9})
}

func TestMacGregorRefusesBadParameters(t *testing.T) {
	ws := sampleMacGregor()
	cells, tract := ws.Layer("cells"), ws.Tracts()[0]
	testkit.Stops(t, "the learning rate is -1", func() { ws.InsertLearningTract(ws.Layer("input"), cells, -1, false) })
	testkit.Stops(t, "not in this workspace", func() { sampleMacGregor().LayerParams(cells) })
	testkit.Stops(t, "Membrane is -70", func() { cells.Set(workspace.Membrane, -70) })
	testkit.Stops(t, "the weight is -1", func() { tract.SetWeight(0, 0, -1) })
	ws.TractParams(tract).LTP = 2
	testkit.Stops(t, "LTP is 2", ws.Cycle)
	if ws.Write(io.Discard) == nil {
		t.Error("a workspace that could not be opened again was saved")
	}
}

func BenchmarkMacGregorStep(b *testing.B) {
	b.Run("workspace", func(b *testing.B) {
		ws := workspace.NewMacGregor(1)
		layer := ws.InsertLayer("cells")
		ws.InsertTract(layer, layer)
		layer.Set(workspace.ExternalInput, 0.05)
		for b.Loop() {
			ws.ActStep()
		}
	})
	b.Run("direct", func(b *testing.B) {
		net := macgregor.New(1)
		layer := net.AddLayer("cells", 100)
		net.Connect(layer, layer)
		layer.SetInput(0.05)
		for b.Loop() {
			net.Act(1)
		}
	})
}
