package workbook

import (
	"cmp"
	"context"
	"encoding/xml"
	"errors"
	"io"
	"io/fs"
	"path"
	"strconv"
	"strings"

	"github.com/xuri/excelize/v2"
)

// excelize's row reader gives values only: a date comes as 45322, and the text "1.234"
// as the number does. It also stops in silence where a sheet is damaged, and has no
// word for a formula without a result. GetCellType and GetCellStyle would tell, but
// load the whole sheet at 600 bytes a cell, or 8 GB for a million rows of twelve. So the
// attributes of the cells are read here, on the other core. All values still come from excelize.

// cellType is what a sheet says about one cell, apart from its value.
type cellType struct {
	column, style int
	kind          string // "" or "n" for a number, "e" for an error, "b" for a truth value; else text
	formula       bool
	source        string // the formula, unless it shares that of another cell
}

type rowTypes struct {
	number int
	cells  []cellType
	shared int // how many of them refer to a shared text
}

// openSheet opens the part of the archive that holds a sheet.
func (b book) openSheet(sheet string) (io.ReadCloser, error) {
	var links struct {
		Relationship []struct {
			ID     string `xml:"Id,attr"`
			Target string `xml:"Target,attr"`
		}
	}
	content, err := fs.ReadFile(b.archive, "xl/_rels/workbook.xml.rels")
	if err := errors.Join(err, xml.Unmarshal(content, &links)); err != nil {
		return nil, err
	}
	for _, listed := range b.WorkBook.Sheets.Sheet {
		for _, link := range links.Relationship {
			if listed.Name == sheet && link.ID == listed.ID {
				return b.archive.Open(path.Join("xl", strings.TrimPrefix(link.Target, "/xl/")))
			}
		}
	}
	return nil, fs.ErrNotExist
}

// sendTypes sends the types in each row of a sheet, and checks that its XML is whole.
func sendTypes(ctx context.Context, sheet io.Reader, rows chan<- rowTypes) error {
	defer close(rows)
	decoder := xml.NewDecoder(sheet)
	var row rowTypes
	for column := 0; ; {
		token, err := decoder.Token()
		if errors.Is(err, io.EOF) {
			return nil
		} else if err != nil {
			return errDamaged
		}
		if end, ok := token.(xml.EndElement); ok && end.Name.Local == "row" {
			select {
			case rows <- row:
			case <-ctx.Done():
				return nil
			}
		}
		switch start, _ := token.(xml.StartElement); start.Name.Local {
		case "row":
			number, _ := strconv.Atoi(attribute(start, "r"))
			row, column = rowTypes{max(number, row.number+1), make([]cellType, 0, len(row.cells)), 0}, 0
		case "c":
			column++
			if attribute(start, "r") != "" {
				column, _, _ = excelize.CellNameToCoordinates(attribute(start, "r"))
			}
			if column < 1 || column > excelize.MaxColumns || len(row.cells) == excelize.MaxColumns {
				return errDamaged
			}
			style, _ := strconv.Atoi(cmp.Or(attribute(start, "s"), "0"))
			row.cells = append(row.cells, cellType{column: column - 1, style: style, kind: attribute(start, "t")})
			if attribute(start, "t") == "s" {
				row.shared++
			}
		case "f":
			var formula string
			if decoder.DecodeElement(&formula, &start) != nil {
				return errDamaged
			} else if len(row.cells) > 0 {
				last := &row.cells[len(row.cells)-1]
				last.formula, last.source = true, formula
			}
		}
	}
}

func attribute(element xml.StartElement, name string) string {
	for _, a := range element.Attr {
		if a.Name.Local == name {
			return a.Value
		}
	}
	return ""
}
