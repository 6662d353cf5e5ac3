package tablefile_test

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"
	"pgregory.net/rapid"

	"github.com/nnlab-go/course/nnlab/dataset/tablefile"
	"github.com/nnlab-go/course/nnlab/internal/mistake"
	"github.com/nnlab-go/course/nnlab/internal/testkit"
)

var namedOption = regexp.MustCompile(`nnlab\.(\w+)\((.*?)\) or --`)

// optionOf reads an option as a message writes it.
func optionOf(name, values string) (o options) {
	switch name {
	case "NoHeader", "ShortRows", "RowNames":
		values = "true"
	case "Skip", "Missing":
		values = "[" + values + "]"
	}
	mistake.Check(json.Unmarshal(fmt.Appendf(nil, "{%q: %s}", name, values), &o))
	return o
}

// messages returns the refusal of a file, or else the remarks on its table.
func messages(path string, o options) (all []string, refused bool) {
	table, err := tablefile.Load(path, o)
	if err != nil {
		return []string{err.Error()}, true
	}
	return append(table.Notes(), table.Doubts()...), false
}

// A flaw changes the rows of a table, of which the first has the names.
type flaw func(t *rapid.T, rows [][]string) [][]string

// inSomeCases makes a flaw that one or more cases have.
func inSomeCases(change func(t *rapid.T, row []string) []string) flaw {
	return func(t *rapid.T, rows [][]string) [][]string {
		for _, i := range rapid.SliceOfNDistinct(rapid.IntRange(1, len(rows)-1), 1, -1, rapid.ID).Draw(t, "cases") {
			rows[i] = change(t, rows[i])
		}
		return rows
	}
}

func lastValueIs(choices ...string) flaw {
	return inSomeCases(func(t *rapid.T, row []string) []string { return append(row[:len(row)-1], pick(t, "value", choices...)) })
}

// withLines puts in lines before a row, or at the end for -1. A line that ends in … is filled up with empty cells.
func withLines(at int, choices ...string) flaw {
	return func(t *rapid.T, rows [][]string) [][]string {
		var added [][]string
		for line := range strings.SplitSeq(pick(t, "lines", choices...), "\n") {
			cells := strings.Split(strings.TrimSuffix(line, "…"), "|")
			if strings.HasSuffix(line, "…") {
				cells = append(cells, make([]string, max(0, len(rows[0])-len(cells)))...)
			}
			added = append(added, cells)
		}
		return slices.Insert(rows, (at+len(rows)+1)%(len(rows)+1), added...)
	}
}

var flaws = []flaw{
	inSomeCases(func(_ *rapid.T, row []string) []string { return row[:len(row)-1] }),
	inSomeCases(func(_ *rapid.T, row []string) []string { return append(row, "7") }),
	inSomeCases(func(t *rapid.T, row []string) []string { return pick(t, "fault", row[:len(row)-1], append(row, "7")) }),
	lastValueIs("absent", "ill", "no show", "x", "2,3,5"),
	lastValueIs("1,3", "2", "1,10"),
	lastValueIs("1.234", "250"),
	lastValueIs("1,234", "250"),
	lastValueIs("Jos\xe9", "Fran\x8dois"),
	withLines(0, "Study 2\n", "|Pre||Post…"),
	withLines(1, "|2020|2021…", "|1000|2000…", "Year|2021|2021…", "Your full name here|Age…", "Who|Age…\nWhom|Old…"),
	withLines(-1, "\nextraInfo\nparticipant|7\nsession|1", "Note…\n|one left early…\n|see|the log…", "\nx|y\n1|2\n3|4", "Total|999…", "Checked",
		"Total|999…\n\nrater|Ann\nday|3", "Total|999…\nSD|3…"),
	func(_ *rapid.T, rows [][]string) [][]string { return rows[1:] },
	func(t *rapid.T, rows [][]string) [][]string {
		rows[0] = pick(t, "names", rows[0][1:], append(rows[0][:1], "10", "20", "40")[:len(rows[0])])
		return rows
	},
}

func flawedFile(t *rapid.T) string {
	width := rapid.IntRange(3, 4).Draw(t, "columns")
	rows := [][]string{[]string{"id", "age", "rt", "score"}[:width]}
	label := pick(t, "label", "%d", "p%d")
	for i := range rapid.IntRange(3, 14).Draw(t, "cases") {
		row := []string{fmt.Sprintf(label, i+1)}
		for range width - 1 {
			row = append(row, fmt.Sprint(rapid.IntRange(10, 60).Draw(t, "number")))
		}
		rows = append(rows, row)
	}
	var text strings.Builder
	separator := pick(t, "separator", ",", ";", "\t")
	for _, row := range flaws[rapid.IntRange(0, len(flaws)-1).Draw(t, "flaw")](t, rows) {
		for j, cell := range row {
			if strings.Contains(cell, separator) {
				row[j] = `"` + cell + `"`
			}
		}
		text.WriteString(strings.Join(row, separator) + "\n")
	}
	return pick(t, "start", "", "", "\ufeff") + strings.TrimSuffix(text.String(), pick(t, "end", "", "\n"))
}

func TestWhateverOptionAMessageNamesWorks(t *testing.T) {
	path := filepath.Join(t.TempDir(), "t.csv")
	testkit.Property(t, func(t *rapid.T) {
		for range 10 {
			content := flawedFile(t)
			mistake.Check(os.WriteFile(path, []byte(content), 0o666))
			if failure := tryAdvice(path); failure != "" {
				t.Fatalf("%q: %s", content, failure)
			}
		}
	})
	for _, order := range []unicode.Endianness{unicode.LittleEndian, unicode.BigEndian} {
		testkit.Equal(t, "UTF-16", tryAdvice(file(t, "t.csv", utf16(order, unicode.IgnoreBOM, clean))), "")
	}
	for _, typed := range mistake.Must(filepath.Glob("testdata/typed/*")) {
		testkit.Equal(t, typed, tryAdvice(typed), "")
	}
}

// tryAdvice says which option did not give a table without the message that named it.
func tryAdvice(path string) (failure string) {
	before, _ := messages(path, options{})
	for _, message := range before {
		for _, option := range namedOption.FindAllStringSubmatch(message, -1) {
			after, refused := messages(path, optionOf(option[1], option[2]))
			if refused || strings.Contains(strings.Join(after, "\n"), option[0]) {
				return fmt.Sprintf("%s\nbut %s(%s) gives: %s", message, option[1], option[2], after)
			}
		}
	}
	return ""
}
