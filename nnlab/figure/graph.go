package figure

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/nnlab-go/course/nnlab/internal/lists"
	"github.com/nnlab-go/course/nnlab/internal/mistake"
)

// Graph is a small net: units on a circle, joined by labelled weights.
type Graph struct {
	Nodes []Node
	Edges []Edge
}

// Node is a unit of a graph.
type Node struct {
	Label string
	State State
}

// State says how a node is filled.
type State int

// A node that is on is light, and one that is off is dark.
const (
	Unknown State = iota
	On
	Off
)

// Edge is a weight between two nodes, given by their positions.
type Edge struct {
	From, To int
	Weight   float64
	Both     bool // the same weight runs back, so no arrow is drawn
}

// MaxNodes is the most units that a graph shows legibly.
const MaxNodes = 8

// Network draws a square matrix of weights as a graph. Row i holds the weights
// onto unit i. Units are numbered from 1, and weights of 0 are left out.
//
// A larger net is drawn from its pools, whose units together are those of the matrix:
// a column of named cells for each pool, with arrows between pools that are linked.
func Network(weights [][]float64, pools ...Pool) Figure {
	if len(pools) > 0 {
		return poolDiagram(weights, pools)
	}
	var g Graph
	for i, row := range weights {
		if len(row) != len(weights) {
			mistake.Panicf("the matrix must be square, but it has %d rows and row %d has %d numbers", len(weights), i, len(row))
		}
		g.Nodes = append(g.Nodes, Node{Label: strconv.Itoa(i + 1)})
	}
	mistake.Check(g.check()) // before a large net's many edges are listed
	for to, row := range weights {
		for from, w := range row {
			both := from != to && w == weights[from][to]
			if w != 0 && (!both || from < to) {
				g.Edges = append(g.Edges, Edge{From: from, To: to, Weight: w, Both: both})
			}
		}
	}
	return New(g)
}

func (g Graph) check() error {
	if len(g.Nodes) < 1 || len(g.Nodes) > MaxNodes {
		return fmt.Errorf("a graph shows 1 to %d units, not %d: draw a larger net as a heat map", MaxNodes, len(g.Nodes))
	}
	return firstOf(g.Edges, func(e Edge) error {
		if min(e.From, e.To) < 0 || max(e.From, e.To) >= len(g.Nodes) {
			return fmt.Errorf("an edge joins nodes %d and %d, but there are only %d", e.From, e.To, len(g.Nodes))
		}
		return mistake.NotFinite("a weight of the graph", []float64{e.Weight})
	})
}

func (g Graph) describe() string {
	return join(": ", fmt.Sprintf("A net of %d units", len(g.Nodes)), strings.Join(g.edgeLines(), "; "))
}

func (g Graph) plainText() string {
	if len(g.Edges) == 0 {
		return g.describe() + ", not connected"
	}
	return strings.Join(g.edgeLines(), "\n")
}

func (g Graph) edgeLines() []string {
	return lists.Map(g.Edges, func(e Edge) string {
		arrow := "→"
		if e.Both {
			arrow = "↔"
		}
		return fmt.Sprintf("%s %s %s weight %s", g.Nodes[e.From].Label, arrow, g.Nodes[e.To].Label, Format(e.Weight))
	})
}
