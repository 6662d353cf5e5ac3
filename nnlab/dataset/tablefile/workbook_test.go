package tablefile_test

import (
	"archive/zip"
	"bytes"
	"fmt"
	"io/fs"
	"runtime"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/xuri/excelize/v2"

	"github.com/nnlab-go/course/nnlab/internal/mistake"
	"github.com/nnlab-go/course/nnlab/internal/testkit"
)

// workbook returns a file with rows from a corner of Sheet1, after change has had its way.
func workbook(corner string, rows [][]any, change func(f *excelize.File)) string {
	f := excelize.NewFile()
	column, top, _ := excelize.CellNameToCoordinates(corner)
	for i, row := range rows {
		mistake.Check(f.SetSheetRow("Sheet1", mistake.Must(excelize.CoordinatesToCellName(column, top+i)), &row))
	}
	if change != nil {
		change(f)
	}
	return mistake.Must(f.WriteToBuffer()).String()
}

var emptyWorkbook = sync.OnceValue(func() string { return workbook("A1", nil, nil) })

// withSheet returns a workbook whose first sheet has this XML from its first row on.
func withSheet(xml string) string {
	plain := emptyWorkbook()
	archive := mistake.Must(zip.NewReader(strings.NewReader(plain), int64(len(plain))))
	var changed bytes.Buffer
	w := zip.NewWriter(&changed)
	for _, part := range archive.File {
		content := mistake.Must(fs.ReadFile(archive, part.Name))
		if part.Name == "xl/worksheets/sheet1.xml" {
			content = []byte("<worksheet><sheetData>" + xml)
		}
		mistake.Must(mistake.Must(w.CreateHeader(&zip.FileHeader{Name: part.Name})).Write(content))
	}
	mistake.Check(w.Close())
	return changed.String()
}

const (
	topRows  = `<row><c t="str"><v>a</v></c><c t="str"><v>b</v></c></row><row><c><v>1</v></c><c><v>2</v></c></row>`
	sheetEnd = `</sheetData></worksheet>`
)

var peopleRows = [][]any{{"name", "age", "score"}, {"Ann", 23, 7.5}, {"José", 31, -0.25}}

func TestAWorkbookGivesStoredValues(t *testing.T) {
	day := time.Date(2024, 1, 31, 0, 0, 0, 0, time.UTC)
	for _, from1904 := range []bool{false, true} {
		content := workbook("C3", [][]any{{"round", "share", "day", "time", "text", "yes", "code"}, {1.234, 0.125, nil, 0.5, "1.234", true, 738}, {0.1 + 0.7, 1, nil, 1.25, "2,5", false, 1680}}, func(f *excelize.File) {
			mistake.Check(f.SetWorkbookProps(&excelize.WorkbookPropsOptions{Date1904: &from1904}))
			mistake.Check(f.SetSheetCol("Sheet1", "E4", &[]any{day, day.Add(90 * time.Minute)}))
			for column, format := range map[string]string{"C": `0" days"`, "D": "0%", "F": "[h]:mm", "I": "0000"} {
				mistake.Check(f.SetCellStyle("Sheet1", column+"4", column+"5", mistake.Must(f.NewStyle(&excelize.Style{CustomNumFmt: &format}))))
			}
		})
		loads(t, file(t, "t.xlsx", content), options{},
			`round[1.234 0.8] share[0.125 1] day["2024-01-31" "2024-01-31 01:30:00"] time["12:00:00" "30:00:00"] text[1234 2.5] yes[1 0] code["0738" "1680"]`)
	}
}

func TestFormulas(t *testing.T) {
	saved := `<row><c><f>A2*3</f><v>3</v></c><c t="e"><f>1/0</f><v>#DIV/0!</v></c></row><row><c t="str"><f>""</f><v></v></c><c><v>4</v></c></row>`
	loads(t, file(t, "t.xlsx", withSheet(topRows+saved+sheetEnd)), options{}, "a[1 3 NaN] b[2 NaN 4]")
	refuses(t, file(t, "t.xlsx", withSheet(topRows+`<row><c><f>A2*3</f><v/></c><c><v>1</v></c></row>`+sheetEnd)), options{}, "cell A3 has a formula whose result was not saved")
}

func TestFormulasThatSumUpAreNoCases(t *testing.T) {
	more := `<row><c><f>MAX(A$2:A2)+1</f><v>2</v></c><c><v>4</v></c></row><row><c><f>SUM(B2:B3)</f><v>6</v></c><c><f>SUM(A4:A4)</f><v>6</v></c></row>`
	means := `<row><c><f t="shared" si="0">ROUND(AVERAGE(A2:A4),1)</f><v>3</v></c><c><f t="shared" si="0"/><v>4</v></c></row>`
	loads(t, file(t, "t.xlsx", withSheet(topRows+more+means+sheetEnd)), options{}, "a[1 2 6] b[2 4 6]", "row 5 as a total", "Cell A3 is a formula")
	filledDown, difference := `<row><c/><c><f>A3*2</f><v>0</v></c></row>`, `<row><c/><c><f>B5-A5</f><v>1</v></c></row>`
	loads(t, file(t, "t.xlsx", withSheet(topRows+filledDown+filledDown+means+difference+sheetEnd)), options{}, "a[1] b[2]", "row 6 as a total")
}

