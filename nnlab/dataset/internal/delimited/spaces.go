package delimited

import (
	"bytes"
	"slices"
	"strings"

	"github.com/nnlab-go/course/nnlab/dataset/internal/grid"
	"github.com/nnlab-go/course/nnlab/dataset/internal/notation"
)

// splitAtSpaces cuts text at every run of spaces. If that gives rows of different
// lengths while the text is lined up, values hold spaces or are left blank, and it
// is cut between the columns that the eye sees.
func (d dialect) splitAtSpaces(text []byte) (*grid.Grid, error) {
	squeezed := make([]byte, 0, len(text)+1)
	for line := range bytes.Lines(text) {
		squeezed = append(append(squeezed, bytes.TrimSpace(bytes.ReplaceAll(line, []byte("\t"), []byte(" ")))...), '\n')
	}
	g, err := d.records(squeezed)
	if !isAligned(head(text)) || err == nil && len(usualRows(g)) == g.Rows() {
		return g, err
	}
	starts := columnStarts(text)
	if len(starts) < 2 {
		return g, err
	}
	cut, number := &grid.Grid{Separator: ' '}, 1+d.above
	for line := range bytes.Lines(text) {
		cells := cutAt([]rune(strings.TrimRight(string(line), " \r\n")), starts)
		if slices.ContainsFunc(cells, holdsTwoValues) {
			return g, err
		}
		cut.Add(grid.Line{Number: number, Cells: cells})
		number++
	}
	return cut, nil
}

// isAligned reports whether most lines are padded with spaces.
func isAligned(head []byte) bool {
	balance := 0
	for line := range bytes.Lines(head) {
		if isPadded(line) {
			balance += 2
		} else if len(bytes.TrimSpace(line)) > 0 {
			balance--
		}
	}
	return balance > 0 && !bytes.ContainsAny(head, "\t\"")
}

func isPadded(line []byte) bool { return bytes.Contains(bytes.TrimSpace(line), []byte("  ")) }

// columnStarts finds the places where text follows a strip that is blank on every
// padded line. A strip of one space that the first line or all others ignore lies
// inside a value, such as New York.
func columnStarts(text []byte) (starts []int) {
	var top, others []bool
	for line := range bytes.Lines(text) {
		if !bytes.Contains(bytes.TrimRight(line, " \r\n"), []byte("  ")) {
			continue
		}
		inked := &others
		if top == nil {
			inked = &top
		}
		for i, r := range []rune(string(bytes.TrimRight(line, " \r\n"))) {
			if i == len(*inked) {
				*inked = append(*inked, false)
			}
			(*inked)[i] = (*inked)[i] || r != ' '
		}
	}
	width := max(len(top), len(others))
	top = append(top, make([]bool, width+1-len(top))...)
	others = append(others, make([]bool, width+1-len(others))...)
	for at, blank := 0, 2; at < width; at++ {
		end := at
		for top[end] || others[end] {
			end++
		}
		if end > at && (blank > 1 || slices.Contains(top[at:end], true) && slices.Contains(others[at:end], true)) {
			starts = append(starts, at)
		}
		if end > at {
			at, blank = end, 0
		}
		blank++
	}
	return starts
}

// cutAt cuts a line at starts. A title or note, which runs across them, stays whole.
func cutAt(line []rune, starts []int) []string {
	cells := make([]string, len(starts))
	for j, start := range slices.Backward(starts) {
		if j == 0 {
			start = 0
		}
		if start > 0 && start < len(line) && line[start-1] != ' ' {
			return []string{string(line) + strings.Join(cells[j:], "")}
		}
		start = min(start, len(line))
		cells[j], line = string(line[start:]), line[:start]
	}
	return cells
}

// holdsTwoValues reports whether a cell shows that the columns were not lined up after all.
func holdsTwoValues(cell string) bool {
	words := strings.Fields(cell)
	return isPadded([]byte(cell)) || len(words) > 1 && !slices.ContainsFunc(words, func(word string) bool { return notation.KindOf(word) != notation.Amount })
}
