package workbench

import (
	"slices"

	"github.com/nnlab-go/course/nnlab/internal/mistake"
	"github.com/nnlab-go/course/nnlab/pattern"
	"github.com/nnlab-go/course/nnlab/workspace"
)

// paint turns a variable on or off in some nodes. Where it can, it sets the
// whole layer in one call, so that all the strokes of a drawing become one.
func (b *bench) paint(a Action) {
	const fewNodes = 12
	l, spec := b.layerAt(a.Layer), b.drawable(a.Name)
	ink := spec.Off
	if a.On {
		ink = spec.On
	}
	values := l.Values(workspace.Variable(spec.Name))
	var changed []int
	for _, node := range a.Nodes {
		mistake.UnlessIndex("node", node, len(values))
		if values[node] != ink {
			values[node] = ink
			changed = append(changed, node)
		}
	}
	onOrOff := !slices.ContainsFunc(values, func(v float64) bool { return v != spec.On && v != spec.Off })
	switch {
	case onOrOff && spec.Name == string(workspace.Activation):
		b.draw(a.Layer, pattern.From(l.Height(), l.Width(), func(node int) bool { return values[node] == spec.On }))
	case onOrOff && len(values) <= fewNodes:
		b.setValues(Area{Layer: a.Layer}, spec, arguments(values)...)
	default:
		for _, node := range changed {
			b.setValues(Area{a.Layer, node % l.Width(), node / l.Width(), 1, 1}, spec, ink)
		}
	}
}

// drawable describes a variable, which must have an on and an off.
func (b *bench) drawable(name string) workspace.VariableSpec {
	spec := b.spec(name)
	if spec.On == spec.Off {
		mistake.Panicf("%s is not on or off, so it cannot be drawn: select nodes and type its value", spec.Name)
	}
	return spec
}

func (b *bench) draw(layer int, p pattern.Pattern) {
	l := b.layer(layer)
	b.set(l.code+string(workspace.Activation), l.call(workspace.Nodes.Draw, rowsOf(p)...))
	b.byHand[layer] = p
}
