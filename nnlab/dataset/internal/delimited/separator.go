package delimited

import (
	"bytes"
	"fmt"
	"slices"
	"strings"

	"github.com/nnlab-go/course/nnlab/dataset"
	"github.com/nnlab-go/course/nnlab/dataset/internal/grid"
	"github.com/nnlab-go/course/nnlab/dataset/internal/notation"
)

// noSeparator is a sign that no text has, so that each line is one cell.
const noSeparator = '\x1f'

// fit is how well a separator suits the head of a file.
type fit struct {
	separator rune
	rows      int     // that have the usual number of cells, more than one
	first     int     // the first of those
	amounts   float64 // the share of numbers among the cells of those that have any
}

// guessSeparator returns the separator that gives the most rows of one length. Of
// two that tie, the one that is less likely to be part of a value wins.
func guessSeparator(head []byte, o dataset.Options) (rune, error) {
	best := fit{separator: noSeparator}
	for _, separator := range "\t;,|" {
		if bytes.ContainsRune(head, separator) {
			if f := try(separator, head); f.rows > best.rows {
				best = f
			}
		}
	}
	// Any sentence has spaces, so they must also bring out numbers, or line up.
	f := try(' ', head)
	margin := min(best.rows, 1) // a title may have as many words as the table has columns
	if f.rows >= best.rows && f.amounts > best.amounts || f.rows > best.rows+margin && (f.amounts > 0 || isAligned(head)) {
		best = f
	}
	return orOneColumn(best, head, o)
}

func try(separator rune, head []byte) fit {
	// A quotation that is left open ends the sample early, which counts against this separator.
	g, _ := dialect{separator: separator}.split(slices.Clone(head))
	return fitOf(g)
}

func fitOf(g *grid.Grid) fit {
	widths, counts, usual := make([]int, g.Rows()), map[int]int{}, 0
	for i := range widths {
		widths[i] = len(g.Cells(i))
		if counts[widths[i]]++; widths[i] > 1 && counts[widths[i]] >= counts[usual] {
			usual = widths[i]
		}
	}
	amounts, cells := 0, 0
	for i, width := range widths {
		if width != usual {
			continue
		}
		found := slices.DeleteFunc(g.Cells(i), func(cell string) bool { return notation.KindOf(cell) != notation.Amount })
		if len(found) > 0 {
			amounts, cells = amounts+len(found), cells+usual
		}
	}
	return fit{g.Separator, counts[usual], slices.Index(widths, usual), float64(amounts) / float64(max(1, cells))}
}

// orOneColumn returns the best separator, unless it only cuts a stray line, or
// numbers such as 1,5 and 1 000 under one name.
func orOneColumn(best fit, head []byte, o dataset.Options) (rune, error) {
	lines, _ := dialect{separator: noSeparator}.split(slices.Clone(head))
	numbers, cutsWords := 0, false
	for i := range lines.Rows() {
		if line := lines.Cells(i)[0]; notation.KindOf(line) == notation.Amount {
			numbers++
		} else if i >= best.first && strings.ContainsRune(line, best.separator) && !isProse(line, best.separator) {
			cutsWords = true
		}
	}
	switch {
	case best.rows == 1 && lines.Rows() > 2 && best.first > 0, !cutsWords && numbers > best.rows:
		return noSeparator, nil
	case cutsWords, numbers == 0, best.separator != ',' && best.separator != ' ':
		return best.separator, nil
	case numbers < lines.Rows(), o.Decimal == ",":
		return noSeparator, nil
	case best.separator == ' ':
		return ' ', nil
	}
	return 0, fmt.Errorf("line 1 (%s) could be two values or one number: add %s for two columns, %s for one",
		grid.Quote(lines.Cells(0)[0]), grid.Option("Separator", ","), grid.Option("Separator", "none"))
}

// isProse reports whether a line's commas are those of a title or a note.
func isProse(line string, separator rune) bool {
	return separator == ',' && strings.Contains(line, ", ") && notation.KindOf(notation.Trim(line[:strings.IndexByte(line, ',')])) == notation.Word &&
		strings.Count(line, " ") > strings.Count(line, ",")
}
