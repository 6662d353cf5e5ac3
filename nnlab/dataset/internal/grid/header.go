package grid

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/nnlab-go/course/nnlab/dataset/internal/notation"
)

// none stands for a row that the file does not have.
const none = -1

// findNames returns the row with the column names, or none: the row above the
// cases that has words where they have figures.
func (s *survey) findNames(rows []row) (int, error) {
	top := rows[:min(len(rows), sampleRows)]
	if s.nFigures == 0 {
		return max(0, slices.IndexFunc(top, func(r row) bool { return !s.isTitle(r) })), nil
	}
	best, cases := none, 0
	for i, r := range top {
		switch p := s.profile(r); {
		case s.isMarks(r), s.areCounts(top[i:]):
		case s.couldBeNames(r, p) && (cases == 0 || r.afterGap):
			better, err := s.beats(top[max(0, best)], r)
			if best == none || better {
				best = i
			} else if err != nil {
				return none, err
			}
		case cases == 0 && best != none && s.areYearsUnder(top[best], top[i:]):
			return i, nil
		case p.values > 0 && p.filled >= s.filled && !s.isTitle(r):
			cases++
			if best != none && !s.isTitle(top[best]) && !s.isDetail(top[i:]) || cases > mostDetails {
				return s.settle(top, best)
			}
		}
	}
	return s.settle(top, best)
}

// mostDetails is the most lines such as "N, 534" above the table.
const mostDetails = 10

// isDetail reports whether the first of rows is an odd case, soon followed by an empty line and names.
func (s *survey) isDetail(rows []row) bool {
	return s.profile(rows[0]).words > 0 && slices.ContainsFunc(rows[:min(mostDetails, len(rows))], func(r row) bool {
		p := s.profile(r)
		return r.afterGap && p.values == 0 && p.words > 1
	})
}

// areYearsUnder reports whether the first of rows has years under a heading that spans them.
func (s *survey) areYearsUnder(heading row, rows []row) bool {
	years, p := s.figuresIn(rows[0]), s.profile(heading)
	return len(rows) > 1 && len(years) > 1 && years[0] != years[1] && areYears(years) && !areYears(s.figuresIn(rows[1])) &&
		p.distinct < len(years)
}

func (s *survey) couldBeNames(r row, p profile) bool {
	return p.words > p.values && (!s.isNarrow(p) || s.isCorner(r))
}

// isTitle reports whether a row above the cases is prose.
func (s *survey) isTitle(r row) bool {
	switch p := s.profile(r); {
	case s.isNumPyHeader(r):
		return false
	case s.isRemark(p.first):
		return p.filled < s.filled || p.filled <= 2 && p.words < 2 || s.misfits(r) || s.Separator == ' ' && p.values > 0 && s.cell(r, 0) == "#"
	case r.spaced && !s.spaced && s.misfits(r) && p.words+p.values < s.nFigures:
		return true
	default:
		return p.values == 0 && p.holes == 0 && s.isNarrow(p) && !s.isCorner(r)
	}
}

// isCorner reports whether a row's one name heads the only column beside R's row names.
func (s *survey) isCorner(r row) bool {
	return s.filled <= 2 && s.reach(r) == 2 && s.cell(r, 0) == "" && s.holdsFigures(1) && !s.holdsFigures(2) && !s.isSentence(s.cell(r, 1))
}

// isNumPyHeader reports whether a row is a # and then a word for each column.
func (s *survey) isNumPyHeader(r row) bool {
	return s.cell(r, 0) == "#" && int(r.width) == s.fields+1 &&
		!slices.ContainsFunc(s.cells(r), func(cell string) bool { return notation.KindOf(cell) != notation.Word })
}

