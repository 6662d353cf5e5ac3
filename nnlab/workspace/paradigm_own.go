package workspace

import (
	"math"
	"slices"

	"github.com/nnlab-go/course/nnlab/figure"
	"github.com/nnlab-go/course/nnlab/internal/lists"
	"github.com/nnlab-go/course/nnlab/internal/mistake"
	"github.com/nnlab-go/course/nnlab/internal/params"
	"github.com/nnlab-go/course/nnlab/internal/progress"
	"github.com/nnlab-go/course/nnlab/internal/random"
	"github.com/nnlab-go/course/nnlab/pattern"
	"github.com/nnlab-go/course/nnlab/unit"
)

// Own is a workspace that runs on rules of your own, which [Define] has named. An act step
// updates the layers in the order of their insertion, and all nodes of a layer at once. A
// layer that receives no tract is an input, and stays as it was set.
type Own struct {
	*Workspace
	Params OwnParams

	rules   string // only the name is kept, since a function does not outlive its cell
	nodes   []ownLayer
	weights [][][]float64 // of each tract, a row for each receiver
}

type ownLayer struct{ activations, targets []float64 }

// OwnParams are the parameters of a workspace with rules of your own.
type OwnParams struct {
	CycleSteps  int     `default:"1" min:"1" max:"100000" meaning:"how many steps an act cycle makes"`
	Eta         float64 `default:"0.1" min:"0" max:"1000" meaning:"the learning rate, which the learning rule is given"`
	StartWeight float64 `default:"0.1" min:"0" max:"1000" meaning:"the weights of a new tract are random, from 0 up to this"`
	Off         float64 `default:"0" min:"-1" max:"0" meaning:"the activation of a node that a pattern turns off"`
}

// ownPrefix and the name of its rules make the name of such a paradigm.
const ownPrefix = "Own: "

const maxOwnWeights = 1 << 22

// NewOwn returns an empty workspace for the rules that [Define] gave this name. The seed is optional.
func NewOwn(rules string, seed ...int) *Own {
	rulesCalled(rules) // stops at a misspelt name
	return newOwn(rules, seed)
}

// newOwn needs no rules yet, so that a file can be opened and looked at without them.
func newOwn(rules string, seed []int) *Own {
	o := &Own{Params: params.Defaults[OwnParams](), rules: rules}
	o.Workspace = newWorkspace(ownPrefix+rules, o, seed)
	return o
}

// Train shows each pattern to the first layer, in a new random order for each pass.
// Each gets an act cycle and then learning.
func (o *Own) Train(passes int, patterns ...pattern.Pattern) {
	o.train(passes, patterns, func(int, pattern.Pattern) {})
}

// Watch is [Own.Train] with a player of the activations and of the last tract's weights.
func (o *Own) Watch(passes int, patterns ...pattern.Pattern) figure.Figure {
	nodes, weights := o.Size()
	mostFrames := min(150, figure.MaxChanges/max(1, nodes+weights))
	if mostFrames < 2 {
		mistake.Panicf("%d weights are too many to play: use Train", weights)
	}
	last, every := passes*len(patterns), lists.Blocks(passes*len(patterns), mostFrames-1)
	var frames []figure.Figure
	var counts []int
	o.train(passes, patterns, func(count int, p pattern.Pattern) {
		if (last-count)%every == 0 {
			tract := o.Tracts()[len(o.tracts)-1]
			frames = append(frames, figure.Row(figure.New(o.diagram(o.tiles(), o.tracts)), tract.Figure().Size(460, 260)).Title(p.Name()))
			counts = append(counts, count)
		}
	})
	player := figure.Film(frames...)
	for i, count := range counts {
		player.Steps[i].At = float64(count)
	}
	player.Unit, player.AtEnd, player.Still = "pattern", true, frames[len(frames)-1]
	return player.Figure()
}

func (o *Own) train(passes int, patterns []pattern.Pattern, look func(count int, p pattern.Pattern)) {
	o.ready()
	mistake.UnlessWithin("the number of passes", passes, 1, 1_000_000)
	if len(patterns) == 0 {
		mistake.Panicf("training needs at least one pattern, after the number of passes")
	}
	order := slices.Clone(patterns)
	progress.Repeat("Training", passes, func(pass int) {
		random.Shuffle(&o.stream, order)
		for i, p := range order {
			o.layerAt(0).SetPattern(p)
			o.ActCycle()
			o.Learn()
			look(pass*len(order)+i+1, p)
		}
	})
}

// Workbench is not there for rules of your own, since the page cannot run a cell's functions.
func (o *Own) Workbench(...pattern.Pattern) figure.Figure {
	mistake.Panicf("the mouse cannot drive rules of your own, because the workbench runs in the page and your functions run in the cell: give the commands in code")
	return figure.Figure{}
}

func (o *Own) variables() []variable {
	anyNumber := func(name Variable, meaning string) variable {
		return variable{Spec: params.Spec{Name: string(name), Meaning: meaning, Min: math.Inf(-1), Max: math.Inf(1)}, off: o.Params.Off, on: 1}
	}
	return []variable{anyNumber(Activation, "what the node sends"), anyNumber(Target, "a number for the learning rule, such as what the node should have answered")}
}

func (o *Own) params() any              { return &o.Params }
func (o *Own) state() any               { return o.plainState() }
func (o *Own) restore(decode func(any)) { o.restorePlain(decoded[plainState](decode)) }

// setFlags has nothing to do, since the rules are applied with the workspace's own flags.
func (o *Own) setFlags(int, int, unit.Flags) {}

func (o *Own) addLayer(_ string, width, height int) {
	o.nodes = append(o.nodes, ownLayer{make([]float64, width*height), make([]float64, width*height)})
}

func (o *Own) addTract(to, from int) {
	o.ready()
	receivers, senders := o.layerAt(to).Len(), o.layerAt(from).Len()
	if _, weights := o.Size(); weights+receivers*senders > maxOwnWeights {
		mistake.Panicf("the workspace would have %d weights, but with rules of your own %d is the most", weights+receivers*senders, maxOwnWeights)
	}
	o.weights = append(o.weights, lists.Make(receivers, func(i int) []float64 {
		row := lists.Make(senders, func(int) float64 { return o.stream.Between(0, o.Params.StartWeight) })
		if to == from {
			row[i] = 0
		}
		return row
	}))
}

func (o *Own) values(v Variable, layer int) []float64 {
	if v == Target {
		return o.nodes[layer].targets
	}
	return o.nodes[layer].activations
}

func (o *Own) get(v Variable, layer, node int) float64        { return o.values(v, layer)[node] }
func (o *Own) set(v Variable, layer, node int, value float64) { o.values(v, layer)[node] = value }
func (o *Own) weight(tract, to, from int) float64             { return o.weights[tract][to][from] }
func (o *Own) setWeight(tract, to, from int, value float64)   { o.weights[tract][to][from] = value }

func (o *Own) reset(layer int) {
	for i, flags := range o.layers[layer].Flags {
		if flags.Free() {
			o.nodes[layer].activations[i] = 0
		}
	}
}
