// Package delimited reads and writes tables as text: CSV, TSV and text in columns.
package delimited

import (
	"bytes"
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/nnlab-go/course/nnlab/dataset"
	"github.com/nnlab-go/course/nnlab/dataset/internal/grid"
)

// Read finds the table in a text file.
func Read(file io.ReaderAt, size int64, o dataset.Options) (dataset.Table, error) {
	text, err := decode(io.NewSectionReader(file, 0, size), o.Encoding)
	if err != nil {
		return dataset.Table{}, err
	}
	d, text, err := findDialect(text, o)
	if err != nil {
		return dataset.Table{}, err
	}
	g, err := d.split(text)
	if err != nil {
		return dataset.Table{}, err
	}
	g.Unfinished, g.QuotedNames = !bytes.HasSuffix(text, []byte("\n")), bytes.HasPrefix(text, []byte(`"`))
	return g.Table(o)
}

// split cuts text into cells. With an error, it returns the rows above the faulty line.
func (d dialect) split(text []byte) (*grid.Grid, error) {
	if d.separator == ' ' {
		return d.splitAtSpaces(text)
	}
	return d.records(text)
}

func (d dialect) reader(text []byte) *csv.Reader {
	r, quoted := csv.NewReader(bytes.NewReader(text)), bytes.Contains(text, []byte(`"`))
	r.Comma, r.FieldsPerRecord, r.ReuseRecord = d.separator, -1, true
	// Trimming lets a quotation follow a space, but would swallow an empty cell between tabs.
	r.TrimLeadingSpace = d.separator == ' ' || quoted && d.separator != '\t'
	r.LazyQuotes = !quoted // which saves looking for them
	return r
}

// What can be wrong with a line.
var (
	errOpenQuotation = errors.New(`opens a quotation that is not closed where its cell ends: the file is cut short, or a " is missing or too many`)
	errTooWide       = fmt.Errorf("has too many values: the limit is %d columns", maxColumns)
)

// records reads text as CSV.
func (d dialect) records(text []byte) (*grid.Grid, error) {
	g := &grid.Grid{Separator: d.separator, Exact: d.exact}
	if d.separator == noSeparator {
		g.Separator = ' ' // as far as decimal marks go
	}
	g.Reserve(bytes.Count(text, []byte("\n"))+1, len(text))
	r := d.reader(text)
	for number := 1 + d.above; ; {
		start := r.InputOffset()
		cells, err := r.Read()
		raw := text[start:r.InputOffset()]
		for ; len(raw) > 0 && (raw[0] == '\n' || raw[0] == '\r'); raw = raw[1:] { // the empty lines that r passed
			if raw[0] == '\n' {
				number++
				g.Gap()
			}
		}
		if errors.Is(err, io.EOF) {
			return g, nil
		} else if err != nil {
			cells, err = d.looseRecord(raw, err)
		}
		if err != nil {
			return g, fmt.Errorf("line %d %w", number, errOpenQuotation)
		}
		if len(cells) > maxColumns {
			return g, fmt.Errorf("line %d %w", number, errTooWide)
		}
		g.Add(grid.Line{Number: number, Cells: cells, Spaced: isSpaced(raw, byte(d.separator))})
		number += bytes.Count(raw, []byte("\n"))
	}
}

// isSpaced reports whether a space follows the separator after a line's first cell.
func isSpaced(line []byte, separator byte) bool {
	if len(line) > 0 && line[0] == '"' {
		_, line, _ = bytes.Cut(line[1:], []byte(`"`))
	}
	next := bytes.IndexByte(line, separator) + 1
	return separator != ' ' && next > 0 && next < len(line) && line[next] == ' '
}

// looseRecord reads one line whose quotation marks are as a person types them: 5" in a
// cell that is not quoted, padding after a quotation, or a quoted word that starts a cell.
// R's write.table writes them as \".
func (d dialect) looseRecord(raw []byte, problem error) ([]string, error) {
	line := bytes.TrimRight(raw, "\r\n")
	if bytes.Contains(line, []byte("\n")) {
		return nil, problem
	}
	if cells, err := d.reader(bytes.ReplaceAll(line, []byte(`\"`), []byte(`""`))).Read(); err == nil {
		return cells, nil
	}
	pieces := bytes.Split(line, []byte(string(d.separator)))
	for i, piece := range pieces {
		if trimmed := bytes.TrimRight(piece, " "); bytes.HasSuffix(trimmed, []byte(`"`)) {
			pieces[i] = trimmed
		}
	}
	line = bytes.Join(pieces, []byte(string(d.separator)))
	r := d.reader(line)
	r.LazyQuotes = errors.Is(problem, csv.ErrBareQuote)
	if r.LazyQuotes {
		return r.Read()
	}
	if cells, err := r.Read(); err == nil || bytes.Count(line, []byte(`"`))%2 == 1 {
		return cells, err
	}
	cells := strings.Split(string(line), string(d.separator))
	for _, cell := range cells {
		if strings.Count(cell, `"`)%2 == 1 {
			return nil, problem
		}
	}
	return cells, nil
}
