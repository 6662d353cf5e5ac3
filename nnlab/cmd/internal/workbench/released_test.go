package workbench

import (
	"bytes"
	"encoding/json"
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/nnlab-go/course/nnlab/internal/handover"
	"github.com/nnlab-go/course/nnlab/internal/mistake"
	"github.com/nnlab-go/course/nnlab/internal/testkit"
	"github.com/nnlab-go/course/nnlab/workspace"
)

// Each line of the file is a student's work as the first release left it in a
// browser, and what that release showed for it. Never make it again.
func TestWorkKeptByTheFirstReleaseOpens(t *testing.T) {
	done := map[string]bool{}
	for line := range bytes.Lines(mistake.Must(os.ReadFile("testdata/released.jsonl"))) {
		var work struct {
			Start       handover.Start
			Actions     []Action
			Code, Shelf string
			Activations [][]float64
		}
		mistake.Check(json.Unmarshal(line, &work))
		server := Server{}
		reply := server.Answer(Request{Verb: "open", Start: work.Start, Actions: work.Actions})
		if reply.Mistake != "" {
			t.Errorf("%s\nopens with: %s", work.Code, reply.Mistake)
			continue
		}
		// A new CALM workspace has finalists, so the code must now say that this one has none.
		before, after, said := strings.Cut(reply.View.Code, "ws.Params.Finalists = 0\n")
		testkit.Equal(t, "the code turns finalists off", said, strings.Contains(work.Code, "workspace.NewCALM("))
		testkit.Equal(t, "code", before+after, work.Code)
		testkit.Equal(t, "shelf", reply.View.ShelfAsCode, work.Shelf)
		for i, layer := range server[0].bench.Layers() {
			for node, got := range layer.Values(workspace.Activation) {
				testkit.Near(t, fmt.Sprintf("%s, layer %d, node %d", reply.View.Paradigm, i, node), got, work.Activations[i][node], 1e-5)
			}
		}
		for _, a := range work.Actions {
			done[a.Do] = true
		}
	}
	testkit.Equal(t, "kinds of action", len(done), 19)
}

func TestACALMWorkspaceThatTheFirstReleaseMadeHasNoFinalists(t *testing.T) {
	start := startOf(workspace.NewBackprop(1).Workbench())
	for stored, turnedOff := range map[string]bool{`{"Do": "new", "Name": "CALM"}`: true, `{"Do": "new", "Name": "CALM", "On": true}`: false} {
		var action Action
		mistake.Check(json.Unmarshal([]byte(stored), &action))
		reply := Server{}.Answer(Request{Verb: "open", Start: start, Actions: []Action{action}})
		testkit.Equal(t, "mistake", reply.Mistake, "")
		testkit.Equal(t, stored, strings.Contains(reply.View.Code, "ws.Params.Finalists = 0"), turnedOff)
	}
}
