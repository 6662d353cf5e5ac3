package workbook

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
	"unicode/utf16"
	"unicode/utf8"

	"github.com/xuri/excelize/v2"

	"github.com/nnlab-go/course/nnlab/dataset"
	"github.com/nnlab-go/course/nnlab/dataset/internal/grid"
)

// exactName names the range of a table of nnlab's own that could be misread: its
// first row has the names, no row is a note, and text is text even if it is "7".
const exactName = "nnlab_table"

// exactRows returns the last row of that range on a sheet, or 0.
func (b book) exactRows(sheet string) int {
	for _, name := range b.GetDefinedName() {
		if _, last, ok := strings.Cut(name.RefersTo, "!$A$1:$"); ok && name.Name == exactName && name.Scope == sheet {
			rows, _ := strconv.Atoi(last[strings.LastIndex(last, "$")+1:])
			return min(rows, excelize.TotalRows)
		}
	}
	return 0
}

// Encode returns a workbook with a sheet for each table.
func Encode(tables []dataset.Table) ([]byte, error) {
	f := excelize.NewFile()
	defer f.Close()
	for i, sheet := range sheetNames(tables) {
		var err error
		if i == 0 {
			err = f.SetSheetName(f.GetSheetName(0), sheet)
		} else {
			_, err = f.NewSheet(sheet)
		}
		if err = cmp.Or(err, writeSheet(f, sheet, tables[i])); err != nil {
			return nil, err
		}
	}
	file, err := f.WriteToBuffer()
	if err != nil {
		return nil, err
	}
	return file.Bytes(), nil
}

// sheetNames makes names that Excel takes: short, different in any letter case, and without some signs.
func sheetNames(tables []dataset.Table) []string {
	names, taken := make([]string, len(tables)), map[string]bool{}
	for i, t := range tables {
		name := []rune(strings.Map(func(r rune) rune {
			if r < ' ' || r > 0xfffc || strings.ContainsRune(`:\/?*[]`, r) {
				return ' '
			}
			return r
		}, t.Name()))
		for n, suffix := 2, ""; names[i] == "" || taken[strings.ToLower(names[i])]; n, suffix = n+1, fmt.Sprintf(" (%d)", n) {
			short := strings.Trim(string(name[:min(len(name), excelize.MaxSheetNameLength-len(suffix))]), "' ")
			names[i] = cmp.Or(short, fmt.Sprintf("Sheet%d", i+1)) + suffix
		}
		taken[strings.ToLower(names[i])] = true
	}
	return names
}

func writeSheet(f *excelize.File, sheet string, t dataset.Table) error {
	columns := t.Columns()
	rows, cell := cellsOf(t)
	if rows > excelize.TotalRows || len(columns) > excelize.MaxColumns {
		return fmt.Errorf("a sheet holds at most %d rows of %d columns: save this table as .csv", excelize.TotalRows, excelize.MaxColumns)
	}
	w, err := newSheetWriter(f, sheet, columns)
	if err != nil {
		return err
	}
	bold, err := f.NewStyle(&excelize.Style{Font: &excelize.Font{Bold: true}})
	if err != nil {
		return err
	}
	values, asRead := make([]any, len(columns)), &grid.Grid{}
	line := grid.Line{Cells: make([]string, len(columns)), Stored: make([]bool, len(columns))}
	for row := range rows {
		for j := range columns {
			values[j] = cell(row, j)
			line.Cells[j], _ = values[j].(string)
			if len(line.Cells[j]) > excelize.TotalCellChars && len(utf16.Encode([]rune(line.Cells[j]))) > excelize.TotalCellChars {
				return errors.New("a text is too long for a sheet's cell: save this table as .csv")
			}
			number, isNumber := values[j].(float64)
			if line.Stored[j] = isNumber; isNumber {
				line.Cells[j] = dataset.FormatNumber(number)
			} else if row == 0 {
				values[j] = excelize.Cell{StyleID: bold, Value: values[j]}
			}
		}
		line.Number = row + 1
		asRead.Add(line)
		if err := w.SetRow("A"+strconv.Itoa(row+1), values); err != nil {
			return err
		}
	}
	if back, unread := asRead.Table(dataset.Options{}); unread != nil || !grid.Same(back, t) {
		corner, _ := excelize.CoordinatesToCellName(len(columns), rows, true)
		err = f.SetDefinedName(&excelize.DefinedName{Name: exactName, Scope: sheet, RefersTo: "'" + strings.ReplaceAll(sheet, "'", "''") + "'!$A$1:" + corner})
	}
	return errors.Join(err, w.Flush())
}

// cellsOf lays a table out: the names, the marks if it has any, and the cases.
func cellsOf(t dataset.Table) (rows int, cell func(row, column int) any) {
	columns, top := t.Columns(), 1
	if slices.ContainsFunc(columns, func(c dataset.Column) bool { return c.Mark != "" }) {
		top++
	}
	return top + t.Len(), func(row, column int) any {
		switch c := columns[column]; {
		case row == 0:
			return c.Name
		case row < top && c.Mark == "":
			return nil
		case row < top:
			return string(c.Mark)
		case !c.IsText() && math.IsInf(c.Numbers[row-top], 0):
			return c.Text(row - top) // a sheet has no such number
		default:
			return c.Cell(row - top)
		}
	}
}

// newSheetWriter starts a sheet whose names can be read in full, and stay in view.
func newSheetWriter(f *excelize.File, sheet string, columns []dataset.Column) (*excelize.StreamWriter, error) {
	w, err := f.NewStreamWriter(sheet)
	if err != nil {
		return nil, err
	}
	const narrowest, widest, mostSized = 12, 50, 200
	for j, c := range columns[:min(len(columns), mostSized)] {
		width := utf8.RuneCountInString(c.Name)
		for _, text := range c.Texts {
			width = max(width, utf8.RuneCountInString(text))
		}
		err = errors.Join(err, w.SetColWidth(j+1, j+1, float64(min(widest, max(narrowest, width+2)))))
	}
	return w, errors.Join(err, w.SetPanes(&excelize.Panes{Freeze: true, YSplit: 1, TopLeftCell: "A2", ActivePane: "bottomLeft"}))
}
