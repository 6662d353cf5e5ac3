package grid

import (
	"fmt"
	"slices"
	"strings"

	"github.com/nnlab-go/course/nnlab/dataset"
	"github.com/nnlab-go/course/nnlab/dataset/internal/notation"
)

// maxCells bounds a table whose rows leave most of their cells out.
const maxCells = 250_000_000

// headings returns a name, which may be empty, for each column. In text it
// checks that every line has as many values, since a shifted value cannot be seen later.
func (l *layout) headings(o dataset.Options) ([]string, error) {
	names := l.nameCells()
	width := len(names)
	if l.isWorkbook() || l.names == nil && o.ShortRows {
		for _, r := range l.cases {
			width = max(width, l.reach(r))
		}
	} else if l.names == nil {
		width = l.fields
	}
	names = append(names, make([]string, width-len(names))...)
	if width*len(l.cases) > maxCells {
		return nil, fmt.Errorf("%d rows of %d columns are too many: the limit is %d million cells", len(l.cases), width, maxCells/1_000_000)
	}
	switch {
	case l.isWorkbook():
		return names, nil
	case o.RowNames || l.names != nil && l.hasRowNames(width):
		names = append([]string{""}, names...)
	case l.names != nil && l.isNumPyHeader(*l.names):
		names = names[1:]
	}
	return names, l.checkWidths(names, o)
}

// hasRowNames reports whether, as R writes it, each case starts with a name of its
// own for which the header has no cell.
func (l *layout) hasRowNames(width int) bool {
	seen, lastUsed := map[string]bool{}, false
	for _, r := range l.cases[:min(len(l.cases), sampleRows)] {
		name := l.cell(r, 0)
		if int(r.width) != width+1 || name == "" || seen[name] {
			return false
		}
		seen[name], lastUsed = true, lastUsed || l.cell(r, width) != ""
	}
	// An unquoted decimal comma also adds a cell to each line.
	return lastUsed && (l.Separator != ',' || l.QuotedNames)
}

// withoutRowNumbers deals with a first column that has no name among columns that
// do. If it only counts the rows, as R and pandas write it, it is left out.
// Otherwise it labels them.
func (l *layout) withoutRowNumbers(columns []*column) []*column {
	if l.names == nil || len(columns) < 2 || columns[0].position > 0 || columns[0].name != "" || columns[1].name == "" {
		return columns
	}
	first := columns[0]
	if first.plain != nil && areCounted(first.plain.Numbers()) {
		l.notes = append(l.notes, "The first column only numbered the rows, and was left out.")
		return columns[1:]
	}
	first.name = "row"
	if !slices.ContainsFunc(l.cases, func(r row) bool { return strings.ContainsAny(l.cell(r, 0), ".,") && l.kind(r, 0) == notation.Amount }) {
		first.makeText()
		first.doubt = ""
	}
	return columns
}
