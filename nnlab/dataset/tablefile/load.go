// Package tablefile reads and writes tables as files: CSV, TSV, text in columns
// and xlsx. In a cell, call nnlab.Load and nnlab.Save.
//
// A file is read as people save it, with titles, notes and any usual way of
// writing numbers. Where it can be read in two ways, the error names the option
// that settles it. The table's notes say what was passed over.
package tablefile

import (
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"strings"

	"github.com/nnlab-go/course/nnlab/dataset"
	"github.com/nnlab-go/course/nnlab/dataset/internal/delimited"
	"github.com/nnlab-go/course/nnlab/dataset/internal/workbook"
	"github.com/nnlab-go/course/nnlab/internal/disk"
	"github.com/nnlab-go/course/nnlab/internal/mistake"
)

// Load reads the table in a file. Its content tells its format.
func Load(path string, o dataset.Options) (dataset.Table, error) {
	file, err := disk.Open(path, delimited.MaxBytes)
	if err != nil {
		return dataset.Table{}, err
	}
	defer file.Close()
	return named(filepath.Base(path), func() (dataset.Table, error) { return read(file, file.Size, filepath.Ext(path), o) })
}

// Parse reads a table from text, such as cells copied from a spreadsheet.
func Parse(text string, o dataset.Options) (dataset.Table, error) {
	// Text between backquotes starts on the line after the first, and is often indented.
	text = withoutIndent(strings.TrimPrefix(text, "\n"))
	table, err := named("the pasted text", func() (dataset.Table, error) { return read(strings.NewReader(text), int64(len(text)), "", o) })
	return table.Named(""), err
}

// withoutIndent takes off the spaces or tabs that all lines start with, and ends the last line.
func withoutIndent(text string) string {
	var indent string
	seen := false
	for line := range strings.Lines(text) {
		if body := strings.TrimLeft(line, " \t"); strings.TrimSpace(body) != "" {
			if !seen {
				indent, seen = line[:len(line)-len(body)], true
			}
			for !strings.HasPrefix(line, indent) {
				indent = indent[:len(indent)-1]
			}
		}
	}
	return strings.ReplaceAll("\n"+text, "\n"+indent, "\n")[1:] + "\n"
}

// named puts a name to the table or to the error. A library's panic on a damaged
// file becomes an error too.
func named(name string, read func() (dataset.Table, error)) (table dataset.Table, err error) {
	crash := mistake.CatchAll(func() { table, err = read() })
	if bug, ok := errors.AsType[*mistake.Bug](crash); ok {
		if !bug.InLibrary {
			return dataset.Table{}, crash
		}
		crash = errors.New(bug.What)
	}
	if crash != nil {
		err = fmt.Errorf("it cannot be read as a table (%w)", crash)
	}
	if err != nil {
		return dataset.Table{}, fmt.Errorf("%s: %w", name, err)
	}
	return table.Named(name), nil
}

func read(file io.ReaderAt, size int64, extension string, o dataset.Options) (dataset.Table, error) {
	if err := check(o); err != nil {
		return dataset.Table{}, err
	}
	start := make([]byte, min(size, 512))
	if _, err := file.ReadAt(start, 0); err != nil {
		return dataset.Table{}, err
	}
	if err := otherFormat(start, strings.ToLower(extension)); err != nil {
		return dataset.Table{}, err
	}
	if isZip(start) {
		return workbook.Read(file, size, o)
	}
	if o.Sheet != "" {
		return dataset.Table{}, fmt.Errorf("there is no sheet %q: only a workbook has sheets, and this is text", o.Sheet)
	}
	return delimited.Read(file, size, o)
}

func check(o dataset.Options) error {
	switch {
	case o.Decimal != "" && o.Decimal != "." && o.Decimal != ",":
		return fmt.Errorf("the decimal mark must be \".\" or \",\", not %q", o.Decimal)
	case o.Header < 0 || o.Until < 0:
		return fmt.Errorf("there is no line %d: lines are counted from 1", min(o.Header, o.Until))
	case o.Header != 0 && o.NoHeader:
		return errors.New("it cannot have both a header and no header: leave out one of those options")
	}
	return nil
}
