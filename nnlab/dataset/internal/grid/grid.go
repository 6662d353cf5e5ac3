// Package grid makes a table of the cells in a file, whatever its format: it
// finds the names, the marks and the cases, and reads each column.
package grid

import (
	"bytes"
	"fmt"
	"slices"
	"strings"
	"unsafe"

	"github.com/nnlab-go/course/nnlab/dataset/internal/notation"
)

// Grid is the rows of a file that hold anything, as text. All cells share one
// buffer, so a large file takes little more memory than its own size.
type Grid struct {
	Separator   rune // between the cells of a line; 0 for a workbook, whose rows have no length
	Unfinished  bool // the last line has no line ending
	QuotedNames bool // the file starts with a quotation mark, as R writes it
	Exact       bool // the first row has the names, and all other rows but the marks are cases

	text  []byte   // the cells, each followed by one byte that is not part of it
	ends  []uint32 // cell i and that byte are text[ends[i]:ends[i+1]]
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

// Reserve makes room for a large file. The grid takes over buffer, and fills it
// no faster than the lines that it is given were read, so that can be their own text.
func (g *Grid) Reserve(rows, cells int, buffer []byte) {
	g.rows, g.ends, g.text = make([]row, 0, rows), make([]uint32, 0, cells+1), buffer[:0]
}

// Gap notes that some lines were empty.
func (g *Grid) Gap(lines int) { g.gap += lines }

// Add appends a row of cells.
func (g *Grid) Add(l Line) {
	r := g.begin(l)
	for j, cell := range l.Cells {
		g.text = append(append(g.text, cell...), 0)
		end := uint32(len(g.text))
		if j < len(l.Stored) && l.Stored[j] {
			end |= stored
		}
		g.ends = append(g.ends, end)
	}
	g.end(r)
}

// AddUncut appends a row whose cells are text cut at every separator. It does in
// one sweep what would otherwise be most of the time that loading takes.
func (g *Grid) AddUncut(l Line, text []byte, separator byte) {
	r, start := g.begin(l), len(g.text)
	g.text = append(append(g.text, text...), separator)
	text = g.text[start:]
	cells := bytes.Count(text, []byte{separator})
	g.ends = slices.Grow(g.ends, cells)[:len(g.ends)+cells]
	ends, cell := g.ends[len(g.ends)-cells:], 0
	for i, c := range text {
		// Writing at every byte leaves the processor no branch to mispredict.
		if ends[cell] = uint32(start + i + 1); c == separator {
			cell++
		}
	}
	g.end(r)
}

func (g *Grid) begin(l Line) row {
	if len(g.ends) == 0 {
		g.ends = append(g.ends, 0)
	}
	return row{first: uint32(len(g.ends) - 1), line: uint32(l.Number), afterGap: g.gap > 0, spaced: l.Spaced}
}

// end keeps a row, unless it is empty or only a rule such as ---+---.
func (g *Grid) end(r row) {
	r.width = uint32(len(g.ends)-1) - r.first
	keep := g.Exact
	for j := 0; j < int(r.width) && !keep; j++ {
		cell := g.cell(r, j)
		keep = cell != "" && (len(cell) < 3 || strings.IndexByte(rule, cell[0]) < 0 || strings.Trim(cell, rule) != "")
	}
	if !keep {
		g.gap, g.ends, g.text = g.gap+1, g.ends[:r.first+1], g.text[:g.ends[r.first]&^stored]
		return
	}
	if len(g.rows) > 0 {
		g.empty += g.gap
	}
	g.rows, g.gap = append(g.rows, r), 0
}

const rule = "-=_+|:"

// Append copies in the rows of the next part of the same file.
func (g *Grid) Append(part *Grid) {
	if len(part.rows) == 0 {
		g.gap += part.gap
		return
	}
	first := g.begin(Line{})
	part.rows[0].afterGap = part.rows[0].afterGap || first.afterGap
	g.empty, g.gap = g.empty+g.gap+part.empty, part.gap
	for _, r := range part.rows {
		r.first += first.first
		g.rows = append(g.rows, r)
	}
	for _, end := range part.ends[1:] {
		g.ends = append(g.ends, end+uint32(len(g.text)))
	}
	g.text = append(g.text, part.text...)
}

// Rows counts the rows that hold anything.
func (g *Grid) Rows() int { return len(g.rows) }

// Cells returns the cells of a row.
func (g *Grid) Cells(i int) []string { return g.cells(g.rows[i]) }

// Spaced reports whether a space follows the first separator of a row.
func (g *Grid) Spaced(i int) bool { return g.rows[i].spaced }

// cell returns a cell, trimmed. It shares the grid's bytes, which do not change once their row is kept.
func (g *Grid) cell(r row, column int) string {
	if column >= int(r.width) {
		return ""
	}
	i, text := int(r.first)+column, unsafe.String(unsafe.SliceData(g.text), len(g.text))
	return notation.Trim(text[g.ends[i]&^stored : g.ends[i+1]&^stored-1])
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
