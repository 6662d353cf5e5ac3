package workspace_test

import (
	"fmt"
	"testing"

	"github.com/nnlab-go/course/nnlab/hopfield"
	"github.com/nnlab-go/course/nnlab/internal/testkit"
	"github.com/nnlab-go/course/nnlab/pattern"
	"github.com/nnlab-go/course/nnlab/workspace"
)

func ExampleWorkspace_Workbench() {
	ws := workspace.NewHopfield(hopfield.Syllabus, 1)
	ws.InsertLayer("picture", 4, 2).Draw("#..#", ".##.")
	fmt.Println(ws.Workbench()) // in a cell: nnlab.Show(ws.Workbench())
	// Output:
	// Hopfield (syllabus) workspace
	// #..#
	// .##.
	// picture
	// Seed 1.
}

func TestAWorkbenchIsTheOrdinaryFigureAndLeavesTheWorkspaceAlone(t *testing.T) {
	inEachParadigm(t, func(t *testing.T, ws *workspace.Workspace) {
		untouched, f := workspace.Copy(ws), ws.Workbench()
		f.Widget = nil
		testkit.Equal(t, "static form", f, untouched.Figure())
		testkit.Equal(t, "later behaviour", future(ws, exactly), future(untouched, exactly))
	})
}

func TestAWorkbenchRefusesWhatIsTooLarge(t *testing.T) {
	joined := func(side int) func() {
		ws := workspace.NewBackprop(1)
		ws.InsertTract(ws.InsertLayer("output", side, side), ws.InsertLayer("input", side, side))
		return func() { ws.Workbench() }
	}
	testkit.Stops(t, "insert the tracts on the workbench", joined(21))
	testkit.Stops(t, "1185921 weights", joined(33))
	testkit.Stops(t, "2592 nodes", joined(36))
}

func TestNoiseSparesHeldNodes(t *testing.T) {
	layer := workspace.NewHopfield(hopfield.Syllabus, 1).InsertLayer("picture", 4, 1)
	layer.Draw("##..")
	layer.Node(0).Clamp()
	layer.Node(3).Deactivate()
	layer.AddNoise(1)
	testkit.Equal(t, "flipped", layer.Pattern().String(), "#.#.")
}

func TestATestHeedsClampsAndChangesNothing(t *testing.T) {
	ws := workspace.NewHopfield(hopfield.Syllabus, 1)
	layer := ws.InsertLayer("picture", 8, 1)
	ws.InsertTract(layer, layer)
	layer.Draw("####....")
	ws.Learn()
	cues := []pattern.Pattern{pattern.Draw(".###....")}
	testkit.Equal(t, "free", ws.Test(cues).Results(0)[0].Final.String(), "####....")
	layer.Node(0).Clamp()
	testkit.Equal(t, "clamped", ws.Test(cues).Results(0)[0].Final.String(), ".###....")
	energy, stable := ws.Gauge()
	testkit.Equal(t, "the workspace", []any{energy, stable}, []any{-28.0, true})
}
