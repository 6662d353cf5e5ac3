package workbench

import (
	"encoding/json"
	"testing"

	"github.com/nnlab-go/course/nnlab/figure"
	"github.com/nnlab-go/course/nnlab/hopfield"
	"github.com/nnlab-go/course/nnlab/internal/handover"
	"github.com/nnlab-go/course/nnlab/internal/mistake"
	"github.com/nnlab-go/course/nnlab/workspace"
)

func startOf(f figure.Figure) (start handover.Start) {
	mistake.Check(json.Unmarshal(f.Widget.Data, &start))
	return start
}

func sessionOf(f figure.Figure) *Session { return New(startOf(f)) }

// blank is a Hopfield net as a notebook sets it up.
func blank(width, height int) *workspace.Hopfield {
	ws := workspace.NewHopfield(hopfield.Syllabus, 7)
	layer := ws.InsertLayer("picture", width, height)
	ws.InsertTract(layer, layer)
	layer.TurnOff()
	return ws
}

func do(t testing.TB, s *Session, actions ...Action) {
	t.Helper()
	for _, a := range actions {
		if err := s.Do(a); err != nil {
			t.Fatalf("%+v: %v", a, err)
		}
	}
}

func paint(nodes ...int) Action        { return Action{Do: "paint", Nodes: nodes, On: true} }
func press(name string) Action         { return Action{Do: "command", Name: name} }
func typed(verb, number string) Action { return Action{Do: verb, Typed: []string{number}} }

var wipe = Action{Do: "nodes", Name: "TurnOff"}
