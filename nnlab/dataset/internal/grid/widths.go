package grid

import (
	"fmt"
	"slices"
	"strings"

	"github.com/nnlab-go/course/nnlab/dataset"
	"github.com/nnlab-go/course/nnlab/dataset/internal/notation"
	"github.com/nnlab-go/course/nnlab/internal/words"
)

// maxCells bounds a table whose rows leave most of their cells out.
const maxCells = 250_000_000

// headings returns a name, which may be empty, for each column. In text it
// checks that every line has as many values, since a shifted value cannot be seen later.
func (l *layout) headings(o dataset.Options) ([]string, error) {
	names := l.fullNames
	if l.names != nil && names == nil {
		names = l.cells(*l.names)
	}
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
	return names, l.checkWidths(names, o.ShortRows)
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

func (l *layout) checkWidths(names []string, shortRows bool) error {
	least, against := len(names), "the other lines have"
	if l.names != nil {
		against = fmt.Sprintf("the names on %s call for", l.place(*l.names))
		for least > 0 && names[least-1] == "" {
			least--
		}
	}
	for i, r := range l.cases {
		short := int(r.width) < least && !shortRows
		if !short && (int(r.width) <= len(names) || l.reach(r) <= len(names)) {
			continue
		}
		problem := fmt.Sprintf("%s (%s) has %s but %s %d", l.place(r), l.excerpt(r), words.Count(int(r.width), "value"), against, len(names))
		switch {
		case short && l.Unfinished && i == len(l.cases)-1:
			return fmt.Errorf("%s, so the file seems cut short: save or download it again, or add %s to leave that line out", problem, Option("Skip", int(r.line)))
		case short && l.names == nil && i == 0 && l.profile(r).values == 0:
			return fmt.Errorf("%s: if that line has the names, %s; or add %s to leave it out", problem, l.quotingAdvice(), Option("Skip", int(r.line)))
		case short:
			return fmt.Errorf("%s: mend that line, or add %s if it is the last values that are missing, or %s to leave it out",
				problem, Option("ShortRows"), Option("Skip", int(r.line)))
		case i == 0 && int(r.width) == len(names)+1 && l.names != nil:
			return fmt.Errorf("%s: %s, or add %s if each line starts with a row name", problem, l.quotingAdvice(), Option("RowNames"))
		}
		return fmt.Errorf("%s: %s, or add %s to leave it out", problem, l.quotingAdvice(), Option("Skip", int(r.line)))
	}
	return nil
}

func (l *layout) quotingAdvice() string {
	if l.Separator == ',' {
		return "put quotation marks round any text or decimal number that holds a comma"
	}
	return fmt.Sprintf("put quotation marks round any value that holds %q", string(l.Separator))
}

// withoutRowNumbers deals with a first column that has no name among columns that
// do. If it only counts the rows, as R and pandas write it, it is left out.
// Otherwise it labels them.
func (l *layout) withoutRowNumbers(columns []column) []column {
	if l.names == nil || len(columns) < 2 || columns[0].position > 0 || columns[0].name != "" || columns[1].name == "" {
		return columns
	}
	first := &columns[0]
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
