package workbench

import (
	"fmt"
	"slices"

	"github.com/nnlab-go/course/nnlab/workspace"
)

// Suggestion is what the form under Build holds until the student changes it.
type Suggestion struct {
	Name          string
	Width, Height int
	To, From      int
}

// suggestion leads to a 2–3–1 net in Backprop. Elsewhere it is a square layer, and a tract to the last from the first.
func (b *bench) suggestion() Suggestion {
	layers := b.Layers()
	s := Suggestion{Name: "layer", Width: 10, Height: 10, To: len(layers) - 1}
	if len(layers) > 0 {
		s.Name = fmt.Sprint("layer ", len(layers)+1)
	}
	if b.backprop() == nil {
		return s
	}
	s.Width, s.Height = 3, 1
	usual := []Suggestion{{Name: "input", Width: 2}, {Name: "hidden", Width: 3}, {Name: "output", Width: 1}}
	if n := len(layers); n < len(usual) && !slices.ContainsFunc(layers, func(l workspace.Layer) bool { return l.Name() == usual[n].Name }) {
		s.Name, s.Width = usual[n].Name, usual[n].Width
	}
	for to := 1; to < len(layers); to++ {
		if !slices.ContainsFunc(b.Tracts(), func(t workspace.Tract) bool { return t.To() == layers[to] }) {
			s.To, s.From = to, to-1
			break
		}
	}
	return s
}
