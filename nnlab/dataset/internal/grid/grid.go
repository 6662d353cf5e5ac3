// Package grid makes a table of the cells in a file, whatever its format: it
// finds the names, the marks and the cases, and reads each column.
package grid

import (
	"fmt"
	"slices"
	"strings"

	"github.com/nnlab-go/course/nnlab/dataset/internal/notation"
)

// Grid is the rows of a file that hold anything, as trimmed text. All cells share
// one string, so a large file takes little more memory than its own size.
type Grid struct {
	Separator   rune // between the cells of a line; 0 for a workbook, whose rows have no length
	Unfinished  bool // the last line has no line ending
	QuotedNames bool // the file starts with a quotation mark, as R writes it
	Exact       bool // the first row has the names, and all other rows but the marks are cases

	text  strings.Builder
	ends  []uint32 // cell i is text[ends[i]:ends[i+1]]
	rows  []row
	empty int // lines without a value between the rows
	gap   int // and since the last row
}

// stored flags, in ends, a cell that a workbook holds as a number.
const stored = 1 << 31

type row struct {
	first, width, line uint32
	afterGap           bool
	spaced             bool // a space follows its first separator, as in a sentence
}

// Line is one row of a file.
type Line struct {
	Number int
	Cells  []string
	Stored []bool // optional: which cells are numbers by their type
	Spaced bool   // a space follows the first separator
}

// Grow makes room, so that a large file is not copied as it grows.
func (g *Grid) Grow(rows, cells, bytes int) {
	g.rows, g.ends = slices.Grow(g.rows, rows), slices.Grow(g.ends, cells+1)
	g.text.Grow(bytes)
}

// Gap notes that some lines were empty.
func (g *Grid) Gap(lines int) { g.gap += lines }

// Add appends a row, unless it is empty or only a rule such as ---+---.
func (g *Grid) Add(l Line) {
	if len(g.ends) == 0 {
		g.ends = append(g.ends, 0)
	}
	if !g.Exact && !slices.ContainsFunc(l.Cells, isContent) {
		g.gap++
		return
	}
	if len(g.rows) > 0 {
		g.empty += g.gap
	}
	g.rows = append(g.rows, row{uint32(len(g.ends) - 1), uint32(len(l.Cells)), uint32(l.Number), g.gap > 0, l.Spaced})
	g.gap = 0
	for j, cell := range l.Cells {
		g.text.WriteString(notation.Trim(cell))
		end := uint32(g.text.Len())
		if j < len(l.Stored) && l.Stored[j] {
			end |= stored
		}
		g.ends = append(g.ends, end)
	}
}

func isContent(cell string) bool {
	cell = notation.Trim(cell)
	return cell != "" && (len(cell) < 3 || cell[0]-'0' <= 9 || strings.Trim(cell, "-=_+|:") != "")
}

// Append moves the rows of a later part of the same file to g.
func (g *Grid) Append(part *Grid) {
	if len(part.rows) == 0 {
		g.gap += part.gap
		return
	}
	if len(g.ends) == 0 {
		g.ends = append(g.ends, 0)
	}
	part.rows[0].afterGap = part.rows[0].afterGap || g.gap > 0
	g.empty, g.gap = g.empty+g.gap+part.empty, part.gap
	for _, r := range part.rows {
		r.first += uint32(len(g.ends) - 1)
		g.rows = append(g.rows, r)
	}
	for _, end := range part.ends[1:] {
		g.ends = append(g.ends, end+uint32(g.text.Len()))
	}
	g.text.WriteString(part.text.String())
}

// Rows counts the rows that hold anything.
func (g *Grid) Rows() int { return len(g.rows) }

// Cells returns the cells of a row.
func (g *Grid) Cells(i int) []string { return g.cells(g.rows[i]) }

func (g *Grid) cell(r row, column int) string {
	if column >= int(r.width) {
		return ""
	}
	i := int(r.first) + column
	return g.text.String()[g.ends[i]&^stored : g.ends[i+1]&^stored]
}

func (g *Grid) isStored(r row, column int) bool { return g.ends[int(r.first)+column+1]&stored != 0 }

func (g *Grid) cells(r row) []string {
	cells := make([]string, r.width)
	for j := range cells {
		cells[j] = g.cell(r, j)
	}
	return cells
}

// reach is the number of cells up to the last that holds anything.
func (g *Grid) reach(r row) int {
	reach := int(r.width)
	for reach > 0 && g.cell(r, reach-1) == "" {
		reach--
	}
	return reach
}

func (g *Grid) isWorkbook() bool { return g.Separator == 0 }

func (g *Grid) noun() string {
	if g.isWorkbook() {
		return "row"
	}
	return "line"
}

// place says where a row is, in the words of its file.
func (g *Grid) place(r row) string { return fmt.Sprintf("%s %d", g.noun(), r.line) }

// excerpt quotes the start of a row.
func (g *Grid) excerpt(r row) string {
	return Quote(strings.Join(slices.DeleteFunc(g.cells(r), func(cell string) bool { return cell == "" }), " "))
}

// Quote quotes text for a message, and cuts it short if it is long.
func Quote(text string) string {
	const most = 40
	if len(text) > most {
		text = strings.ToValidUTF8(text[:most], "") + "…"
	}
	return fmt.Sprintf("%q", text)
}

// Option writes an option of the loader as a cell and as the command take it:
// nnlab.ShortRows() or --short-rows.
func Option(name string, value ...any) string {
	flag := strings.ToLower(strings.NewReplacer("Rows", "-rows", "Names", "-names", "NoH", "no-h").Replace(name))
	if len(value) == 0 {
		return fmt.Sprintf("nnlab.%s() or --%s", name, flag)
	}
	return fmt.Sprintf("nnlab.%s(%#v) or --%s=%#v", name, value[0], flag, value[0])
}
