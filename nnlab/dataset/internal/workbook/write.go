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
	asRead := &grid.Grid{}
	line := grid.Line{Cells: make([]string, len(columns)), Stored: make([]bool, len(columns))}
	for row := range rows {
		for j := range columns {
			var err error
			if line.Cells[j], line.Stored[j], err = writeCell(f, sheet, cellName(j+1, row+1), cell(row, j)); err != nil {
				return err
			}
		}
		line.Number = row + 1
		asRead.Add(line)
	}
	if back, err := asRead.Table(dataset.Options{}); err == nil && grid.Same(back, t) {
		return dress(f, sheet, columns)
	}
	whole := fmt.Sprintf("'%s'!$A$1:%s", strings.ReplaceAll(sheet, "'", "''"), cellName(len(columns), rows, true))
	return errors.Join(f.SetDefinedName(&excelize.DefinedName{Name: exactName, Scope: sheet, RefersTo: whole}), dress(f, sheet, columns))
}

// cellName writes a place, counted from 1 and known to be on the sheet, as B5.
func cellName(column, row int, absolute ...bool) string {
	name, _ := excelize.CoordinatesToCellName(column, row, absolute...)
	return name
}

// writeCell returns what it wrote as the reader will see it. It does without
// excelize's stream writer, which cuts numbers off at 15 digits.
func writeCell(f *excelize.File, sheet, name string, value any) (text string, isNumber bool, err error) {
	switch v := value.(type) {
	case float64:
		_, decimals, _ := strings.Cut(strconv.FormatFloat(v, 'f', -1, 64), ".")
		return dataset.FormatNumber(v), true, f.SetCellFloat(sheet, name, v, len(decimals), 64)
	case string:
		if len(v) > excelize.TotalCellChars && len(utf16.Encode([]rune(v))) > excelize.TotalCellChars {
			return "", false, errors.New("a text is too long for a sheet's cell: save this table as .csv")
		}
		return v, false, f.SetCellStr(sheet, name, v)
	}
	return "", false, nil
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
		case !c.IsText() && math.IsInf(c.Number(row-top), 0):
			return c.Text(row - top) // a sheet has no such number
		default:
			return c.Cell(row - top)
		}
	}
}

// dress makes the names bold and readable in full, and keeps them in view.
func dress(f *excelize.File, sheet string, columns []dataset.Column) error {
	bold, err := f.NewStyle(&excelize.Style{Font: &excelize.Font{Bold: true}})
	const narrowest, widest, mostSized = 12, 50, 200
	for j, c := range columns[:min(len(columns), mostSized)] {
		width := utf8.RuneCountInString(c.Name)
		for row := 0; c.IsText() && row < c.Len(); row++ {
			width = max(width, utf8.RuneCountInString(c.Text(row)))
		}
		letter, _ := excelize.ColumnNumberToName(j + 1)
		err = errors.Join(err, f.SetColWidth(sheet, letter, letter, float64(min(widest, max(narrowest, width+2)))))
	}
	return errors.Join(err, f.SetCellStyle(sheet, "A1", cellName(len(columns), 1), bold),
		f.SetPanes(sheet, &excelize.Panes{Freeze: true, YSplit: 1, TopLeftCell: "A2", ActivePane: "bottomLeft"}))
}