// beats reports whether r is a better header than old, which is above it.
func (s *survey) beats(old, r row) (bool, error) {
	was, p := s.profile(old), s.profile(r)
	overshoots := func(r row) bool { return !s.isWorkbook() && s.reach(r) > s.fields && !s.isNumPyHeader(r) }
	switch {
	case overshoots(old) != overshoots(r):
		return overshoots(old), nil
	case s.isRemark(was.first) != s.isRemark(p.first) && was.distinct <= p.distinct+1:
		return s.isRemark(was.first), nil
	case p.distinct+1 >= was.distinct && (r.afterGap && !s.isNarrow(p) || old.spaced && !r.spaced): // one name may be empty
		return true, nil
	case was.distinct != p.distinct:
		return p.distinct > was.distinct, nil
	case s.oneColumn && strings.Contains(was.first, " ") && !strings.HasSuffix(was.first, "?"):
		return true, nil
	case s.nFigures > 1 && s.Separator == ' ':
		return false, fmt.Errorf("both %s and %s could hold the column names: add %s, with the right number", s.shown(old), s.shown(r), Option("Header", int(r.line)))
	}
	return false, nil
}

// settle returns best, unless that is only a title. Then the first row of the
// table is a case, or has names that are numbers themselves.
func (s *survey) settle(top []row, best int) (int, error) {
	if best != none && !s.isTitle(top[best]) {
		return best, nil
	}
	i := 0
	for i < len(top) && (s.isTitle(top[i]) || s.isMarks(top[i]) || s.areCounts(top[i:])) {
		i++
	}
	if i >= len(top)-1 {
		return best, nil
	} else if s.isMarks(top[i+1]) {
		return i, nil
	}
	names, err := s.judgeFirst(top, i)
	if r := top[max(0, i-1)]; names == none && i > 0 && !top[i].afterGap && !s.misfits(r) && s.profile(r).words > 1 && s.spans(s.cells(r), top[i], 0) {
		return i - 1, nil // which is no title, as it has its words over groups of columns
	}
	return names, err
}

// judgeFirst returns i if that row's numbers are names, such as years, and none if it is a case.
func (s *survey) judgeFirst(top []row, i int) (int, error) {
	r := top[i]
	numbers, next := s.figuresIn(r), s.figuresIn(top[i+1])
	words, corner := s.profile(r).words > 0, s.cell(r, 0) == "" && s.cell(top[i+1], 0) != ""
	labelled := s.kind(r, 0) == notation.Word
	switch {
	case areYears(numbers) && (words || len(numbers) > 1 && !areYears(next)),
		areCounted(numbers) && (words || corner && len(numbers) > 1),
		corner && s.QuotedNames && r.line == 1,                        // as R writes a table of counts
		len(numbers) == 0 && s.profile(r).values > 1 && len(next) > 1: // dates over amounts
		return i, nil
	case words, corner && len(numbers) > 2 && slices.IsSorted(numbers) && !slices.IsSorted(next), labelled && len(numbers) > 2 && areCounted(numbers) && !areCounted(next):
		return none, fmt.Errorf("%s could be the column names or the first case: add %s for names, %s for a case",
			s.shown(r), Option("Header", int(r.line)), Option("NoHeader"))
	}
	return none, nil
}

func (s *survey) figuresIn(r row) []float64 { return numbersIn(s.cells(r)) }

func numbersIn(cells []string) (numbers []float64) {
	for _, cell := range cells {
		if n, ok := notation.ParseNumber(cell); ok {
			numbers = append(numbers, n.Value)
		}
	}
	return numbers
}

func areYears(numbers []float64) bool {
	falling := slices.Clone(numbers)
	slices.Reverse(falling)
	return len(numbers) > 0 && (slices.IsSorted(numbers) || slices.IsSorted(falling)) &&
		!slices.ContainsFunc(numbers, func(v float64) bool { return v < 1900 || v > 2100 || v != math.Trunc(v) })
}

// areCounted reports whether numbers go 1, 2, 3, … or 0, 1, 2, ….
func areCounted(numbers []float64) bool {
	for i, v := range numbers {
		if v != numbers[0]+float64(i) {
			return false
		}
	}
	return len(numbers) > 0 && (numbers[0] == 0 || numbers[0] == 1)
}
