package render

import (
	"github.com/nnlab-go/course/nnlab/figure"
	"github.com/nnlab-go/course/nnlab/render/internal/look"
)

// tableBlock sets a table as journals do: rules above and below, and under the header.
func tableBlock(t figure.Table, r room) block {
	const padding, gap = 4, 18
	cells, texts := t.Rows, t.Texts()
	if len(t.Header) > 0 {
		cells = append([][]any{make([]any, t.Columns())}, cells...)
		texts = append([][]string{t.Header}, texts...)
	}
	numeric, wanted := make([]bool, t.Columns()), make([]length, t.Columns())
	cell := func(i, j int, width length) block {
		if tile, ok := cells[i][j].(figure.Tile); ok {
			return smallTile(tile)
		}
		style, text := labelType, texts[i][j]
		if i == 0 && len(t.Header) > 0 {
			style = style.bold()
		} else if numeric[j] {
			text = look.Minus(text)
		}
		if numeric[j] {
			style = style.aligned(1, 0)
		}
		return style.block(text, width)
	}
	for j := range wanted {
		numeric[j] = t.Numeric(j)
		for i := range cells {
			wanted[j] = max(wanted[j], cell(i, j, r.width).width, 1)
		}
	}
	widths := shareOut(wanted, r.width-gap*length(len(wanted)-1)-2*padding, r.fill)
	width := row(gap, 0, slotsOf(widths)...).width + 2*padding
	rule := func(weight length) block {
		return block{width: width, height: 1, draw: func(p pen) { p.fill(look.Ink, boxAt(point{}, width, weight)) }}
	}
	lines := []block{rule(1)}
	for i := range cells {
		slots := make([]block, len(widths))
		for j := range slots {
			slots[j] = cell(i, j, widths[j])
			if numeric[j] {
				slots[j] = slots[j].indented(widths[j]-slots[j].width, 0)
			}
			slots[j].width, slots[j].height = widths[j], max(slots[j].height, labelType.height("x"))
		}
		lines = append(lines, row(gap, 0.5, slots...).indented(padding, 0))
		if i == 0 && len(t.Header) > 0 {
			lines = append(lines, rule(0.5))
		}
	}
	return column(5, 0, append(lines, rule(1))...)
}

// smallTile is a tile that fits in the cell of a table.
func smallTile(t figure.Tile) block {
	if t.Numbers {
		return tileBlock(t, crisp(min(24, 120/length(max(t.Rows, t.Cols)))))
	}
	return tileBlock(t, crisp(min(13, 120/length(t.Cols), 40/length(t.Rows))))
}
