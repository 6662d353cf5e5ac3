package delimited

import (
	"bytes"
	"fmt"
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
	end, count := 0, 0
	for line := range bytes.Lines(text) {
		end += len(line)
		count++
		if count == mostLines || count >= leastLines && end > enoughBytes {
			break
		}
	}
	return text[:end]
}
