package nnlab

import (
	"fmt"

	"github.com/nnlab-go/course/nnlab/dataset"
	"github.com/nnlab-go/course/nnlab/internal/jobs"
	"github.com/nnlab-go/course/nnlab/internal/mistake"
)

// Dataset returns one of the course's tables: "dementia", "wages", "twins" or
// "votes". Its Describe method says what each column means.
func Dataset(name string) dataset.Table { return mistake.Must(jobs.Dataset.Do(name)) }

// Table returns a table of rows typed in code, under these column names.
func Table[T any](names []string, rows [][]T) dataset.Table { return dataset.FromRows(names, rows) }

// Load reads the table in a CSV, TSV, text or xlsx file. If the file can be read
// in two ways, it stops and names the option to add.
func Load(path string, options ...LoadOption) dataset.Table {
	return mistake.Must(jobs.Load.Do(sourceOf(path, options)))
}

// Paste reads a table from text, such as cells copied from a spreadsheet and
// pasted between backquotes. It takes the same options as [Load].
func Paste(text string, options ...LoadOption) dataset.Table {
	return mistake.Must(jobs.Paste.Do(sourceOf(text, options)))
}

func sourceOf(from string, options []LoadOption) jobs.Source {
	source := jobs.Source{From: from}
	for _, option := range options {
		option(&source.Options)
	}
	return source
}

// LoadOption settles something that a file leaves open. Lines count from 1, as
// in an editor; in a workbook they are the rows of the sheet.
type LoadOption func(*dataset.Options)

// Sheet chooses a workbook's sheet, by its name or by its position from 1.
func Sheet[T string | int](sheet T) LoadOption {
	return func(o *dataset.Options) { o.Sheet = fmt.Sprint(sheet) }
}

// Encoding names the encoding of an old text file, such as "windows-1252".
func Encoding(name string) LoadOption { return func(o *dataset.Options) { o.Encoding = name } }

// Separator says what stands between values: one sign, "tab", "spaces" or "none".
func Separator(sign string) LoadOption { return func(o *dataset.Options) { o.Separator = sign } }

// Decimal says whether "." or "," is the decimal mark in numbers such as 1.234.
func Decimal(mark string) LoadOption { return func(o *dataset.Options) { o.Decimal = mark } }

// Header says which line has the column names.
func Header(line int) LoadOption {
	mistake.UnlessAtLeast("the line of the header", line, 1)
	return func(o *dataset.Options) { o.Header = line }
}

// NoHeader says that no line has column names.
func NoHeader() LoadOption { return func(o *dataset.Options) { o.NoHeader = true } }

// Skip leaves lines out.
func Skip(lines ...int) LoadOption {
	return func(o *dataset.Options) { o.Skip = append(o.Skip, lines...) }
}

// Until says which line is the table's last.
func Until(line int) LoadOption { return func(o *dataset.Options) { o.Until = line } }

// Missing names words or numbers, such as "absent" or 999, that stand for a missing value.
func Missing(values ...any) LoadOption {
	return func(o *dataset.Options) {
		for _, value := range values {
			o.Missing = append(o.Missing, fmt.Sprint(value))
		}
	}
}

// ShortRows says that a line with too few values lacks its last ones.
func ShortRows() LoadOption { return func(o *dataset.Options) { o.ShortRows = true } }

// RowNames says that each line starts with a name for which the header has no cell.
func RowNames() LoadOption { return func(o *dataset.Options) { o.RowNames = true } }
