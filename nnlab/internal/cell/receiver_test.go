package cell

import (
	"testing"

	"github.com/nnlab-go/course/nnlab/internal/testkit"
)

func TestTheReceiverIsReadFromTheLine(t *testing.T) {
	for line, want := range map[string][3]string{
		"nnlab.Show(learner.Workbench())":                 {"learner", "learner", "learner"},
		"nnlab.Show(a.Workbench(p), nets[1].Workbench())": {"a", "nets[1]", "a"},
		"f := réseau.ws.Workbench()":                      {"réseau.ws", "réseau.ws", "réseau.ws"},
		"nnlab.Show(workspace.NewCALM().Workbench())":     {},
		"nnlab.Show(build().ws.Workbench())":              {},
		"nnlab.Show(nets[i+1].Workbench())":               {},
		"Workbench())":                                    {},
	} {
		for call := range want {
			testkit.Equal(t, line, receiverIn(line, "Workbench", call), want[call])
		}
	}
}
