package grid

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode"

	"github.com/nnlab-go/course/nnlab/dataset"
	"github.com/nnlab-go/course/nnlab/internal/words"
)

// ErrNoTable is the cause when a file or a sheet has no cases.
var ErrNoTable = errors.New("there is no table in it")

// layout is the part that each row plays.
type layout struct {
	*survey
	names, marks *row
	fullNames    []string // the names, if they take two rows
	cases        []row
	eurostat     bool
	lastLine     uint32
	passed       []passed // the first few
	morePassed   int
	lastPassed   row
	notes        []string

	numbers []float64 // room for the values of one column at a time
	texts   []string
}

// passed is a row that is not part of the table, and what it was taken for.
type passed struct {
	row
	as string
}

func (l *layout) pass(as string, rows ...row) {
	const most = 8
	for _, r := range rows {
		at, _ := slices.BinarySearchFunc(l.passed, r, func(p passed, r row) int { return int(p.line) - int(r.line) })
		l.passed = slices.Insert(l.passed, at, passed{r, as})
		if len(l.passed) > most {
			if l.passed[most].line > l.lastPassed.line {
				l.lastPassed = l.passed[most].row
			}
			l.passed, l.morePassed = l.passed[:most], l.morePassed+1
		}
	}
}

func newLayout(g *Grid, o dataset.Options) (*layout, error) {
	rows := slices.DeleteFunc(g.rows, func(r row) bool {
		return slices.Contains(o.Skip, int(r.line)) || o.Until > 0 && int(r.line) > o.Until
	})
	if len(rows) == 0 {
		return nil, fmt.Errorf("%w: no cell holds anything", ErrNoTable)
	}
	names := slices.IndexFunc(rows, func(r row) bool { return int(r.line) == o.Header })
	if o.Header != 0 && names == none {
		return nil, fmt.Errorf("%s %d is empty, so it cannot hold the column names", g.noun(), o.Header)
	}
	l := &layout{survey: newSurvey(g, rows[max(0, names):], newMissingSet(o.Missing)), lastLine: rows[len(rows)-1].line}
	switch {
	case o.NoHeader, o.Header != 0:
	case g.Exact:
		names = 0
	default:
		var err error
		names, err = l.findNames(rows)
		if err != nil {
			return nil, err
		}
	}
	if names > 0 && o.Header == 0 {
		l.fullNames = l.qualified(rows[names-1], rows[names])
	}
	l.cases = l.takeTop(rows, names)
	if !g.Exact {
		l.passRepeats()
		if o.Until == 0 {
			l.passBottom()
		}
	}
	switch {
	case len(l.cases) == 0 && !g.Exact:
		return nil, fmt.Errorf("%w: no cases follow %s (%s)", ErrNoTable, g.place(rows[max(0, names)]), g.excerpt(rows[max(0, names)]))
	case l.names == nil && !o.NoHeader:
		l.notes = append(l.notes, fmt.Sprintf("No column names were found; if %s has them, add %s.", g.place(l.cases[0]), Option("Header", int(l.cases[0].line))))
	}
	return l, nil
}

// takeTop deals with all that stands above the first case, and returns the rest.
func (l *layout) takeTop(rows []row, names int) []row {
	start := names + 1
	if names != none {
		header := rows[names]
		l.names = &header
	}
	marks := l.findMarks(rows, names)
	if marks != none {
		marked := rows[marks]
		l.marks, start = &marked, max(start, marks+1)
	}
	for i, r := range rows[:start] {
		if i != names && i != marks && (i != names-1 || l.fullNames == nil) {
			l.pass("a title", r)
		}
	}
	for ; start < len(rows)-1 && !l.Exact; start++ {
		switch r := rows[start]; {
		case start == marks+1 && marks != none && l.areFactors(rows[:start+1]):
			l.pass("the scaling factors", r)
		case names == none && l.isTitle(r):
			l.pass("a title", r)
		case names != none && l.isSubheading(r):
			l.pass("a second heading", r)
		default:
			return rows[start:]
		}
	}
	return rows[start:]
}

// isSubheading reports whether a row under the names holds units or questions:
// it has no figure at all, and is not a case with one stray word.
func (l *layout) isSubheading(r row) bool {
	p := l.profile(r)
	withUnits := !slices.ContainsFunc(l.cells(r), func(cell string) bool { return !startsWithDigit(cell) }) // as 180 cm
	if p.values > 0 || l.oneColumn || withUnits {
		return false
	} else if p.words == 0 { // a dash says that there is no unit
		return strings.Trim(strings.Join(l.cells(r), ""), "-") == ""
	}
	// Beside a label, single words may be "ill" and "absent".
	wordy := strings.ContainsFunc(strings.Join(l.cells(r), ""), func(sign rune) bool { return !unicode.IsLetter(sign) })
	return p.filled == p.words+p.holes || p.words > 1 && p.distinct == p.filled && wordy
}

// passRepeats passes over the names where files were joined, comments, and formulas that sum up.
func (l *layout) passRepeats() {
	var names []string
	if l.names != nil && l.nFigures > 0 {
		names = l.cells(*l.names)
	}
	l.cases = slices.DeleteFunc(l.cases, func(r row) bool {
		switch first := l.cell(r, 0); {
		case len(names) > 1 && first == names[0] && l.cell(r, 1) == names[1] && slices.Equal(l.cells(r), names):
			l.pass("the names again", r)
		case l.misfits(r) && (first == "#" || strings.HasPrefix(first, "# ")):
			l.pass("a comment", r)
		case r.sumsUp:
			l.pass("a total", r)
		default:
			return false
		}
		return true
	})
}

// passedNote lists the rows that were passed over.
func (l *layout) passedNote() []string {
	var parts []string
	for _, p := range l.passed {
		parts = append(parts, fmt.Sprintf("%s as %s (%s)", l.place(p.row), p.as, l.excerpt(p.row)))
	}
	if l.morePassed > 0 {
		parts = append(parts, fmt.Sprintf("%d more up to %s", l.morePassed, l.place(l.lastPassed)))
	}
	if l.empty > 0 {
		parts = append(parts, words.Count(l.empty, "empty "+l.noun()))
	}
	if len(parts) == 0 {
		return nil
	}
	return []string{"Passed over: " + strings.Join(parts, "; ") + "."}
}
