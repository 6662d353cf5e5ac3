package workspace

import (
	"strings"

	"github.com/nnlab-go/course/nnlab/internal/lists"
	"github.com/nnlab-go/course/nnlab/internal/mistake"
	"github.com/nnlab-go/course/nnlab/pattern"
	"github.com/nnlab-go/course/nnlab/unit"
)

// Nodes is a rectangle of nodes in a layer. A [Layer] and a [Node] are such
// rectangles too, and have all these methods.
type Nodes struct {
	w                   *Workspace
	layer               int
	x, y, width, height int
}

// Width is the number of nodes from left to right.
func (n Nodes) Width() int { return n.width }

// Height is the number of nodes from top to bottom.
func (n Nodes) Height() int { return n.height }

// Len is the number of nodes.
func (n Nodes) Len() int { return n.width * n.height }

func (n Nodes) record() *layerRecord {
	if n.w == nil {
		mistake.Panicf("the layer has not been made yet")
	}
	return &n.w.layers[n.layer]
}

// each yields the nodes row by row: their position here, and their index in the layer.
func (n Nodes) each(yield func(int, int) bool) {
	stride := n.record().Width
	for y := range n.height {
		for x := range n.width {
			if !yield(y*n.width+x, (n.y+y)*stride+n.x+x) {
				return
			}
		}
	}
}

// Values returns a variable of each node, row by row.
func (n Nodes) Values(v Variable) []float64 {
	n.variable(v)
	values := make([]float64, n.Len())
	for k, node := range n.each {
		values[k] = n.w.paradigm.get(v, n.layer, node)
	}
	return values
}

// Set sets a variable: to one value in all the nodes, or to a value for each.
// It also sets nodes that are clamped.
func (n Nodes) Set(v Variable, values ...float64) {
	spec := n.variable(v)
	if len(values) != 1 && len(values) != n.width*n.height {
		mistake.Panicf("there are %d values for %d nodes of layer %q: give one for each, or one for all", len(values), n.Len(), n.record().Name)
	}
	for _, value := range values {
		if spec.binary && value != spec.off && value != spec.on {
			mistake.Panicf("%s is %v, but in %s it must be %v or %v", v, value, n.w.name, spec.on, spec.off)
		}
		if !spec.Allows(value) {
			mistake.Check(spec.Check(value))
		}
	}
	for k, node := range n.each {
		n.w.paradigm.set(v, n.layer, node, values[min(k, len(values)-1)])
	}
}

func (n Nodes) variable(v Variable) *variable {
	n.record()
	return n.w.variable(v)
}

func (w *Workspace) variable(v Variable) *variable {
	variables := w.paradigm.variables()
	for i := range variables {
		if variables[i].Name == string(v) {
			return &variables[i]
		}
	}
	names := lists.Map(variables, func(other variable) string { return other.Name })
	mistake.Panicf("a node in %s has no %s: it has %s", w.name, v, strings.Join(names, ", "))
	return nil
}

// Activations returns the activation of each node, row by row.
func (n Nodes) Activations() []float64 { return n.Values(Activation) }

// SetActivation sets the activations: to one value, or to a value for each node.
func (n Nodes) SetActivation(values ...float64) { n.Set(Activation, values...) }

// TurnOn makes the nodes fully active.
func (n Nodes) TurnOn() { n.SetActivation(n.variable(Activation).on) }

// TurnOff makes the nodes silent.
func (n Nodes) TurnOff() { n.SetActivation(n.variable(Activation).off) }

// Pattern returns the activations as a pattern. A node is on if it is more than half active.
func (n Nodes) Pattern() pattern.Pattern {
	if holder, ok := n.holder(); ok {
		return holder.now()
	}
	spec, activations := n.variable(Activation), n.Activations()
	return pattern.From(n.height, n.width, func(k int) bool { return activations[k] > (spec.off+spec.on)/2 })
}

// SetPattern turns each node on or off as in a pattern of the same size.
func (n Nodes) SetPattern(p pattern.Pattern) {
	spec := n.variable(Activation)
	if p.Len() != n.Len() || p.Columns() != n.width && p.Rows() > 1 && n.height > 1 {
		mistake.Panicf("the pattern is %d wide and %d high, but these nodes of layer %q are %d wide and %d high",
			p.Columns(), p.Rows(), n.record().Name, n.width, n.height)
	}
	n.w.lastSet = p
	if holder, ok := n.holder(); ok {
		holder.setNow(p)
		return
	}
	values := p.Bits()
	for k, bit := range values {
		values[k] = spec.off + bit*(spec.on-spec.off)
	}
	n.SetActivation(values...)
}

// holder returns the paradigm if its pattern is just these nodes.
func (n Nodes) holder() (patternHolder, bool) {
	whole := len(n.record().Flags) == n.Len() && len(n.w.layers) == 1
	holder, ok := n.w.paradigm.(patternHolder)
	return holder, ok && whole
}

// Draw is [Nodes.SetPattern] with a drawing of # and ., as for pattern.Draw.
func (n Nodes) Draw(rows ...string) { n.SetPattern(pattern.Draw(rows...)) }

// Clamp holds the nodes at their activation. They still send it.
func (n Nodes) Clamp() { n.flag(unit.Clamped, 0) }

// Unclamp lets the nodes be updated again.
func (n Nodes) Unclamp() { n.flag(0, unit.Clamped) }

// Deactivate takes the nodes out of the net: they send 0, are not updated, and
// their weights do not learn.
func (n Nodes) Deactivate() { n.flag(unit.Deactivated, 0) }

// Reactivate puts deactivated nodes back.
func (n Nodes) Reactivate() { n.flag(0, unit.Deactivated) }

func (n Nodes) flag(add, remove unit.Flags) {
	flags := n.record().Flags
	for _, node := range n.each {
		flags[node] = flags[node]&^remove | add
		n.w.paradigm.setFlags(n.layer, node, flags[node])
	}
}
