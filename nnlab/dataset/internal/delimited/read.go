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
	lines, longest, err := measure(io.NewSectionReader(file, 0, size))
	if err != nil {
		return dataset.Table{}, err
	}
	// The first part has enough lines to tell the dialect. Decoding makes at most three bytes of one.
	whole := 3*int(size) + 1
	g, err := readGrid(io.NewSectionReader(file, 0, size), o, lines, min(whole, 1<<18+10*longest))
	if errors.Is(err, errNeedsWhole) {
		g, err = readGrid(io.NewSectionReader(file, 0, size), o, lines, whole)
	}
	if err != nil {
		return dataset.Table{}, err
	}
	return g.Table(o)
}

var errNeedsWhole = errors.New("the text cannot be read in parts")

func readGrid(file *io.SectionReader, o dataset.Options, lines, partBytes int) (*grid.Grid, error) {
	text, err := decoded(file, o.Encoding)
	if err != nil {
		return nil, err
	}
	s, first := source{text: text, encoding: o.Encoding, partBytes: partBytes}, part{}
	if err = s.next(&first); isBinary(first.text) {
		return nil, fmt.Errorf("line 1 is not plain text: if it is a table in UTF-16, add %s; or save it again as \"CSV UTF-8\"", grid.Option("Encoding", "utf-16le"))
	} else if err != nil {
		return nil, err
	}
	d, err := findDialect(&first, o)
	inParts, quotedNames := !s.ended, bytes.HasPrefix(first.text, []byte(`"`))
	g := d.newGrid()
	switch {
	case err != nil:
	case !inParts:
		g, err = d.split(first)
	case d.separator == ' ': // columns are known by how all lines are lined up
		err = errNeedsWhole
	default:
		g.Reserve(lines, int(file.Size()))
		err = s.addParts(g, d, first)
	}
	if inParts && errors.Is(err, errOpenQuotation) { // a part may have ended inside a cell
		err = errNeedsWhole
	}
	g.Unfinished, g.QuotedNames = s.unfinished, quotedNames
	return g, err
}

// isBinary reports whether text starts with many control characters.
func isBinary(text []byte) bool {
	start, controls := text[:min(len(text), 64)], 0
	for _, c := range start {
		if c < '\t' {
			controls++
		}
	}
	return 3*controls > len(start)
}

func (d dialect) newGrid() *grid.Grid {
	if d.separator == noSeparator {
		return &grid.Grid{Separator: ' ', Exact: d.exact} // as far as decimal marks go
	}
	return &grid.Grid{Separator: d.separator, Exact: d.exact}
}

// split cuts a part into cells by itself.
func (d dialect) split(p part) (*grid.Grid, error) {
	if d.separator == ' ' {
		return d.splitAtSpaces(p)
	}
	g := d.newGrid()
	g.Reserve(bytes.Count(p.text, []byte("\n"))+1, len(p.text))
	return g, d.addRecords(g, p)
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

// addRecords adds the cells of a part to g.
func (d dialect) addRecords(g *grid.Grid, p part) error {
	r := d.reader(p.text)
	for number := p.line; ; {
		start := r.InputOffset()
		cells, err := r.Read()
		raw := p.text[start:r.InputOffset()]
		for ; len(raw) > 0 && (raw[0] == '\n' || raw[0] == '\r'); raw = raw[1:] { // the empty lines that r passed
			if raw[0] == '\n' {
				number++
				g.Gap(1)
			}
		}
		if errors.Is(err, io.EOF) {
			return nil
		} else if err != nil {
			if cells, err = d.forgive(raw, err); err != nil {
				return fmt.Errorf("line %d %w", number, errOpenQuotation)
			}
		}
		if len(cells) > maxColumns {
			return fmt.Errorf("line %d %w", number, errTooWide)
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

// forgive reads one line whose quotation marks are as a person types them: 5" in a
// cell that is not quoted, padding after a quotation, or a quoted word that starts a cell.
// R's write.table writes them as \".
func (d dialect) forgive(raw []byte, problem error) ([]string, error) {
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
	if r.LazyQuotes = errors.Is(problem, csv.ErrBareQuote); r.LazyQuotes {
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
