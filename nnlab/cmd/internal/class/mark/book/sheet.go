package book

import (
	"bytes"
	"cmp"
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/nnlab-go/course/nnlab/internal/disk"
	"github.com/nnlab-go/course/nnlab/internal/lists"
)

// Sheet is Moodle's grading worksheet or Canvas's exported gradebook. All but one column goes back as it came.
type Sheet struct {
	Site      string
	Separator rune
	Records   [][]string // the first has the columns' names
	Lines     []SheetLine
	Grade     int // the column to fill in
}

// SheetLine is a student's line in a sheet.
type SheetLine struct {
	Record   int
	ID, Name string
	Most     float64 // the highest grade
	Comma    bool    // that is written with a decimal comma
}

// FileName is the name of the sheet once it is filled in.
func (s *Sheet) FileName() string { return "grades-for-" + strings.ToLower(s.Site) + ".csv" }

// ReadSheet reads a site's sheet. Column names the one to fill in, where that is not plain.
func ReadSheet(path, column string) (*Sheet, error) {
	const largest = 20e6
	file, err := disk.Open(path, largest)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	content, err := io.ReadAll(file)
	if err != nil {
		return nil, err
	}
	s, err := parseSheet(content, column)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return s, nil
}

func parseSheet(content []byte, column string) (*Sheet, error) {
	if bytes.HasPrefix(content, []byte("PK")) {
		return nil, errors.New("this is a workbook: give the CSV file that the site exports")
	}
	s := &Sheet{}
	if err := s.split(decoded(content)); err != nil {
		return nil, err
	}
	if id := s.column("ID"); id > 0 && (s.column("Student") == 0 || s.column("LastName") == 0) {
		return s, s.readCanvas(id, column)
	}
	return s, s.readMoodle(column)
}

// decoded also reads what Excel has saved again, as UTF-16 or in Windows' own encoding.
func decoded(content []byte) string {
	otherwise := unicode.UTF8.NewDecoder()
	if !utf8.Valid(content) {
		otherwise = charmap.Windows1252.NewDecoder()
	}
	text, _, _ := transform.Bytes(unicode.BOMOverride(otherwise), content) // these replace what they cannot read
	return strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(string(text))
}

var separatorLine = regexp.MustCompile(`^"?sep=.*\n`)

// split takes the separator that gives the first line most columns.
func (s *Sheet) split(text string) error {
	text = separatorLine.ReplaceAllString(text, "")
	header, _, _ := strings.Cut(text, "\n")
	for _, separator := range ",;\t" {
		reader := csv.NewReader(strings.NewReader(text))
		reader.Comma, reader.FieldsPerRecord, reader.LazyQuotes = separator, -1, true
		reader.TrimLeadingSpace = separator != '\t' && strings.Contains(header, string(separator)+" ")
		records, err := reader.ReadAll()
		records = slices.DeleteFunc(records, func(record []string) bool { return strings.TrimSpace(strings.Join(record, "")) == "" })
		if err == nil && len(records) > 0 && (s.Records == nil || len(records[0]) > len(s.Records[0])) {
			s.Records, s.Separator = records, separator
		}
	}
	if len(s.Records) < 2 || len(s.Records[0]) < 3 {
		return errNoSheet
	}
	for i, record := range s.Records {
		s.Records[i] = append(record, make([]string, max(0, len(s.Records[0])-len(record)))...)
	}
	return nil
}

var errNoSheet = errors.New("this is neither Moodle's grading worksheet nor Canvas's exported gradebook, as the site gives it")

func (s *Sheet) column(names ...string) int {
	return slices.IndexFunc(s.Records[0], func(header string) bool {
		return slices.ContainsFunc(names, func(name string) bool { return strings.EqualFold(strings.TrimSpace(header), name) })
	})
}

var (
	participant = regexp.MustCompile(`^\s*\D+?(\d+)\s*$`)
	assignment  = regexp.MustCompile(`^\s*(.+) \(\d+\)\s*$`)
)

// readMoodle falls back on the order of the columns, since their names may be translated. The first
// has "Participant 12", the second the name unless marking is blind, and the maximum follows the grade.
func (s *Sheet) readMoodle(column string) error {
	s.Site, s.Grade = Moodle, s.column(cmp.Or(column, "Grade"))
	columnOr := func(name string, usual int) int {
		if found := s.column(name); found >= 0 {
			return found
		}
		return usual
	}
	identifier, name, most := columnOr("Identifier", 0), columnOr("Full name", 1), columnOr("Maximum grade", s.Grade+1)
	if !participant.MatchString(s.Records[1][identifier]) {
		return errNoSheet
	} else if s.Grade < 0 || most == len(s.Records[0]) {
		return fmt.Errorf("there is no column %q with a maximum after it: name the column for the grade with --column", cmp.Or(column, "Grade"))
	}
	for i, record := range s.Records[1:] {
		id := participant.FindStringSubmatch(record[identifier])
		if id == nil {
			return fmt.Errorf("line %d has %q, which is not one of Moodle's participants", i+2, record[identifier])
		}
		if err := s.addLine(i+1, id[1], record[name], record[most]); err != nil {
			return err
		}
	}
	return nil
}

