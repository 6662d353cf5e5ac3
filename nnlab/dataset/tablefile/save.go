package tablefile

import (
	"bytes"
	"fmt"
	"io"
	"path/filepath"
	"strings"

	"github.com/nnlab-go/course/nnlab/dataset"
	"github.com/nnlab-go/course/nnlab/dataset/internal/delimited"
	"github.com/nnlab-go/course/nnlab/dataset/internal/grid"
	"github.com/nnlab-go/course/nnlab/dataset/internal/workbook"
	"github.com/nnlab-go/course/nnlab/internal/disk"
)

// Save writes tables to a file whose name ends in .xlsx or .csv, which [Load]
// reads back the same. In a workbook each gets a sheet; in CSV they are stacked.
// If saving fails, a file that was there before is left as it was.
func Save(path string, tables ...dataset.Table) error {
	var content []byte
	var err error
	switch extension := strings.ToLower(filepath.Ext(path)); {
	case len(tables) == 0:
		return fmt.Errorf("cannot save %q: there is no table to put in it", path)
	case extension == ".xlsx":
		content, err = workbook.Encode(tables)
	case extension != ".csv":
		return fmt.Errorf("cannot save %q: the name must end in .csv or .xlsx", path)
	case len(tables) == 1:
		content = encodeCSV(tables[0])
	default:
		content = encodeCSV(dataset.Stack(tables...))
	}
	if err != nil {
		return fmt.Errorf("cannot save %q: %w", path, err)
	}
	return disk.Write(path, content)
}

// encodeCSV returns a plain file, unless that would read back as something else.
func encodeCSV(t dataset.Table) []byte {
	plain := delimited.Encode(t, false)
	if back, err := read(bytes.NewReader(plain), int64(len(plain)), ".csv", dataset.Options{}); err != nil || !grid.Same(back, t) {
		return delimited.Encode(t, true)
	}
	return plain
}

// WriteCSV writes only the clean table: UTF-8, commas, decimal points, one row of
// names, and nothing for a missing value. Text that a spreadsheet would run as a
// formula gets an apostrophe in front.
func WriteCSV(w io.Writer, t dataset.Table) error { return delimited.WriteClean(w, t) }
