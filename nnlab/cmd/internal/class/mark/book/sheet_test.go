package book

import (
	"fmt"
	"strings"
	"testing"

	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"

	"github.com/nnlab-go/course/nnlab/internal/testkit"
)

const worksheet = `Identifier,Full name,Status,Grade,Maximum Grade,Grade can be changed,Last modified (grade),Feedback comments
Participant 5,Zoë de Vries,Submitted,,20.00,Yes,-,
Participant 6,Sam Lee,Submitted,3.00,20.00,Yes,-,
Participant 7,Sam Lee,Submitted,,20.00,Yes,-,
Participant 8,=cmd(),Submitted,,20.00,Yes,-,
`

func fill(t *testing.T, sheet, column string, rows ...Row) string {
	t.Helper()
	s, err := parseSheet([]byte(sheet), column)
	if err != nil {
		return err.Error()
	}
	file, notes := s.filled(rows)
	return string(file) + strings.Join(notes, "\n")
}

func half(name string, account Account) Row {
	return Row{Student: Student{Name: name, Account: account}, Total: 1, OutOf: 2}
}

func TestAWorksheetIsReadHoweverItWasSaved(t *testing.T) {
	zoe := half("de Vries, Zoe", Account{})
	clean := fill(t, worksheet, "", zoe)
	testkit.Contains(t, clean, "Zoë de Vries,Submitted,10.00,20.00,Yes,-,\n", "Sam Lee,Submitted,3.00", "'=cmd()")
	windows, _ := charmap.Windows1252.NewEncoder().String(strings.ReplaceAll(worksheet, "\n", "\r\n"))
	wide, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(strings.ReplaceAll(worksheet, ",", "\t"))
	for _, saved := range []string{"\ufeff" + worksheet + ",,,\n", "sep=;\n" + strings.ReplaceAll(worksheet, ",", ";"), windows, wide} {
		testkit.Equal(t, saved, fill(t, saved, "", zoe), clean)
	}
}

func TestNoGradeGoesToTheWrongLine(t *testing.T) {
	waiting := half("Zoë de Vries", Account{})
	waiting.Incomplete = true
	got := fill(t, worksheet, "", half("Sam Lee", Account{}), half("Sam Lee", Account{Site: Moodle, ID: "7"}), half("Group A", Account{Site: Moodle, ID: "5"}), waiting)
	testkit.Contains(t, got, "5,Zoë de Vries,Submitted,,", "6,Sam Lee,Submitted,3.00", "7,Sam Lee,Submitted,10.00",
		"Sam Lee cannot be told from a namesake", "Group A is not in the sheet", "Zoë de Vries has a written answer that is not marked")
}

func TestOtherSheets(t *testing.T) {
	const canvas = "LastName;FirstName;ID;Section;Lab (1);Quiz (2);Current Score\n;;;;Manual Posting;;\n    Points Possible;;;;10,00;5,00;(read only)\nLee;Sam;9;A;;;\n"
	const dutch = "ID,Volledige naam,Cijfer,Maximumcijfer\nDeelnemer 5,Sam Lee,,\"10,00\"\n"
	for i, c := range []struct{ sheet, column, want string }{
		{canvas, "lab", "Lee;Sam;9;A;5,00;;\n"},
		{canvas, "", `with --column and one of "Lab (1)", "Quiz (2)"`},
		{dutch, "Cijfer", `Sam Lee,"5,00"`},
		{"Grade,Full name,Identifier,Maximum grade\n,Sam Lee,Participant 5,10\n", "", "5.00,Sam Lee"},
		{"Identifier, Full name, Grade, Maximum grade\nParticipant 5, \"Lee, Sam\", , 10\n", "", `"Lee, Sam",5.00`},
		{dutch, "", "name the column for the grade with --column"},
		{"Identifier,Full name,Grade,Scale\nParticipant 5,Sam Lee,,Fail Pass\n", "", "not on a scale"},
		{"name,age,height\nSam,20,180\n", "", "neither Moodle's"},
	} {
		t.Run(fmt.Sprint(i), func(t *testing.T) {
			testkit.Contains(t, fill(t, c.sheet, c.column, half("Sam Lee", Account{})), c.want)
		})
	}
}
