package cells

import (
	"fmt"
	"slices"
	"strings"
)

// Cell is one run of a notebook cell.
type Cell struct {
	id     string // the notebook's own name for the cell, or ""
	count  int    // the number that is shown beside it
	source string // as typed
	code   string // the source with all that is not Go blanked

	commands, buildCommands []Command
	calls                   string // the function that %exec runs
	oddSpaces               []int

	imports      []imported
	declarations []*piece // these last
	statements   []*piece // these run once
	edits        []edit

	failure *problem // why the cell cannot be read
	notes   []note
}

// Read reads a cell. A slip in it is reported when it is run.
//
// All from the first %% or the first statement onwards runs once, in order. Only what
// Go allows nowhere else is taken out of that: imports, functions and calls of Keep.
func Read(id string, count int, source string) *Cell {
	c := &Cell{id: id, count: count, source: source}
	start := c.takeCommands()
	pieces, slip := parse(c.code)
	if slip != nil {
		c.fail(slip.offset, explainSyntax(c.code, *slip))
		return c
	}
	if len(c.oddSpaces) > 0 {
		c.note(c.oddSpaces[0], "has a no-break space, which often comes with pasted text. It was read as an ordinary space.")
	}
	for _, p := range pieces {
		p.cell = c
	}
	c.sort(withoutAnsweredTodos(pieces), start)
	c.noteArithmetic(pieces)
	return c
}

// IsGo reports whether a cell holds Go, and not, say, a script under %%bash.
func IsGo(source string) bool { return !foreignCell.MatchString(source) }

func (c *Cell) isRunOf(id string) bool { return id != "" && c.id == id }

func (c *Cell) fail(offset int, sentence string) {
	if c.failure == nil {
		c.failure = &problem{message: sentence, cell: c, line: c.lineAt(offset)}
	}
}

// A note is a remark that does not stop the cell.
type note struct {
	line int // 0 if it is not about one
	text string
}

const mostNotes = 10

// note adds a remark on the line at an offset. Its text follows the words "Line 3".
func (c *Cell) note(offset int, format string, args ...any) {
	line := c.lineAt(offset)
	c.notes = append(c.notes, note{line, fmt.Sprintf("Line %d ", line) + fmt.Sprintf(format, args...)})
}

// remarks returns the notes in the order of their lines.
func (c *Cell) remarks() (texts []string) {
	slices.SortStableFunc(c.notes, func(a, b note) int { return a.line - b.line })
	for _, n := range c.notes {
		if len(texts) < mostNotes && !slices.Contains(texts, n.text) {
			texts = append(texts, n.text)
		}
	}
	return texts
}

// remark adds a note that is not about one line.
func (c *Cell) remark(format string, args ...any) {
	c.notes = append(c.notes, note{text: fmt.Sprintf(format, args...)})
}

// lineAt returns the number of the line that holds an offset, counted from 1.
func (c *Cell) lineAt(offset int) int { return 1 + strings.Count(c.source[:offset], "\n") }

// offsetOf is the offset of a line and a column, both counted from 1.
func (c *Cell) offsetOf(line, column int) int {
	offset := 0
	for text := range strings.Lines(c.source) {
		line--
		if line == 0 {
			break
		}
		offset += len(text)
	}
	return min(offset+max(column-1, 0), len(c.source))
}

// line returns a line as it was typed, or "" if there is none of that number.
func (c *Cell) line(number int) string {
	text, _, _ := strings.Cut(c.source[c.offsetOf(number, 1):], "\n")
	return strings.TrimSpace(text)
}

// An edit changes what the compiler gets in place of some bytes of the cell.
type edit struct {
	offset, length int
	text           string
}

// text returns a part of the code after these edits and the cell's own. Line directives
// have Go report each position as it is in the cell, under the name file.
func (c *Cell) text(file string, from, to int, edits ...edit) string {
	edits = slices.Concat(edits, c.edits)
	slices.SortStableFunc(edits, func(a, b edit) int { return a.offset - b.offset })
	var text strings.Builder
	at := from
	copyUpTo := func(end int) {
		column := at - strings.LastIndexByte(c.source[:at], '\n')
		fmt.Fprintf(&text, "/*line %s:%d:%d*/%s", file, c.lineAt(at), column, c.code[at:end])
	}
	for _, e := range edits {
		if e.offset >= at && e.offset+e.length <= to {
			copyUpTo(e.offset)
			text.WriteString(e.text + " ")
			at = e.offset + e.length
		}
	}
	copyUpTo(to)
	return text.String()
}
