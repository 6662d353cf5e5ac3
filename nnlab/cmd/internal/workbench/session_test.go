package workbench

import (
	"reflect"
	"slices"
	"testing"

	"github.com/nnlab-go/course/nnlab/internal/mistake"
	"github.com/nnlab-go/course/nnlab/internal/testkit"
	"github.com/nnlab-go/course/nnlab/pattern"
	"github.com/nnlab-go/course/nnlab/workspace"
)

func TestTheCodeReadsAsAStudentWouldWriteIt(t *testing.T) {
	s := sessionOf(blank(3, 2).Workbench())
	steps := Action{Do: "workspace parameter", Name: "CycleSteps", Typed: []string{"5"}}
	do(t, s, paint(0), paint(1, 2), press("Learn"), wipe, paint(0, 3), press("Learn"), steps, steps,
		press("Reset"), press("ActStep"), press("ActStep"), press("Reset"), press("ActStep"), press("ActStep"),
		Action{Do: "load"}, typed("noise", "12,5 %"), Action{Do: "nodes", Name: "Clamp", Area: Area{0, 1, 0, 2, 2}},
		typed("lesion more", "10"), typed("lesion more", "20"))
	testkit.Equal(t, "code", s.View(Focus{}).Code, `%%
ws := workspace.NewHopfield(hopfield.Syllabus, 7)
drawingA := pattern.Draw(
	"###",
	"...",
).Named("A")
picture := ws.InsertLayer("picture", 3, 2)
ws.InsertTract(picture, picture)
picture.SetPattern(drawingA)
ws.Learn()
picture.Draw(
	"#..",
	"#..",
)
ws.Learn()
ws.Params.CycleSteps = 5
for range 2 {
	ws.Reset()
	for range 2 {
		ws.ActStep()
	}
}
picture.SetPattern(drawingA)
picture.AddNoise(0.125)
picture.Rect(1, 0, 2, 2).Clamp()
ws.Tract(picture, picture).Lesion(0.1)
ws.Tract(picture, picture).Lesion(0.3)
nnlab.Show(ws)
`)
}

func TestTheCodeSaysWhenItGoesOnFromACell(t *testing.T) {
	ws := blank(3, 1)
	ws.Layer("picture").SetPattern(pattern.Draw("##.").Named("</script><b>"))
	ws.Learn()
	s := sessionOf(ws.Workbench())
	do(t, s, wipe, Action{Do: "load"})
	view := s.View(Focus{})
	testkit.Equal(t, "code", view.Code, `// This goes on from ws, the workspace that your cell gave to the workbench.
// Paste it at the end of that cell, which must make ws with the seed 7.
ws.Layer("picture").Draw("##.")
nnlab.Show(ws)
`)
	testkit.Equal(t, "shelf", view.ShelfAsCode, "var drawings = []pattern.Pattern{\n\tpattern.Draw(\"##.\").Named(\"</script><b>\"),\n}\n")
	testkit.Equal(t, "state", view.Memory.State, "the stored pattern “</script><b>”")
}

func TestUndoTakesBackAWholeStrokeOrPlay(t *testing.T) {
	s := sessionOf(blank(3, 1).Workbench())
	do(t, s, paint(0))
	mistake.Check(s.Continue(paint(1)))
	testkit.Equal(t, "drawn", s.bench.layerAt(0).Pattern().String(), "##.")
	for range 3 {
		mistake.Check(s.Continue(Action{Do: "play", Times: 1}))
	}
	testkit.Contains(t, s.bench.code(), "for range 3 {")
	s.Undo()
	testkit.Equal(t, "before the play", s.bench.layerAt(0).Pattern().String(), "##.")
	s.Undo()
	testkit.Equal(t, "before the stroke", s.bench.layerAt(0).Pattern().String(), "...")
}

