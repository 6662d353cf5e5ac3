package delimited

import (
	"bytes"
	"encoding/csv"
	"io"
	"slices"
	"strings"

	"github.com/nnlab-go/course/nnlab/dataset"
	"github.com/nnlab-go/course/nnlab/dataset/internal/notation"
)

// WriteClean writes one row of names and then the cases, with commas, decimal
// points and nothing for a missing value.
func WriteClean(w io.Writer, t dataset.Table) error { return write(w, t, false) }

// Encode returns a file that holds all of a table, marks included. If exact, a
// first line tells [Read] not to look for titles, notes or another separator.
func Encode(t dataset.Table, exact bool) []byte {
	var file bytes.Buffer
	if exact {
		file.WriteString(exactLine)
	}
	_ = write(&file, t, true) // a buffer cannot fail
	if slices.ContainsFunc(file.Bytes(), func(c byte) bool { return c >= 0x80 }) {
		return append([]byte("\ufeff"), file.Bytes()...) // without which Excel garbles accents
	}
	return file.Bytes()
}

// write writes the table; if whole, also what a reader needs to get all of it back.
func write(w io.Writer, t dataset.Table, whole bool) error {
	columns, out := t.Columns(), csv.NewWriter(w)
	record, marks, cells := make([]string, len(columns)), make([]string, len(columns)), make([]func(int) string, len(columns))
	for j, c := range columns {
		record[j], marks[j], cells[j] = guardAmongText(c.Name), string(c.Mark), cellWriter(c, whole)
	}
	_ = out.Write(record) // Error returns the first failure
	if whole && strings.Join(marks, "") != "" {
		_ = out.Write(marks)
	}
	for row := range t.Len() {
		for j, cell := range cells {
			record[j] = cell(row)
		}
		if whole && !slices.ContainsFunc(record, func(cell string) bool { return cell != "" }) {
			record[0] = "NA" // an empty row would be passed over
		}
		_ = out.Write(record)
	}
	out.Flush()
	return out.Error()
}

func cellWriter(c dataset.Column, whole bool) func(row int) string {
	switch {
	case !c.IsText() && whole && looksLikeDates(c):
		return func(row int) string { return strings.TrimPrefix(c.Text(row)+".0", ".0") }
	case !c.IsText():
		return c.Text
	case whole && looksLikeNumbers(c):
		return func(row int) string { return notation.Guard(strings.ToValidUTF8(c.Text(row), "?")) }
	}
	return func(row int) string {
		if whole && row == 0 && notation.IsMark(c.Text(row)) {
			return notation.Guard(c.Text(row))
		}
		return guardAmongText(c.Text(row))
	}
}

func guardAmongText(text string) string {
	return notation.GuardAmongText(strings.ToValidUTF8(text, "?"))
}

// looksLikeNumbers reports whether a column of text would be read as numbers, stray words or not.
func looksLikeNumbers(c dataset.Column) bool {
	amounts, words := 0, 0
	for row := range c.Len() {
		text := c.Text(row)
		switch kind := notation.KindOf(text); {
		case kind == notation.Amount:
			amounts++
		case kind == notation.Code && strings.Trim(text, "0123456789") == "":
			return false
		case kind == notation.Code, kind == notation.Word:
			words++
		}
	}
	return amounts >= words && (c.Doubt == "" || words == 0) && !looksLikeDates(c)
}

func looksLikeDates(c dataset.Column) bool {
	for row := range c.Len() {
		if !c.IsMissing(row) && !notation.IsCompactDate(c.Text(row)) {
			return false
		}
	}
	return c.Len()-c.Missing() > 1
}
