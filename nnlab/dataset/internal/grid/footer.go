package grid

import (
	"slices"
	"strings"

	"github.com/nnlab-go/course/nnlab/dataset/internal/notation"
)

// passBottom passes over the notes and the totals under the last case.
func (l *layout) passBottom() {
	const mostNotes = 50
	for range mostNotes {
		keep, what := len(l.cases)-1, "a note"
		if keep < 1 {
			return
		} else if !l.isNote(l.cases) {
			keep, what = l.summaryStart(l.cases), "a total"
		}
		if keep == len(l.cases) {
			return
		}
		passed := slices.Clone(l.cases[keep:])
		l.cases = l.cases[:keep]
		if what == "a total" {
			passed = append(passed, l.takeSubtotals(passed)...)
		}
		l.pass(what, passed...)
	}
}

// isNote reports whether the last of rows is prose, and not a case that lacks its values.
func (l *layout) isNote(rows []row) bool {
	r := rows[len(rows)-1]
	p := l.profile(r)
	switch {
	case l.isMistyped(r):
		return false
	case p.values > 0:
		return l.isNoteWithFigures(r, rows[len(rows)-2], p)
	case p.holes > 0 && p.words == 0:
		return false
	case l.nFigures == 0 && !l.isLone(p):
		return l.oneColumn && r.afterGap && l.isRemark(p.first)
	case l.isSetApart(rows):
		return true
	case l.isAnswerOrID(r, p):
		return false
	case l.isSentence(p.first) && !l.followsSentence(rows):
		return true
	case !l.misfits(r):
		return l.isLone(p) && p.words > 0
	}
	// Half a line at the very end is what a download that broke off leaves.
	cutShort := l.Unfinished && r.line == l.lastLine
	return p.words > 0 || (l.isLone(p) || r.spaced) && !cutShort
}

// isAnswerOrID reports whether all that a row has is an id such as 3b, or text where cases may have it.
func (l *layout) isAnswerOrID(r row, p profile) bool {
	if l.misfits(r) || p.filled > 1 || l.oneColumn || l.isRemark(p.first) {
		return false
	}
	column := l.reach(r) - 1
	return column > slices.Index(l.figures, true) && !l.holdsFigures(column) || startsWithDigit(p.first) && !strings.Contains(p.first, " ")
}

func startsWithDigit(text string) bool { return text != "" && text[0] >= '0' && text[0] <= '9' }

// isMistyped reports whether a line would be a case if it had the separator of the others.
func (l *layout) isMistyped(r row) bool {
	cells := strings.FieldsFunc(strings.Join(l.cells(r), " "), func(sign rune) bool { return strings.ContainsRune(";,|\t ", sign) })
	if r.afterGap || !l.misfits(r) || len(cells) != l.fields || l.nFigures == 0 || l.isRemark(cells[0]) {
		return false
	}
	for j, cell := range cells {
		if l.holdsFigures(j) && l.kindOf(cell) == notation.Word {
			return false
		}
	}
	return true
}

// isNoteWithFigures is for lines such as "Source: CBS, 2024".
func (l *layout) isNoteWithFigures(r, above row, p profile) bool {
	if l.isRemark(p.first) {
		return p.words > 0 || l.misfits(r) || l.isNarrow(p) || (r.spaced || r.afterGap) && !l.isRemark(l.profile(above).first)
	}
	return p.words > 0 && l.misfits(r) && r.afterGap
}

// followsSentence reports whether the case above the last of rows starts with about
// as many words, as in a list of books or of full names.
func (l *layout) followsSentence(rows []row) bool {
	r := rows[len(rows)-1]
	above, first := l.profile(rows[len(rows)-2]), l.profile(r).first
	isName := strings.Contains(above.first, " ") && strings.Count(first, " ") <= 4 && !l.isRemark(first) && first[0] != '*'
	return (isName || l.isSentence(above.first)) && above.values > 0 && above.filled >= l.filled && !l.misfits(r)
}

// isSetApart reports whether an empty line comes between the last of rows and the
// last full case.
func (l *layout) isSetApart(rows []row) bool {
	for _, r := range slices.Backward(rows[max(1, len(rows)-sampleRows):]) {
		if p := l.profile(r); p.values > 0 && !l.isRemark(p.first) || p.words == 0 && !l.isNarrow(p) && !l.misfits(r) && !l.isSentence(p.first) {
			return false
		} else if r.afterGap {
			return true
		}
	}
	return false
}
