// Package handover is what a cell gives to the workbench on the page. It is
// apart from the workbench so that a cell need not link that.
package handover

import "github.com/nnlab-go/course/nnlab/internal/mistake"

// Engine is the name of the asset that holds the WebAssembly.
const Engine = "workbench-go"

// Start is where a workbench begins. Notebooks keep it, as JSON.
type Start struct {
	ID        string // tells this output's work from that of others
	Name      string `json:",omitempty"` // what the cell calls the workspace, if that is known
	Workspace []byte // a workspace file
	Shelf     []Drawing
}

// Drawing is a pattern as rows of # and ., and its name.
type Drawing struct{ Name, Rows string }

// The limits of a workbench, within which a page stays quick and a notebook small.
const (
	MaxNodes    = 2500
	MaxWeights  = 1 << 20
	MaxDrawings = 100
	MaxBytes    = 1_500_000
)

// UnlessFits stops if a net is too large for the workbench.
func UnlessFits(nodes, weights int) {
	if nodes > MaxNodes {
		mistake.Panicf("that makes %d nodes, but the workbench holds %d: build a larger net in a cell", nodes, MaxNodes)
	}
	if weights > MaxWeights {
		mistake.Panicf("that makes %d weights, but the workbench holds %d, which join 32 × 32 nodes to each other: build a larger net in a cell", weights, MaxWeights)
	}
}