// readCanvas finds an assignment by its column, "Title (id)". The line "Points Possible" has its maximum.
func (s *Sheet) readCanvas(id int, column string) error {
	s.Site = Canvas
	var titles []string
	var chosen []int
	for i, header := range s.Records[0] {
		if match := assignment.FindStringSubmatch(header); match != nil && i > id {
			titles = append(titles, strconv.Quote(strings.TrimSpace(header)))
			if column == "" || strings.EqualFold(match[1], column) || i == s.column(column) {
				chosen = append(chosen, i)
			}
		}
	}
	possible := slices.IndexFunc(s.Records, func(record []string) bool { return strings.EqualFold(strings.TrimSpace(record[0]), "Points Possible") })
	switch {
	case titles == nil || possible < 0:
		return errors.New("it lacks the assignments or the line “Points Possible”: make the assignment in Canvas, and export the gradebook again")
	case len(chosen) != 1:
		return fmt.Errorf("say which assignment this is, with --column and one of %s", strings.Join(titles, ", "))
	}
	s.Grade = chosen[0]
	for i, record := range s.Records {
		if account := strings.TrimSpace(record[id]); i > 0 && account != "" {
			if err := s.addLine(i, account, strings.Join(record[:id], ", "), s.Records[possible][s.Grade]); err != nil {
				return err
			}
		}
	}
	return nil
}

func (s *Sheet) addLine(record int, id, name, most string) error {
	number, err := strconv.ParseFloat(strings.Replace(strings.TrimSpace(most), ",", ".", 1), 64)
	if err != nil || number <= 0 || math.IsInf(number, 0) || math.IsNaN(number) {
		return fmt.Errorf("the highest grade is %.40q: the assignment must be graded in points, and not on a scale", most)
	}
	s.Lines = append(s.Lines, SheetLine{record, id, strings.TrimSpace(name), number, strings.Contains(most, ",")})
	return nil
}

// linesOf finds a student by their account, or else by a name that only one line has. Moodle
// gives a group's number in place of a student's, so there the number must come with the name.
func (s *Sheet) linesOf(student Student) []SheetLine {
	account := student.Account
	byID := lists.Filter(s.Lines, func(line SheetLine) bool {
		isBlind := strings.HasSuffix(student.Name, " "+account.ID)
		return account.Site == s.Site && line.ID == account.ID && (s.Site == Canvas || isBlind || SharesWord(line.Name, student.Name))
	})
	if len(byID) > 0 {
		return byID
	}
	return lists.Filter(s.Lines, func(line SheetLine) bool { return SameName(line.Name, student.Name) })
}

// filled returns the sheet with each student's share of the highest grade, and says whom it leaves out.
func (s *Sheet) filled(rows []Row) (file []byte, notes []string) {
	records, claims := lists.Map(s.Records, slices.Clone), map[int]int{}
	lines := lists.Map(rows, func(row Row) []SheetLine { return s.linesOf(row.Student) })
	for _, found := range lines {
		if len(found) == 1 {
			claims[found[0].Record]++
		}
	}
	for i, row := range rows {
		switch {
		case row.Work == NoWork || row.OutOf == 0:
			notes = append(notes, row.Name+" has no mark")
		case len(lines[i]) == 0:
			notes = append(notes, row.Name+" is not in the sheet under that name")
		case len(lines[i]) > 1 || claims[lines[i][0].Record] > 1 && row.Account.ID != lines[i][0].ID:
			notes = append(notes, row.Name+" cannot be told from a namesake")
		case row.Incomplete:
			notes = append(notes, row.Name+" has a written answer that is not marked yet")
		default:
			line := lines[i][0]
			grade := strconv.FormatFloat(row.Total/row.OutOf*line.Most, 'f', 2, 64)
			if line.Comma {
				grade = strings.Replace(grade, ".", ",", 1)
			}
			records[line.Record][s.Grade] = grade
		}
	}
	out := bytes.NewBufferString("\ufeff")
	writer := csv.NewWriter(out)
	if s.Site == Canvas && s.Separator == ';' { // Moodle takes only commas, unless told otherwise
		writer.Comma = ';'
	}
	for _, record := range records {
		_ = writer.Write(lists.Map(record, asText)) // a buffer cannot fail
	}
	writer.Flush()
	return out.Bytes(), notes
}

// formula matches what a spreadsheet would run. Moodle's "-" for no date and a negative number are safe.
var formula = regexp.MustCompile(`^\s*([=@]|[+-].*[^\d.,\s])`)

func asText(cell string) string {
	if formula.MatchString(cell) {
		return "'" + cell
	}
	return cell
}
