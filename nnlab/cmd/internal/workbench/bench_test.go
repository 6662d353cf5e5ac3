package workbench

import (
	"encoding/json"
	"strings"
	"testing"

	"github.com/nnlab-go/course/nnlab/internal/handover"
	"github.com/nnlab-go/course/nnlab/internal/mistake"
)

// BenchmarkLargest times actions, and the view after each, on two layers of 32 × 32 nodes
// with a tract between them: all the weights that a workbench holds. Hopfield has one layer.
func BenchmarkLargest(b *testing.B) {
	layer := func(name string) Action { return Action{Do: "insert layer", Name: name, Typed: []string{"32", "32"}} }
	for _, paradigm := range []string{"Hopfield (lab)", "Backprop", "Kohonen", "CALM", "MacGregor", "TraceLink"} {
		building := []Action{{Do: "new", Name: paradigm}, layer("a"), layer("b"), {Do: "insert tract", Area: Area{Layer: 1}}}
		if strings.HasPrefix(paradigm, "Hopfield") {
			building = append(building[:2], Action{Do: "insert tract"})
		}
		for _, c := range []struct {
			name    string
			request Request
		}{
			{"point", Request{Verb: "look", Focus: Focus{Pointer: &Place{0, 5}}}},
			{"weights", Request{Verb: "look", Focus: Focus{Tab: "Weights", Selection: Area{Layer: len(building) - 3}}}},
			{"paint", Request{Verb: "continue", Actions: []Action{paint(7)}}},
			{"play", Request{Verb: "continue", Actions: []Action{{Do: "play", Times: 1}}}},
			{"learn", Request{Verb: "do", Actions: []Action{press("Learn")}}},
			{"undo", Request{Verb: "undo"}},
		} {
			b.Run(paradigm+"/"+c.name, func(b *testing.B) {
				server := Server{0: sessionOf(blank(1, 1).Workbench())}
				s := server[0]
				do(b, s, append(building, paint(1, 2, 3, 40, 500))...)
				if c.name == "learn" && paradigm == "Backprop" {
					c.request.Actions = []Action{press("Downsweep")}
				}
				for b.Loop() {
					if c.name == "undo" {
						do(b, s, paint(9))
					}
					reply := server.Answer(c.request)
					if mistake.Must(json.Marshal(reply)); reply.Mistake != "" {
						b.Fatal(reply.Mistake)
					}
				}
			})
		}
	}
}

// BenchmarkLongSession moves the pointer after an afternoon's work: a full shelf, and 2,000 more actions.
func BenchmarkLongSession(b *testing.B) {
	s := sessionOf(blank(32, 32).Workbench())
	for i := range handover.MaxDrawings {
		do(b, s, paint(i), press("Learn"))
	}
	for i := range 1000 {
		do(b, s, Action{Do: "load", Index: i % handover.MaxDrawings}, typed("noise", "20"))
	}
	for b.Loop() {
		mistake.Must(json.Marshal(s.View(Focus{Pointer: &Place{0, 5}})))
	}
}
