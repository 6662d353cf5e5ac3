package grid

import (
	"fmt"
	"slices"
	"strings"
	"unicode"

	"github.com/nnlab-go/course/nnlab/dataset"
	"github.com/nnlab-go/course/nnlab/dataset/internal/notation"
	"github.com/nnlab-go/course/nnlab/internal/lists"
)

// mostHeadings is the most rows between the names and the first case.
const mostHeadings = 3

// What a row under the names turns out to be.
const (
	firstCase = iota
	oddCase   // which gets a remark
	eitherWay // so the user is asked
	legend    // units or questions, which are passed over
	moreNames // which are joined to the names
)

// takeSubheadings takes the further rows of a heading off the cases. The user's Header,
// or a Skip of such a row, says that a doubtful row is a case.
func (l *layout) takeSubheadings(o dataset.Options) error {
	if l.names == nil || l.oneColumn || len(l.cases) < 2 {
		return nil
	}
	r, sample := l.cases[0], l.cases[:min(len(l.cases), sampleRows)]
	verdict, depth := l.judgeSubheading(r, sample[1:]), 1
	// A row in brackets is no case, and so neither is a row of words above it.
	for i := 0; i < min(mostHeadings, len(sample)-1) && l.profile(sample[i]).values == 0; i++ {
		if verdict < legend && l.profile(sample[i]).filled > 1 && l.standsOut(sample[i], sample[i+1:], false, isBracketedOver) {
			verdict, depth = legend, i+1
		}
	}
	settled := o.Header != 0 || slices.ContainsFunc(o.Skip, func(line int) bool { return line > int(l.names.line) && line < int(r.line) })
	switch {
	case verdict == legend:
		l.pass("a second heading", l.cases[:depth]...)
	case verdict == moreNames && o.Header == 0:
		l.fullNames = joined(l.nameCells(), l.cells(r))
		l.notef("The names on %s were joined to those above; if it is a case, add %s.", l.place(r), Option("Header", int(l.names.line)))
	case verdict >= eitherWay && !settled:
		return fmt.Errorf("%s could be a further heading or the first case: add %s for a heading, %s for a case",
			l.shown(r), skipOption(r), Option("Header", int(l.names.line)))
	case verdict != firstCase:
		l.notef("If %s is a further heading, add %s.", l.shown(r), skipOption(r))
		return nil
	default:
		return nil
	}
	l.cases = l.cases[depth:]
	return l.takeSubheadings(o)
}

func (l *layout) nameCells() []string {
	if l.fullNames == nil && l.names != nil {
		return l.cells(*l.names)
	}
	return l.fullNames
}

// joined puts each name before the cells under it. A merged cell has its text at the left.
func joined(names, under []string) []string {
	full, group := make([]string, max(len(names), len(under))), ""
	copy(full, names)
	for j, cell := range under {
		if full[j] != "" || cell == "" {
			group = full[j]
		}
		full[j] = strings.TrimSpace(group + " " + cell)
	}
	return full
}

// signs is what speaks for a row under the names being a heading too.
type signs struct {
	spans    bool // a name heads several of its cells
	gap      bool // it is empty under the first name, where the cases are not
	offset   bool // that, or it has the first name itself
	numbered bool // its numbers count up, or start again in each group
	far      bool // they are unlike those below
	years    bool
	wordy    bool // it has only words, which read as questions
}

func (l *layout) signsOf(r row, below []row) (s signs) {
	names, start, numbers, p := l.nameCells(), l.start(below[0]), l.figuresIn(r), l.profile(r)
	named := start < len(names) && names[start] != ""
	s.spans = l.spans(names, r, start)
	s.gap = named && l.cell(r, start) == "" && mostly(below, func(b row) bool { return l.cell(b, start) != "" })
	s.offset = s.gap || s.spans && !named && l.kind(r, start) == notation.Word
	s.numbered = len(numbers) > 1 && (areCounted(numbers) && (s.spans || len(numbers) > 2) || startAgain(numbers))
	s.far, s.years = l.standsOut(r, below, true, isFarFrom), l.standsOut(r, below, true, isYearOver)
	s.wordy = p.filled > 1 && p.values+p.holes == 0 && len(below) > 1 && l.standsOut(r, below, false, isWordierThan)
	return s
}

func (s signs) areSure() bool { return s.offset && (s.years || s.spans && (s.numbered || s.far)) }

func (s signs) areDoubtful() bool {
	return s.wordy || s.offset && (s.spans || s.far || s.numbered) || s.spans && s.numbered && s.far
}

