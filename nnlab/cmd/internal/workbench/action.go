package workbench

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/nnlab-go/course/nnlab/hopfield"
	"github.com/nnlab-go/course/nnlab/internal/handover"
	"github.com/nnlab-go/course/nnlab/internal/lists"
	"github.com/nnlab-go/course/nnlab/internal/mistake"
	"github.com/nnlab-go/course/nnlab/workspace"
)

// Action is one thing that a student does, and that Undo takes back. Browsers keep
// a student's work as a list of these, so the names in one must never change.
type Action struct {
	Do    string
	Area  `json:",omitzero"`
	Name  string   `json:",omitzero"` // of a command, variable, parameter, layer or paradigm
	Index int      `json:",omitzero"` // of a tract, a sending layer or a drawing
	Typed []string `json:",omitzero"` // numbers, as the student typed them
	Nodes []int    `json:",omitzero"`
	On    bool     `json:",omitzero"`
	Times int      `json:",omitzero"`
}

var actions = map[string]func(*bench, Action){
	"new": (*bench).startOver, "insert layer": (*bench).insertLayer, "insert tract": (*bench).insertTract,
	"paint": (*bench).paint, "nodes": (*bench).changeNodes, "variable": (*bench).setVariable, "noise": (*bench).addNoise,
	"weight": (*bench).setWeight, "lesion": (*bench).lesion, "lesion more": (*bench).lesionMore,
	"workspace parameter": (*bench).setParameter, "layer parameter": (*bench).setParameter, "tract parameter": (*bench).setParameter,
	"command": (*bench).command, "play": (*bench).play,
	"shelve": (*bench).shelveLayer, "load": (*bench).load, "discard": (*bench).discard, "test": (*bench).testShelf,
	"clear": (*bench).clear, "keep": (*bench).keep, "put": (*bench).put,
	"keep case": (*bench).keepCase, "load case": (*bench).loadCase, "discard case": (*bench).discardCase,
	"downsweep": (*bench).downsweep, "train": (*bench).train,
}

func (b *bench) apply(a Action) {
	do, known := actions[a.Do]
	if !known {
		mistake.Panicf("the workbench cannot %q", a.Do)
	}
	if a.Do != "load" && a.Do != "put" {
		b.test = hopfield.Test{}
	}
	do(b, a)
	b.last = a
	b.assess()
	b.noteEnergy(a.Do == "play" || a.Name == "ActStep" || a.Name == "ActCycle")
}

// number reads one of the numbers that were typed, with a decimal point or comma.
func (a Action) number(i int, what string) float64 {
	typed := ""
	if i < len(a.Typed) {
		typed = strings.TrimSpace(a.Typed[i])
	}
	if whole, rest, _ := strings.Cut(typed, ","); len(rest) == 3 && strings.Trim(whole, "-0") != "" {
		mistake.Panicf("%s is %q, which can be read in two ways: write it with a decimal point, or with no comma", what, typed)
	}
	value, err := strconv.ParseFloat(strings.NewReplacer(",", ".", "−", "-").Replace(typed), 64)
	if err != nil || math.IsNaN(value) || math.IsInf(value, 0) {
		mistake.Panicf("%s is %q, but it must be a number", what, typed)
	}
	if value == 0 {
		return 0 // not -0, which Go code cannot write
	}
	return value
}

func (a Action) whole(i int, what string) int {
	value := a.number(i, what)
	if value != math.Trunc(value) {
		mistake.Panicf("%s is %v, but it must be a whole number", what, value)
	}
	mistake.UnlessWithin(what, value, -1e9, 1e9)
	return int(value)
}

// share reads a percentage.
func (a Action) share(what string) float64 {
	a.Typed = lists.Map(a.Typed, func(typed string) string { return strings.TrimSuffix(strings.TrimSpace(typed), "%") })
	percent := a.number(0, what)
	mistake.UnlessWithin(what+", in %,", percent, 0, 100)
	return tidy(percent / 100)
}

// tidy rounds away what would show in the code as 0.30000000000000004.
func tidy(share float64) float64 { return math.Round(share*1e9) / 1e9 }

