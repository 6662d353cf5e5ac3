package grid

import (
	"slices"
	"strings"

	"github.com/nnlab-go/course/nnlab/dataset/internal/notation"
)

// sampleRows is how many rows are looked at to learn what a case looks like.
const sampleRows = 200

// survey is what a usual case looks like. Names, titles and notes are known by
// how they differ from that.
type survey struct {
	*Grid
	missing   missingSet
	figures   []bool // for each column: it holds amounts, dates or codes
	nFigures  int
	filled    int  // how many cells a usual case fills
	fields    int  // and how many it has
	oneColumn bool // no row fills more than one
}

// profile counts the cells of a row.
type profile struct {
	filled, distinct     int
	values, words, holes int // in the columns of figures; a hole is a mark such as NA
	first                string
}

func (s *survey) kind(r row, column int) notation.Kind {
	cell := s.cell(r, column)
	if cell != "" && s.missing.has(cell) {
		return notation.Missing
	}
	return notation.KindOf(cell)
}

func newSurvey(g *Grid, rows []row, missing missingSet) *survey {
	s := &survey{Grid: g, missing: missing}
	sample := rows[:min(len(rows), sampleRows)]
	s.oneColumn = !slices.ContainsFunc(sample, func(r row) bool { return s.profile(r).filled > 1 })
	s.findFigures(sample)
	cases := slices.DeleteFunc(slices.Clone(sample), func(r row) bool { return s.profile(r).values == 0 })
	if len(cases) == 0 {
		cases = slices.DeleteFunc(slices.Clone(sample), func(r row) bool { return s.isLone(s.profile(r)) })
	}
	s.filled = median(cases, func(r row) int { return s.profile(r).filled })
	s.fields = median(cases, func(r row) int { return int(r.width) })
	return s
}

// findFigures marks the columns in which, from their first figure on, figures
// outnumber words. Words above that are names and titles, and a word alone on its
// row is a note.
func (s *survey) findFigures(sample []row) {
	const mostAbove = 10
	var values, above, below []int
	for _, r := range sample {
		for len(values) < int(r.width) {
			values, above, below = append(values, 0), append(above, 0), append(below, 0)
		}
		aside := s.isLone(s.profile(r)) || isRemark(s.profile(r).first)
		for j := range int(r.width) {
			switch kind := s.kind(r, j); {
			case kind == notation.Amount, kind == notation.Code:
				values[j]++
			case kind != notation.Word, aside:
			case values[j] == 0:
				above[j]++
			default:
				below[j]++
			}
		}
	}
	s.figures = make([]bool, len(values))
	for j := range values {
		if s.figures[j] = values[j] > below[j] && above[j] <= min(mostAbove, 2*values[j]+1); s.figures[j] {
			s.nFigures++
		}
	}
}

func (s *survey) holdsFigures(column int) bool { return column < len(s.figures) && s.figures[column] }

func (s *survey) profile(r row) (p profile) {
	for j := range int(r.width) {
		cell := s.cell(r, j)
		if cell == "" {
			continue
		}
		if p.filled++; p.filled == 1 {
			p.first = cell
		}
		if j == 0 || cell != s.cell(r, j-1) {
			p.distinct++
		}
		if !s.holdsFigures(j) {
			continue
		}
		switch s.kind(r, j) {
		case notation.Word:
			p.words++
		case notation.Missing:
			p.holes++
		default:
			p.values++
		}
	}
	return p
}

// isLone reports whether a row is one piece of text beside nothing, in a wider table.
func (s *survey) isLone(p profile) bool {
	return p.filled == 1 && !s.oneColumn && notation.KindOf(p.first) == notation.Word
}

// isNarrow reports whether a row fills too little of the table to be sure that it belongs.
func (s *survey) isNarrow(p profile) bool { return s.isLone(p) || 2*p.filled < s.filled }

// misfits reports whether a line of text has another number of cells than the cases.
func (s *survey) misfits(r row) bool { return !s.isWorkbook() && int(r.width) != s.fields }

// isRemark reports whether text starts as a comment, a footnote or a "Source:" does.
func isRemark(text string) bool {
	label, _, colon := strings.Cut(text+" ", ": ")
	return colon && label != "" || slices.ContainsFunc([]string{"# ", "* ", "** ", "//", "©", "```"}, func(start string) bool {
		return strings.HasPrefix(text+" ", start)
	})
}

func isSentence(text string) bool {
	return isRemark(text) || strings.HasPrefix(text, "*") || strings.Count(text, " ") >= 3
}

func median(rows []row, measure func(row) int) int {
	if len(rows) == 0 {
		return 0
	}
	values := make([]int, len(rows))
	for i, r := range rows {
		values[i] = measure(r)
	}
	slices.Sort(values)
	return values[len(values)/2]
}