func TestTheCourseLayout(t *testing.T) {
	rows := [][]any{{"My data", nil, nil, 3, 2, 2, 1}, {nil, "a", "b", "c"}, {nil, "I", "i", "O"}, {nil, 4, 5, 6}, {nil, 1, 2, 3}, {nil, 4, 5, 6}}
	const want = "a:i[1 4] b:i[2 5] c:o[3 6]"
	loads(t, file(t, "t.xlsx", workbook("A1", rows, nil)), options{}, want, "row 4 as the scaling factors")
	rows[0], rows[3] = nil, nil
	loads(t, file(t, "t.xlsx", workbook("A1", rows, nil)), options{}, want)
}

func TestChoosingASheet(t *testing.T) {
	path := file(t, "t.xlsx", workbook("A1", [][]any{{"Read me"}, {"Collected in May"}}, func(f *excelize.File) {
		for _, sheet := range []string{"Empty", "People"} {
			mistake.Must(f.NewSheet(sheet))
		}
		for i, corner := range []string{"A1", "A2", "A3"} {
			mistake.Check(f.SetSheetRow("People", corner, &peopleRows[i]))
		}
	}))
	loads(t, path, options{}, people, `The sheet "People" was read`, "Sheet1, Empty")
	loads(t, path, options{Sheet: "people"}, people)
	loads(t, path, options{Sheet: "1"}, `Read me["Collected in May"]`)
	refuses(t, path, options{Sheet: "Peple"}, `did you mean "People"?`)
	refuses(t, path, options{Sheet: "Empty"}, `sheet "Empty": there is no table`)
}

func TestAWorkbookIsKnownByItsContent(t *testing.T) {
	loads(t, file(t, "t.csv", workbook("A1", peopleRows, nil)), options{}, people)
}

func TestADamagedWorkbookGivesNoHalfTable(t *testing.T) {
	whole := workbook("A1", peopleRows, nil)
	flipped := []byte(whole)
	flipped[strings.Index(whole, "sheet1.xml")+100] ^= 1
	for _, content := range []string{whole[:len(whole)-30], string(flipped), withSheet(topRows + "<row><c><v>3"), withSheet(topRows + "<row><c></row>" + topRows + sheetEnd)} {
		refuses(t, file(t, "t.xlsx", content), options{}, "damaged")
	}
}

func TestWorkbooksPastTheLimits(t *testing.T) {
	archive := func(name string, size uint64) string {
		var content bytes.Buffer
		w := zip.NewWriter(&content)
		mistake.Must(w.CreateRaw(&zip.FileHeader{Name: name, Method: zip.Deflate, UncompressedSize64: size}))
		mistake.Check(w.Close())
		return content.String()
	}
	refuses(t, file(t, "t.xlsx", archive("xl/workbook.xml", 4e9)), options{}, "unpacks to 4000 MB")
	refuses(t, file(t, "t.ods", archive("content.xml", 0)), options{}, ".ods", "choose .xlsx")
	refuses(t, file(t, "t.xlsx", workbook("A1", slices.Repeat([][]any{{strings.Repeat("x", 30_000)}}, 1100), nil)), options{}, "repeats so much text")
	oneRow := file(t, "t.xlsx", workbook("A1", [][]any{slices.Repeat([]any{strings.Repeat("x", 30_000)}, 5000)}, nil))
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	refuses(t, oneRow, options{}, "repeats so much text")
	runtime.ReadMemStats(&after)
	testkit.Equal(t, "refused before its 150 MB were written out", after.TotalAlloc-before.TotalAlloc < 50e6, true)
	sparse := strings.Repeat(`<row><c r="XFD1"><v>1</v></c></row>`, 1000)
	refuses(t, file(t, "t.xlsx", withSheet(sparse+sheetEnd)), options{}, "millions of empty cells")
}

func TestAFormulaThatNumbersTheCasesDoesNotSumThemUp(t *testing.T) {
	for _, formula := range []string{`MAX(A$1:A%d)+1`, `COUNTA($A$1:A%d)`, `IF(A%[1]d=0,0,A%[1]d+1)`} {
		rows := `<row><c t="str"><v>id</v></c><c t="str"><v>name</v></c></row>`
		for i, name := range []string{"Ann", "Bob", "Cas"} {
			rows += fmt.Sprintf(`<row><c><f>%s</f><v>%d</v></c><c t="str"><v>%s</v></c></row>`, fmt.Sprintf(formula, i+1), i+1, name)
		}
		loads(t, file(t, "t.xlsx", withSheet(rows+sheetEnd)), options{}, `id[1 2 3] name["Ann" "Bob" "Cas"]`)
	}
}
