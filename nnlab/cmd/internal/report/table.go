package report

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"
)

// A column is a guess at the points that one needs: with its text broken at every space, and unbroken.
type column struct{ least, most float64 }

// fitTable gives a table a size of type and widths of columns at which it fits the page.
// One that is too wide at any size is cut into several, which each repeat the first column.
func fitTable(table *html.Node) {
	for _, caption := range all(table, atom.Caption) { // which typst has only in a numbered figure
		caption.Parent.RemoveChild(caption)
		caption.DataAtom, caption.Data = atom.P, "p"
		table.Parent.InsertBefore(caption, table)
	}
	rows := rowsOf(table)
	merges := slices.ContainsFunc(slices.Concat(rows...), func(cell *html.Node) bool { return span(cell, "colspan")*span(cell, "rowspan") > 1 })
	size := 9.0
	columns := measure(rows, size)
	if len(columns) == 0 { // which typst would refuse
		table.Parent.RemoveChild(table)
		return
	}
	if total(columns).least > textWidth {
		size = 7
		columns = measure(rows, size)
	}
	for total(columns).least > textWidth && len(columns) > 2 && !merges {
		fitting := 2
		for total(columns[:fitting+1]).least <= textWidth {
			fitting++
		}
		table.Parent.InsertBefore(splitOff(rows, fitting, columns, size), table)
		columns = slices.Delete(columns, 1, fitting)
	}
	setWidths(table, columns, size)
}

// rowsOf returns the cells of each row, without those of a table within.
func rowsOf(table *html.Node) (rows [][]*html.Node) {
	for _, row := range all(table, atom.Tr) {
		if row.Parent.Parent == table {
			rows = append(rows, slices.DeleteFunc(slices.Collect(row.ChildNodes()), func(c *html.Node) bool { return c.Type != html.ElementNode }))
		}
	}
	return rows
}

// span reads a cell's colspan or rowspan.
func span(cell *html.Node, key string) int {
	const most = 1000
	n, _ := strconv.Atoi(attribute(cell, key))
	return min(max(n, 1), most)
}

// padFirstRow makes it as wide as the table. Pandoc would drop a cell that one from above pushes further right.
func padFirstRow(table *html.Node) {
	rows := rowsOf(table)
	widths := make([]int, len(rows))
	for i, cells := range rows {
		for _, cell := range cells {
			for below := i; below < min(i+span(cell, "rowspan"), len(rows)); below++ {
				widths[below] += span(cell, "colspan")
			}
		}
	}
	if len(rows) > 0 && len(rows[0]) > 0 {
		for range slices.Max(widths) - widths[0] {
			rows[0][0].Parent.AppendChild(element(rows[0][0].DataAtom))
		}
	}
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
	const padding, longestWord = 12, 16
	points := func(text string) float64 { return ems(text)*size + padding }
	for _, cells := range rows {
		for i, cell := range cells {
			if i == len(columns) {
				columns = append(columns, column{points("0"), points("0")})
			}
			c, text := &columns[i], textOf(cell)
			for word := range strings.FieldsSeq(text) {
				c.least = max(c.least, min(points(word), longestWord*size))
			}
			for _, n := range all(cell, atom.Img) {
				width, _ := strconv.ParseFloat(strings.TrimSuffix(attribute(n, "width"), "pt"), 64)
				c.least = max(c.least, width+padding)
			}
			c.most = max(c.most, c.least, points(text))
		}
	}
	return columns
}

// ems is about the width of text in bold Arial, the widest type of a table.
func ems(text string) (width float64) {
	for _, letter := range text {
		switch {
		case strings.ContainsRune("ijlft.,:;()- ", letter):
			width += 0.34
		case strings.ContainsRune("mwMW%", letter) || letter > unicode.MaxLatin1 && !unicode.IsLower(letter):
			width += 0.95
		case unicode.IsUpper(letter):
			width += 0.76
		default:
			width += 0.6
		}
	}
	return width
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
	table.Attr = attributes("data-points", fmt.Sprint(size), "data-widths", strings.Join(widths, " "))
}
