package grid

import (
	"slices"
	"strings"

	"github.com/nnlab-go/course/nnlab/dataset"
	"github.com/nnlab-go/course/nnlab/dataset/internal/notation"
)

// The course's sheets have names on row 2, the marks i and o on row 3, and data
// from B5. Once prepared they also have four counts in D1:G1 and factors on row 4.

// findMarks returns the row of i and o next to the names, or none.
func (l *layout) findMarks(rows []row, names int) int {
	if l.Exact {
		if names == 0 && len(rows) > 1 && l.reach(rows[1]) > 0 && !slices.ContainsFunc(l.cells(rows[1]), func(cell string) bool { return cell != "" && markOf(cell) == "" }) {
			return 1
		}
		return none
	}
	const courseRow = 3
	for i, r := range rows[:min(len(rows)-1, max(names+3, courseRow))] {
		nearNames := i >= names-1 && (i <= names+1 || l.profile(rows[i-1]).values == 0)
		if i != names && l.isMarks(r) && (nearNames || names == none && r.line == courseRow) {
			return i
		}
	}
	return none
}

// isMarks reports whether a row has only i and o, and some of those above figures.
// A first column that is not the table's may hold a caption.
func (s *survey) isMarks(r row) bool {
	overFigures := false
	for j := range int(r.width) {
		cell := s.cell(r, j)
		if markOf(cell) == "" && cell != "" && (j > 0 || s.holdsFigures(0)) {
			return false
		}
		overFigures = overFigures || markOf(cell) != "" && s.holdsFigures(j)
	}
	return overFigures
}

func markOf(cell string) dataset.Mark {
	if !notation.IsMark(cell) {
		return ""
	}
	return dataset.Mark(strings.ToLower(cell))
}

// areFactors reports whether the last of rows, just under the marks, is row 4 of
// a sheet that has the counts, or whose table starts in column B.
func (l *layout) areFactors(rows []row) bool {
	r := rows[len(rows)-1]
	counted := l.areCounts(rows[max(0, len(rows)-4):]) || l.areCounts(rows[max(0, len(rows)-3):])
	fromB := !l.holdsFigures(0) && (l.cell(r, 0) == "" || l.marks != nil && l.cell(*l.marks, 0) != "") && (l.names == nil || l.cell(*l.names, 0) == "")
	return !r.afterGap && (counted || r.line == 4 && l.marks.line == 3 && fromB)
}

// areCounts reports whether the first of rows has the four counts, with marks close under it.
func (s *survey) areCounts(rows []row) bool {
	r := rows[0]
	return s.reach(r) == 7 && len(s.figuresIn(r)) == 4 && s.kind(r, 3) == notation.Amount && s.kind(r, 6) == notation.Amount &&
		slices.ContainsFunc(rows[1:min(3, len(rows))], s.isMarks)
}
