// Package delimited reads and writes tables as text: CSV, TSV and text in columns.
package delimited

import (
	"bufio"
	"bytes"
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"runtime"
	"strings"

	"github.com/nnlab-go/course/nnlab/dataset"
	"github.com/nnlab-go/course/nnlab/dataset/internal/grid"
)

// Read finds the table in a text file.
func Read(file io.ReaderAt, size int64, o dataset.Options) (dataset.Table, error) {
	if err := checkLimits(io.NewSectionReader(file, 0, size)); err != nil {
		return dataset.Table{}, err
	}
	const partBytes = 1 << 20
	parts := min(runtime.GOMAXPROCS(0), int(size/partBytes))
	g, err := readGrid(io.NewSectionReader(file, 0, size), o, parts)
	if err != nil && parts > 1 { // a part may have been cut inside a cell
		g, err = readGrid(io.NewSectionReader(file, 0, size), o, 1)
	}
	if err != nil {
		return dataset.Table{}, err
	}
	return g.Table(o)
}

func readGrid(file *io.SectionReader, o dataset.Options, parts int) (*grid.Grid, error) {
	text, err := decode(file, o.Encoding)
	if err != nil {
		return nil, err
	}
	d, err := findDialect(text, o)
	if err != nil {
		return nil, err
	}
	text = text[d.skip:]
	unfinished, quoted := !bytes.HasSuffix(text, []byte("\n")), bytes.HasPrefix(text, []byte(`"`))
	g, err := d.splitInParts(text, parts)
	g.Unfinished, g.QuotedNames = unfinished, quoted
	return g, err
}

// split cuts text into cells. The grid takes over its bytes.
func (d dialect) split(text []byte) (*grid.Grid, error) {
	if d.separator == ' ' {
		return d.splitAtSpaces(text)
	}
	g := d.newGrid(text)
	return g, d.addRecords(g, text)
}

func (d dialect) reader(source io.Reader) *csv.Reader {
	r := csv.NewReader(source)
	// Trimming lets a quotation follow a space, but would swallow an empty cell between tabs.
	r.Comma, r.FieldsPerRecord, r.ReuseRecord, r.TrimLeadingSpace = d.separator, -1, true, d.separator != '\t'
	return r
}

// newGrid returns a grid with room for text, whose bytes it will reuse.
func (d dialect) newGrid(text []byte) *grid.Grid {
	g := &grid.Grid{Separator: d.separator, Exact: d.exact}
	if d.separator == noSeparator {
		g.Separator = ' ' // as far as decimal marks go
	}
	lines := bytes.Count(text, []byte("\n")) + 1
	g.Reserve(lines, lines+bytes.Count(text, []byte{byte(d.separator)}), text)
	return g
}

// addRecords reads a record at a time. A line without quotation marks only needs
// cutting; all others go through encoding/csv.
func (d dialect) addRecords(g *grid.Grid, text []byte) error {
	separator := byte(d.separator)
	source := bufio.NewReader(bytes.NewReader(text)) // which r uses as it is
	r, skipped := d.reader(source), 0
	for number := d.firstLine; len(text) > 0; {
		length := bytes.IndexByte(text, '\n') + 1
		if length == 0 {
			length = len(text)
		}
		plain := bytes.TrimSuffix(bytes.TrimSuffix(text[:length], []byte("\n")), []byte("\r"))
		line := grid.Line{Number: number, Spaced: isSpaced(plain, separator)}
		if bytes.IndexByte(plain, '"') < 0 && (separator != ' ' || !bytes.Contains(plain, []byte("  "))) {
			if len(plain) == 0 {
				g.Gap(1)
			} else {
				g.AddUncut(line, plain, separator)
			}
			text, number, skipped = text[length:], number+1, skipped+length
			continue
		}
		_, _ = source.Discard(skipped) // which it has
		start := r.InputOffset()
		cells, err := r.Read()
		raw := text[:r.InputOffset()-start]
		if err != nil {
			if cells, err = d.forgive(raw, err); err != nil {
				return fmt.Errorf("line %d opens a quotation that is not closed where its cell ends: the file is cut short, or a \" is missing or too many", number)
			}
		}
		text, number, skipped, line.Cells = text[len(raw):], number+bytes.Count(raw, []byte("\n")), 0, cells
		g.Add(line)
	}
	return nil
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
func (d dialect) forgive(raw []byte, problem error) ([]string, error) {
	line := bytes.TrimRight(raw, "\r\n")
	if bytes.Contains(line, []byte("\n")) {
		return nil, problem
	}
	pieces := bytes.Split(line, []byte(string(d.separator)))
	for i, piece := range pieces {
		if trimmed := bytes.TrimRight(piece, " "); bytes.HasSuffix(trimmed, []byte(`"`)) {
			pieces[i] = trimmed
		}
	}
	line = bytes.Join(pieces, []byte(string(d.separator)))
	r := d.reader(bytes.NewReader(line))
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
