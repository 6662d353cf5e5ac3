package grid

import (
	"cmp"
	"slices"
	"strings"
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

// findFooter returns where the cases may end, though that is too unsure to drop the rest:
// at an empty line above an odd row, or where only odd rows follow.
func (l *layout) findFooter() int {
	isOdd := func(r row) bool { return l.misfits(r) || l.nFigures > 0 && l.profile(r).values+l.profile(r).holes == 0 }
	end := len(l.cases)
	for end > 0 && isOdd(l.cases[end-1]) {
		end--
	}
	for i := 1; i < end; i++ {
		if r := l.cases[i]; r.afterGap && !l.cases[i-1].afterGap && (isOdd(r) || l.profile(r).words > 0) {
			return i
		}
	}
	return cmp.Or(end, len(l.cases))
}

// isNote reports whether the last of rows is prose, and not a case that lacks its values.
// That takes an empty line above it, only words where a number starts a case, "Source:", or a sentence.
func (l *layout) isNote(rows []row) bool {
	r, above := rows[len(rows)-1], rows[len(rows)-2]
	p, text := l.profile(r), strings.TrimSpace(strings.Join(l.cells(r), " "))
	switch {
	case p.values > 0:
		return l.isNoteWithFigures(r, above, p)
	case p.holes > 0 && p.words == 0:
		return false
	case l.nFigures == 0 && !l.isLone(p):
		return l.oneColumn && r.afterGap && l.isRemark(p.first)
	case l.isSetApart(rows), l.isLone(p) && p.words > 0 && l.start(r) == l.start(above) && !strings.ContainsAny(text, "0123456789"):
		return true
	case l.misfits(r): // a case that was typed with spaces has as many parts as the others, and a download may break off anywhere
		return l.isRemark(text) || l.isSentence(text) && len(strings.Fields(text)) != l.fields && (p.words > 0 || !l.Unfinished)
	}
	// Further right, a sentence may be an open answer.
	return (l.isRemark(p.first) || l.isSentence(p.first) && l.start(r) <= l.start(above)) && !l.followsSentence(rows)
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
	surname := first[strings.LastIndex(first, " ")+1:]
	isName := (strings.Contains(above.first, " ") || !l.holdsFigures(0) && surname != strings.ToLower(surname)) && strings.Count(first, " ") <= 4 && !l.isRemark(first) && first[0] != '*'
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
