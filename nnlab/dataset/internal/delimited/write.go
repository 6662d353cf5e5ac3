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
func WriteClean(w io.Writer, t dataset.Table) error { return write(w, t, clean) }

// Encode returns a file that holds all of a table, marks included. If exact, a
// first line tells [Read] not to look for titles, notes or another separator.
func Encode(t dataset.Table, exact bool) []byte {
	var file bytes.Buffer
	form := whole
	if exact {
		file.WriteString(exactLine)
		form = guarded
	}
	_ = write(&file, t, form) // a buffer cannot fail
	if slices.ContainsFunc(file.Bytes(), func(c byte) bool { return c >= 0x80 }) {
		return append([]byte("\ufeff"), file.Bytes()...) // without which Excel garbles accents
	}
	return file.Bytes()
}

// form is how much a file holds for the sake of reading it back.
type form int

const (
	clean   form = iota // nothing
	whole               // marks, and apostrophes where they seem needed
	guarded             // marks, and apostrophes wherever they could be needed
)

func write(w io.Writer, t dataset.Table, f form) error {
	columns, out := t.Columns(), csv.NewWriter(w)
	record, marks, cells := make([]string, len(columns)), make([]string, len(columns)), make([]func(int) string, len(columns))
	for j, c := range columns {
		record[j], marks[j], cells[j] = notation.GuardName(valid(c.Name)), string(c.Mark), cellWriter(c, f)
	}
	put := func(record []string) {
		for j := 0; f == guarded && j < len(record); j++ { // encoding/csv reads \r\n as \n
			record[j] = strings.ReplaceAll(record[j], "\r\n", "\r\r\n")
		}
		_ = out.Write(record) // Error returns the first failure
	}
	put(record)
	if f != clean && strings.Join(marks, "") != "" {
		put(marks)
	}
	for row := range t.Len() {
		for j, cell := range cells {
			record[j] = cell(row)
		}
		if f != clean && !slices.ContainsFunc(record, func(cell string) bool { return cell != "" }) {
			record[0] = "NA" // an empty row would be passed over
		} else if len(record) == 1 && record[0] == "" { // and so would an empty line
			out.Flush()
			_, _ = io.WriteString(w, `""`)
		}
		put(record)
	}
	out.Flush()
	return out.Error()
}

func cellWriter(c dataset.Column, f form) func(row int) string {
	switch {
	case !c.IsText():
		return c.Text
	case f == guarded, f == whole && looksLikeNumbers(c):
		return func(row int) string { return notation.Guard(valid(c.Text(row))) }
	}
	return func(row int) string { return notation.GuardAmongText(valid(c.Text(row))) }
}

func valid(text string) string { return strings.ToValidUTF8(text, "?") }

// looksLikeNumbers reports whether a column of text would be read as numbers, stray words or not.
func looksLikeNumbers(c dataset.Column) bool {
	amounts, words := 0, 0
	for row := range c.Len() {
		text := c.Text(row)
		switch kind := notation.KindOf(text); {
		case kind == notation.Amount:
			amounts++
		case kind == notation.Code && notation.IsDigits(text):
			return false
		case kind == notation.Code, kind == notation.Word:
			words++
		}
	}
	return amounts >= words && (c.Doubt == "" || words == 0)
}