func TestTheShelfShowsWhichDrawingsComeBack(t *testing.T) {
	s := sessionOf(blank(5, 5).Workbench())
	do(t, s, paint(0, 1, 2, 3, 4, 5, 10, 15, 20, 21), press("Learn"), press("Learn"), wipe, paint(12, 13), Action{Do: "shelve"}, typed("test", "10"))
	view := s.View(Focus{})
	learned, kept := view.Shelf[0], view.Shelf[1]
	testkit.Equal(t, "summary", view.Memory.Tested, "1 of 2 came back.")
	testkit.Equal(t, "left out", pattern.Hamming(pattern.Draw(learned.Cue), pattern.Draw(learned.Drawing)), 1)
	testkit.Equal(t, "learned", []string{learned.Name, learned.Result, learned.Verdict}, []string{"A", learned.Drawing, "came back"})
	testkit.Equal(t, "only kept", []string{kept.Name, kept.Verdict}, []string{"B", "12 wrong"})
	do(t, s, Action{Do: "discard"})
	testkit.Equal(t, "after a change", s.View(Focus{}).Shelf, []ShelfItem{{Name: "B", Drawing: kept.Drawing}})
}

func TestMistakesAreSentences(t *testing.T) {
	steps := func(number string) Action {
		return Action{Do: "workspace parameter", Name: "CycleSteps", Typed: []string{number}}
	}
	for want, actions := range map[string][]Action{
		`CycleSteps is "many", but it must be a number`: {steps("many")},
		"must be a whole number":                        {steps("2.5")},
		"can be read in two ways":                       {steps("1,000")},
		"must be from 1 to":                             {steps("0")},
		"would freeze the page":                         {steps("100000000"), press("ActCycle")},
		"must be from 0 to 100":                         {typed("noise", "120")},
		"is gone already":                               {typed("lesion", "50"), typed("lesion", "10")},
		"the workbench holds 2500":                      {{Do: "insert layer", Name: "big", Typed: []string{"1000000000", "1000000000"}}},
		"join 32 × 32 nodes":                            {{Do: "insert layer", Name: "b", Typed: []string{"33", "33"}}, {Do: "insert tract", Area: Area{Layer: 1}, Index: 1}},
		"draw one, and press Learn":                     {typed("test", "10")},
		"insert a layer first":                          {{Do: "new", Name: "Backprop"}, wipe},
	} {
		s := sessionOf(blank(3, 1).Workbench())
		do(t, s, actions[:len(actions)-1]...)
		testkit.Stops(t, want, func() { mistake.Check(s.Do(actions[len(actions)-1])) })
	}
}

func TestEveryCommandAndParameterOfAParadigmIsOffered(t *testing.T) {
	for _, paradigm := range workspace.Paradigms() {
		b := newBench(workspace.New(paradigm, 1), "", true)
		for m := range reflect.TypeOf(b.ws().value).Methods() {
			offered := slices.Concat(layerParams, tractParams)
			for _, c := range commands {
				offered = append(offered, c.method)
			}
			wanted := m.Type.NumIn() == 1 && m.Type.NumOut() == 0 || m.Name == "LayerParams" || m.Name == "TractParams"
			if wanted && !slices.ContainsFunc(offered, func(o method) bool { return nameOf(o) == m.Name && b.ws().has(o) }) {
				t.Errorf("add %s of %s to paradigms.go", m.Name, paradigm)
			}
		}
	}
}

func TestTheEnergyCurveShowsTheDamageAndTheDescent(t *testing.T) {
	s := sessionOf(blank(5, 5).Workbench())
	do(t, s, paint(0, 1, 2), press("Learn"), paint(7, 8, 9, 10), Action{Do: "play", Times: 100}, typed("test", "10"))
	m := s.View(Focus{}).Memory
	testkit.Equal(t, "the valley, and four nodes away", m.Energies[:2], []float64{-300, -132})
	testkit.Equal(t, "falls", slices.IsSortedFunc(m.Energies[1:], func(a, b float64) int { return int(b - a) }), true)
	testkit.Equal(t, "ends in the valley", []any{m.Energy, m.Stable}, []any{"-300", true})
}

func TestAParameterIsShownAsItWasTyped(t *testing.T) {
	s := sessionOf(workspace.NewBackprop(1).Workbench())
	do(t, s, Action{Do: "workspace parameter", Name: "Eta", Typed: []string{"0.123456"}})
	fields := s.View(Focus{Tab: "Parameters"}).Groups[0].Fields
	testkit.Equal(t, "Eta", fields[slices.IndexFunc(fields, func(f Field) bool { return f.Name == "Eta" })].Value, "0.123456")
}
