package workspace

import (
	"github.com/nnlab-go/course/nnlab/internal/lists"
	"github.com/nnlab-go/course/nnlab/internal/mistake"
	"github.com/nnlab-go/course/nnlab/internal/params"
	"github.com/nnlab-go/course/nnlab/macgregor"
)

// MacGregor is a workspace of spiking neurons. An act step is 1 ms, and a node's
// activation is whether it fires. A new tract excites through AMPA, and its weights
// onto a node add up to about 0.1.
type MacGregor struct {
	*Workspace
	Params MacGregorParams

	net *macgregor.Net
	netParts[*macgregor.Layer, *macgregor.Tract]
}

// MacGregorParams are the parameters of a MacGregor workspace. Layers and tracts have their own.
type MacGregorParams struct {
	CycleSteps int     `default:"1" min:"1" max:"1000000" meaning:"how many ms an act cycle or a cycle lasts"`
	Rate       float64 `default:"0.001" min:"0" max:"1" meaning:"the rate of LTP and of heterosynaptic LTD that a new tract gets"`
}

// The variables of a node in MacGregor.
const (
	Fires                  = Activation
	Membrane      Variable = "Membrane"
	ExternalInput Variable = "ExternalInput"
)

const macGregorName = "MacGregor"

var macGregorVariables = []variable{
	{Spec: params.Spec{Name: string(Fires), Meaning: "whether the node fires in this ms", Max: 1}, on: 1, binary: true},
	{Spec: params.Spec{Name: string(Membrane), Meaning: "the potential: 0 is rest (−75 mV) and 1 the threshold (−60 mV)", Min: -1, Max: 7}, on: 1},
	{Spec: params.Spec{Name: string(ExternalInput), Meaning: "a steady excitatory conductance; above 0.024 the node fires", Max: macgregor.MaxStrength}, on: 0.1},
}

// NewMacGregor returns an empty MacGregor workspace. The seed is optional.
func NewMacGregor(seed ...int) *MacGregor {
	m := &MacGregor{Params: params.Defaults[MacGregorParams]()}
	m.Workspace = newWorkspace(macGregorName, m, seed)
	m.net = macgregor.New(m.seed)
	return m
}

// InsertLearningTract is [Workspace.InsertTract] with a rate for LTP and heterosynaptic
// LTD, and with whether the sum of the weights onto each node stays constant.
func (m *MacGregor) InsertLearningTract(to, from Layer, rate float64, normalizing bool) Tract {
	mistake.UnlessWithin("the learning rate", rate, 0, 1)
	tract := m.InsertTract(to, from)
	p := m.TractParams(tract)
	p.LTP, p.HeteroLTD, p.Normalizing = rate, rate, normalizing
	return tract
}

// LayerParams returns a layer's parameters, to read or set.
func (m *MacGregor) LayerParams(l Layer) *macgregor.NeuronParams {
	m.checkOwner(l.w, "layer")
	return &m.netLayers[l.layer].Params
}

// TractParams returns a tract's parameters, to read or set: ws.TractParams(tract).LTP = 0.1.
func (m *MacGregor) TractParams(t Tract) *macgregor.TractParams {
	m.checkOwner(t.w, "tract")
	return &m.netTracts[t.index].Params
}

// Cycle updates the activations and the weights together, for CycleSteps ms.
func (m *MacGregor) Cycle() {
	m.ready()
	m.net.Cycle(m.Params.CycleSteps)
	m.forgetLesions()
}

// Record cycles for some ms. It returns the spikes of all layers, and the
// potentials of these nodes, to show.
func (m *MacGregor) Record(ms int, nodes ...Node) *macgregor.Recording {
	m.ready()
	probes := lists.Map(m.netLayers, macgregor.Spikes)
	for _, n := range nodes {
		m.checkOwner(n.w, "node")
		probes = append(probes, macgregor.Membrane(m.netLayers[n.layer], n.Index()))
	}
	recording := m.net.Run(ms, probes...)
	m.forgetLesions()
	return recording
}

func (m *MacGregor) variables() []variable     { return macGregorVariables }
func (m *MacGregor) params() any               { return &m.Params }
func (m *MacGregor) layerParams(layer int) any { return &m.netLayers[layer].Params }
func (m *MacGregor) tractParams(tract int) any { return &m.netTracts[tract].Params }
func (m *MacGregor) act(steps int)             { m.net.Act(steps) }
func (m *MacGregor) learn()                    { m.net.Learn() }

func (m *MacGregor) weightLimits() (low, high float64) { return 0, macgregor.MaxStrength }

func (m *MacGregor) addLayer(name string, width, height int) {
	m.netLayers = append(m.netLayers, m.net.AddLayer(name, height, width))
}

func (m *MacGregor) addTract(to, from int) {
	m.netTracts = append(m.netTracts, m.net.Connect(m.netLayers[to], m.netLayers[from], macgregor.Rate(m.Params.Rate)))
}

func (m *MacGregor) get(v Variable, layer, node int) float64 {
	switch l := m.netLayers[layer]; {
	case v == Membrane:
		return l.Membrane(node)
	case v == ExternalInput:
		return l.Input(node)
	case l.Fires(node):
		return 1
	}
	return 0
}

func (m *MacGregor) set(v Variable, layer, node int, value float64) {
	switch l := m.netLayers[layer]; v {
	case Membrane:
		l.SetMembrane(node, value)
	case ExternalInput:
		l.SetInputOf(node, value)
	default:
		l.SetFires(node, value == 1)
	}
}

func (m *MacGregor) state() any { return m.net.State() }

func (m *MacGregor) restore(decode func(any)) {
	mistake.Check(m.net.Restore(decoded[macgregor.State](decode)))
}
