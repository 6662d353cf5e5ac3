package ipynb

import (
	"encoding/json"
	"fmt"
	"slices"
	"testing"

	"github.com/nnlab-go/course/nnlab/internal/testkit"
)

// checked returns a cell that has been run, with the verdict of its check.
func checked(t *testing.T, name, outcome string) Cell {
	t.Helper()
	code := "%%\nnnlab.Show(net, check.With(folder)." + name + "(check.Example(), x))"
	shown := fmt.Appendf(nil, `{"data": {"text/plain": "%s: %s."}, "metadata": {"nnlab_check": "%[2]s"}}`, name, outcome)
	var verdict Output
	testkit.Equal(t, "error", json.Unmarshal(Stamped(shown, code), &verdict), nil)
	return Cell{Type: Code, ID: name, Source: Text(code), Outputs: []Output{verdict}}
}

func TestTheCountIsOutOfAllChecks(t *testing.T) {
	for want, change := range map[string]func(*Notebook){
		"2 of 3 checks passed, 1 not right yet":                      func(nb *Notebook) { nb.Cells[0].Source += "\n " },
		"2 of 3 checks passed, 1 without a verdict":                  func(nb *Notebook) { nb.Cells[2] = nb.Cells[0] },
		"1 of 3 checks passed, 2 without a verdict":                  func(nb *Notebook) { nb.Cells = nb.Cells[:1] },
		"1 of 3 checks passed, 1 not right yet, 1 without a verdict": func(nb *Notebook) { nb.Cells[0].Source += "\nx = 5" },
		"0 of 3 checks passed, 1 not right yet, 2 without a verdict": func(nb *Notebook) {
			nb.Cells[0].Outputs = []Output{{Type: Error}}
			nb.Cells[1].Clear()
		},
	} {
		ran := []Cell{checked(t, "A", "correct"), checked(t, "B", "correct"), checked(t, "C", "not right yet")}
		student, err := (&Notebook{Cells: ran}).StudentCopy()
		testkit.Equal(t, "error", err, nil)
		student.Cells = slices.Clone(ran)
		change(student)
		testkit.Equal(t, "tally", student.Tally().String(), want)
	}
}

func TestANotebookThatGivesNoCountStillCountsAFailedCheck(t *testing.T) {
	nb := Notebook{Cells: []Cell{checked(t, "A", "correct"), checked(t, "B", "correct")}}
	nb.Cells[1].Outputs = []Output{{Type: Error}}
	testkit.Equal(t, "tally", nb.Tally().String(), "1 of 2 checks passed, 1 without a verdict")
}

func TestHiddenPartsAreNotHandedOut(t *testing.T) {
	nb := Notebook{Cells: []Cell{
		{Type: Code, Source: "// BEGIN HIDDEN\nfunc secret(x any) exercise.Verdict { return is(x, 42) }\n// END HIDDEN\n%%"},
		{Type: Code, Source: "// POINTS 2\nnnlab.Show(check.A(x))\n// BEGIN HIDDEN\nnnlab.Show(secret(x))\n// END HIDDEN"},
	}}
	student, err := nb.StudentCopy()
	testkit.Equal(t, "error", err, nil)
	testkit.Equal(t, "cells", len(student.Cells), 1)
	testkit.Equal(t, "source", student.Cells[0].Source, "nnlab.Show(check.A(x))")
	testkit.Equal(t, "checks", student.ChecksHandedOut(), 1)
}

func TestIDsSurviveEditing(t *testing.T) {
	nb := Notebook{Cells: []Cell{{ID: "c001", Source: "same"}, {Source: "same"}, {ID: "hand-in"}}}
	nb.SettleIDs()
	before := []string{nb.Cells[0].ID, nb.Cells[1].ID, "hand-in"}
	nb.Cells[0].Source = "edited"
	nb.Cells = slices.Insert(nb.Cells, 0, Cell{Source: "same"})
	nb.SettleIDs()
	testkit.Equal(t, "ids", []string{nb.Cells[1].ID, nb.Cells[2].ID, nb.Cells[3].ID}, before)
	_, err := nb.StudentCopy() // it refuses equal ids
	testkit.Equal(t, "error", err, nil)
	testkit.Equal(t, "all last", slices.ContainsFunc(nb.Cells, func(c Cell) bool { return !c.HasLastingID() }), false)
}
