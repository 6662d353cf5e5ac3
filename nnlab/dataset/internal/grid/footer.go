package grid

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/nnlab-go/course/nnlab/dataset/internal/notation"
)

// passBottom passes over the notes and the totals under the last case.
func (l *layout) passBottom() {
	const mostNotes = 50
	for range mostNotes {
		last := len(l.cases) - 1
		switch {
		case last < 1:
			return
		case l.isNote(l.cases):
			l.pass("a note", l.cases[last])
		case l.isTotal(l.cases):
			l.pass("a total", l.cases[last])
		default:
			return
		}
		l.cases = l.cases[:last]
	}
}

// isNote reports whether the last of rows is prose, and not a case that lacks its values.
func (l *layout) isNote(rows []row) bool {
	r := rows[len(rows)-1]
	p := l.profile(r)
	switch {
	case p.values > 0:
		return l.isNoteWithFigures(r, rows[len(rows)-2], p)
	case p.holes > 0 && p.words == 0:
		return false
	case l.nFigures == 0 && !l.isLone(p):
		return l.oneColumn && r.afterGap && isRemark(p.first)
	case l.isSetApart(rows), isSentence(p.first) && !l.followsSentence(rows):
		return true
	case !l.misfits(r):
		return l.isLone(p) && p.words > 0
	}
	// Half a line at the very end is what a download that broke off leaves.
	cutShort := l.Unfinished && r.line == l.lastLine
	return p.words > 0 || (l.isLone(p) || r.spaced) && !cutShort
}

// isNoteWithFigures is for lines such as "Source: CBS, 2024".
func (l *layout) isNoteWithFigures(r, above row, p profile) bool {
	if isRemark(p.first) {
		return p.words > 0 || l.misfits(r) || l.isNarrow(p) || (r.spaced || r.afterGap) && !isRemark(l.profile(above).first)
	}
	return p.words > 0 && l.misfits(r) && r.afterGap
}

// followsSentence reports whether the case above the last of rows starts with a
// sentence too, as in a list of books.
func (l *layout) followsSentence(rows []row) bool {
	above := l.profile(rows[len(rows)-2])
	return isSentence(above.first) && above.values > 0 && above.filled >= l.filled && !l.misfits(rows[len(rows)-1])
}

// isSetApart reports whether an empty line comes between the last of rows and the
// last full case.
func (l *layout) isSetApart(rows []row) bool {
	for _, r := range slices.Backward(rows[max(1, len(rows)-sampleRows):]) {
		if p := l.profile(r); p.values > 0 && !isRemark(p.first) || p.words == 0 && !l.isNarrow(p) && !l.misfits(r) && !isSentence(p.first) {
			return false
		} else if r.afterGap {
			return true
		}
	}
	return false
}

// isTotal reports whether the last of rows sums up the others. It must be called
// so, and either stand apart or add up. Otherwise it stays a case, with a warning.
func (l *layout) isTotal(rows []row) bool {
	r, above := rows[len(rows)-1], rows[:len(rows)-1]
	p := l.profile(r)
	label, _, _ := strings.Cut(strings.TrimPrefix(strings.ToLower(strings.TrimRight(p.first, ":")), "grand "), " ")
	if !slices.Contains([]string{"total", "totals", "totaal", "eindtotaal", "sum", "som", "mean", "average", "gemiddelde"}, label) || p.values == 0 {
		return false
	}
	if p.words > 0 || r.afterGap || l.addsUp(above, r) {
		return true
	}
	l.notes = append(l.notes, fmt.Sprintf("The last case is called %s; if it only sums up the others, add %s.", Quote(p.first), Option("Skip", int(r.line))))
	return false
}

// addsUp reports whether most amounts in total are the sum or the mean of their column.
func (l *layout) addsUp(rows []row, total row) bool {
	balance := 0
	for j, cell := range l.cells(total) {
		claimed, ok := notation.ParseNumber(cell)
		if !ok {
			continue
		}
		sum, count := 0.0, 0.0
		for _, r := range rows {
			if n, ok := notation.ParseNumber(l.cell(r, j)); ok {
				sum, count = sum+n.Value, count+1
			}
		}
		if near := 0.002 * math.Abs(claimed.Value); math.Abs(sum-claimed.Value) <= near || math.Abs(sum/count-claimed.Value) <= near {
			balance++
		} else {
			balance--
		}
	}
	return len(rows) > 1 && balance >= 0
}
