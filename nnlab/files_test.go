package nnlab_test

import (
	"fmt"
	"path/filepath"
	"testing"

	"github.com/nnlab-go/course/nnlab"
	"github.com/nnlab-go/course/nnlab/dataset"
	"github.com/nnlab-go/course/nnlab/internal/testkit"
	"github.com/nnlab-go/course/nnlab/matrix"
	"github.com/nnlab-go/course/nnlab/pattern"
)

func ExampleDataset() {
	votes := nnlab.Dataset("votes").Shares("valid_votes", "sgp")
	nnlab.Show(votes.SortDownBy("sgp_share").Select("municipality", "sgp_share").Head(2))
	// Output:
	// votes
	// municipality  sgp_share
	// Kesteren         0.3467
	// Urk              0.3393
	// Votes in each of 548 municipalities at the Dutch general election of 6 May 1998.
}

func ExamplePaste() {
	nnlab.Show(nnlab.Paste(`
		name; hours; mark
		Ann;  12;    7,5
		Bob;  999;   6`, nnlab.Missing(999)))
	// Output:
	// name  hours  mark
	// Ann      12   7.5
	// Bob           6.0
}

func ExampleDrawing() {
	seven := nnlab.Drawing("../images/7.png", 16, 16)
	fmt.Println(seven.Name(), pattern.Overlap(seven, nnlab.Digit(7)))
	// Output: 7 1
}

type twoSheets struct{}

func (twoSheets) Sheets() []dataset.Table {
	return []dataset.Table{nnlab.Table([]string{"a"}, [][]int{{1}}).Named("one"), nnlab.Table([]string{"a"}, [][]int{{2}}).Named("two")}
}

func TestSavingTheNumbersBehindAnything(t *testing.T) {
	type score struct {
		name  string
		value float64
	}
	long := make([]score, 3000) // more than a figure shows
	long[2999] = score{"last", 0.1}
	for _, c := range []struct {
		thing        any
		column, last string
	}{
		{long, "value", "0.1"},
		{[]int{1, 2}, "value", "2"},
		{[][]float64{{1, 2}, {3, 4}}, "column_2", "4"},
		{matrix.Identity(2), "column_2", "1"},
		{map[string]int{"a": 1, "b": 2}, "key", "b"},
		{pattern.Draw("#.", ".#"), "column_1", "0"},
		{pattern.Similarities(nnlab.Digits(1, 2)...), "name", "2"},
		{nnlab.Lines([]int{1, 2}, []int{5, 6}).YLabel("error"), "error", "6"},
		{nnlab.Dataset("wages"), "age", "55"},
		{nnlab.Dataset("twins").Correlations(), "body_weight_kg", "1"},
	} {
		for _, name := range []string{"t.csv", "t.xlsx"} {
			path := filepath.Join(t.TempDir(), name)
			nnlab.Save(c.thing, path)
			values := nnlab.Load(path).Texts(c.column)
			testkit.Equal(t, fmt.Sprintf("%T in %s", c.thing, name), values[len(values)-1], c.last)
		}
	}
}

func TestSavingSheetsAndTasks(t *testing.T) {
	path := filepath.Join(t.TempDir(), "t.xlsx")
	for _, thing := range []any{twoSheets{}, twoSheets{}.Sheets()} {
		nnlab.Save(thing, path)
		testkit.Equal(t, "second sheet", nnlab.Load(path, nnlab.Sheet(2)).Numbers("a"), []float64{2})
	}
	task := nnlab.Dataset("dementia").Inputs("age", "mmse").Outputs("dementia_diagnosed")
	nnlab.Save(task, path)
	testkit.Equal(t, "task", nnlab.Load(path).Marked().Prepare(), task.Prepare())
	testkit.Stops(t, "no table", func() { nnlab.Save("words", path) })
	testkit.Stops(t, ".csv or .xlsx", func() { nnlab.Save(task, "t.xls") })
}
