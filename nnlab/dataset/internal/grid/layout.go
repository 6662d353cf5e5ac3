package grid

import (
	"errors"
	"fmt"
	"slices"
	"strings"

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
	footer       int // the first case that may be under the table, or the number of cases
	until        int // the last line above it, once a message has needed that
	eurostat     bool
	lastLine     uint32
	passed       []passed
	notes        []string

	numbers []float64 // room for the values of one column at a time
	texts   []string
}

// passed is a row that is not part of the table, and what it was taken for.
type passed struct {
	row
	as string
}

func (l *layout) notef(format string, args ...any) {
	l.notes = append(l.notes, fmt.Sprintf(format, args...))
}

func (l *layout) pass(as string, rows ...row) {
	for _, r := range rows {
		l.passed = append(l.passed, passed{r, as})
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
		if err := l.takeSubheadings(o); err != nil {
			return nil, err
		}
		l.passRepeats()
	}
	l.footer = len(l.cases)
	if !g.Exact && o.Until == 0 {
		l.passBottom()
		l.footer = l.findFooter()
	}
	switch {
	case len(l.cases) == 0 && !g.Exact:
		return nil, fmt.Errorf("%w: no cases follow %s", ErrNoTable, g.shown(rows[max(0, names)]))
	case l.names == nil && !o.NoHeader && len(l.cases) > 1:
		l.notef("No column names were found; if %s has them, add %s.", g.place(l.cases[0]), Option("Header", int(l.cases[0].line)))
	}
	return l, nil
}

// takeTop deals with all that stands above the first case, and returns the rest.
func (l *layout) takeTop(rows []row, names int) []row {
	start := names + 1
	if names != none {
		l.names = new(rows[names])
	}
	marks := l.findMarks(rows, names)
	if marks != none {
		l.marks, start = new(rows[marks]), max(start, marks+1)
	}
	for i, r := range rows[:start] {
		if i != names && i != marks && (i != names-1 || l.fullNames == nil) {
			l.pass("a title", r)
		}
	}
	if !l.Exact && start == marks+1 && marks != none && start < len(rows)-1 && l.areFactors(rows[:start+1]) {
		l.pass("the scaling factors", rows[start])
		start++
	}
	for ; names == none && start < len(rows)-1 && !l.Exact && l.isTitle(rows[start]); start++ {
		l.pass("a title", rows[start])
	}
	return rows[start:]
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
	const most = 8
	slices.SortFunc(l.passed, func(a, b passed) int { return int(a.line) - int(b.line) })
	var parts []string
	for _, p := range l.passed[:min(most, len(l.passed))] {
		parts = append(parts, fmt.Sprintf("%s as %s (%s)", l.place(p.row), p.as, l.excerpt(p.row)))
	}
	if more := len(l.passed) - most; more > 0 {
		parts = append(parts, fmt.Sprintf("%d more up to %s", more, l.place(l.passed[len(l.passed)-1].row)))
	}
	if l.empty > 0 {
		parts = append(parts, words.Count(l.empty, "empty "+l.noun()))
	}
	if len(parts) == 0 {
		return nil
	}
	return []string{"Passed over: " + strings.Join(parts, "; ") + "."}
}
