package workbook

import (
	"encoding/xml"
	"errors"
	"io"
	"io/fs"
	"path"
	"regexp"
	"strconv"
	"strings"
)

// excelize's row reader gives values only: a date comes as 45322, and the text "1.234"
// as the number does. It also stops in silence where a sheet is damaged, and has no
// word for a formula without a result. GetCellType and GetCellStyle would tell, but
// load the whole sheet at 600 bytes a cell, or 8 GB for a million rows of twelve. So the
// cells are decoded here, and excelize gives the list of sheets and the styles.

// cell is an element <c> of a sheet.
type cell struct {
	Name    string   `xml:"r,attr"`
	Style   int      `xml:"s,attr"`
	Kind    string   `xml:"t,attr"` // "" or "n" for a number, "e" for an error, "b" for a truth value; else text
	Formula *string  `xml:"f"`      // empty if it shares that of another cell
	Value   string   `xml:"v"`      // for the kind "s", the position of a shared text
	Inline  richText `xml:"is"`
	column  int
}

// richText is text that may be in runs of different type.
type richText struct {
	Plain string   `xml:"t"`
	Runs  []string `xml:"r>t"`
}

// escape is how a workbook writes what XML cannot hold.
var escape = regexp.MustCompile(`_x[[:xdigit:]]{4}_`)

func (t richText) String() string {
	return escape.ReplaceAllStringFunc(t.Plain+strings.Join(t.Runs, ""), func(code string) string {
		r, _ := strconv.ParseUint(code[2:6], 16, 16)
		return string(rune(r))
	})
}

// openPart opens the part of the archive that the workbook links to by an id, or by a type.
func (b book) openPart(link string) (fs.File, error) {
	var links struct {
		Relationship []struct {
			ID     string `xml:"Id,attr"`
			Type   string `xml:"Type,attr"`
			Target string `xml:"Target,attr"`
		}
	}
	content, err := fs.ReadFile(b.archive, "xl/_rels/workbook.xml.rels")
	if err := errors.Join(err, xml.Unmarshal(content, &links)); err != nil {
		return nil, err
	}
	for _, l := range links.Relationship {
		if l.ID == link || path.Base(l.Type) == link {
			return b.archive.Open(path.Join("xl", strings.TrimPrefix(l.Target, "/xl/")))
		}
	}
	return nil, fs.ErrNotExist
}

// walk hands each element that starts in a part to visit, and checks that its XML and its checksum are whole.
func walk(part fs.File, visit func(*xml.Decoder, xml.StartElement) error) error {
	defer func() { _ = part.Close() }() // which was only read
	for decoder := xml.NewDecoder(part); ; {
		token, err := decoder.Token()
		if errors.Is(err, io.EOF) {
			return nil
		} else if err != nil {
			return errDamaged
		}
		if start, ok := token.(xml.StartElement); ok {
			if err := visit(decoder, start); err != nil {
				return err
			}
		}
	}
}

// sharedTexts reads the texts that cells refer to by position. A workbook need not have any.
func (b book) sharedTexts() (texts []string, err error) {
	part, _ := b.openPart("sharedStrings") // if it is lost, the first cell that refers to it fails
	if part == nil {
		return nil, nil
	}
	err = walk(part, func(d *xml.Decoder, start xml.StartElement) (err error) {
		if start.Name.Local == "si" {
			var text richText
			err = d.DecodeElement(&text, &start)
			texts = append(texts, text.String())
		}
		return err
	})
	return texts, err
}

func attribute(element xml.StartElement, name string) string {
	for _, a := range element.Attr {
		if a.Name.Local == name {
			return a.Value
		}
	}
	return ""
}
