package workbook

import (
	"archive/zip"
	"bufio"
	"bytes"
	"encoding/xml"
	"fmt"
	"io"
	"math"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/nnlab-go/course/nnlab/dataset"
	"github.com/nnlab-go/course/nnlab/internal/lists"
)

// excelize makes the workbook and its sheets, but has no way to fill them that both
// keeps numbers whole and fits in memory: its stream writer cuts them off at 15
// digits, and its other calls take 700 bytes a cell, or 8 GB for a million rows of
// twelve. So the rows are put into each sheet while excelize packs it.

// packer is excelize's archive.
type packer struct {
	*zip.Writer
	sheets map[string]dataset.Table // by the name of their part
	bold   int                      // the style of the names
}

func (p packer) Create(name string) (io.Writer, error) {
	part, err := p.Writer.Create(name)
	if t, isSheet := p.sheets[name]; isSheet {
		return filler{part, t, p.bold}, err
	}
	return part, err
}

// filler is given an empty sheet, and writes it with a table's rows.
type filler struct {
	part  io.Writer
	table dataset.Table
	bold  int
}

func (f filler) Write(empty []byte) (int, error) {
	top, bottom, found := bytes.Cut(empty, []byte("</sheetData>"))
	if !found {
		return 0, io.ErrUnexpectedEOF
	}
	out := bufio.NewWriterSize(f.part, 64<<10) // whose Flush returns the first error
	_, _ = out.Write(top)
	rows, cell := cellsOf(f.table)
	letters := lists.Make(len(f.table.Names()), lettersOf)
	for row := range rows {
		number, style := strconv.Itoa(row+1), ""
		if row == 0 {
			style = fmt.Sprintf(` s="%d"`, f.bold)
		}
		put(out, `<row r="`, number, `">`)
		for j, letter := range letters {
			if value := cell(row, j); value != nil {
				put(out, `<c r="`, letter, number, `"`, style)
				putValue(out, value)
			}
		}
		put(out, "</row>")
	}
	put(out, "</sheetData>", string(bottom))
	return len(empty), out.Flush()
}

func put(out *bufio.Writer, pieces ...string) {
	for _, piece := range pieces {
		_, _ = out.WriteString(piece)
	}
}

// putValue ends a cell. Text is typed as text, so it is never a formula.
func putValue(out *bufio.Writer, value any) {
	if v, isNumber := value.(float64); !isNumber {
		put(out, ` t="inlineStr"><is><t xml:space="preserve">`)
		_ = xml.EscapeText(out, escaped(value.(string)))
		put(out, "</t></is></c>")
	} else if math.IsInf(v, 0) { // which a sheet has no number for
		put(out, ` t="str"><v>`, dataset.FormatNumber(v), "</v></c>")
	} else {
		put(out, "><v>", dataset.FormatNumber(v), "</v></c>")
	}
}

// escaped writes what XML cannot hold as a workbook does, like _x001B_, and so
// also each _ that could start such a code.
func escaped(text string) (out []byte) {
	for i, r := range text {
		if r < ' ' && r != '\n' && r != '\t' || r == 0xfffe || r == 0xffff || strings.HasPrefix(text[i:], "_x") && startsWithCode(text[i+2:]) {
			out = fmt.Appendf(out, "_x%04X_", r)
		} else {
			out = utf8.AppendRune(out, r)
		}
	}
	return out
}

func startsWithCode(text string) bool {
	return len(text) > 4 && strings.Trim(text[:4], "0123456789abcdefABCDEF") == ""
}
