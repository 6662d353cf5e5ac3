package workspace

import (
	"github.com/nnlab-go/course/nnlab/internal/mistake"
	"github.com/nnlab-go/course/nnlab/internal/params"
	"github.com/nnlab-go/course/nnlab/kohonen"
	"github.com/nnlab-go/course/nnlab/unit"
)

// Kohonen is a workspace of self-organising maps. A layer that receives a tract is
// a map, and one that receives none is an input. An act step activates the winner
// of each map and its neighbours. Learning does that too, and then moves their
// weights towards the input. Maps take their turn in the order of their insertion.
type Kohonen struct {
	*Workspace
	Params KohonenParams

	maps    []*kohonen.Map // for each layer; that of an input only holds its activations
	offsets []int          // for each tract, its first input in the receiving map
}

// KohonenParams are the parameters of a Kohonen workspace. They stay as they are
// set: lower Eta and Sigma as learning goes on.
type KohonenParams struct {
	CycleSteps int `default:"1" min:"1" max:"1000" meaning:"how many act steps an act cycle makes"`
	kohonen.Params
}

const kohonenName = "Kohonen"

var kohonenVariables = []variable{
	{Spec: params.Spec{Name: string(Activation), Meaning: "an input's value; in a map, 1 for the winner and less around it", Max: 1}, on: 1},
}

// NewKohonen returns an empty Kohonen workspace. The seed is optional.
func NewKohonen(seed ...int) *Kohonen {
	k := &Kohonen{Params: params.Defaults[KohonenParams]()}
	k.Workspace = newWorkspace(kohonenName, k, seed)
	return k
}

// Winner returns the index of the node of a map whose weights are closest to the
// present input, or kohonen.NoWinner if all are deactivated.
func (k *Kohonen) Winner(l Layer) int {
	k.checkOwner(l.w, "layer")
	if k.maps[l.layer].Inputs() == 0 {
		mistake.Panicf("layer %q receives no tract, so it is an input and has no winner", l.Name())
	}
	return k.maps[l.layer].Winner(k.gather(l.layer)...)
}

// gather collects what a map receives, and tells it which of that is deactivated.
func (k *Kohonen) gather(layer int) (input []float64) {
	var flags []unit.Flags
	for _, t := range k.tracts {
		if t.To == layer {
			input = k.maps[t.From].AppendActivations(input)
			flags = append(flags, k.layers[t.From].Flags...)
		}
	}
	k.maps[layer].SetInputFlags(flags...)
	return input
}

func (k *Kohonen) inEachMap(command func(m *kohonen.Map, input ...float64) int) {
	for layer, m := range k.maps {
		if m.Inputs() > 0 {
			m.Params = k.Params.Params
			command(m, k.gather(layer)...)
		}
	}
}

func (k *Kohonen) variables() []variable             { return kohonenVariables }
func (k *Kohonen) params() any                       { return &k.Params }
func (k *Kohonen) weightLimits() (low, high float64) { return -kohonen.MaxValue, kohonen.MaxValue }
func (k *Kohonen) learn()                            { k.inEachMap((*kohonen.Map).Learn) }

func (k *Kohonen) act(steps int) {
	for range steps {
		k.inEachMap((*kohonen.Map).Respond)
	}
}

func (k *Kohonen) addLayer(_ string, width, height int) {
	k.maps = append(k.maps, kohonen.New(width, height))
}

func (k *Kohonen) addTract(to, from int) {
	if to == from {
		mistake.Panicf("layer %q cannot have a tract to itself: the nodes of a map compete without one", k.layers[to].Name)
	}
	offset := k.maps[to].Inputs()
	k.maps[to].AddInputs(k.maps[from].Units(), k.nextSeed())
	k.offsets = append(k.offsets, offset)
}

func (k *Kohonen) get(_ Variable, layer, node int) float64 { return k.maps[layer].Activation(node) }

func (k *Kohonen) set(_ Variable, layer, node int, value float64) {
	k.maps[layer].SetActivation(node, value)
}

func (k *Kohonen) setFlags(layer, node int, flags unit.Flags) { k.maps[layer].SetFlags(node, flags) }

func (k *Kohonen) weight(tract, to, from int) float64 {
	return k.maps[k.tracts[tract].To].Weight(to, k.offsets[tract]+from)
}

func (k *Kohonen) setWeight(tract, to, from int, value float64) {
	k.maps[k.tracts[tract].To].SetWeight(to, k.offsets[tract]+from, value)
}

func (k *Kohonen) reset(layer int) {
	for node, flags := range k.layers[layer].Flags {
		if flags.Free() {
			k.maps[layer].SetActivation(node, 0)
		}
	}
}

func (k *Kohonen) state() any               { return k.plainState() }
func (k *Kohonen) restore(decode func(any)) { k.restorePlain(decoded[plainState](decode)) }
