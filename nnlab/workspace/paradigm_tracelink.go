package workspace

import (
	"github.com/nnlab-go/course/nnlab/internal/mistake"
	"github.com/nnlab-go/course/nnlab/internal/params"
	"github.com/nnlab-go/course/nnlab/tracelink"
)

// TraceLink is a workspace of layers whose nodes fire by chance, under an inhibition
// that keeps a set number of them active. An act step updates all nodes at once, and
// learning acquires the present pattern. A new tract learns fast, as the link system does.
type TraceLink struct {
	*Workspace
	Params TraceLinkParams

	net *tracelink.Net
	netParts[*tracelink.Layer, *tracelink.Tract]
}

// TraceLinkParams are the parameters of a TraceLink workspace. Layers and tracts have their own.
type TraceLinkParams struct {
	CycleSteps int `default:"1" min:"1" max:"1000000" meaning:"how many iterations an act cycle makes; a recall takes about 70"`
}

const traceLinkName = "TraceLink"

var traceLinkVariables = []variable{
	{Spec: params.Spec{Name: string(Activation), Meaning: "the node's state: on or off", Max: 1}, on: 1, binary: true},
}

// NewTraceLink returns an empty TraceLink workspace. The seed is optional.
func NewTraceLink(seed ...int) *TraceLink {
	t := &TraceLink{Params: params.Defaults[TraceLinkParams]()}
	t.Workspace = newWorkspace(traceLinkName, t, seed)
	t.net = tracelink.NewNet(t.seed)
	return t
}

// InsertBrain inserts the usual layers, "trace" and "link", and their four tracts.
func (t *TraceLink) InsertBrain() (trace, link Layer) {
	trace = t.InsertLayer("trace", tracelink.TraceColumns, tracelink.TraceRows)
	link = t.InsertLayer("link", tracelink.LinkColumns, tracelink.LinkRows)
	t.TractParams(t.InsertTract(trace, trace)).MakeSlow()
	t.InsertTract(trace, link)
	t.InsertTract(link, trace)
	t.InsertTract(link, link)
	return trace, link
}

// LayerParams returns a layer's parameters, to read or set: ws.LayerParams(layer).Active = 5.
func (t *TraceLink) LayerParams(l Layer) *tracelink.LayerParams {
	t.checkOwner(l.w, "layer")
	return &t.netLayers[l.layer].Params
}

// TractParams returns a tract's parameters, to read or set.
func (t *TraceLink) TractParams(tract Tract) *tracelink.TractParams {
	t.checkOwner(tract.w, "tract")
	return &t.netTracts[tract.index].Params
}

// Consolidate is one trial of replay: the net runs freely from a random state,
// and learns where it ends at each tract's Consolidation rate.
func (t *TraceLink) Consolidate() {
	t.ready()
	t.net.Consolidate()
	t.forgetLesions()
}

func (t *TraceLink) variables() []variable     { return traceLinkVariables }
func (t *TraceLink) params() any               { return &t.Params }
func (t *TraceLink) layerParams(layer int) any { return &t.netLayers[layer].Params }
func (t *TraceLink) tractParams(tract int) any { return &t.netTracts[tract].Params }
func (t *TraceLink) act(steps int)             { t.net.Act(steps) }
func (t *TraceLink) learn()                    { t.net.Acquire() }

func (t *TraceLink) weightLimits() (low, high float64) { return 0, 1 }

func (t *TraceLink) addLayer(name string, width, height int) {
	t.netLayers = append(t.netLayers, t.net.AddLayer(name, height, width))
}

func (t *TraceLink) addTract(to, from int) {
	t.netTracts = append(t.netTracts, t.net.Connect(t.netLayers[to], t.netLayers[from]))
}

func (t *TraceLink) get(_ Variable, layer, node int) float64 {
	if t.netLayers[layer].IsOn(node) {
		return 1
	}
	return 0
}

func (t *TraceLink) set(_ Variable, layer, node int, value float64) {
	t.netLayers[layer].Set(node, value == 1)
}

func (t *TraceLink) state() any { return t.net.State() }

func (t *TraceLink) restore(decode func(any)) {
	mistake.Check(t.net.Restore(decoded[tracelink.State](decode)))
}
