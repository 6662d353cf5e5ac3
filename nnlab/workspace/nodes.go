package workspace

import (
	"slices"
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

// indexes lists the nodes row by row, by their index in the layer.
func (n Nodes) indexes() []int {
	stride := n.record().Width
	return lists.Make(n.Len(), func(k int) int { return (n.y+k/n.width)*stride + n.x + k%n.width })
}

// Values returns a variable of each node, row by row.
func (n Nodes) Values(v Variable) []float64 {
	n.variable(v)
	return lists.Map(n.indexes(), func(node int) float64 { return n.w.paradigm.get(v, n.layer, node) })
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
		mistake.Check(spec.Check(value))
	}
	for k, node := range n.indexes() {
		n.w.paradigm.set(v, n.layer, node, values[min(k, len(values)-1)])
	}
}

// variable describes v, or stops if these nodes do not have it.
func (n Nodes) variable(v Variable) variable {
	n.record()
	variables := n.w.paradigm.variables()
	names := lists.Map(variables, func(other variable) string { return other.Name })
	i := slices.Index(names, string(v))
	if i < 0 {
		mistake.Panicf("a node in %s has no %s: it has %s", n.w.name, v, strings.Join(names, ", "))
	}
	return variables[i]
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
	values := p.Bits()
	for k, bit := range values {
		values[k] = spec.off + bit*(spec.on-spec.off)
	}
	n.SetActivation(values...)
}

// Draw is [Nodes.SetPattern] with a drawing of # and ., as for pattern.Draw.
func (n Nodes) Draw(rows ...string) { n.SetPattern(pattern.Draw(rows...)) }

// AddNoise flips each node, between on and off, with probability rate. Clamped
// and deactivated nodes stay as they are.
func (n Nodes) AddNoise(rate float64) {
	mistake.UnlessRate("the noise rate", rate)
	spec, before := n.variable(Activation), n.Pattern()
	after := before.Noisy(rate, n.w.nextSeed())
	for k, node := range n.indexes() {
		if after.IsOn(k) == before.IsOn(k) || !n.record().Flags[node].Free() {
			continue
		}
		value := spec.off
		if after.IsOn(k) {
			value = spec.on
		}
		n.w.paradigm.set(Activation, n.layer, node, value)
	}
}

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
	for _, node := range n.indexes() {
		flags[node] = flags[node]&^remove | add
		n.w.paradigm.setFlags(n.layer, node, flags[node])
	}
}
