// Package marking tests nnlab mark as a teacher uses it, on made-up classes.
package marking

import (
	"encoding/csv"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/nnlab-go/course/nnlab/cmd/internal/class/mark/sandbox"
	"github.com/nnlab-go/course/nnlab/cmd/internal/e2e"
	"github.com/nnlab-go/course/nnlab/cmd/internal/ipynb"
)

// nnlab runs the program in dir. Outside CI, a machine with no sandbox skips the test.
func nnlab(t *testing.T, dir string, args ...string) string {
	t.Helper()
	program := e2e.Program(t)
	if err := sandbox.Try(t.Context()); err != nil && os.Getenv("CI") == "" {
		t.Skip(err)
	}
	return e2e.Succeed(t, dir, append([]string{program}, args...)...)
}

func write(t *testing.T, path, content string) {
	t.Helper()
	e2e.Must(t, errors.Join(os.MkdirAll(filepath.Dir(path), 0o777), os.WriteFile(path, []byte(content), 0o666)))
}

func read(t *testing.T, path ...string) string {
	t.Helper()
	content, err := os.ReadFile(filepath.Join(path...))
	e2e.Must(t, err)
	return string(content)
}

// table returns the lines of a CSV file by their first cell, and their cells by column.
func table(t *testing.T, path ...string) map[string]map[string]string {
	t.Helper()
	records, err := csv.NewReader(strings.NewReader(strings.TrimPrefix(read(t, path...), "\ufeff"))).ReadAll()
	e2e.Must(t, err)
	rows := map[string]map[string]string{}
	for _, record := range records[1:] {
		rows[record[0]] = map[string]string{}
		for i, name := range records[0] {
			rows[record[0]][name] = record[i]
		}
	}
	return rows
}

// A paper is a student's notebook, being made up.
type paper struct {
	*ipynb.Notebook
	t *testing.T
}

// answered returns a student copy with the solution's code in it, and no written answers.
func answered(t *testing.T, solution *ipynb.Notebook, name string) paper {
	t.Helper()
	nb, err := solution.StudentCopy()
	e2e.Must(t, err)
	for i, c := range nb.Cells {
		original := solution.Cells[slices.IndexFunc(solution.Cells, func(s ipynb.Cell) bool { return s.ID == c.ID })]
		lines, err := original.Lines()
		e2e.Must(t, err)
		var open []string
		for _, line := range lines {
			if line.Role != ipynb.Hidden && !line.IsMarker {
				open = append(open, strings.Replace(line.Text, `"Your Name"`, `"`+name+`"`, 1))
			}
		}
		if c.Type == ipynb.Code {
			nb.Cells[i].Source, nb.Cells[i].Outputs = ipynb.Text(strings.Join(open, "\n")), original.Outputs
		}
	}
	return paper{nb, t}
}

// at returns the position of the first code cell that holds a text.
func (p paper) at(text string) int {
	p.t.Helper()
	i := slices.IndexFunc(p.Cells, func(c ipynb.Cell) bool { return c.Type == ipynb.Code && strings.Contains(string(c.Source), text) })
	if i < 0 {
		p.t.Fatalf("no cell holds %q", text)
	}
	return i
}

func (p paper) replace(old, replacement string) {
	p.t.Helper()
	c := &p.Cells[p.at(old)]
	c.Source = ipynb.Text(strings.Replace(string(c.Source), old, replacement, 1))
}

func (p paper) cut(text string) ipynb.Cell {
	p.t.Helper()
	i := p.at(text)
	c := p.Cells[i]
	p.Cells = slices.Delete(p.Cells, i, i+1)
	return c
}

func (p paper) insert(at int, c ipynb.Cell) { p.Cells = slices.Insert(p.Cells, at, c) }

// write gives the first written answer that is still open.
func (p paper) write(answer string) {
	i := slices.IndexFunc(p.Cells, func(c ipynb.Cell) bool { return strings.Contains(string(c.Source), ipynb.Prompt()) })
	p.Cells[i].Source = ipynb.Text(strings.Replace(string(p.Cells[i].Source), ipynb.Prompt(), answer, 1))
}

func (p paper) save(path string) {
	p.t.Helper()
	content, err := p.Bytes()
	e2e.Must(p.t, err)
	write(p.t, path, string(content))
}

func code(source string) ipynb.Cell { return ipynb.Cell{Type: ipynb.Code, Source: ipynb.Text(source)} }

func prose(source string) ipynb.Cell {
	return ipynb.Cell{Type: ipynb.Markdown, Source: ipynb.Text(source)}
}
