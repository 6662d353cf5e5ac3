// Package notation knows how people and programs write one cell of a table.
package notation

import (
	"strings"
	"time"
	"unicode"
)

// Kind is what a cell looks like by itself.
type Kind int

// The kinds. A Code is digits that are not an amount: 007, a date, a time.
const (
	Blank Kind = iota
	Missing
	Amount
	Code
	Word
)

// KindOf tells the kind of a trimmed cell.
func KindOf(cell string) Kind {
	if cell == "" {
		return Blank
	} else if _, ok := ParseNumber(cell); ok {
		return Amount
	} else if IsMissingNumber(cell) {
		return Missing
	} else if cell[0]-'0' <= 9 && !strings.ContainsFunc(cell, func(r rune) bool { return unicode.IsLetter(r) && r != 'T' && r != 'Z' }) {
		return Code
	}
	return Word
}

// IsMissing reports whether a cell stands for no value in any column.
func IsMissing(cell string) bool {
	switch cell {
	case "", "NA", "N/A", "n/a", "<NA>", "NaN", "nan", "NULL", "#N/A", "#N/B", "#NV", "#GETTING_DATA":
		return true
	}
	// A spreadsheet's error in any language, such as #DIV/0! or #NAAM?, or LibreOffice's Err:502.
	if cell[0] == '#' && len(cell) > 4 {
		return strings.ContainsAny(cell[len(cell)-1:], "!?") && cell == strings.ToUpper(cell) && !strings.Contains(cell, " ")
	}
	return len(cell) == len("Err:502") && strings.HasPrefix(cell, "Err:5")
}

// IsMissingNumber adds what stands for no value only among numbers. In a column of
// text, - may be a stimulus, Nan a name and None an answer.
func IsMissingNumber(cell string) bool {
	if cell != "" && len(cell) <= len("n.v.t.") && (cell[0]|0x20 == 'n' || cell[0] < 'A' || cell[0] > 'z') {
		switch strings.ToLower(cell) {
		case "na", "n/a", "n.a.", "nan", "null", "none", "nvt", "n.v.t.", ".", "..", "...", "…", "?", "-", "--", "–", "—", "−", ":":
			return true
		}
	}
	return IsMissing(cell)
}

// IsCompactDate reports whether a cell could be a date such as 20240131.
func IsCompactDate(cell string) bool {
	if len(cell) != len("20060102") || cell < "1900" || cell > "2100" {
		return false
	}
	_, err := time.Parse("20060102", cell)
	return err == nil
}
