package workspace

import (
	"maps"
	"slices"
	"strings"

	"github.com/nnlab-go/course/nnlab/hopfield"
	"github.com/nnlab-go/course/nnlab/internal/mistake"
	"github.com/nnlab-go/course/nnlab/internal/params"
	"github.com/nnlab-go/course/nnlab/internal/snapshot"
	"github.com/nnlab-go/course/nnlab/unit"
)

// paradigms makes an empty workspace of each kind. Files hold these names.
var paradigms = map[string]func(seed int) *Workspace{
	hopfieldName(hopfield.Lab):       func(seed int) *Workspace { return NewHopfield(hopfield.Lab, seed).Workspace },
	hopfieldName(hopfield.Syllabus):  func(seed int) *Workspace { return NewHopfield(hopfield.Syllabus, seed).Workspace },
	hopfieldName(hopfield.Griffioen): func(seed int) *Workspace { return NewHopfield(hopfield.Griffioen, seed).Workspace },
	kohonenName:                      func(seed int) *Workspace { return NewKohonen(seed).Workspace },
	calmName:                         func(seed int) *Workspace { return NewCALM(seed).Workspace },
	backpropName:                     func(seed int) *Workspace { return NewBackprop(seed).Workspace },
	macGregorName:                    func(seed int) *Workspace { return NewMacGregor(seed).Workspace },
	traceLinkName:                    func(seed int) *Workspace { return NewTraceLink(seed).Workspace },
}

func init() {
	snapshot.Register(&Hopfield{}, &Kohonen{}, &CALM{}, &Backprop{}, &MacGregor{}, &TraceLink{}, &Own{})
}

// Paradigms lists the names of the paradigms.
func Paradigms() []string { return slices.Sorted(maps.Keys(paradigms)) }

// New returns an empty workspace of one of the [Paradigms], by its name.
func New(paradigm string, seed int) *Workspace {
	if rules, isOwn := strings.CutPrefix(paradigm, ownPrefix); isOwn {
		return newOwn(rules, []int{seed}).Workspace
	}
	create, known := paradigms[paradigm]
	if !known {
		mistake.Panicf("there is no paradigm %q: there are %q", paradigm, Paradigms())
	}
	return create(seed)
}

// A paradigm puts a model behind a workspace. The workspace checks every index
// and value first, and knows layers and tracts by the order of their insertion.
// A paradigm refuses what its model cannot do by a mistake, before any change.
type paradigm interface {
	// variables lists what a node has, starting with its Activation.
	variables() []variable
	// params points to the workspace's parameters, which include CycleSteps.
	params() any

	addLayer(name string, width, height int)
	addTract(to, from int)

	get(v Variable, layer, node int) float64
	set(v Variable, layer, node int, value float64)
	setFlags(layer, node int, flags unit.Flags)
	weight(tract, to, from int) float64
	setWeight(tract, to, from int, value float64)

	reset(layer int)
	act(steps int)
	learn()

	// state returns all else that decides later behaviour, for JSON.
	state() any
	// restore reads that back, once layers, tracts and flags are in place.
	restore(decode func(state any))
}

// netParts is for a paradigm whose model has layers and tracts of its own. It holds
// them in the order of their insertion, and passes on what they all can do.
type netParts[L netLayer, T netTract] struct {
	netLayers []L
	netTracts []T
}

type netLayer interface {
	Reset()
	SetFlags(node int, flags unit.Flags)
}

type netTract interface {
	Weight(to, from int) float64
	SetWeight(to, from int, value float64)
}

func (n *netParts[L, T]) reset(layer int) { n.netLayers[layer].Reset() }

func (n *netParts[L, T]) setFlags(layer, node int, flags unit.Flags) {
	n.netLayers[layer].SetFlags(node, flags)
}

func (n *netParts[L, T]) weight(tract, to, from int) float64 {
	return n.netTracts[tract].Weight(to, from)
}

func (n *netParts[L, T]) setWeight(tract, to, from int, value float64) {
	n.netTracts[tract].SetWeight(to, from, value)
}

// A paradigm may also have parameters for each layer or tract. They are part of its state.
type (
	withLayerParams interface{ layerParams(layer int) any }
	withTractParams interface{ tractParams(tract int) any }
)

// withWeightLimits is a paradigm whose weights cannot be just any number.
type withWeightLimits interface {
	weightLimits() (low, high float64)
}

// Variable names a number that each node has.
type Variable string

// Activation is what a node sends. Other variables are listed with their paradigms.
const Activation Variable = "Activation"

// variable describes a Variable in one paradigm.
type variable struct {
	params.Spec
	off, on float64 // what a pattern sets it to; drawn dark and light
	binary  bool    // it has no other values
}
