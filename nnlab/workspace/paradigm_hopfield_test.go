package workspace_test

import (
	"testing"

	"github.com/nnlab-go/course/nnlab/hopfield"
	"github.com/nnlab-go/course/nnlab/internal/testkit"
	"github.com/nnlab-go/course/nnlab/matrix"
	"github.com/nnlab-go/course/nnlab/pattern"
	"github.com/nnlab-go/course/nnlab/workspace"
)

func sampleHopfield(c hopfield.Convention) *workspace.Hopfield {
	ws := workspace.NewHopfield(c, 1)
	ws.Params.CycleSteps = 20
	name, picture := ws.InsertLayer("name", 3, 1), ws.InsertLayer("picture", 4, 3)
	recurrent := ws.InsertTract(picture, picture)
	ws.InsertTract(picture, name)
	name.Draw("#.#")
	name.Clamp()
	picture.Draw("####", ".#..", ".#..")
	ws.Learn()
	recurrent.SetWeight(2, 3, 0.25)
	recurrent.Lesion(0.1)
	picture.NodeAt(3, 2).Deactivate()
	picture.Reset()
	return ws
}

func TestOneLayerLearnsAsTheModelDoes(t *testing.T) {
	for _, c := range []hopfield.Convention{hopfield.Lab, hopfield.Syllabus, hopfield.Griffioen} {
		patterns := []pattern.Pattern{pattern.Random(10, 10, 1).Named("A"), pattern.Random(10, 10, 2)}
		ws, net := workspace.NewHopfield(c, 1), hopfield.Store(c, patterns...)
		layer := ws.InsertLayer("picture")
		tract := ws.InsertTract(layer, layer)
		for _, p := range patterns {
			layer.SetPattern(p)
			ws.Learn()
		}
		testkit.Equal(t, "weights", tract.Weights(), net.Weights())
		testkit.Equal(t, "energy", ws.Energy(), net.Energy(patterns[1]))
		layer.SetPattern(patterns[0].Noisy(0.1, 1))
		testkit.Equal(t, "stop", ws.Settle(), hopfield.FixedPoint)
		testkit.Equal(t, "recalled", layer.Pattern().String(), patterns[0].String())
		testkit.Equal(t, "named", ws.Identify().String(), "the stored pattern “A”")
	}
}

func TestAStepPicksOneNodeAndACycleAHundred(t *testing.T) {
	ws := workspace.NewHopfield(hopfield.Syllabus, 1)
	layer := ws.InsertLayer("picture", 50, 40)
	testkit.Near(t, "share on after insertion", float64(layer.Pattern().Count())/2000, 0.5, 0.05)
	layer.TurnOn() // with no weights, each node that is picked goes off
	ws.ActStep()
	testkit.Equal(t, "off after a step", 2000-layer.Pattern().Count(), 1)
	ws.ActCycle()
	testkit.Near(t, "off after a cycle", float64(2000-layer.Pattern().Count()), 98, 3)
}

func TestOneLayerRecallsAnother(t *testing.T) {
	ws := workspace.NewHopfield(hopfield.Syllabus, 1)
	face := ws.InsertLayer("face", 3, 1)
	own := ws.InsertTract(face, face)
	own.SetWeight(0, 1, 7)
	name := ws.InsertLayer("name", 2, 1)
	testkit.Equal(t, "a weight after the next insertion", own.Weight(0, 1), 7)
	link := ws.InsertTract(name, face)
	face.Draw("##.")
	name.Draw("#.")
	ws.Learn()
	testkit.Equal(t, "weights", link.Weights(), matrix.Matrix{{1, 1, -1}, {-1, -1, 1}})
	testkit.Equal(t, "no weight runs back", ws.Net().Weight(0, 3), 0)
	face.Clamp()
	name.Draw(".#")
	ws.Settle()
	testkit.Equal(t, "name", name.Pattern().String(), "#.")
	face.Deactivate()
	ws.Settle()
	testkit.Equal(t, "name without input", name.Pattern().String(), "..")
}

func BenchmarkHopfield(b *testing.B) {
	memory := pattern.Random(10, 10, 1)
	cue := memory.Noisy(0.1, 1)
	net, ws := hopfield.Store(hopfield.Syllabus, memory), workspace.NewHopfield(hopfield.Syllabus, 1)
	layer := ws.InsertLayer("cells")
	ws.InsertTract(layer, layer)
	layer.SetPattern(memory)
	ws.Learn()
	b.Run("settle/direct", func(b *testing.B) {
		for b.Loop() {
			net.Recall(cue)
		}
	})
	b.Run("settle/workspace", func(b *testing.B) {
		for b.Loop() {
			layer.SetPattern(cue)
			ws.Settle()
			layer.Pattern()
		}
	})
	b.Run("lesion/direct", func(b *testing.B) {
		for b.Loop() {
			net.Lesion(0.5)
			net.Store(memory)
			if net.Stored()[0].Times > 10_000 {
				net = hopfield.Store(hopfield.Syllabus, memory)
			}
		}
	})
	b.Run("lesion/workspace", func(b *testing.B) {
		for i := 1; b.Loop(); i++ {
			ws.Tract(layer, layer).Lesion(0.5)
			if ws.Learn(); i%10_000 == 0 {
				ws = workspace.NewHopfield(hopfield.Syllabus, 1)
				layer = ws.InsertLayer("cells")
				ws.InsertTract(layer, layer)
			}
		}
	})
}
