package workspace

import (
	"github.com/nnlab-go/course/nnlab/internal/mistake"
	"github.com/nnlab-go/course/nnlab/unit"
)

// Layer is a sheet of nodes in a workspace.
type Layer struct{ Nodes }

// Name is the name that the layer was inserted with.
func (l Layer) Name() string { return l.record().Name }

// Reset gives the nodes a fresh start: a random state in Hopfield, and rest in
// the other paradigms. Clamped and deactivated nodes stay as they are.
func (l Layer) Reset() {
	l.record()
	l.w.paradigm.reset(l.layer)
}

// Node returns a node by its index, counted from 0, row by row.
func (l Layer) Node(index int) Node {
	mistake.UnlessIndex("node", index, len(l.record().Flags))
	return l.NodeAt(index%l.width, index/l.width)
}

// NodeAt returns the node in column x and row y.
func (l Layer) NodeAt(x, y int) Node { return Node{l.Rect(x, y, 1, 1)} }

// Rect selects a rectangle of nodes by its top left corner and its size.
func (l Layer) Rect(x, y, width, height int) Nodes {
	if name := l.Name(); x < 0 || y < 0 || width < 1 || height < 1 || width > l.width-x || height > l.height-y {
		mistake.Panicf("%d × %d nodes from x = %d, y = %d do not fit in layer %q, which is %d wide and %d high, counted from 0",
			width, height, x, y, name, l.width, l.height)
	}
	return Nodes{l.w, l.layer, x, y, width, height}
}

// Node is one node of a layer.
type Node struct{ Nodes }

// Index is the node's place in its layer, counted from 0, row by row.
func (n Node) Index() int { return n.y*n.record().Width + n.x }

// Get returns one of the node's variables.
func (n Node) Get(v Variable) float64 { return n.Values(v)[0] }

// Activation returns the node's activation.
func (n Node) Activation() float64 { return n.Get(Activation) }

// IsClamped reports whether the node is clamped.
func (n Node) IsClamped() bool { return n.record().Flags[n.Index()]&unit.Clamped != 0 }

// IsDeactivated reports whether the node is deactivated.
func (n Node) IsDeactivated() bool { return !n.record().Flags[n.Index()].Live() }
