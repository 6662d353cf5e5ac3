package export

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"
)

// A column is a guess at the points that one needs: with its text broken at every space, and unbroken.
type column struct{ least, most float64 }

// fitTable gives a table a size of type and widths of columns at which it fits the page.
// One that is too wide at any size is cut into several, which each repeat the first column.
func fitTable(table *html.Node) {
	var rows [][]*html.Node
	for n := range table.Descendants() {
		if n.DataAtom == atom.Tr {
			rows = append(rows, slices.DeleteFunc(slices.Collect(n.ChildNodes()), func(c *html.Node) bool { return c.Type != html.ElementNode }))
		}
	}
	size := 9.0
	columns := measure(rows, size)
	if total(columns).least > textWidth {
		size = 7
		columns = measure(rows, size)
	}
	for total(columns).least > textWidth && len(columns) > 2 {
		fitting := 2
		for total(columns[:fitting+1]).least <= textWidth {
			fitting++
		}
		table.Parent.InsertBefore(splitOff(rows, fitting, columns, size), table)
		columns = slices.Delete(columns, 1, fitting)
	}
	setWidths(table, columns, size)
}

// splitOff moves the first cells of each row to a new table, leaving a copy of the very first.
func splitOff(rows [][]*html.Node, count int, columns []column, size float64) *html.Node {
	table := element(atom.Table)
	for i, cells := range rows {
		if len(cells) == 0 {
			continue
		}
		row, end := element(atom.Tr), min(count, len(cells))
		row.AppendChild(clone(cells[0]))
		for _, cell := range cells[1:end] {
			cell.Parent.RemoveChild(cell)
			row.AppendChild(cell)
		}
		table.AppendChild(row)
		rows[i] = slices.Delete(cells, 1, end)
	}
	setWidths(table, columns[:count], size)
	return table
}

func measure(rows [][]*html.Node, size float64) (columns []column) {
	const letterWidth, padding, longestWord = 0.56, 14, 30
	points := func(letters int) float64 { return float64(letters)*letterWidth*size + padding }
	for _, cells := range rows {
		for i, cell := range cells {
			if i == len(columns) {
				columns = append(columns, column{points(1), points(1)})
			}
			c, text := &columns[i], textOf(cell)
			for word := range strings.FieldsSeq(text) {
				c.least = max(c.least, points(min(utf8.RuneCountInString(word), longestWord)))
			}
			for n := range cell.Descendants() {
				pixels, _ := strconv.ParseFloat(attribute(n, "width"), 64)
				c.least = max(c.least, pixels*pointsPerPixel+padding)
			}
			c.most = max(c.most, c.least, points(utf8.RuneCountInString(text)))
		}
	}
	return columns
}

func total(columns []column) (sum column) {
	for _, c := range columns {
		sum = column{sum.least + c.least, sum.most + c.most}
	}
	return sum
}

// setWidths shares the spare room among the columns that can use it.
func setWidths(table *html.Node, columns []column, size float64) {
	sum := total(columns)
	share := min(max((textWidth-sum.least)/max(sum.most-sum.least, 1), 0), 1)
	widths := make([]string, len(columns))
	for i, c := range columns {
		widths[i] = fmt.Sprintf("%.4f", (c.least+share*(c.most-c.least))/max(textWidth, sum.least))
	}
	table.Attr = []html.Attribute{{Key: "data-points", Val: fmt.Sprint(size)}, {Key: "data-widths", Val: strings.Join(widths, " ")}}
}
