package tutorial_test

import (
	"testing"

	"github.com/nnlab-go/course/nnlab"
	check "github.com/nnlab-go/course/nnlab/exercise/tutorial"
	"github.com/nnlab-go/course/nnlab/hopfield"
	"github.com/nnlab-go/course/nnlab/internal/testkit"
	"github.com/nnlab-go/course/nnlab/pattern"
	"github.com/nnlab-go/course/nnlab/workspace"
)

var drawing = pattern.AllOn(10, 10).TopRowsOff(3)

func TestOneLayer(t *testing.T) {
	ws := workspace.NewHopfield(hopfield.Syllabus, 1)
	picture := ws.InsertLayer("picture")
	ws.InsertTract(picture, picture)
	picture.SetPattern(drawing)
	ws.Learn()
	testkit.Right(t, check.Weight(ws, -1), check.EnoughRows(drawing, 2))
	testkit.Wrong(t, "last row", check.Weight(ws, 1))
	testkit.Wrong(t, "too often", check.EnoughRows(drawing, 1))
	testkit.Wrong(t, "a smaller number", check.EnoughRows(drawing, 4))

	testkit.Blank(t, check.Weight(ws, nnlab.Todo), check.Clamped(ws, drawing))
	picture.Node(0).Deactivate()
	testkit.Wrong(t, "Clamp nodes instead", check.Clamped(ws, drawing))
	picture.Reactivate()
	picture.Node(0).Clamp()
	testkit.Wrong(t, "outvoted", check.Clamped(ws, drawing))
	picture.Rect(0, 0, 3, 10).Clamp()
	testkit.Right(t, check.Clamped(ws, drawing))
	picture.Clamp()
	testkit.Wrong(t, "at least half", check.Clamped(ws, drawing))
}

func TestNamer(t *testing.T) {
	ws := workspace.NewHopfield(hopfield.Syllabus, 1)
	picture, name := ws.InsertLayer("picture"), ws.InsertLayer("name", 5, 1)
	ws.InsertTract(picture, name)
	testkit.Wrong(t, "the receiver comes first", check.Namer(ws, drawing))
	ws.InsertTract(name, picture)
	testkit.Wrong(t, "when you learned", check.Namer(ws, drawing))
	picture.SetPattern(drawing)
	name.Draw("#.#.#")
	ws.Learn()
	testkit.Right(t, check.Namer(ws, drawing))
}
