package workbook

import (
	"context"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/xuri/excelize/v2"
	"golang.org/x/sync/errgroup"

	"github.com/nnlab-go/course/nnlab/dataset"
	"github.com/nnlab-go/course/nnlab/dataset/internal/grid"
	"github.com/nnlab-go/course/nnlab/dataset/internal/notation"
)

// Empty cells to the left of values take no room in the file, nor does text that is
// repeated, so a small one could fill any memory with them.
const (
	maxBlanks  = 5_000_000  // beyond ten for each value
	spareBytes = 30_000_000 // of text, beyond twice what the workbook unpacks to
	rowBytes   = 60_000_000 // that the shared texts in one row could come to
)

// grid reads a sheet's stored values, with its dates written out.
func (b book) grid(sheet string) (*grid.Grid, error) {
	part, err := b.openSheet(sheet)
	if err != nil {
		return nil, errDamaged
	}
	defer part.Close()
	s := sheetReader{styles: newStyles(b.File), room: spareBytes + 2*b.unpacked, longestShared: b.longestShared, formulas: formulas{summaries: map[int]bool{}}}
	s.exactRows, s.marked = b.exactRows(sheet)
	s.values, err = b.Rows(sheet)
	if err != nil {
		return nil, errDamaged
	}
	defer func() { _ = s.values.Close() }() // which was only read
	s.grid = &grid.Grid{Exact: s.exactRows > 0}
	types := make(chan rowTypes, 256)
	both, ctx := errgroup.WithContext(context.Background())
	both.Go(func() error { return sendTypes(ctx, part, types) })
	both.Go(func() error {
		for row := range types {
			if err := s.add(row); err != nil {
				return err
			}
		}
		return nil
	})
	err = both.Wait()
	s.passEmptyRows(s.exactRows + 1)
	s.grid.Doubt = s.formulas.doubt
	return s.grid, err
}

type sheetReader struct {
	grid            *grid.Grid
	values          *excelize.Rows
	styles          styles
	formulas        formulas
	exactRows, room int
	longestShared   int
	marked          bool
	row             int // the last that was read
	cells, filled   int
}

// passEmptyRows moves on to just before a row.
func (s *sheetReader) passEmptyRows(next int) {
	for ; s.row+1 < next; s.row++ {
		s.values.Next()
		if s.row < s.exactRows {
			s.grid.Add(grid.Line{Number: s.row + 1})
		} else {
			s.grid.Gap(1)
		}
	}
}

func (s *sheetReader) add(row rowTypes) error {
	if row.number > excelize.TotalRows {
		return errDamaged
	}
	s.passEmptyRows(row.number)
	s.row++
	if !s.values.Next() {
		return errDamaged
	}
	if row.shared*s.longestShared > rowBytes { // excelize would write them all out before they could be counted
		return tooMuchText(row.number)
	}
	cells, err := s.values.Columns()
	if err != nil {
		return errDamaged
	}
	s.cells += len(cells)
	s.filled += len(row.cells)
	if s.cells > maxBlanks+10*s.filled {
		return fmt.Errorf("up to row %d it has millions of empty cells between its values, which is past the limit: copy the table to a new sheet", row.number)
	}
	for _, cell := range cells {
		s.room -= len(cell)
		if s.room < 0 {
			return tooMuchText(row.number)
		}
	}
	line := grid.Line{Number: row.number, Cells: cells, Stored: make([]bool, len(cells))}
	for _, c := range row.cells {
		if c.column >= len(cells) {
			continue
		}
		if c.formula && cells[c.column] == "" && c.kind != "str" {
			return fmt.Errorf("cell %s has a formula whose result was not saved: open the workbook in Excel or LibreOffice, and save it again", cellName(c.column+1, row.number))
		}
		cells[c.column], line.Stored[c.column] = s.read(cells[c.column], c)
	}
	var leftOver bool
	line.SumsUp, leftOver = s.formulas.judge(row, line)
	if row.number <= s.exactRows || !leftOver && slices.ContainsFunc(cells, func(cell string) bool { return cell != "" }) {
		s.grid.Add(line)
	} else {
		s.grid.Gap(1)
	}
	return nil
}

func tooMuchText(row int) error {
	return fmt.Errorf("up to row %d it repeats so much text that it is past the limit: leave out the columns with long texts", row)
}

func (s *sheetReader) read(value string, c cellType) (cell string, isNumber bool) {
	switch c.kind {
	case "", "n", "b":
		number, err := strconv.ParseFloat(strings.TrimSpace(value), 64)
		if err != nil {
			return value, false
		} else if text, ok := s.styles.write(number, c.style); ok {
			return text, false
		}
		return dataset.FormatNumber(number), true
	case "e":
		return "#N/A", false
	}
	if s.grid.Exact && c.kind != "str" && (s.row != 2 || !s.marked) {
		return notation.Guard(value), false
	}
	return value, false
}
