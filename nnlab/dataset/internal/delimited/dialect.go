package delimited

import (
	"bytes"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/nnlab-go/course/nnlab/dataset"
)

// dialect is how a file's lines are cut into cells.
type dialect struct {
	separator rune
	exact     bool // the file is one of nnlab's own, headed by exactLine
	above     int  // the lines that were taken off the top
}

// exactLine heads a file of nnlab's own whose layout could be taken for another.
const exactLine = "# nnlab: the next line has the names, and no line is a note\n"

func isExact(text []byte) bool { return bytes.HasPrefix(text, []byte(strings.TrimSpace(exactLine))) }

// findDialect also returns the text without a first line that only states the dialect.
func findDialect(text []byte, o dataset.Options) (d dialect, body []byte, err error) {
	first, rest, _ := bytes.Cut(text, []byte("\n"))
	hint, hinted := strings.CutPrefix(strings.ToLower(strings.Trim(string(first), "\" \r")), "sep=")
	d.exact = isExact(first)
	if d.exact || hinted {
		text, d.above = rest, 1
	}
	if !d.exact && o.Separator == "" {
		text = withoutPadding(withoutPadding(text, ",", ";\t"), ";", ",\t")
	}
	switch {
	case o.Separator != "":
		d.separator, err = separatorNamed(o.Separator)
	case hinted && hint != "":
		d.separator, err = separatorNamed(strings.Replace(hint, `\t`, "\t", 1)[:1])
	case d.exact:
		d.separator = ','
	default:
		d.separator, err = guessSeparator(head(text), o)
	}
	return d, text, err
}

// withoutPadding undoes what a spreadsheet does to a file that it opens with the wrong separator
// and saves: it fills up each line to the same number of that sign, which the names do not have.
func withoutPadding(text []byte, sign, others string) []byte {
	lines := strings.Split(strings.TrimSpace(strings.ReplaceAll(string(head(text)), "\r", "")), "\n")
	names := slices.IndexFunc(lines, func(line string) bool { return strings.ContainsAny(strings.TrimRight(line, sign), sign+others) })
	uneven := slices.ContainsFunc(lines, func(line string) bool { return strings.Count(line, sign) != strings.Count(lines[0], sign) })
	if names < 0 || uneven || !strings.HasSuffix(lines[0], sign) || strings.Contains(strings.TrimRight(lines[names], sign), sign) ||
		!strings.ContainsAny(strings.Join(lines[names+1:], ""), others) {
		return text
	}
	return regexp.MustCompile(`(?m)`+sign+`+(\r?)$`).ReplaceAll(text, []byte("$1"))
}

func separatorNamed(name string) (rune, error) {
	if sign, ok := map[string]rune{"tab": '\t', `\t`: '\t', "space": ' ', "spaces": ' ', "comma": ',', "semicolon": ';', "none": noSeparator}[strings.ToLower(name)]; ok {
		return sign, nil
	}
	if len(name) != 1 || name[0] >= utf8.RuneSelf || strings.ContainsAny(name, "\"\r\n\x00") {
		return 0, fmt.Errorf("%q cannot separate values: give one sign such as \";\", or \"tab\", \"spaces\" or \"none\"", name)
	}
	return rune(name[0]), nil
}

// head returns the first hundred or so whole lines, or fewer if they are long.
func head(text []byte) []byte {
	const mostLines, leastLines, enoughBytes = 120, 10, 1 << 18
	end := 0
	for count := 0; count < mostLines && end < len(text) && (count < leastLines || end <= enoughBytes); count++ {
		line, _, _ := bytes.Cut(text[end:], []byte("\n"))
		end += len(line) + 1
	}
	return text[:min(end, len(text))]
}
