package workbench

import (
	"go/token"
	"maps"
	"slices"

	"github.com/nnlab-go/course/nnlab/hopfield"
	"github.com/nnlab-go/course/nnlab/internal/mistake"
	"github.com/nnlab-go/course/nnlab/pattern"
	"github.com/nnlab-go/course/nnlab/workspace"
)

// A bench is all that actions change. The same actions always give the same bench.
type bench struct {
	*workspace.Workspace
	name string // of the workspace, in the code

	// standsAlone says that the code makes the workspace itself. Otherwise it goes
	// on from a student's cell, and declares nothing, as names could clash there.
	standsAlone    bool
	statements     []statement
	variables      []string
	layerVariables []string

	drawings []drawing
	byHand   map[int]pattern.Pattern // the last drawing on each layer
	test     hopfield.Test           // of the shelf, until something changes
	tests    int
	lesson   lesson

	energies []float64 // up to the present one
	stable   bool
	last     Action
}

// newBench calls the workspace as its cell did, if the code can.
func newBench(w *workspace.Workspace, name string, standsAlone bool) *bench {
	if name == "" || standsAlone && (!token.IsIdentifier(name) || slices.Contains(reserved, name)) {
		name = "ws"
	}
	return &bench{Workspace: w, name: name, variables: []string{name}, standsAlone: standsAlone, byHand: map[int]pattern.Pattern{}}
}

func (b *bench) clone() *bench {
	c := *b
	c.Workspace = workspace.Copy(b.Workspace)
	c.statements = slices.Clone(b.statements)
	c.variables = slices.Clone(b.variables)
	c.layerVariables = slices.Clone(b.layerVariables)
	c.drawings = slices.Clone(b.drawings)
	c.byHand = maps.Clone(b.byHand)
	c.energies = slices.Clone(b.energies)
	return &c
}

func (b *bench) ws() expression {
	return expression{code: b.name, value: workspace.Inspect(b.Workspace).Typed}
}

// hopfield returns the workspace if it is a Hopfield net with nodes, and otherwise nil.
func (b *bench) hopfield() *workspace.Hopfield {
	if h, ok := b.ws().value.(*workspace.Hopfield); ok && len(b.Layers()) > 0 {
		return h
	}
	return nil
}

func (b *bench) layerAt(index int) workspace.Layer {
	layers := b.Layers()
	if len(layers) == 0 {
		mistake.Panicf("the workspace is empty: insert a layer first")
	}
	mistake.UnlessIndex("layer", index, len(layers))
	return layers[index]
}

func (b *bench) layer(index int) expression {
	l := b.layerAt(index)
	if b.standsAlone {
		return variable(b.layerVariables[index], l)
	}
	return b.ws().call((*workspace.Workspace).Layer, l.Name())
}

func (b *bench) tract(index int) expression {
	mistake.UnlessIndex("tract", index, len(b.Tracts()))
	t := b.Tracts()[index]
	return b.ws().call((*workspace.Workspace).Tract, b.layer(b.indexOf(t.To())), b.layer(b.indexOf(t.From())))
}

func (b *bench) indexOf(l workspace.Layer) int { return slices.Index(b.Layers(), l) }

// Area is a rectangle of nodes in a layer. With no size, it is the whole layer.
type Area struct {
	Layer, X, Y, Width, Height int `json:",omitzero"`
}

// nodes selects an area in the shortest way.
func (b *bench) nodes(a Area) expression {
	l := b.layerAt(a.Layer)
	switch {
	case a.Width == 0 || a == Area{a.Layer, 0, 0, l.Width(), l.Height()}:
		return b.layer(a.Layer)
	case a.Width == 1 && a.Height == 1:
		return b.layer(a.Layer).call(workspace.Layer.NodeAt, a.X, a.Y)
	}
	return b.layer(a.Layer).call(workspace.Layer.Rect, a.X, a.Y, a.Width, a.Height)
}

// spec describes a variable of the nodes. With no name, that is their activation.
func (b *bench) spec(name string) workspace.VariableSpec {
	specs := workspace.Inspect(b.Workspace).Variables
	return specs[max(0, slices.IndexFunc(specs, func(s workspace.VariableSpec) bool { return s.Name == name }))]
}
