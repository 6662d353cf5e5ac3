package workspace

import (
	"math"

	"github.com/nnlab-go/course/nnlab/backprop"
	"github.com/nnlab-go/course/nnlab/dataset"
	"github.com/nnlab-go/course/nnlab/internal/mistake"
	"github.com/nnlab-go/course/nnlab/internal/params"
)

// Backprop is a workspace of layers that feed forward and learn from their
// errors. An act step is an upsweep, and learning is a downsweep.
type Backprop struct {
	*Workspace
	Params BackpropParams

	net *backprop.Net
	netParts[*backprop.Layer, *backprop.Tract]
}

// BackpropParams are the parameters of a Backprop workspace.
type BackpropParams struct {
	CycleSteps int     `default:"1" min:"1" max:"1000" meaning:"how many upsweeps an act cycle makes"`
	Eta        float64 `default:"0.1" min:"0" max:"1000" meaning:"the learning rate"`
	Momentum   float64 `default:"0" min:"0" max:"0.999" meaning:"the share of its last change that a weight repeats"`
}

// The variables of a node in Backprop, beside its Activation.
const (
	Target Variable = "Target"
	Bias   Variable = "Bias"
)

const backpropName = "Backprop"

var backpropVariables = []variable{
	{Spec: params.Spec{Name: string(Activation), Meaning: "what the node sends", Min: math.Inf(-1), Max: math.Inf(1)}, on: 1},
	{Spec: params.Spec{Name: string(Target), Meaning: "the activation that an output node should learn to have", Max: 1}, on: 1},
	{Spec: params.Spec{Name: string(Bias), Meaning: "a weight from a sender that is always 1; it starts random", Min: math.Inf(-1), Max: math.Inf(1)}},
}

// NewBackprop returns an empty Backprop workspace. The seed is optional.
func NewBackprop(seed ...int) *Backprop {
	b := &Backprop{Params: params.Defaults[BackpropParams]()}
	b.Workspace = newWorkspace(backpropName, b, seed)
	b.net = backprop.New(b.seed)
	return b
}

// Upsweep computes all activations from those of the input layers.
func (b *Backprop) Upsweep() { b.ActStep() }

// Downsweep compares the output nodes with their targets, and changes every weight once.
func (b *Backprop) Downsweep() { b.Learn() }

// SquaredError is ½ Σ (target − activation)² over the output nodes.
func (b *Backprop) SquaredError() float64 { return b.net.SquaredError() }

// Train teaches this workspace's net a task, as [backprop.Net.Train] does.
func (b *Backprop) Train(task dataset.Task, schedule backprop.Schedule) backprop.Run {
	b.ready()
	run := b.tuned().Train(task, schedule)
	b.forgetLesions()
	return run
}

// Net returns a copy of the net, to use with the calls of package backprop.
func (b *Backprop) Net() *backprop.Net { return b.tuned().Copy() }

// tuned is the net with the workspace's parameters.
func (b *Backprop) tuned() *backprop.Net {
	b.net.Eta, b.net.Momentum = b.Params.Eta, b.Params.Momentum
	return b.net
}

func (b *Backprop) variables() []variable { return backpropVariables }
func (b *Backprop) params() any           { return &b.Params }
func (b *Backprop) learn()                { b.tuned().Downsweep() }
func (b *Backprop) state() any            { return b.tuned().State() }

// act sweeps once, since a second upsweep would change nothing.
func (b *Backprop) act(int) { b.tuned().Upsweep() }

func (b *Backprop) addLayer(name string, width, height int) {
	b.netLayers = append(b.netLayers, b.net.AddLayer(name, width*height))
}

func (b *Backprop) addTract(to, from int) {
	b.netTracts = append(b.netTracts, b.net.Connect(b.netLayers[to], b.netLayers[from]))
}

func (b *Backprop) get(v Variable, layer, node int) float64 {
	switch l := b.netLayers[layer]; v {
	case Target:
		return l.Target(node)
	case Bias:
		return l.Bias(node)
	default:
		return l.Activation(node)
	}
}

func (b *Backprop) set(v Variable, layer, node int, value float64) {
	switch l := b.netLayers[layer]; v {
	case Target:
		l.SetTarget(node, value)
	case Bias:
		l.SetBias(node, value)
	default:
		l.SetActivation(node, value)
	}
}

func (b *Backprop) restore(decode func(any)) {
	s := decoded[backprop.State](decode)
	sameCount("layers of units", len(s.Layers), len(b.layers))
	sameCount("lists of weights", len(s.Tracts), len(b.tracts))
	b.net = mistake.Must(backprop.Restore(s))
	b.netLayers, b.netTracts = b.net.Layers(), b.net.Tracts()
	for i, l := range b.Layers() {
		sameCount("activations", b.netLayers[i].Len(), l.Len())
	}
	for i, t := range b.tracts {
		if s.Tracts[i].To != t.To || s.Tracts[i].From != t.From {
			mistake.Panicf("the weights of tract %d belong to other layers", i)
		}
	}
}
