package delimited

import (
	"bytes"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/nnlab-go/course/nnlab/dataset"
	"github.com/nnlab-go/course/nnlab/dataset/internal/grid"
	"github.com/nnlab-go/course/nnlab/dataset/internal/notation"
	"github.com/nnlab-go/course/nnlab/internal/lists"
)

// noSeparator is a sign that no text has, so that each line is one cell.
const noSeparator = '\x1f'

// fit is how well a separator suits the head of a file.
type fit struct {
	separator rune
	rows      int     // that have the usual number of cells, more than one
	first     int     // the first of those
	width     int     // and that number
	decimals  bool    // commas that may be decimal ones: they cut no row of names
	named     bool    // the first of the rows has no digit, as a row of names
	amounts   float64 // the share of numbers and codes in the rows that have any
}

// guessSeparator returns the separator that gives the most rows of one length. Of
// two that tie, the one that is less likely to be part of a value wins.
func guessSeparator(head []byte, o dataset.Options) (rune, error) {
	best := fit{separator: noSeparator}
	for _, separator := range "\t;,| " {
		if !bytes.ContainsRune(head, separator) && (separator != ' ' || !bytes.ContainsRune(head, '\t')) {
			continue
		}
		// A quotation that is left open ends the sample early, which counts against this separator.
		g, err := dialect{separator: separator}.split(head)
		if errors.Is(err, errTooWide) && best.rows == 0 {
			return 0, err
		}
		if f := fitOf(g); separator != ' ' && f.rows > best.rows || separator == ' ' && spacesBeat(f, best) && (f.amounts > 0 || isAligned(head)) {
			best = f
		}
	}
	return orOneColumn(best, head, o)
}

// spacesBeat asks more of spaces than of a sign, since any sentence has them and a
// title may have as many words as the table has columns.
func spacesBeat(spaces, sign fit) bool {
	switch {
	case sign.separator != '\t' && sign.width > spaces.width && sign.rows > 1 && !sign.decimals: // one broken line must not decide
	case sign.separator != '\t' && sign.named && sign.rows > 1:
		return spaces.rows > sign.rows+sign.first+1
	case spaces.amounts > sign.amounts && sign.decimals:
		return spaces.rows >= sign.rows
	case spaces.amounts > sign.amounts, sign.decimals:
		return spaces.rows > sign.rows
	}
	return spaces.rows > sign.rows+1
}

func fitOf(g *grid.Grid) fit {
	rows := usualRows(g)
	if len(rows) == 0 {
		return fit{separator: g.Separator}
	}
	// A title or a note may happen to have as many commas as the table.
	if g.Separator == ',' && slices.ContainsFunc(rows, func(i int) bool { return !g.Spaced(i) }) {
		first, last := rows[0], rows[len(rows)-1]
		rows = slices.DeleteFunc(rows, func(i int) bool {
			return (i == first || i == last) && g.Spaced(i) && strings.Contains(strings.Join(g.Cells(i), ""), " ")
		})
	}
	f, figures, cells := fit{separator: g.Separator, rows: len(rows), first: rows[0], width: g.Width(rows[0])}, 0, 0
	f.named = !strings.ContainsAny(strings.Join(g.Cells(f.first), ""), "0123456789")
	for _, i := range rows {
		if found := lists.Filter(g.Cells(i), isFigure); len(found) > 0 {
			figures, cells = figures+len(found), cells+g.Width(i)
			f.decimals = f.decimals || i == f.first && g.Separator == ',' && !g.Spaced(i)
		}
	}
	f.amounts = float64(figures) / float64(max(1, cells))
	return f
}

// usualRows lists the rows that have the most common number of cells, above one.
func usualRows(g *grid.Grid) (usual []int) {
	byWidth := map[int][]int{}
	for i := range g.Rows() {
		if width := g.Width(i); width > 1 {
			byWidth[width] = append(byWidth[width], i)
			if len(byWidth[width]) >= len(usual) {
				usual = byWidth[width]
			}
		}
	}
	return usual
}

func isFigure(cell string) bool {
	kind := notation.KindOf(cell)
	return kind == notation.Amount || kind == notation.Code && !strings.ContainsAny(cell, " \t;,|")
}

// orOneColumn returns the best separator, unless it only cuts a stray line, or
// numbers such as 1,5 and 1 000 under one name.
func orOneColumn(best fit, head []byte, o dataset.Options) (rune, error) {
	lines, _ := dialect{separator: noSeparator}.records(head)
	numbers, firstNumber, cutsWords := best.countWhole(lines)
	// Over numbers that all have a comma, "age, test score" can be one name or two.
	twoNames := best.separator == ',' && numbers <= best.rows && firstNumber > 0 && strings.Count(lines.Cells(firstNumber - 1)[0], ",") == 1
	switch {
	case best.rows == 1 && lines.Rows() > 2 && (best.first > 0 || firstNumber > 1), !cutsWords && numbers > best.rows, best.separator == ' ' && isList(lines):
		return noSeparator, nil
	case cutsWords, numbers == 0, best.separator != ',' && best.separator != ' ':
		return best.separator, nil
	case numbers < lines.Rows() && !twoNames, o.Decimal == ",":
		return noSeparator, nil
	case best.separator == ' ':
		return ' ', nil
	}
	return 0, fmt.Errorf("a line such as %s could be two values or one number: add %s for two columns, %s for one",
		grid.Quote(lines.Cells(firstNumber)[0]), grid.Option("Separator", ","), grid.Option("Separator", "none"))
}

// countWhole counts the lines that are one number if they are not cut, and says
// whether the separator cuts any other line that is not prose.
func (f fit) countWhole(lines *grid.Grid) (numbers, first int, cutsWords bool) {
	for i := range lines.Rows() {
		if line := lines.Cells(i)[0]; notation.KindOf(line) == notation.Amount {
			numbers++
			if numbers == 1 {
				first = i
			}
		} else if i >= f.first && strings.ContainsRune(line, f.separator) && !isProse(line, f.separator) {
			cutsWords = true
		}
	}
	return numbers, first, cutsWords
}

// isList reports whether lines are one word above phrases such as Hall 1.
func isList(lines *grid.Grid) bool {
	if lines.Rows() < 2 || strings.Contains(lines.Cells(0)[0], " ") {
		return false
	}
	start, rest, _ := strings.Cut(lines.Cells(1)[0], " ")
	return notation.KindOf(start) != notation.Amount && isFigure(rest) && !strings.Contains(start, `"`)
}

// isProse reports whether a line's commas are those of a title or a note.
func isProse(line string, separator rune) bool {
	return separator == ',' && strings.Contains(line, ", ") && notation.KindOf(notation.Trim(line[:strings.IndexByte(line, ',')])) == notation.Word &&
		strings.Count(line, " ") > strings.Count(line, ",")
}
