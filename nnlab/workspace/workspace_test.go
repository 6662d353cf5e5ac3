package workspace_test

import (
	"math"
	"slices"
	"testing"

	"github.com/nnlab-go/course/nnlab/figure"
	"github.com/nnlab-go/course/nnlab/hopfield"
	"github.com/nnlab-go/course/nnlab/internal/testkit"
	"github.com/nnlab-go/course/nnlab/workspace"
)

func TestMistakesGetOneSentenceAndChangeNothing(t *testing.T) {
	ws, other := sampleHopfield(hopfield.Syllabus), sampleBackprop()
	name, picture, before := ws.Layer("name"), ws.Layer("Picture"), workspace.Copy(ws)
	for want, misuse := range map[string]func(){
		`has a layer "name" already`:                 func() { ws.InsertLayer("name") },
		`layer "a" cannot be 0 × 3`:                  func() { ws.InsertLayer("a", 0, 3) },
		"both a width and a height":                  func() { ws.InsertLayer("a", 3) },
		"in Hopfield the limit is 16384":             func() { ws.InsertLayer("a", 200, 200) },
		`there is no layer "pic"`:                    func() { ws.Layer("pic") },
		`a tract to "picture" from "name" already`:   func() { ws.InsertTract(picture, name) },
		"the receiver comes first":                   func() { ws.Tract(name, picture) },
		"that layer is not in this workspace":        func() { ws.InsertTract(picture, other.Layer("input")) },
		"there is no node 12":                        func() { picture.Node(12) },
		`do not fit in layer "picture"`:              func() { picture.Rect(2, 0, 3, 1) },
		"the pattern is 3 wide and 4 high":           func() { picture.Draw("###", "###", "###", "###") },
		"in Hopfield (syllabus) it must be 1 or -1":  func() { name.SetActivation(-1, 1, 0) },
		"there are 2 values for 3 nodes":             func() { name.SetActivation(1, 1) },
		"has no Target":                              func() { name.Set(workspace.Target, 1) },
		"Target is 2, but it must be from 0 to 1":    func() { other.Layer("output").Set(workspace.Target, 2) },
		"Activation is NaN":                          func() { other.Layer("input").SetActivation(math.NaN()) },
		"there is no sending node 3":                 func() { ws.Tract(picture, name).Weight(0, 3) },
		"the weight is +Inf":                         func() { ws.Tract(picture, name).SetWeight(0, 0, math.Inf(1)) },
		"a share of 0.1 of the weights is gone":      func() { ws.Tract(picture, picture).Lesion(0.05) },
		"would make a loop":                          func() { other.InsertTract(other.Layer("input"), other.Layer("output")) },
		"the workspace is empty":                     func() { workspace.NewBackprop().ActStep() },
		"the layer has not been made yet":            func() { workspace.Layer{}.Clamp() },
		"Eta is -1, but it must be from 0 to 1000":   func() { b := sampleBackprop(); b.Params.Eta = -1; b.Downsweep() },
		"no tract, so there are no weights to learn": func() { h := workspace.NewHopfield(hopfield.Lab); h.InsertLayer("a"); h.Learn() },
	} {
		testkit.Stops(t, want, misuse)
	}
	testkit.Equal(t, "after all those", future(ws.Workspace, exactly), future(before.Workspace, exactly))
}

func TestARectangleIsDrawnOnAndMarked(t *testing.T) {
	ws := workspace.NewHopfield(hopfield.Griffioen)
	layer := ws.InsertLayer("picture", 4, 3)
	layer.TurnOff()
	corner := layer.Rect(2, 1, 2, 2)
	corner.Draw("#.", "##")
	corner.Clamp()
	layer.Node(1).Deactivate()
	testkit.Equal(t, "pattern", layer.Pattern().String(), "....\n..#.\n..##")
	const c, d = figure.Clamped, figure.Deactivated
	testkit.Equal(t, "marks", ws.Figure().Content.(figure.Diagram).Tiles[0].Marks, []figure.Mark{0, d, 0, 0, 0, 0, c, c, 0, 0, c, c})
}

func TestWeightsOntoANodeLieOverTheSendingLayers(t *testing.T) {
	ws := sampleHopfield(hopfield.Syllabus)
	name, picture := ws.Layer("name"), ws.Layer("picture")
	tiles := picture.Node(2).Weights().Content.(figure.Diagram).Tiles
	testkit.Equal(t, "from the name", tiles[0].Values, ws.Tract(picture, name).Weights()[2])
	testkit.Equal(t, "from the picture", tiles[1].Values, ws.Tract(picture, picture).Weights()[2])
	testkit.Equal(t, "the marked node", slices.Index(tiles[1].Marks, figure.Picked), 2)
}

func TestALayerKeptBesideItsWorkspaceStillBelongsToIt(t *testing.T) {
	ws := sampleHopfield(hopfield.Lab)
	kept := testkit.Kept(t, struct {
		layer workspace.Layer
		ws    *workspace.Hopfield
	}{ws.Layer("name"), ws})
	kept.layer.Draw(".#.")
	kept.ws.Params.CycleSteps = 0
	testkit.Equal(t, "seen through the workspace", kept.ws.Layer("name").Pattern().String(), ".#.")
	testkit.Stops(t, "CycleSteps is 0", kept.ws.ActCycle)
}
