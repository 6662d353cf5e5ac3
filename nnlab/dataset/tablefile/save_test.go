package tablefile_test

import (
	"archive/zip"
	"bytes"
	"encoding/csv"
	"fmt"
	"io/fs"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strconv"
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
	for cell, want := range map[string]excelize.CellType{"A2": excelize.CellTypeInlineString, "B2": excelize.CellTypeInlineString, "C2": excelize.CellTypeUnset} {
		testkit.Equal(t, cell, mistake.Must(f.GetCellType("a b", cell)), want)
	}
	loads(t, path, options{Sheet: "2"}, columnsOf(risky))
}

func TestTheCleanTableLosesNoRowOrName(t *testing.T) {
	var out strings.Builder
	mistake.Check(tablefile.WriteCSV(&out, dataset.New(dataset.Numbers("NA", []float64{1, math.NaN(), 3}))))
	testkit.Equal(t, "text", out.String(), "NA\n1\n\"\"\n3\n")
}

func TestAFailedSaveLeavesTheOldFile(t *testing.T) {
	path := file(t, "t.xlsx", "old")
	err := tablefile.Save(path, dataset.New(dataset.Texts("a", []string{strings.Repeat("x", 40_000)})))
	testkit.Contains(t, fmt.Sprint(err), "too long")
	testkit.Equal(t, "file", string(mistake.Must(os.ReadFile(path))), "old")
	testkit.Equal(t, "files", len(mistake.Must(os.ReadDir(filepath.Dir(path)))), 1)
	testkit.Contains(t, fmt.Sprint(tablefile.Save(filepath.Join(filepath.Dir(path), "no", "t.csv"), risky)), "there is no folder")
}

var awkwardPiece = rapid.SampledFrom([]string{
	"Ann", "NA", "-", "007", "7", "1,234", "1.234", "1,5", "1.50", "50%", "€5", "5 kg", "=A1", "+1", "@a", "'", "'t Zandt", "Total", "i", "O", "Source: me",
	"2019", "2020", "#", "# nnlab", "#N/A", "---", "20240131", "sep=;", "e\u0301", "Inf", "+Inf", "-Inf", "None", "<html", "&amp;", "PK\x03\x04", "row", "column_1",
	"_x0041_", "_x005F_", "x000D_", "_x0041", "\r", "\r\n", "\n", "\x00", "\x1b", "\x1f", "\ufeff", "\ufffd", "\uffff", "😀", " ", "\t", `"`,
})

var awkwardText = rapid.OneOf(
	awkwardPiece,
	rapid.Map(rapid.SliceOfN(awkwardPiece, 2, 3), func(pieces []string) string { return strings.Join(pieces, "") }),
	rapid.StringOfN(rapid.RuneFrom([]rune("a1 ,;.\t\r\n\"'-=é|\u00a0")), 1, 6, -1),
	rapid.StringN(1, 4, -1),
)

func awkwardTable(t *rapid.T) dataset.Table {
	rows := rapid.IntRange(0, 6).Draw(t, "rows")
	number := rapid.OneOf(rapid.Map(rapid.Float64(), func(v float64) float64 { return v + 0 }), // -0 is saved as 0
		rapid.SampledFrom([]float64{math.NaN(), math.Inf(-1), math.Inf(1), 0, 1, 2, 1.234, 2020, 20240131, 1e15, 1e-7, math.MaxFloat64, 5e-324}))
	var columns []dataset.Column
	for _, name := range rapid.SliceOfNDistinct(awkwardText, 1, 4, rapid.ID).Draw(t, "names") {
		// Columns of few different values find more than those of many.
		texts := rapid.SampledFrom(rapid.SliceOfN(rapid.OneOf(awkwardText, rapid.Just("")), 1, 4).Draw(t, "some texts"))
		numbers := rapid.SampledFrom(rapid.SliceOfN(number, 1, 4).Draw(t, "some numbers"))
		c := dataset.Texts(name, rapid.SliceOfN(texts, rows, rows).Draw(t, "texts"))
		if c.Missing() == rows || rapid.Bool().Draw(t, "numeric") { // a column without values has no type in a file
			c = dataset.Numbers(name, rapid.SliceOfN(numbers, rows, rows).Draw(t, "numbers"))
		}
		c.Mark = pick(t, "mark", "", "", "", "", dataset.Input, dataset.Output)
		columns = append(columns, c)
	}
	return dataset.New(columns...)
}

// holdsNoFormula checks a saved file as a spreadsheet would see it.
func holdsNoFormula(t *rapid.T, path string) {
	content := mistake.Must(os.ReadFile(path))
	if filepath.Ext(path) == ".xlsx" {
		archive := mistake.Must(zip.NewReader(bytes.NewReader(content), int64(len(content))))
		if sheet := mistake.Must(fs.ReadFile(archive, "xl/worksheets/sheet1.xml")); bytes.Contains(sheet, []byte("<f")) {
			t.Fatalf("a formula in %s", sheet)
		}
		return
	}
	r := csv.NewReader(bytes.NewReader(bytes.TrimPrefix(content, []byte("\ufeff"))))
	r.FieldsPerRecord = -1
	for _, cell := range slices.Concat(mistake.Must(r.ReadAll())...) {
		if _, err := strconv.ParseFloat(strings.Replace(cell, ",", ".", 1), 64); err != nil && strings.IndexAny(cell, "=+-@\t\r") == 0 {
			t.Fatalf("%q would be a formula", cell)
		}
	}
}

func TestWhatIsSavedReadsBackTheSame(t *testing.T) {
	for _, name := range []string{"t.csv", "t.xlsx"} {
		path := filepath.Join(t.TempDir(), name)
		testkit.Property(t, func(t *rapid.T) {
			table := awkwardTable(t)
			mistake.Check(tablefile.Save(path, table))
			holdsNoFormula(t, path)
			back, err := tablefile.Load(path, options{})
			if err != nil {
				t.Fatalf("%s: %v", columnsOf(table), err)
			} else if columnsOf(back) != columnsOf(table) {
				t.Fatalf("%s: saved %s, read %s", name, columnsOf(table), columnsOf(back))
			}
		})
	}
}
