package workspace_test

import (
	"testing"

	"github.com/nnlab-go/course/nnlab/internal/testkit"
	"github.com/nnlab-go/course/nnlab/pattern"
	"github.com/nnlab-go/course/nnlab/tracelink"
	"github.com/nnlab-go/course/nnlab/workspace"
)

func sampleTraceLink() *workspace.TraceLink {
	ws := workspace.NewTraceLink(5)
	link, trace := ws.InsertLayer("link", 3, 1), ws.InsertLayer("trace", 3, 2)
	ws.InsertTract(trace, link)
	ws.InsertTract(link, trace)
	ws.TractParams(ws.InsertTract(trace, trace)).MakeSlow()
	ws.LayerParams(trace).Active = 3
	link.Draw("#..")
	trace.Draw("##.", ".#.")
	ws.Learn()
	ws.Consolidate()
	trace.Node(4).Clamp()
	link.Node(2).Deactivate()
	ws.Params.CycleSteps = 7
	ws.ActCycle()
	return ws
}

func TestTraceLinkRunsTheModel(t *testing.T) {
	ws, brain := workspace.NewTraceLink(3), tracelink.New(3)
	trace, link := ws.InsertBrain()
	testkit.Equal(t, "active units", []int{ws.LayerParams(trace).Active, ws.LayerParams(link).Active}, []int{10, 7})
	ws.Consolidate()
	ws.Learn()
	ws.ActStep()
	brain.Consolidate()
	brain.Acquire()
	brain.Act(1)
	testkit.Equal(t, "trace", trace.Pattern().String(), brain.Trace.Pattern().String())
	testkit.Equal(t, "weights", ws.Tract(trace, trace).Weights(), brain.Tract(brain.Trace, brain.Trace).Weights())
	ws.LayerParams(link).Active = 50
	testkit.Stops(t, `Active is 50, but layer "link" has only 42 units`, ws.ActStep)
}

func TestTraceLinkCompletesAPatternByTheCommonCallsAlone(t *testing.T) {
	ws := workspace.NewTraceLink(1).Workspace
	layer := ws.InsertLayer("cells")
	ws.InsertTract(layer, layer)
	layer.Rect(0, 0, 10, 1).TurnOn()
	learned := layer.Pattern()
	ws.Learn()
	ws.Reset()
	testkit.Equal(t, "active after a reset", layer.Pattern().Count(), 0)
	layer.Rect(0, 0, 5, 1).TurnOn()
	layer.Rect(0, 0, 5, 1).Clamp()
	for range 30 {
		ws.ActCycle()
	}
	testkit.Equal(t, "wrong nodes", pattern.Hamming(layer.Pattern(), learned), 0)
}

func BenchmarkTraceLinkStep(b *testing.B) {
	b.Run("workspace", func(b *testing.B) {
		ws := workspace.NewTraceLink(1)
		ws.InsertBrain()
		for b.Loop() {
			ws.ActStep()
		}
	})
	b.Run("direct", func(b *testing.B) {
		brain := tracelink.New(1)
		for b.Loop() {
			brain.Act(1)
		}
	})
}
