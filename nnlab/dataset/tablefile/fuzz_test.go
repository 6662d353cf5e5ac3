package tablefile_test

import (
	"bytes"
	"fmt"
	"strings"
	"testing"

	"github.com/nnlab-go/course/nnlab/dataset"
	"github.com/nnlab-go/course/nnlab/dataset/internal/delimited"
	"github.com/nnlab-go/course/nnlab/dataset/internal/grid"
	xlsx "github.com/nnlab-go/course/nnlab/dataset/internal/workbook"
	"github.com/nnlab-go/course/nnlab/dataset/tablefile"
	"github.com/nnlab-go/course/nnlab/internal/mistake"
)

// The fuzzers call the formats' own packages, since Load turns a crash into an error.

func FuzzText(f *testing.F) {
	for _, content := range sameAsClean {
		f.Add(content, uint8(0))
	}
	for _, c := range readings {
		f.Add(c.content, uint8(len(c.content)))
	}
	choices := []options{{}, {}, {}, {Header: 2}, {NoHeader: true, ShortRows: true}, {RowNames: true, Until: 4}, {Separator: "spaces", Decimal: ","}, {Skip: []int{1}, Missing: []string{"1", "a"}}}
	f.Fuzz(func(t *testing.T, content string, choice uint8) {
		table, err := delimited.Read(strings.NewReader(content), int64(len(content)), choices[int(choice)%len(choices)])
		if err != nil {
			return
		}
		saved := delimited.Encode(table, true)
		if back, err := delimited.Read(bytes.NewReader(saved), int64(len(saved)), options{}); err != nil || !grid.Same(back, table) {
			t.Fatalf("%s was saved as %q, which reads as %v (%v)", columnsOf(table), saved, back, err)
		}
	})
}

func FuzzSheet(f *testing.F) {
	f.Add(topRows + `<row><c><f>SUM(A$2:A2)</f><v>1</v></c><c><f>Sheet2!B2+B1+B2</f><v>0</v></c></row>`)
	f.Add(topRows + `<row r="5"><c r="B5" s="1" t="e"><f>1/0</f><v>#DIV/0!</v></c><c t="inlineStr"><is><t>1,5</t></is></c></row>`)
	f.Fuzz(func(t *testing.T, rows string) {
		content := withSheet(rows + sheetEnd)
		if table, err := xlsx.Read(strings.NewReader(content), int64(len(content)), options{}); err == nil && table.Len() == 0 {
			t.Fatal("a table without cases")
		}
	})
}

func largeTable(rows int) dataset.Table {
	table := dataset.New(dataset.Numbers("id", make([]int, rows)))
	for j := range 10 {
		x := float64(j)
		table = table.Derive(fmt.Sprint("x", j), func(dataset.Row) float64 { x++; return float64(int(x*7919)%100_000) / 100 })
	}
	return table
}

func BenchmarkLoad(b *testing.B) {
	for _, c := range []struct {
		name string
		rows int
	}{{"t.csv", 70_000}, {"t.csv", 700_000}, {"t.xlsx", 5_000}, {"t.xlsx", 50_000}} {
		b.Run(fmt.Sprint(c.name, "/", c.rows), func(b *testing.B) {
			path := file(b, c.name, "")
			mistake.Check(tablefile.Save(path, largeTable(c.rows)))
			b.ReportAllocs()
			for b.Loop() {
				mistake.Must(tablefile.Load(path, options{}))
			}
		})
	}
}
