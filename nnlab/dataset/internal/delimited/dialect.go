package delimited

import (
	"bytes"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/nnlab-go/course/nnlab/dataset"
	"github.com/nnlab-go/course/nnlab/dataset/internal/grid"
	"github.com/nnlab-go/course/nnlab/dataset/internal/notation"
)

// dialect is how a file's lines are cut into cells.
type dialect struct {
	separator       rune
	oneColumn       bool // the separator is one that no text has
	exact           bool
	skip, firstLine int // the bytes before the table's first line, and that line's number
}

// exactLine heads a file of nnlab's own whose layout could be taken for another.
const exactLine = "# nnlab: the next line has the names, and no line is a note\n"

// separators lists the candidates. Of two that fit equally well the first wins,
// since it is less likely to be part of a value.
const separators = "\t;,| "

func findDialect(text []byte, o dataset.Options) (d dialect, err error) {
	d.firstLine = 1
	first, _, _ := bytes.Cut(text, []byte("\n"))
	hint, hinted := strings.CutPrefix(strings.ToLower(strings.Trim(string(first), "\" \r")), "sep=")
	if d.exact = bytes.HasPrefix(first, []byte(strings.TrimSpace(exactLine))); d.exact || hinted {
		d.skip, d.firstLine = min(len(text), len(first)+1), 2
	}
	switch {
	case o.Separator != "":
		d.separator, err = separatorNamed(o.Separator)
	case hinted && hint != "":
		d.separator, err = separatorNamed(strings.Replace(hint, `\t`, "\t", 1)[:1])
	case d.exact:
		d.separator = ','
	default:
		d.separator, err = guessSeparator(head(text[d.skip:]), o)
	}
	if d.oneColumn = d.separator == 0; d.oneColumn {
		d.separator = '\x1f'
	}
	return d, err
}

func separatorNamed(name string) (rune, error) {
	if sign, ok := map[string]rune{"tab": '\t', `\t`: '\t', "space": ' ', "spaces": ' ', "comma": ',', "semicolon": ';', "none": 0}[strings.ToLower(name)]; ok {
		return sign, nil
	}
	if len(name) != 1 || name[0] >= utf8.RuneSelf || strings.ContainsAny(name, "\"\r\n\x00") {
		return 0, fmt.Errorf("%q cannot separate values: give one sign such as \";\", or \"tab\", \"spaces\" or \"none\"", name)
	}
	return rune(name[0]), nil
}

// head returns the first few hundred whole lines, or fewer if they are long.
func head(text []byte) []byte {
	const mostLines, leastLines, enoughBytes = 300, 10, 1 << 18
	end, count := 0, 0
	for line := range bytes.Lines(text) {
		if end, count = end+len(line), count+1; count == mostLines || count >= leastLines && end > enoughBytes {
			break
		}
	}
	return text[:end]
}

// fit is how well a separator suits the head of a file.
type fit struct {
	rows    int     // that have the usual number of cells, more than one
	first   int     // the first of those
	amounts float64 // the share of their cells that are numbers
}

// guessSeparator returns the separator that gives the most rows of one length, or
// 0 for a single column.
func guessSeparator(head []byte, o dataset.Options) (rune, error) {
	var best fit
	var chosen rune
	for _, separator := range separators {
		if !bytes.ContainsRune(head, separator) && separator != ' ' {
			continue
		}
		// A quotation that is left open ends the sample early, which counts against this separator.
		g, _ := dialect{separator: separator}.split(head, 1)
		f := fitOf(g)
		if separator == ' ' && f.amounts == 0 && !isAligned(head) {
			continue // words in a sentence
		}
		if f.rows > best.rows || f.rows == best.rows && f.amounts > best.amounts && separator != ',' {
			best, chosen = f, separator
		}
	}
	whole, _ := dialect{separator: '\x1f'}.split(head, 1)
	numbers, splitWords := 0, false
	for i := range whole.Rows() {
		line := whole.Cells(i)[0]
		if notation.KindOf(line) == notation.Amount {
			numbers++
		} else if strings.ContainsRune(line, chosen) && (numbers > 0 || i == best.first && i+1 < whole.Rows() && !strings.Contains(line, ", ")) {
			splitWords = true
		}
	}
	switch {
	case chosen == 0, best.rows == 1 && whole.Rows() > 2 && best.first > 0:
		return 0, nil
	case splitWords || numbers == 0 || 2*numbers < whole.Rows() || chosen != ',' && chosen != ' ':
		return chosen, nil
	case numbers < whole.Rows() || best.rows < numbers || o.Decimal == ",":
		return 0, nil // one column of numbers such as 1,5 or 1 000
	case chosen == ' ':
		return chosen, nil
	}
	return 0, fmt.Errorf("line 1 (%s) could be two values or one number: add %s for two columns, %s for one",
		grid.Quote(whole.Cells(0)[0]), grid.Option("Separator", ","), grid.Option("Separator", "none"))
}

func fitOf(g *grid.Grid) (f fit) {
	widths, counts, usual := make([]int, g.Rows()), map[int]int{}, 0
	for i := range widths {
		widths[i] = len(g.Cells(i))
		if counts[widths[i]]++; widths[i] > 1 && counts[widths[i]] >= counts[usual] {
			usual = widths[i]
		}
	}
	f.rows, f.first = counts[usual], slices.Index(widths, usual)
	for i, width := range widths {
		if width != usual {
			continue
		}
		for _, cell := range g.Cells(i) {
			if kind := notation.KindOf(cell); kind == notation.Amount || kind == notation.Missing {
				f.amounts += 1 / float64(f.rows*usual)
			}
		}
	}
	return f
}
