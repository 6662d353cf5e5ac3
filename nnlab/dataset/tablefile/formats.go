package tablefile

import (
	"bytes"
	"errors"
)

// others lists formats that are not read, by how their files start, with what to do.
var others = []struct {
	advice string
	starts []string
}{
	{"it is an old Excel file (.xls) or a workbook with a password: in Excel or LibreOffice use Save As and choose .xlsx, without a password", []string{"\xd0\xcf\x11\xe0"}},
	{"it is an SPSS file (.sav): in SPSS use File > Save As and choose Excel (.xlsx) or comma-delimited (.csv)", []string{"$FL2", "$FL3"}},
	{"it is a picture, not a table: load it with nnlab.Picture", []string{"\x89PNG", "\xff\xd8\xff", "GIF87a", "GIF89a"}},
	{"it is a PDF, not a table: copy the table into a spreadsheet, and save that as .xlsx or CSV UTF-8", []string{"%PDF-"}},
	{"it is compressed, or one of R's own files: unpack it, or in R save the table with write.csv", []string{"\x1f\x8b", "\xfd7zXZ", "RDX"}},
	{"it is a web page or XML, not a table: download the data again as CSV, or open it in Excel and save it as .xlsx", []string{"<!DOCTYPE", "<!doctype", "<html", "<HTML", "<?xml", "<table"}},
	{"it is JSON, not a table: export the data as CSV", []string{`{"`, "{\n", "{\r", "[{", "[\n", "[\r"}},
	{"it is formatted text (RTF), not a table: save it as plain text", []string{`{\rtf`}},
}

// otherFormat explains what a file is if it cannot be a table in text.
func otherFormat(start []byte, extension string) error {
	start = bytes.TrimLeft(start, "\ufeff \r\n")
	for _, format := range others {
		for _, magic := range format.starts {
			if bytes.HasPrefix(start, []byte(magic)) {
				return errors.New(format.advice)
			}
		}
	}
	switch extension {
	case ".xlsx", ".xlsm", ".ods", ".sav":
		return errors.New("it is not what its name says: if it is text, rename it to end in .csv; otherwise it is damaged, so save or download it again")
	}
	return nil
}
