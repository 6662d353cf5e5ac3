package workbook

import (
	"archive/zip"
	"cmp"
	"compress/flate"
	"errors"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"
	"unicode/utf16"
	"unicode/utf8"

	"github.com/xuri/excelize/v2"

	"github.com/nnlab-go/course/nnlab/dataset"
	"github.com/nnlab-go/course/nnlab/dataset/internal/grid"
)

// A table of nnlab's own that could be misread is a range with one of these names.
// Its first row has the names, no row is a note, and text is text even if it is "7".
const (
	exactName  = "nnlab_table"
	markedName = "nnlab_marked_table" // and its second row has the marks
)

// exactRows returns the last row of such a range on a sheet, or 0.
func (b book) exactRows(sheet string) (rows int, marked bool) {
	for _, name := range b.GetDefinedName() {
		if _, last, ok := strings.Cut(name.RefersTo, "!$A$1:$"); ok && (name.Name == exactName || name.Name == markedName) && name.Scope == sheet {
			rows, _ := strconv.Atoi(last[strings.LastIndex(last, "$")+1:])
			return min(rows, excelize.TotalRows), name.Name == markedName
		}
	}
	return 0, false
}

// maxSheets bounds the time that excelize takes, which grows with the square of their number.
const maxSheets = 1100

// Encode returns a workbook with a sheet for each table.
func Encode(tables []dataset.Table) ([]byte, error) {
	if len(tables) > maxSheets {
		return nil, fmt.Errorf("it would have %d sheets, but %d is the most: save it as .csv, which puts them one under another", len(tables), maxSheets)
	}
	f := excelize.NewFile()
	bold, err := f.NewStyle(&excelize.Style{Font: &excelize.Font{Bold: true}})
	p := packer{sheets: map[string]dataset.Table{}, bold: bold}
	for i, sheet := range sheetNames(tables) {
		if err == nil && i == 0 {
			err = f.SetSheetName(f.GetSheetName(0), sheet)
		} else if err == nil {
			_, err = f.NewSheet(sheet)
		}
		if err := cmp.Or(err, prepareSheet(f, sheet, tables[i])); err != nil {
			return nil, err
		}
		p.sheets[fmt.Sprintf("xl/worksheets/sheet%d.xml", i+1)] = tables[i]
	}
	file, err := f.SetZipWriter(func(w io.Writer) excelize.ZipWriter {
		p.Writer = zip.NewWriter(w)
		p.RegisterCompressor(zip.Deflate, func(w io.Writer) (io.WriteCloser, error) { return flate.NewWriter(w, flate.BestSpeed) })
		return p
	}).WriteToBuffer()
	return file.Bytes(), err
}

// sheetNames makes names that Excel takes: short, different in any letter case, and without some signs.
func sheetNames(tables []dataset.Table) []string {
	names, taken := make([]string, len(tables)), map[string]bool{"history": true} // Excel keeps that one for itself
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

// prepareSheet does all but fill in the cells.
func prepareSheet(f *excelize.File, sheet string, t dataset.Table) error {
	columns := t.Columns()
	rows, cell := cellsOf(t)
	if rows > excelize.TotalRows || len(columns) > excelize.MaxColumns {
		return fmt.Errorf("a sheet holds at most %d rows of %d columns: save this table as .csv", excelize.TotalRows, excelize.MaxColumns)
	}
	asRead := &grid.Grid{}
	asRead.Reserve(rows, 12*rows*len(columns))
	line := grid.Line{Cells: make([]string, len(columns)), Stored: make([]bool, len(columns))}
	for row := range rows {
		for j := range columns {
			value := cell(row, j)
			text, _ := value.(string)
			if len(text) > excelize.TotalCellChars && len(utf16.Encode([]rune(text))) > excelize.TotalCellChars {
				return errors.New("a text is too long for a sheet's cell: save this table as .csv")
			}
			number, isNumber := value.(float64)
			line.Cells[j], line.Stored[j] = text, isNumber
			if isNumber {
				line.Cells[j] = dataset.FormatNumber(number)
			}
		}
		line.Number = row + 1
		asRead.Add(line)
	}
	err := errors.Join(fitAndFreeze(f, sheet, columns), f.SetSheetDimension(sheet, "A1:"+cellName(len(columns), rows)))
	if back, misread := asRead.Table(dataset.Options{}); misread == nil && grid.Same(back, t) {
		return err
	}
	whole := excelize.DefinedName{Name: exactName, Scope: sheet}
	whole.RefersTo = fmt.Sprintf("'%s'!$A$1:%s", strings.ReplaceAll(sheet, "'", "''"), cellName(len(columns), rows, true))
	if rows > 1+t.Len() {
		whole.Name = markedName
	}
	return errors.Join(err, f.SetDefinedName(&whole))
}

// cellName writes a place, counted from 1 and known to be on the sheet, as B5.
func cellName(column, row int, absolute ...bool) string {
	name, _ := excelize.CoordinatesToCellName(column, row, absolute...)
	return name
}

// lettersOf names a column, counted from 0 and known to be on the sheet.
func lettersOf(column int) string {
	letters, _ := excelize.ColumnNumberToName(column + 1)
	return letters
}

// cellsOf lays a table out: the names, the marks if it has any, and the cases.
func cellsOf(t dataset.Table) (rows int, cell func(row, column int) any) {
	columns, top := t.Columns(), 1
	if slices.ContainsFunc(columns, func(c dataset.Column) bool { return c.Mark != "" }) {
		top++
	}
	return top + t.Len(), func(row, column int) any {
		switch c := &columns[column]; {
		case row == 0:
			return c.Name
		case row < top && c.Mark == "":
			return nil
		case row < top:
			return string(c.Mark)
		default:
			return c.Cell(row - top)
		}
	}
}

// fitAndFreeze makes the names readable in full, and keeps them in view.
func fitAndFreeze(f *excelize.File, sheet string, columns []dataset.Column) (err error) {
	const narrowest, widest, mostSized = 12, 50, 200
	for j, c := range columns[:min(len(columns), mostSized)] {
		width := utf8.RuneCountInString(c.Name)
		for row := 0; c.IsText() && row < c.Len(); row++ {
			width = max(width, utf8.RuneCountInString(c.Text(row)))
		}
		err = errors.Join(err, f.SetColWidth(sheet, lettersOf(j), lettersOf(j), float64(min(widest, max(narrowest, width+2)))))
	}
	return errors.Join(err, f.SetPanes(sheet, &excelize.Panes{Freeze: true, YSplit: 1, TopLeftCell: "A2", ActivePane: "bottomLeft"}))
}
