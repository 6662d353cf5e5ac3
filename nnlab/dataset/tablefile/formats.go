package tablefile

import (
	"bytes"
	"errors"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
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
	{"it is an E-Prime log, not a table: open the .edat file of that name in E-DataAid, use File > Export, and choose Excel", []string{"*** Header Start ***"}},
	{"it is formatted text (RTF), not a table: save it as plain text", []string{`{\rtf`}},
}

// byName lists the formats that start as a workbook does, or with nothing to tell them by.
var byName = map[string]string{
	".omv":    "it is a jamovi file: in jamovi use the menu's Export, and choose CSV",
	".jasp":   "it is a JASP file: in JASP use the menu's Export Data, and choose CSV",
	".edat":   "it is an E-Prime file: in E-DataAid use File > Export, and choose Excel",
	".psydat": "it is PsychoPy's own file: load the .csv file of the same name",
}

func isZip(start []byte) bool { return bytes.HasPrefix(start, []byte("PK\x03\x04")) }

// otherFormat explains what a file is if it is neither a workbook nor a table in text.
func otherFormat(start []byte, extension string) error {
	if advice, known := byName[strings.TrimRight(extension, "23")]; known { // also .edat2 and .edat3
		return errors.New(advice)
	} else if isZip(start) {
		return nil
	}
	start, _, _ = transform.Bytes(unicode.BOMOverride(transform.Nop), start)
	start = bytes.TrimLeft(start, " \r\n")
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
