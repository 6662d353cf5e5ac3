package workbook

import (
	"encoding/xml"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/xuri/excelize/v2"

	"github.com/nnlab-go/course/nnlab/dataset/internal/grid"
	"github.com/nnlab-go/course/nnlab/dataset/internal/notation"
)

// Empty cells to the left of values take no room in the file, nor does text that is
// repeated, so a small one could fill any memory with them.
const (
	maxBlanks  = 5_000_000  // beyond ten for each value
	spareBytes = 30_000_000 // of text, beyond twice what the workbook unpacks to
)

// grid reads a sheet's stored values, with its dates written out.
func (b book) grid(sheet string) (*grid.Grid, error) {
	part, err := b.openPart(b.WorkBook.Sheets.Sheet[slices.Index(b.GetSheetList(), sheet)].ID)
	if err != nil {
		return nil, errDamaged
	}
	s := sheetReader{shared: b.shared, styles: newStyles(b.File), room: spareBytes + 2*b.unpacked, formulas: formulas{summaries: map[int]bool{}}}
	s.exactRows, s.marked = b.exactRows(sheet)
	s.grid = &grid.Grid{Exact: s.exactRows > 0, Merged: map[int]grid.Merge{}}
	if err := walk(part, s.visit); err != nil {
		return nil, err
	}
	err = s.startRow(s.exactRows + 1)
	s.grid.Notes = s.formulas.doubts
	if s.styles.timed {
		s.grid.Notes = append(s.grid.Notes, "Times such as 00:01.25 were read as seconds.")
	}
	return s.grid, err
}

type sheetReader struct {
	grid            *grid.Grid
	shared          []string
	styles          styles
	formulas        formulas
	exactRows, room int
	marked          bool
	row             int    // that is being read
	cells           []cell // of that row
	blanks          int    // so far, less ten for each value
}

func (s *sheetReader) visit(d *xml.Decoder, start xml.StartElement) error {
	switch start.Name.Local {
	case "row":
		number, _ := strconv.Atoi(attribute(start, "r"))
		return s.startRow(number)
	case "c":
		var c cell
		err := d.DecodeElement(&c, &start)
		if column, _, unnamed := excelize.CellNameToCoordinates(c.Name); unnamed == nil {
			c.column = column - 1
		} else if len(s.cells) > 0 {
			c.column = s.cells[len(s.cells)-1].column + 1
		}
		if err != nil || len(s.cells) == excelize.MaxColumns {
			return errDamaged
		}
		s.cells = append(s.cells, c)
	case "mergeCell":
		first, last, _ := strings.Cut(attribute(start, "ref"), ":")
		left, top, _ := excelize.CellNameToCoordinates(first)
		right, bottom, _ := excelize.CellNameToCoordinates(last)
		others := s.grid.Merged[top]
		s.grid.Merged[top] = grid.Merge{Down: others.Down || bottom > top, Across: others.Across || right > left}
	}
	return nil
}

// startRow adds the row that was being read, and the empty ones before the next.
func (s *sheetReader) startRow(next int) error {
	if next > excelize.TotalRows+1 {
		return errDamaged
	}
	for end := max(next, s.row+1); s.row < end; s.row++ {
		if err := s.addRow(); err != nil {
			return err
		}
		s.cells = s.cells[:0]
	}
	return nil
}

func (s *sheetReader) addRow() error {
	line := grid.Line{Number: s.row}
	for _, c := range s.cells {
		text, isNumber, err := s.read(c)
		if err != nil {
			return err
		} else if text == "" {
			continue
		}
		blanks := max(0, c.column+1-len(line.Cells))
		line.Cells = append(line.Cells, make([]string, blanks)...)
		line.Stored = append(line.Stored, make([]bool, blanks)...)
		line.Cells[c.column], line.Stored[c.column] = text, isNumber
		s.blanks += blanks - 10
		s.room -= len(text)
	}
	if s.blanks > maxBlanks {
		return fmt.Errorf("up to row %d it has millions of empty cells between its values, which is past the limit: copy the table to a new sheet", s.row)
	} else if s.room < 0 {
		return fmt.Errorf("up to row %d it repeats so much text that it is past the limit: leave out the columns with long texts", s.row)
	}
	var leftOver bool
	line.SumsUp, leftOver = s.formulas.judge(s.cells, line)
	if s.row > 0 && (s.row <= s.exactRows || !leftOver && len(line.Cells) > 0) {
		s.grid.Add(line)
	} else if s.row > 0 {
		s.grid.Gap()
	}
	return nil
}

func (s *sheetReader) read(c cell) (text string, isNumber bool, err error) {
	text = c.Value + c.Inline.String()
	number, notNumber := strconv.ParseFloat(strings.TrimSpace(c.Value), 64)
	switch {
	case text == "" && c.Formula != nil && c.Kind != "str":
		return "", false, fmt.Errorf("cell %s has a formula whose result was not saved: open the workbook in Excel or LibreOffice, and save it again", cellName(c.column+1, s.row))
	case text == "" || c.Kind == "str":
		return text, false, nil
	case c.Kind == "e":
		return "#N/A", false, nil
	case c.Kind == "s" && (notNumber != nil || !(number >= 0 && number < float64(len(s.shared)))):
		return "", false, errDamaged
	case c.Kind == "s":
		text = s.shared[int(number)]
	case notNumber == nil && (math.Abs(number) < 1<<53 || !notation.IsDigits(text)): // a longer code would lose digits
		text, isNumber = s.styles.write(number, c.Style)
		return text, isNumber, nil
	}
	if s.grid.Exact && (s.row != 2 || !s.marked) {
		text = notation.Guard(text)
	}
	return text, false, nil
}