// judgeSubheading weighs how a row is laid out under the names, and how it differs from the rows below.
func (l *layout) judgeSubheading(r row, below []row) int {
	s, p, merge := l.signsOf(r, below), l.profile(r), l.Merged[int(l.names.line)]
	switch {
	case l.isLegend(r) && !s.spans:
		return legend
	case l.isLegend(r), s.areSure(), merge.Down && r.line == l.names.line+1:
		return moreNames
	case s.areDoubtful(), s.years && p.values > 1, s.spans && (merge.Across || l.isNarrow(l.profile(*l.names))):
		return eitherWay
	case s.gap, p.values == 0 && p.words > 0 && len(l.figuresIn(below[0])) == 0: // over dates, no column's remark would tell
		return oddCase
	}
	return firstCase
}

// standsOut reports whether all that a row has in the columns of figures, or else in those of
// text, differs in some way from what is below it.
func (l *layout) standsOut(r row, below []row, figures bool, differs func(cell string, column []string) bool) (found bool) {
	for j, cell := range l.cells(r) {
		if cell == "" || l.holdsFigures(j) != figures {
			continue
		}
		if !differs(cell, lists.Map(below, func(b row) string { return l.cell(b, j) })) {
			return false
		}
		found = true
	}
	return found
}

// isFarFrom is for what is no number, or is of another order of size than the column's numbers.
func isFarFrom(cell string, column []string) bool {
	n, ok := notation.ParseNumber(cell)
	numbers := numbersIn(column)
	if len(numbers) < 2 || notation.IsMissingNumber(cell) {
		return false
	}
	low, high := slices.Min(numbers), slices.Max(numbers)
	return !ok || low > 0 && (3*n.Value < low || n.Value > 3*high)
}

func isYearOver(cell string, column []string) bool {
	nearby := func(v float64) bool { return v > 1500 && v < 2500 }
	return areYears(numbersIn([]string{cell})) && len(column) > 1 && !slices.ContainsFunc(numbersIn(column), nearby)
}

func isBracketedOver(cell string, column []string) bool {
	isBracketed := func(text string) bool { return strings.IndexAny(text, "([{") == 0 }
	return isBracketed(cell) && !slices.ContainsFunc(column, isBracketed)
}

// isWordierThan is for a question: no answer is longer, and the answers repeat or have fewer words.
func isWordierThan(cell string, column []string) bool {
	longest := slices.Max(lists.Map(column, func(text string) int { return len(text) }))
	repeats := len(slices.Compact(slices.Sorted(slices.Values(column)))) < len(column)
	terse := !slices.ContainsFunc(column, func(text string) bool { return strings.Count(text, " ") >= strings.Count(cell, " ") })
	return len(cell) >= longest && !slices.Contains(column, cell) && (repeats || terse)
}

// startAgain reports whether numbers repeat in groups, as 1, 2, 3, 1, 2, 3 do.
func startAgain(numbers []float64) bool {
	period := 1 + slices.Index(numbers[1:], numbers[0])
	return period > 1 && len(numbers)%period == 0 && slices.Equal(numbers[period:], numbers[:len(numbers)-period])
}

// spans reports whether a name heads more than one of a row's cells: the next has none, or the same.
func (s *survey) spans(names []string, r row, start int) bool {
	names = slices.Concat(names, make([]string, r.width)) // a workbook's row ends with its last value
	for j := start + 1; j < int(r.width); j++ {
		left, name := names[j-1], names[j]
		if left != "" && (name == "" || name == left) && s.cell(r, j-1) != "" && s.cell(r, j) != "" {
			return true
		}
	}
	return false
}

// isLegend reports whether a row holds units or questions: it has no figure at all,
// and is not a case with one stray word.
func (l *layout) isLegend(r row) bool {
	p, text := l.profile(r), strings.Join(l.cells(r), "")
	withUnits := !slices.ContainsFunc(l.cells(r), func(cell string) bool { return cell == "" || !unicode.IsDigit(rune(cell[0])) }) // as 180 cm
	if p.values > 0 || withUnits {
		return false
	} else if p.words == 0 { // a dash says that there is no unit
		return p.holes == p.filled && strings.Trim(text, "-") == ""
	}
	// Beside a label, single words may be "ill" and "absent".
	wordy := strings.ContainsFunc(text, func(sign rune) bool { return !unicode.IsLetter(sign) })
	return p.filled == p.words+p.holes || p.words > 1 && p.distinct == p.filled && wordy
}
