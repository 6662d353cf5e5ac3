package nnlab_test

import (
	"runtime"
	"slices"
	"testing"

	"github.com/nnlab-go/course/nnlab"
	"github.com/nnlab-go/course/nnlab/dataset"
	"github.com/nnlab-go/course/nnlab/internal/testkit"
	"github.com/nnlab-go/course/nnlab/matrix"
	"github.com/nnlab-go/course/nnlab/pattern"
)

func allocatedBy(f func()) uint64 {
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	f()
	runtime.ReadMemStats(&after)
	return after.TotalAlloc - before.TotalAlloc
}

func TestWhatIsTooLargeIsRefusedAtOnce(t *testing.T) {
	inEmptyFolder(t)
	many, large := slices.Repeat([]pattern.Pattern{pattern.AllOn(4, 4)}, 50_000), pattern.AllOn(2000, 2000)
	rows := slices.Repeat([][]float64{make([]float64, 6000)}, 6000)
	sheets := slices.Repeat([]dataset.Table{nnlab.Table([]string{"a"}, [][]int{{1}})}, 10_002)
	for want, f := range map[string]func(){
		"at most 5000 patterns":      func() { pattern.Similarities(many...) },
		"too many to show":           func() { nnlab.Show(large, large, large, large, large) },
		"at most 16384 units":        func() { matrix.Outer(large, large) },
		"25 million numbers":         func() { nnlab.Save(rows, "t.csv") },
		"too many for a spreadsheet": func() { nnlab.Save(matrix.Matrix(rows), "t.xlsx") },
		"10002 sheets":               func() { nnlab.Save(sheets, "t.xlsx") },
		"more than 1000 figures":     func() { nnlab.Show(slices.Repeat([]any{[]int{1}}, 50_000)) },
	} {
		if used := allocatedBy(func() { testkit.Stops(t, want, f) }); used > 10e6 {
			t.Errorf("%s: the refusal took %d bytes", want, used)
		}
	}
	testkit.Stops(t, "25 million units", func() { nnlab.Play(slices.Repeat([]pattern.Pattern{large}, 1000)) })
	testkit.Equal(t, "files", filesHere(), nil)
}

func TestManySheetsAreStackedInLittleMemory(t *testing.T) {
	inEmptyFolder(t)
	sheets := slices.Repeat([]dataset.Table{nnlab.Table([]string{"a"}, [][]int{{1}, {2}})}, 10_000)
	if used := allocatedBy(func() { nnlab.Save(sheets, "t.csv") }); used > 100e6 {
		t.Errorf("20,000 rows took %d bytes", used)
	}
	testkit.Equal(t, "rows", nnlab.Load("t.csv").Len(), 20_000)
}

func TestWhatIsTooLargeToShowInFullIsStillSavedInFull(t *testing.T) {
	inEmptyFolder(t)
	squares := map[int]int{}
	patterns := make([]pattern.Pattern, 1025)
	for i := range 3000 {
		squares[i] = i * i
		patterns[i%1025] = pattern.Random(2, 2, i)
	}
	testkit.Contains(t, nnlab.Row(squares).String(), "The first 2000 of 3000 rows")
	nnlab.Save(squares, "t.csv")
	testkit.Equal(t, "the last value", nnlab.Load("t.csv").Numbers("value")[2999], 2999*2999)

	similarity := pattern.Similarities(patterns...)
	testkit.Contains(t, similarity.Figure().Footnote, "the mean of 2 × 2 cells")
	nnlab.Save(similarity, "t.csv")
	testkit.Equal(t, "the last overlaps", nnlab.Load("t.csv").Numbers("pattern 1024"), similarity.Overlaps[1024])
}
