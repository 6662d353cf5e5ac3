// Package workbook reads and writes tables as xlsx.
package workbook

import (
	"archive/zip"
	"cmp"
	"errors"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"

	"github.com/xuri/excelize/v2"

	"github.com/nnlab-go/course/nnlab/dataset"
	"github.com/nnlab-go/course/nnlab/dataset/internal/grid"
	"github.com/nnlab-go/course/nnlab/internal/lists"
	"github.com/nnlab-go/course/nnlab/internal/words"
)

// MaxUnpacked is the most bytes that a workbook may unpack to.
const MaxUnpacked = 800_000_000

var errDamaged = errors.New("the workbook is damaged or cut short: save or download it again")

// book is an open workbook.
type book struct {
	*excelize.File
	archive  *zip.Reader
	unpacked int // bytes
	shared   []string
}

// Read finds the table on the chosen sheet, or else on the first that has one.
func Read(file io.ReaderAt, size int64, o dataset.Options) (dataset.Table, error) {
	archive, err := zip.NewReader(file, size)
	if err != nil {
		return dataset.Table{}, errDamaged
	}
	unpacked, err := checkArchive(archive)
	if err != nil {
		return dataset.Table{}, err
	}
	f, err := excelize.OpenReader(io.NewSectionReader(file, 0, size), excelize.Options{RawCellValue: true})
	if f != nil {
		defer func() { _ = f.Close() }() // which removes the temporary files of large sheets
	}
	if err != nil {
		return dataset.Table{}, errDamaged
	}
	b := book{File: f, archive: archive, unpacked: int(unpacked)}
	b.shared, err = b.sharedTexts()
	if err != nil {
		return dataset.Table{}, errDamaged
	}
	if o.Sheet == "" {
		return b.firstTable(o)
	}
	sheets := b.GetSheetList()
	i, err := words.Find("sheet", o.Sheet, sheets)
	if position, notNumber := strconv.Atoi(o.Sheet); err != nil && notNumber == nil && position >= 1 && position <= len(sheets) {
		i, err = position-1, nil
	}
	if err != nil {
		return dataset.Table{}, err
	}
	return b.table(sheets[i], o)
}

// checkArchive refuses from the archive's directory alone.
func checkArchive(archive *zip.Reader) (unpacked uint64, err error) {
	isWorkbook := false
	for _, part := range archive.File {
		unpacked += min(part.UncompressedSize64, 1<<40)
		isWorkbook = isWorkbook || strings.HasSuffix(part.Name, "workbook.xml")
	}
	if !isWorkbook {
		return 0, errors.New("it is not an xlsx workbook: if it is an .ods, .xlsb or Numbers file, use Save As or Export and choose .xlsx; if it is a .zip, unpack it first")
	} else if unpacked > MaxUnpacked {
		return 0, fmt.Errorf("the workbook is too large: it unpacks to %d MB, and the limit is %d MB; save the sheet as CSV UTF-8", unpacked/1e6, MaxUnpacked/1_000_000)
	}
	return unpacked, nil
}

// firstTable reads the first visible sheet that has numbers, or failing that the
// first with any table, and names the other sheets.
func (b book) firstTable(o dataset.Options) (dataset.Table, error) {
	sheets := b.GetSheetList()
	var fallback *dataset.Table
	var withoutTable error
	for _, sheet := range sheets {
		if visible, _ := b.GetSheetVisible(sheet); !visible {
			continue
		}
		table, err := b.table(sheet, o)
		if err != nil && !errors.Is(err, grid.ErrNoTable) {
			return table, err
		} else if err != nil {
			withoutTable = errors.Join(withoutTable, err)
			continue
		}
		if len(sheets) > 1 {
			others := lists.Filter(sheets, func(other string) bool { return other != sheet })
			table = table.Noted(fmt.Sprintf("The sheet %q was read. To read another (%s), name it with nnlab.Sheet or --sheet.", sheet, words.List(others)))
		}
		if exact, _ := b.exactRows(sheet); exact > 0 || slices.ContainsFunc(table.Columns(), holdsNumbers) {
			return table, nil
		}
		fallback = cmp.Or(fallback, &table)
	}
	if fallback == nil {
		return dataset.Table{}, cmp.Or(withoutTable, errDamaged)
	}
	return *fallback, nil
}

func holdsNumbers(c dataset.Column) bool {
	return (!c.IsText() || c.Doubt != "") && c.Missing() < c.Len()
}

func (b book) table(sheet string, o dataset.Options) (table dataset.Table, err error) {
	g, err := b.grid(sheet)
	if err == nil {
		table, err = g.Table(o)
	}
	if err != nil && b.SheetCount > 1 {
		err = fmt.Errorf("sheet %q: %w", sheet, err)
	}
	return table, err
}
