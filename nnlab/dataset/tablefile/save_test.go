package tablefile_test

import (
	"fmt"
	"math"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/xuri/excelize/v2"
	"pgregory.net/rapid"

	"github.com/nnlab-go/course/nnlab/dataset"
	"github.com/nnlab-go/course/nnlab/dataset/tablefile"
	"github.com/nnlab-go/course/nnlab/internal/mistake"
	"github.com/nnlab-go/course/nnlab/internal/testkit"
)

var risky = dataset.FromRows([]string{"label", "digit", "x"}, [][]any{{"=1+1", "7", -1.5}, {"@me", "8", nil}, {"Dijk, van", "9", 1e-9}})

func TestCSVIsPlainAndHoldsNoFormula(t *testing.T) {
	path := filepath.Join(t.TempDir(), "t.csv")
	mistake.Check(tablefile.Save(path, risky))
	testkit.Equal(t, "file", string(mistake.Must(os.ReadFile(path))), "label,digit,x\n'=1+1,'7,-1.5\n'@me,'8,\n\"Dijk, van\",'9,1e-09\n")
	mistake.Check(tablefile.Save(path, risky.Select("x").Head(1).Named("one"), risky.Select("x").Cases(3).Named("two")))
	loads(t, path, options{}, `sheet["one" "two"] x[-1.5 1e-09]`)
}

func TestAWorkbookHasNumbersAsNumbersAndTextAsText(t *testing.T) {
	path := filepath.Join(t.TempDir(), "t.xlsx")
	long := strings.Repeat("x", 40)
	mistake.Check(tablefile.Save(path, risky.Named("a/b"), risky.Named("A/B"), risky, risky.Named(long), risky.Named(long)))
	f := mistake.Must(excelize.OpenFile(path))
	testkit.Equal(t, "sheets", f.GetSheetList(), []string{"a b", "A B (2)", "Sheet3", long[:31], long[:27] + " (2)"})
	testkit.Equal(t, "row", mistake.Must(f.GetRows("a b"))[1], []string{"=1+1", "7", "-1.5"})
	testkit.Equal(t, "formula", mistake.Must(f.GetCellFormula("a b", "A2")), "")
	for cell, want := range map[string]excelize.CellType{"A2": excelize.CellTypeSharedString, "B2": excelize.CellTypeSharedString, "C2": excelize.CellTypeUnset} {
		testkit.Equal(t, cell, mistake.Must(f.GetCellType("a b", cell)), want)
	}
	loads(t, path, options{Sheet: "2"}, columnsOf(risky))
}

func TestAFailedSaveLeavesTheOldFile(t *testing.T) {
	path := file(t, "t.xlsx", "old")
	err := tablefile.Save(path, dataset.New(dataset.Texts("a", []string{strings.Repeat("x", 40_000)})))
	testkit.Contains(t, fmt.Sprint(err), "too long")
	testkit.Equal(t, "file", string(mistake.Must(os.ReadFile(path))), "old")
	testkit.Equal(t, "files", len(mistake.Must(os.ReadDir(filepath.Dir(path)))), 1)
	testkit.Contains(t, fmt.Sprint(tablefile.Save(filepath.Join(filepath.Dir(path), "no", "t.csv"), risky)), "there is no folder")
}

var awkwardText = rapid.OneOf(
	rapid.SampledFrom([]string{"Ann", "NA", "-", "007", "7", "1,234", "1.234", "50%", "=A1", "'", "'t Zandt", "Total", "i", "O", "Source: me", "2019", "2020", "#", "---", "20240131", "sep=;", "e\u0301", "Inf", "None", "<html"}),
	rapid.StringOfN(rapid.RuneFrom([]rune("a1 ,;.\t\n\"'-=é|\u00a0")), 1, 6, -1),
)

func awkwardTable(t *rapid.T) dataset.Table {
	rows := rapid.IntRange(0, 6).Draw(t, "rows")
	number := rapid.OneOf(rapid.Map(rapid.Float64(), func(v float64) float64 { return v + 0 }), rapid.SampledFrom([]float64{math.NaN(), math.Inf(-1), 1, 2, 1.234, 2020, 20240131, 1e15, 1e-7}))
	var columns []dataset.Column
	for _, name := range rapid.SliceOfNDistinct(awkwardText, 1, 4, rapid.ID).Draw(t, "names") {
		c := dataset.Texts(name, rapid.SliceOfN(rapid.OneOf(awkwardText, rapid.Just("")), rows, rows).Draw(t, "texts"))
		if c.Missing() == rows || rapid.Bool().Draw(t, "numeric") {
			c = dataset.Numbers(name, rapid.SliceOfN(number, rows, rows).Draw(t, "numbers"))
			if c.Missing() < rows {
				c.Mark = rapid.SampledFrom([]dataset.Mark{"", "", "", dataset.Input, dataset.Output}).Draw(t, "mark")
			}
		}
		columns = append(columns, c)
	}
	return dataset.New(columns...)
}

func TestWhatIsSavedReadsBackTheSame(t *testing.T) {
	for _, name := range []string{"t.csv", "t.xlsx"} {
		path := filepath.Join(t.TempDir(), name)
		testkit.Property(t, func(t *rapid.T) {
			table := awkwardTable(t)
			mistake.Check(tablefile.Save(path, table))
			back, err := tablefile.Load(path, options{})
			if err != nil {
				t.Fatalf("%s: %v", columnsOf(table), err)
			} else if columnsOf(back) != columnsOf(table) {
				t.Fatalf("%s: saved %s, read %s", name, columnsOf(table), columnsOf(back))
			}
		})
	}
}
