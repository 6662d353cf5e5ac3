package grid

import (
	"slices"
	"strings"

	"github.com/nnlab-go/course/nnlab/dataset/internal/notation"
	"github.com/nnlab-go/course/nnlab/internal/lists"
)

// sampleRows is how many rows are looked at to learn what a case looks like.
const sampleRows = 120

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
	spaced    bool // it has a space after its first separator
	colons    bool // it starts as "Anna:" does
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
	// A very wide table says enough in fewer rows.
	const leastRows, enoughCells = 30, 200_000
	sample := rows[:min(len(rows), sampleRows, leastRows+enoughCells/max(1, g.widest))]
	s.oneColumn = !slices.ContainsFunc(sample, func(r row) bool { return s.profile(r).filled > 1 })
	s.spaced = mostly(sample, func(r row) bool { return r.spaced })
	s.colons = mostly(sample, func(r row) bool { return strings.HasSuffix(s.cell(r, 0), ":") && s.kind(r, 1) == notation.Amount })
	s.findFigures(sample)
	profiles := lists.Map(sample, s.profile)
	isCase := func(p profile) bool { return p.values > 0 }
	if !slices.ContainsFunc(profiles, isCase) {
		isCase = func(p profile) bool { return !s.isLone(p) }
	}
	var filled, fields []int
	for i, p := range profiles {
		if isCase(p) {
			filled = append(filled, p.filled)
			fields = append(fields, int(sample[i].width))
		}
	}
	s.filled, s.fields = median(filled), median(fields)
	return s
}

// findFigures marks the columns in which, from their first figure on, figures
// outnumber words. Words above that are names and titles, and a word alone on its
// row is a note.
func (s *survey) findFigures(sample []row) {
	const mostAbove = 10
	values, above, below := make([]int, s.widest), make([]int, s.widest), make([]int, s.widest)
	for _, r := range sample {
		p := s.profile(r)
		aside := s.isLone(p) || s.isRemark(p.first)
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
		s.figures[j] = values[j] > below[j] && above[j] <= min(mostAbove, 2*values[j]+1)
		if s.figures[j] {
			s.nFigures++
		}
	}
}

func (s *survey) holdsFigures(column int) bool { return column < len(s.figures) && s.figures[column] }

func (s *survey) profile(r row) (p profile) {
	var before, cell string
	for j := range int(r.width) {
		before, cell = cell, s.cell(r, j)
		if cell == "" {
			continue
		}
		p.filled++
		if p.filled == 1 {
			p.first = cell
		}
		if cell != before {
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
func (s *survey) isRemark(text string) bool {
	label, _, colon := strings.Cut(text+" ", ": ")
	return colon && label != "" && !s.colons || slices.ContainsFunc([]string{"# ", "* ", "** ", "//", "©", "```"}, func(start string) bool {
		return strings.HasPrefix(text+" ", start)
	})
}

func (s *survey) isSentence(text string) bool {
	return s.isRemark(text) || strings.HasPrefix(text, "*") || strings.Count(text, " ") >= 3
}

func mostly(rows []row, holds func(row) bool) bool {
	return 3*len(slices.DeleteFunc(slices.Clone(rows), holds)) < len(rows)
}

func median(values []int) int {
	if len(values) == 0 {
		return 0
	}
	slices.Sort(values)
	return values[len(values)/2]
}
