package workspace

import (
	"encoding/json"

	"github.com/nnlab-go/course/nnlab/calm"
	"github.com/nnlab-go/course/nnlab/internal/params"
)

// CALM is a workspace of categorising and learning modules. A layer that receives
// a tract is a module, whose nodes are pairs of R and V nodes, and one that receives
// none is an input. An act step is one iteration without learning. Learning is a
// whole presentation of the present input: the modules start from rest, and compete
// and learn for Params.Iterations.
type CALM struct {
	*Workspace
	Params CALMParams

	net *calm.Net
	netParts[*calm.Layer, *calm.Tract]
}

// CALMParams are the parameters of a CALM workspace.
type CALMParams struct {
	CycleSteps int `default:"1" min:"1" max:"100000" meaning:"how many iterations an act cycle makes"`
	Finalists  int `json:",omitzero" default:"4" min:"0" max:"9" meaning:"how many R nodes compete in a large module, which also scales its input; with 0 it runs as a small one does"`
	calm.Params
}

// UnmarshalJSON reads the parameters of a file, in which no Finalists means 0.
func (p *CALMParams) UnmarshalJSON(data []byte) error {
	type plain CALMParams
	p.Finalists = 0
	return json.Unmarshal(data, (*plain)(p))
}

// The variables of a node in CALM, beside its Activation, which is that of the R node.
const (
	Veto     Variable = "Veto"
	Arousal  Variable = "Arousal"
	External Variable = "External"
)

const calmName = "CALM"

var calmVariables = []variable{
	{Spec: params.Spec{Name: string(Activation), Meaning: "the activation of the input or R node", Max: 1}, on: 1},
	{Spec: params.Spec{Name: string(Veto), Meaning: "the activation of its V node", Max: 1}, on: 1},
	{Spec: params.Spec{Name: string(Arousal), Meaning: "the activation of the A node, which the whole module shares", Max: 1}, on: 1},
	{Spec: params.Spec{Name: string(External), Meaning: "the activation of the E node, which the whole module shares", Max: 1}, on: 1},
}

var calmKinds = map[Variable]calm.Kind{Activation: calm.R, Veto: calm.V, Arousal: calm.A, External: calm.E}

// NewCALM returns an empty CALM workspace. The seed is optional.
func NewCALM(seed ...int) *CALM {
	c := &CALM{Params: params.Defaults[CALMParams]()}
	c.Workspace = newWorkspace(calmName, c, seed)
	c.net = calm.New(c.seed)
	return c
}

// Winner returns the index of the R node that has won in a module, or calm.NoWinner.
func (c *CALM) Winner(l Layer) int {
	c.checkOwner(l.w, "layer")
	return c.netLayers[l.layer].Winner()
}

// Present is [Workspace.Learn] with a record of every node over time, to be shown.
func (c *CALM) Present() calm.Presentation {
	c.ready()
	p := c.reseeded().Watch()
	c.forgetLesions()
	p.Seed = c.seed
	return p
}

// tuned is the net with the workspace's parameters.
func (c *CALM) tuned() *calm.Net {
	c.net.Params = c.Params.Params
	c.net.Finalists = c.Params.Finalists
	return c.net
}

// reseeded also takes its noise from the workspace, whose stream a file holds.
func (c *CALM) reseeded() *calm.Net {
	c.net.Reseed(c.nextSeed())
	return c.tuned()
}

func (c *CALM) variables() []variable             { return calmVariables }
func (c *CALM) params() any                       { return &c.Params }
func (c *CALM) weightLimits() (low, high float64) { return 0, calm.HighestWeight }
func (c *CALM) act(steps int)                     { c.reseeded().Step(steps) }
func (c *CALM) learn()                            { c.reseeded().Learn() }
func (c *CALM) state() any                        { return c.plainState() }
func (c *CALM) restore(decode func(any))          { c.restorePlain(decoded[plainState](decode)) }

func (c *CALM) addLayer(name string, width, height int) {
	c.netLayers = append(c.netLayers, c.net.AddLayer(name, width*height))
}

func (c *CALM) addTract(to, from int) {
	c.netTracts = append(c.netTracts, c.tuned().Connect(c.netLayers[to], c.netLayers[from]))
}

func (c *CALM) get(v Variable, layer, node int) float64 {
	return c.netLayers[layer].Activation(calmKinds[v], node)
}

func (c *CALM) set(v Variable, layer, node int, value float64) {
	c.netLayers[layer].SetActivation(calmKinds[v], node, value)
}
