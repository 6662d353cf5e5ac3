package workbench

import (
	"bytes"
	"fmt"

	"github.com/nnlab-go/course/nnlab/internal/handover"
	"github.com/nnlab-go/course/nnlab/internal/mistake"
	"github.com/nnlab-go/course/nnlab/internal/params"
	"github.com/nnlab-go/course/nnlab/pattern"
	"github.com/nnlab-go/course/nnlab/workspace"
)

// open makes the bench that a cell handed over.
func open(start handover.Start) *bench {
	given := newBench(mistake.Must(workspace.Read(bytes.NewReader(start.Workspace))), start.Name, false)
	given.layerVariables = make([]string, len(given.Layers()))
	b := newBench(workspace.New(given.Paradigm(), given.Seed()), start.Name, true)
	err := mistake.Catch(func() { b.rebuild(given) })
	if err != nil || !bytes.Equal(fileOf(b.Workspace), fileOf(given.Workspace)) {
		b = given
	}
	for _, d := range start.Shelf {
		b.shelve(pattern.Draw(d.Rows).Named(d.Name))
	}
	if h := b.hopfield(); h != nil && len(b.Layers()) == 1 {
		for _, p := range h.Learned() {
			if len(b.shelf()) < handover.MaxDrawings {
				b.shelve(p.Reshape(b.layerAt(0).Height(), b.layerAt(0).Width()))
			}
		}
	}
	b.last = Action{}
	b.noteEnergy(false)
	return b
}

func fileOf(w *workspace.Workspace) []byte {
	var file bytes.Buffer
	mistake.Check(w.Write(&file))
	return file.Bytes()
}

// rebuild makes the layers, tracts, parameters and drawings of given. If that is all
// that the cell did, the code can be a whole cell that needs no other.
func (b *bench) rebuild(given *bench) {
	b.copyParameters(given)
	for _, l := range given.Layers() {
		b.insertLayer(Action{Name: l.Name(), Typed: []string{fmt.Sprint(l.Width()), fmt.Sprint(l.Height())}})
	}
	for _, t := range given.Tracts() {
		b.insertTract(Action{Area: Area{Layer: given.indexOf(t.To())}, Index: given.indexOf(t.From())})
	}
	b.copyParameters(given)
	for i, l := range given.Layers() {
		switch p := l.Pattern(); {
		case p.Equal(b.layerAt(i).Pattern()):
		case p.Count() == 0:
			b.changeNodes(Action{Area: Area{Layer: i}, Name: "TurnOff"})
		default:
			b.draw(i, p)
		}
		if l.Node(0).IsClamped() {
			b.changeNodes(Action{Area: Area{Layer: i}, Name: "Clamp"})
		}
	}
}

func (b *bench) copyParameters(given *bench) {
	wanted := given.parameterSets()
	for i, set := range b.parameterSets() {
		for _, spec := range params.Of(set.value) {
			if value := spec.Get(wanted[i].value); value != spec.Get(set.value) {
				b.assign(set, spec, value)
			}
		}
	}
}
