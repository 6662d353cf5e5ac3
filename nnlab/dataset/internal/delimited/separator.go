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
	prose     int     // of those, titles and notes whose commas happen to fit
	first     int     // the first row that fits
	amounts   float64 // the share of numbers among the cells of those that have any
}

// guessSeparator returns the separator that gives the most rows of one length. Of
// two that tie, the one that is less likely to be part of a value wins.
func guessSeparator(head []byte, o dataset.Options) (rune, error) {
	best := fit{separator: noSeparator}
	for _, separator := range "\t;,|" {
		if bytes.ContainsRune(head, separator) {
			if f := try(separator, head); f.rows-f.prose > best.rows {
				best = f
			}
		}
	}
	if f := try(' ', head); spacesBeat(f, best) && (f.amounts > 0 || isAligned(head)) {
		best = f
	}
	return orOneColumn(best, head, o)
}

// spacesBeat asks more of spaces than of a sign, since any sentence has them and a
// title may have as many words as the table has columns.
func spacesBeat(spaces, sign fit) bool {
	switch {
	case spaces.amounts > sign.amounts:
		return spaces.rows >= sign.rows
	case spaces.amounts == sign.amounts:
		return spaces.rows > sign.rows-sign.prose+1
	}
	return spaces.rows > sign.rows+1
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
	amounts, cells, spaced := 0, 0, 0
	for i, width := range widths {
		if width != usual {
			continue
		}
		if g.Spaced(i) {
			spaced++
		}
		found := slices.DeleteFunc(g.Cells(i), func(cell string) bool { return notation.KindOf(cell) != notation.Amount })
		if len(found) > 0 {
			amounts, cells = amounts+len(found), cells+usual
		}
	}
	if g.Separator != ',' || 2*spaced > counts[usual] {
		spaced = 0
	}
	return fit{g.Separator, counts[usual], spaced, slices.Index(widths, usual), float64(amounts) / float64(max(1, cells))}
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
