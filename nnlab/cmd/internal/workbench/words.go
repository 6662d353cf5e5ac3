package workbench

import (
	"fmt"
	"slices"

	"github.com/nnlab-go/course/nnlab/figure"
	"github.com/nnlab-go/course/nnlab/pattern"
	"github.com/nnlab-go/course/nnlab/workspace"
)

// advice suggests the next step, so that a beginner needs no instructions.
func (b *bench) advice(m *Memory, t *Training) string {
	switch {
	case len(b.Layers()) == 0:
		return "Insert a layer to begin."
	case t != nil && len(b.Tracts()) == 0:
		return "Under Build, insert an input, a hidden and an output layer, and then a tract from each to the next."
	case t != nil && len(b.Tracts()) < len(b.Layers())-1:
		return "Under Build, insert a tract for the layer that has none."
	case t != nil:
		return b.trainingAdvice(t)
	case len(b.Tracts()) == 0:
		return "Under Build, insert a tract. It holds the weights that learn."
	case m == nil:
		return b.playback().advice
	case m.State == "" && b.last.Do == "" && b.layerAt(0).Pattern().Count() > 0:
		return "Press Clear, draw a pattern with the mouse, and press Learn."
	case m.State == "":
		return "Draw a pattern with the mouse, and press Learn."
	case b.layerAt(0).Pattern().Count() == 0:
		return "Draw with the mouse, then press Recall or Learn."
	case b.last.Do == "paint":
		return "Recall shows what the net makes of this. Learn stores it."
	case b.last.Name == "Learn":
		return "Learned. Now damage it: click some nodes, or press Add noise."
	case !m.Stable:
		return "Press Recall, and watch the energy fall."
	}
	return "Damage the pattern and recall it, or press Clear and draw another."
}

// identity names the state of a Hopfield net by the drawings on the shelf.
func (b *bench) identity(h *workspace.Hopfield) string {
	id, learned := h.Identify(), h.Learned()
	names := pattern.Names(learned)
	for i, part := range id.Parts {
		if at := slices.IndexFunc(b.drawings, func(d drawing) bool { return d.Equal(learned[slices.Index(names, part.Name)]) }); at >= 0 {
			id.Parts[i].Name = b.drawings[at].Name()
		}
	}
	return id.String()
}

func (b *bench) testSummary() string {
	if len(b.test.Patterns) == 0 {
		return ""
	}
	return fmt.Sprintf("%.0f of %d came back.", b.test.Share()*float64(len(b.test.Patterns)), len(b.test.Patterns))
}

func verdict(cameBack bool, wrong int) string {
	switch {
	case cameBack:
		return "came back"
	case wrong == 0:
		return "not settled"
	}
	return fmt.Sprintf("%d wrong", wrong)
}

// readout describes the node under the pointer.
func (b *bench) readout(f Focus) string {
	if f.Pointer == nil {
		return ""
	}
	l, spec := b.layerAt(f.Pointer.Layer), b.spec(f.Variable)
	node := l.Node(f.Pointer.Node)
	text := fmt.Sprintf("%s, node %d (x %d, y %d): %s %s", l.Name(), node.Index(), node.Index()%l.Width(), node.Index()/l.Width(),
		spec.Name, figure.Format(node.Get(workspace.Variable(spec.Name))))
	if node.IsClamped() {
		text += ", clamped"
	}
	if node.IsDeactivated() {
		text += ", deactivated"
	}
	for _, t := range b.Tracts() {
		if f.Tab == "Weights" && t.From() == l && t.To() == b.layerAt(f.Selection.Layer) {
			return text + ", weight " + figure.Format(t.Weight(b.receiver(f).Index(), node.Index()))
		}
	}
	return text
}

func tractTitle(t workspace.Tract) string {
	return fmt.Sprintf("Tract to %s from %s", t.To().Name(), t.From().Name())
}