// startOver makes an empty workspace. The shelf stays.
func (b *bench) startOver(a Action) {
	old, cases := b.shelf(), b.lesson.cases
	*b = *newBench(workspace.New(a.Name, b.Seed()), b.name, true)
	b.lesson.cases = cases
	for _, d := range old {
		b.shelve(d.Pattern)
	}
	// Work that a browser kept before CALM had finalists lacks On, and must end as it did then.
	if a.Name == "CALM" && !a.On {
		b.setParameter(Action{Do: "workspace parameter", Name: "Finalists", Typed: []string{"0"}})
	}
}

func (b *bench) insertLayer(a Action) {
	width, height := a.whole(0, "the width"), a.whole(1, "the height")
	nodes, weights := b.Size()
	handover.UnlessFits(nodes+max(width, 0)*max(height, 0), weights)
	b.inserted(b.ws().call((*workspace.Workspace).InsertLayer, a.Name, width, height))
}

// inserted writes a call down, with a variable for each layer that it made, if any.
func (b *bench) inserted(call expression) {
	s := statement{code: call.code}
	for _, l := range b.Layers()[len(b.layerVariables):] {
		s.declares = append(s.declares, b.newVariable(l.Name(), "layer"))
	}
	b.layerVariables = append(b.layerVariables, s.declares...)
	b.write(s)
}

func (b *bench) insertTract(a Action) {
	nodes, weights := b.Size()
	handover.UnlessFits(nodes, weights+b.layerAt(a.Layer).Len()*b.layerAt(a.Index).Len())
	to, from := b.layer(a.Layer), b.layer(a.Index)
	if len(a.Typed) > 0 {
		b.did(b.ws().call(learningTract, to, from, a.number(0, "the learning rate"), a.On))
	} else {
		b.did(b.ws().call((*workspace.Workspace).InsertTract, to, from))
	}
}

func (b *bench) setWeight(a Action) {
	if len(a.Nodes) != 2 {
		mistake.Panicf("a weight needs a receiver and a sender")
	}
	b.did(b.tract(a.Index).call(workspace.Tract.SetWeight, a.Nodes[0], a.Nodes[1], a.number(0, "the weight")))
}

func (b *bench) lesion(a Action) {
	b.did(b.tract(a.Index).call(workspace.Tract.Lesion, a.share("the lesion")))
}

func (b *bench) lesionMore(a Action) {
	if len(b.Tracts()) == 0 {
		mistake.Panicf("the workspace has no tract, so there are no weights to cut")
	}
	for i, t := range b.Tracts() {
		b.did(b.tract(i).call(workspace.Tract.Lesion, min(1, tidy(t.Lesioned()+a.share("the lesion")))))
	}
}

func (b *bench) addNoise(a Action) {
	b.did(b.nodes(a.Area).call(workspace.Nodes.AddNoise, a.share("the noise")))
}

func (b *bench) changeNodes(a Action) {
	i := slices.IndexFunc(nodeCommands, func(m method) bool { return nameOf(m) == a.Name })
	if i < 0 {
		mistake.Panicf("nodes have no command %q", a.Name)
	}
	nodes, sets := b.nodes(a.Area), ""
	if strings.HasPrefix(a.Name, "Turn") {
		sets = nodes.code + string(workspace.Activation)
	}
	b.set(sets, nodes.call(nodeCommands[i]))
}

// clear turns a variable off in a layer. One that has no off gets its default.
func (b *bench) clear(a Action) {
	switch spec := b.spec(a.Name); {
	case spec.Name == string(workspace.Activation):
		b.changeNodes(Action{Area: a.Area, Name: "TurnOff"})
	case spec.On == spec.Off:
		b.setValues(a.Area, spec, spec.Default)
	default:
		b.setValues(a.Area, spec, spec.Off)
	}
}

func (b *bench) setVariable(a Action) { b.setValues(a.Area, b.spec(a.Name), a.number(0, a.Name)) }

func (b *bench) setValues(area Area, spec workspace.VariableSpec, values ...any) {
	nodes, v := b.nodes(area), workspace.Variable(spec.Name)
	if v == workspace.Activation {
		b.set(nodes.code+spec.Name, nodes.call(workspace.Nodes.SetActivation, values...))
	} else {
		b.set(nodes.code+spec.Name, nodes.call(workspace.Nodes.Set, append([]any{v}, values...)...))
	}
}
