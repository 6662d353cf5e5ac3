// Package grid makes a table of the cells in a file, whatever its format: it
// finds the names, the marks and the cases, and reads each column.
package grid

import (
	"encoding/binary"
	"fmt"
	"math/bits"
	"slices"
	"strings"
	"unsafe"

	"github.com/nnlab-go/course/nnlab/dataset/internal/notation"
	"github.com/nnlab-go/course/nnlab/internal/lists"
)

// Grid is the rows of a file that hold anything, as text. All cells share one
// buffer, so a large file takes little more memory than its own size.
type Grid struct {
	Separator   rune          // between the cells of a line; 0 for a workbook, whose rows have no length
	Unfinished  bool          // the last line has no line ending
	QuotedNames bool          // the file starts with a quotation mark, as R writes it
	Exact       bool          // the first row has the names, and all other rows but the marks are cases
	Notes       []string      // remarks from the reader of the file
	Merged      map[int]Merge // by row of a workbook

	// Each row is where its cells end, in as few bytes each as it needs, and then the
	// cells. The lowest bit of an end says that a workbook holds that cell as a number.
	packed []byte
	rows   []row
	widest int // the most cells in a row
	empty  int // lines without a value above the last row
	gap    int // and under it
}

// Merge says which way the merged cells that start in a row reach.
type Merge struct{ Down, Across bool }

type row struct {
	at, width, line uint32
	endBytes        uint8
	afterGap        bool
	spaced          bool // a space follows its first separator, as in a sentence
	sumsUp          bool
}

// Line is one row of a file.
type Line struct {
	Number int
	Cells  []string
	Stored []bool // optional: which cells are numbers by their type
	Spaced bool   // a space follows the first separator
	SumsUp bool   // its numbers are formulas over the cells above them
}

// Reserve makes room for a file of so many lines and bytes.
func (g *Grid) Reserve(lines, bytes int) {
	g.rows, g.packed = make([]row, 0, lines), make([]byte, 0, 2*bytes)
}

// Gap notes that a line was empty.
func (g *Grid) Gap() { g.gap++ }

// Add appends a row, unless it is empty or only a rule such as ---+---. It trims the line's cells.
func (g *Grid) Add(l Line) {
	length := 0
	for j, cell := range l.Cells {
		l.Cells[j] = notation.Trim(cell)
		length += len(l.Cells[j])
	}
	if !g.Exact && !slices.ContainsFunc(l.Cells, g.holdsAnything) {
		g.gap++
		return
	}
	size := (bits.Len(uint(length)) + 8) / 8
	g.rows = append(g.rows, row{
		at: uint32(len(g.packed)), width: uint32(len(l.Cells)), line: uint32(l.Number),
		endBytes: uint8(size), afterGap: g.gap > 0, spaced: l.Spaced, sumsUp: l.SumsUp,
	})
	g.empty += g.gap
	g.gap = 0
	g.widest = max(g.widest, len(l.Cells))
	at, start := len(g.packed), size*len(l.Cells)
	g.packed = slices.Grow(g.packed, start+length+4)[:at+start+length] // an end is always written and read as four bytes
	ends, text, end := g.packed[at:at+start+4], g.packed[at+start:], 0
	for j, cell := range l.Cells {
		end += 2 * len(cell)
		binary.LittleEndian.PutUint32(ends[j*size:], uint32(end))
		if j < len(l.Stored) && l.Stored[j] {
			ends[j*size] |= 1
		}
	}
	for _, cell := range l.Cells {
		text = text[copy(text, cell):]
	}
}

// holdsAnything takes +++ for a value, and also --- in a file of one column that has begun.
func (g *Grid) holdsAnything(cell string) bool {
	const rule = "-=_+|:"
	isRule := len(cell) >= 3 && strings.IndexByte(rule, cell[0]) >= 0 && strings.Trim(cell, rule) == "" && strings.ContainsAny(cell, "-=_")
	return cell != "" && (!isRule || len(cell) == 3 && g.widest == 1 && len(g.rows) > 1)
}

// Rows counts the rows that hold anything.
func (g *Grid) Rows() int { return len(g.rows) }

// Cells returns the cells of a row.
func (g *Grid) Cells(i int) []string { return g.cells(g.rows[i]) }

// Spaced reports whether a space follows the first separator of a row.
func (g *Grid) Spaced(i int) bool { return g.rows[i].spaced }

// Width counts the cells of a row.
func (g *Grid) Width(i int) int { return int(g.rows[i].width) }

// cell shares the grid's bytes, which do not change.
func (g *Grid) cell(r row, column int) string {
	if column >= int(r.width) {
		return ""
	}
	text, start := g.packed[r.at+r.width*uint32(r.endBytes):], uint32(0)
	if column > 0 {
		start = g.end(r, column-1) / 2
	}
	text = text[start : g.end(r, column)/2]
	return unsafe.String(unsafe.SliceData(text), len(text))
}

func (g *Grid) end(r row, column int) uint32 {
	at := int(r.at) + column*int(r.endBytes)
	return binary.LittleEndian.Uint32(g.packed[at:at+4]) & uint32(1<<(8*r.endBytes&63)-1)
}

func (g *Grid) isStored(r row, column int) bool {
	return g.isWorkbook() && column < int(r.width) && g.end(r, column)&1 != 0
}

func (g *Grid) cells(r row) []string {
	return lists.Make(int(r.width), func(j int) string { return g.cell(r, j) })
}

// start is the first column in which a row holds anything.
func (g *Grid) start(r row) int {
	return slices.IndexFunc(g.cells(r), func(cell string) bool { return cell != "" })
}

// reach is the number of cells up to the last that holds anything.
func (g *Grid) reach(r row) int {
	reach := int(r.width)
	for reach > 0 && g.cell(r, reach-1) == "" {
		reach--
	}
	return reach
}

// text reads a cell as text. In a workbook only nnlab's own ranges are guarded by apostrophes.
func (g *Grid) text(cell string) string {
	if g.isWorkbook() && !g.Exact && strings.HasPrefix(cell, "'") {
		return cell
	}
	return notation.Text(cell)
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

// shown is a row's place and its start.
func (g *Grid) shown(r row) string { return fmt.Sprintf("%s (%s)", g.place(r), g.excerpt(r)) }

// Quote quotes text for a message, and cuts it short if it is long.
func Quote(text string) string {
	const most = 40
	if len(text) > most {
		text = strings.ToValidUTF8(text[:most], "") + "…"
	}
	return fmt.Sprintf("%q", text)
}
