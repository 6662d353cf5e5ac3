package tablefile_test

import (
	"fmt"
	"math"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"
	"pgregory.net/rapid"

	"github.com/nnlab-go/course/nnlab/dataset"
	"github.com/nnlab-go/course/nnlab/dataset/tablefile"
	"github.com/nnlab-go/course/nnlab/internal/mistake"
	"github.com/nnlab-go/course/nnlab/internal/testkit"
)

// dialect is one way to write a table down. It shares no code with the reader.
type dialect struct {
	separator, decimal, thousands, minus, missing, lineEnd, title, note string
	quoteAll, rowNumbers                                                bool
}

func pick[T any](t *rapid.T, label string, choices ...T) T {
	return rapid.SampledFrom(choices).Draw(t, label)
}

func anyDialect(t *rapid.T) dialect {
	d := dialect{
		separator: pick(t, "separator", ",", ";", "\t", " ", ", "), decimal: pick(t, "decimal", ".", ","),
		minus: pick(t, "minus", "-", "−"), missing: pick(t, "missing", "NA", "", "NaN", ".", "?", "-", "#N/A"),
		lineEnd: pick(t, "line end", "\n", "\r\n", "\r"),
		title:   pick(t, "title", "", "Results\n", "Memory study, second wave\n\n", "# exported 2024-01-31\n"),
		note:    pick(t, "note", "", "\nProvisional\n", "Source: our own lab, 2024\n"),

		quoteAll: rapid.Bool().Draw(t, "quote all"), rowNumbers: rapid.Bool().Draw(t, "row numbers"),
	}
	d.thousands = pick(t, "thousands", "", "\u00a0", map[string]string{".": ",", ",": "."}[d.decimal])
	return d
}

func (d dialect) number(v float64) string {
	whole, fraction, _ := strings.Cut(strconv.FormatFloat(math.Abs(v), 'f', -1, 64), ".")
	for at := len(whole) - 3; at > 0; at -= 3 {
		whole = whole[:at] + d.thousands + whole[at:]
	}
	if v < 0 {
		whole = d.minus + whole
	}
	return strings.TrimSuffix(whole+d.decimal+fraction, d.decimal)
}

func (d dialect) write(table dataset.Table) string {
	var text strings.Builder
	line := func(number string, cells []string) {
		if d.rowNumbers {
			cells = append([]string{number}, cells...)
		}
		for j, cell := range cells {
			if d.quoteAll || strings.ContainsAny(cell, d.separator[:1]+`"`) || cell == "" && d.separator == " " {
				cells[j] = `"` + strings.ReplaceAll(cell, `"`, `""`) + `"`
			}
		}
		text.WriteString(strings.Join(cells, d.separator) + "\n")
	}
	line("", table.Names())
	for row := range table.Len() {
		var cells []string
		for _, c := range table.Columns() {
			switch cell := c.Cell(row).(type) {
			case nil:
				if c.IsText() && len(d.missing) == 1 { // among text a sign is a value
					cells = append(cells, "")
				} else {
					cells = append(cells, d.missing)
				}
			case float64:
				cells = append(cells, d.number(cell))
			case string:
				cells = append(cells, cell)
			}
		}
		line(strconv.Itoa(row+1), cells)
	}
	return strings.ReplaceAll(d.title+text.String()+d.note, "\n", d.lineEnd)
}

// ordinaryTable has a column of numbers without gaps somewhere, as real ones do.
func ordinaryTable(t *rapid.T) dataset.Table {
	rows := rapid.IntRange(3, 12).Draw(t, "rows")
	number := rapid.Custom(func(t *rapid.T) float64 {
		return float64(rapid.IntRange(-9_999_999, 9_999_999).Draw(t, "digits")) / pick(t, "scale", 1.0, 10, 1000)
	})
	text := rapid.SampledFrom([]string{"Ann", "José", "Dijk, van", "'s-Hertogenbosch", "a;b", `5" disk`, "New York", ""})
	names := rapid.SliceOfNDistinct(rapid.SampledFrom([]string{"age", "Score", "RT (ms)", "q1", "größe", "x_2"}), 2, 5, rapid.ID).Draw(t, "names")
	full := rapid.IntRange(0, len(names)-1).Draw(t, "full column")
	var columns []dataset.Column
	for j, name := range names {
		numbers := rapid.SliceOfN(number, rows, rows).Draw(t, "numbers")
		c := dataset.Numbers(name, numbers)
		switch kind := pick(t, "kind", "gaps", "text", "codes"); {
		case j == full:
		case kind == "gaps":
			numbers[rapid.IntRange(0, rows-1).Draw(t, "gap")] = math.NaN()
			c = dataset.Numbers(name, numbers)
		case kind == "text":
			c = dataset.Texts(name, append(rapid.SliceOfN(text, rows-1, rows-1).Draw(t, "texts"), "Zoe"))
		default:
			c = dataset.Texts(name, rapid.SliceOfN(rapid.StringMatching(`0\d{3}`), rows, rows).Draw(t, "codes"))
		}
		columns = append(columns, c)
	}
	return dataset.New(columns...)
}

func TestATableInAnyDialectReadsBack(t *testing.T) {
	path := filepath.Join(t.TempDir(), "t.txt")
	testkit.Property(t, func(t *rapid.T) {
		table, d := ordinaryTable(t), anyDialect(t)
		text := d.write(table)
		content := pick(t, "encoding", text, "\ufeff"+text, utf16(unicode.LittleEndian, unicode.UseBOM, text))
		mistake.Check(os.WriteFile(path, []byte(content), 0o666))
		back, err := tablefile.Load(path, options{})
		if strings.Contains(fmt.Sprint(err), "a further heading") && table.Columns()[0].IsMissing(0) {
			t.Skip("a gap under the first name may be asked about")
		}
		// Without proof, 1.234 is asked about, or taken as the separator's custom has it.
		customary := map[string]string{",": ".", ", ": ".", " ": ".", ";": ","}[d.separator]
		if strings.Contains(fmt.Sprint(err, back.Doubts()), "--decimal") || d.thousands == customary && err == nil {
			back, err = tablefile.Load(path, options{Decimal: d.decimal})
		}
		if err != nil {
			t.Fatalf("%q: %v", text, err)
		} else if columnsOf(back) != columnsOf(table) {
			t.Fatalf("%q:\nread %s\nwant %s", text, columnsOf(back), columnsOf(table))
		}
	})
}
