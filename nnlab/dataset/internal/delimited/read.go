// Package delimited reads and writes tables as text: CSV, TSV and text in columns.
package delimited

import (
	"bytes"
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"runtime"
	"strings"

	"github.com/nnlab-go/course/nnlab/dataset"
	"github.com/nnlab-go/course/nnlab/dataset/internal/grid"
	"github.com/nnlab-go/course/nnlab/internal/parallel"
)

// Read finds the table in the bytes of a text file.
func Read(content []byte, o dataset.Options) (dataset.Table, error) {
	text, err := decode(content, o.Encoding)
	if err != nil {
		return dataset.Table{}, err
	}
	d, err := findDialect(text, o)
	if err != nil {
		return dataset.Table{}, err
	}
	g, err := d.split(text[d.skip:], d.firstLine)
	if err != nil {
		return dataset.Table{}, err
	}
	g.Unfinished = !bytes.HasSuffix(text, []byte("\n"))
	g.QuotedNames = bytes.HasPrefix(text[d.skip:], []byte(`"`))
	return g.Table(o)
}

// split cuts text into cells. FirstLine is the number of its first line.
func (d dialect) split(text []byte, firstLine int) (*grid.Grid, error) {
	if d.separator == ' ' {
		return splitAtSpaces(text, firstLine)
	}
	const partBytes = 1 << 20
	if parts := cutAtLines(text, min(runtime.GOMAXPROCS(0), len(text)/partBytes)); len(parts) > 1 {
		if g, ok := d.splitParts(text, parts, firstLine); ok {
			return g, nil
		}
	}
	g := d.newGrid(text)
	return g, d.addRecords(g, text, firstLine)
}

func (d dialect) newGrid(text []byte) *grid.Grid {
	g := &grid.Grid{Separator: d.separator, Exact: d.exact}
	if d.separator == noSeparator {
		g.Separator = ' ' // as far as decimal marks go
	}
	lines, separators := bytes.Count(text, []byte("\n"))+1, bytes.Count(text, []byte(string(d.separator)))
	g.Grow(lines, lines+separators, len(text)-separators)
	return g
}

// cutAtLines cuts text into about equal parts, where a line ends outside quotation marks.
func cutAtLines(text []byte, count int) (parts [][]byte) {
	for ; count > 1; count-- {
		end := len(text) / count
		for quotes := bytes.Count(text[:end], []byte(`"`)); end < len(text) && (quotes%2 == 1 || end == 0 || text[end-1] != '\n'); end++ {
			if text[end] == '"' {
				quotes++
			}
		}
		parts, text = append(parts, text[:end]), text[end:]
	}
	return append(parts, text)
}

// splitParts splits each part on a core of its own. A cut inside a cell leaves a
// quotation open, so if no part fails the cuts were right.
func (d dialect) splitParts(text []byte, parts [][]byte, line int) (*grid.Grid, bool) {
	grids, errs, lines := make([]*grid.Grid, len(parts)), make([]error, len(parts)), make([]int, len(parts))
	for i, part := range parts {
		lines[i], line = line, line+bytes.Count(part, []byte("\n"))
	}
	parallel.For(len(parts), func(i int) {
		if i == 0 {
			grids[i] = d.newGrid(text)
		} else {
			grids[i] = d.newGrid(parts[i])
		}
		errs[i] = d.addRecords(grids[i], parts[i], lines[i])
	})
	for _, g := range grids[1:] {
		grids[0].Append(g)
	}
	return grids[0], errors.Join(errs...) == nil
}

func (d dialect) reader(text []byte) *csv.Reader {
	r := csv.NewReader(bytes.NewReader(text))
	r.Comma, r.FieldsPerRecord, r.ReuseRecord = d.separator, -1, true
	// Trimming lets a quotation follow a space, but would swallow an empty cell between tabs.
	r.TrimLeadingSpace = d.separator == ' ' || d.separator != '\t' && bytes.Contains(text, []byte(` "`))
	return r
}

func (d dialect) addRecords(g *grid.Grid, text []byte, line int) error {
	r := d.reader(text)
	for start := 0; ; {
		cells, err := r.Read()
		if err == io.EOF {
			return nil
		}
		raw := text[start:r.InputOffset()]
		start += len(raw)
		for ; len(raw) > 1 && (raw[0] == '\n' || raw[0] == '\r'); raw = raw[1:] {
			if raw[0] == '\n' {
				g.Gap(1)
				line++
			}
		}
		if err != nil {
			if cells, err = d.forgive(raw, err); err != nil {
				return fmt.Errorf("line %d opens a quotation that is not closed where its cell ends: the file is cut short, or a \" is missing or too many", line)
			}
		}
		at := bytes.IndexByte(raw, byte(d.separator))
		g.Add(grid.Line{Number: line, Cells: cells, Spaced: d.separator != ' ' && at >= 0 && at+1 < len(raw) && raw[at+1] == ' '})
		line += bytes.Count(raw, []byte("\n"))
	}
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
