package notation

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

// Trim takes off padding, the invisible kinds included.
func Trim(cell string) string { return strings.TrimFunc(cell, isPadding) }

func isPadding(r rune) bool {
	return unicode.IsSpace(r) || r == 0 || r == '\x1a' || r == '\u200b' || r == '\ufeff'
}

// tidy makes text that looks the same be the same.
func tidy(cell string) string {
	return strings.ReplaceAll(norm.NFC.String(cell), "\u00a0", " ")
}

// Text reads a trimmed cell as text. It undoes [Guard], and leaves other
// apostrophes alone, as in 't Zandt and '2'.
func Text(cell string) string {
	if text, ok := strings.CutPrefix(cell, "'"); ok {
		text = strings.TrimSuffix(text, "'")
		if Guard(text) == cell {
			return text
		}
	}
	return tidy(cell)
}

// Guard puts a spreadsheet's apostrophe before text that would otherwise be
// taken for something else: a formula, a number or a missing value.
func Guard(text string) string {
	switch {
	case !isSpecial(text):
		return text
	case needsClosing(text):
		return "'" + text + "'"
	}
	return "'" + text
}

// GuardAmongText is [Guard] for a column that will be read as text in any case.
// It leaves alone what is safe there, such as 007 and -5.
func GuardAmongText(text string) string {
	if IsMissing(text) {
		return Guard(text)
	}
	return GuardName(text)
}

// GuardName is [GuardAmongText] for a column's name, which may well be NA.
func GuardName(text string) string {
	if isFormula(text) || Text(Trim(text)) != text {
		return Guard(text)
	}
	return text
}

func isSpecial(text string) bool {
	return text != "" && (text[0] == '\'' || isFormula(text) || IsMark(text) || tidy(Trim(text)) != text || KindOf(text) != Word)
}

// IsMark reports whether a cell is one of the course's marks, i and o.
func IsMark(cell string) bool { return len(cell) == 1 && strings.ContainsAny(cell, "ioIO") }

func isFormula(text string) bool {
	_, plainNumber := parseShort(text)
	return strings.IndexByte("=+-@", text[0]) >= 0 && !plainNumber
}

// needsClosing reports whether the end of text would be trimmed, or look closed already.
func needsClosing(text string) bool {
	last, _ := utf8.DecodeLastRuneInString(text)
	return isPadding(last) || last == '\''
}
