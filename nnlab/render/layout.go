package render

import (
	"strings"

	"gonum.org/v1/plot/vg"

	"github.com/nnlab-go/course/nnlab/figure"
	"github.com/nnlab-go/course/nnlab/internal/lists"
	"github.com/nnlab-go/course/nnlab/render/internal/look"
	"github.com/nnlab-go/course/nnlab/render/internal/surface"
)

// block is a part of a figure that has been measured and is ready to draw.
type block struct {
	width, height length
	gutters       gutters // of a chart
	draw          func(pen)
}

// gutters is the space round the data of a chart. Charts in panels share it, to line up.
type gutters struct{ left, right, top length }

// room is the space on offer to a block.
type room struct {
	width, height length  // a height of 0 is no limit
	fill          bool    // the width was asked for, and is not just a limit
	gutters       gutters // the least for a chart
	nested        bool    // one of several panels
	stacked       bool    // with other charts above or below, so it should be low
}

// margin is the white edge of a picture.
const margin = 12

func drawingOf(f figure.Figure) surface.Drawing { return blockOf(f).drawing(margin, f.Description()) }

// blockOf lays out a whole figure, inside its margins.
func blockOf(f figure.Figure) block {
	f.Width, f.Height = max(f.Width-2*margin, 0), max(f.Height-2*margin, 0)
	return layOut(f, room{width: look.Widest - 2*margin})
}

func (b block) drawing(edge length, description string) surface.Drawing {
	width, height := ceil(b.width+2*edge), ceil(b.height+2*edge)
	return surface.Drawing{Width: width, Height: height, Description: description, Draw: func(c vg.Canvas) {
		p := pen{canvas: c, corner: pt(0, height)}
		p.fill(look.Paper, boxAt(point{}, width, height))
		b.draw(p.moved(edge, edge))
	}}
}

// layOut sets a figure's content between its title and its caption.
func layOut(f figure.Figure, r room) block {
	const gap, narrowest = 8, 400
	f = stillOf(f)
	if f.Width > 0 {
		r.width, r.fill = length(f.Width), true
	}
	content, note := any(f.Content), ""
	if chart, ok := content.(figure.Chart); ok {
		resolved := look.Resolve(chart)
		content, note = resolved, resolved.Note
	}
	body := contentBlock(content, r)
	textWidth := r.width
	if !r.fill {
		textWidth = max(body.width, min(narrowest, r.width))
	}
	heading := titleType
	if r.nested {
		heading = panelType
	}
	own := piece{Title: f.Heading, Caption: strings.TrimSpace(f.Footnote + " " + note)}
	title, caption := heading.block(own.Title, textWidth), noteType.block(own.Caption, textWidth)
	if f.Height > 0 {
		r.height = length(f.Height)
	}
	if r.height > 0 {
		words := column(gap, 0, title, block{height: 1}, caption).height - 1
		r.height = max(r.height-words, 40)
		body = contentBlock(content, r)
		body.height = max(body.height, r.height)
	}
	own.Width = ceil(max(title.width, body.width, caption.width))
	if panels, ok := content.(figure.Panels); ok {
		own.Columns = min(panels.Columns, len(panels.Figures))
	}
	whole := column(gap, 0, title, body.asPiece(own), caption)
	whole.gutters = body.gutters
	if r.fill {
		whole.width = max(whole.width, r.width)
	}
	return whole
}

// contentBlock lays out a figure's content, or a chart that has been resolved.
func contentBlock(content any, r room) block {
	switch c := content.(type) {
	case look.Chart:
		return chartBlock(c, r)
	case figure.Grid:
		return gridBlock(c, r)
	case figure.Graph:
		return graphBlock(c, r)
	case figure.Diagram:
		return diagramBlock(c, r)
	case figure.Table:
		return tableBlock(c, r)
	case figure.Text:
		return textBlock(c, r)
	case figure.Foreign:
		return foreignBlock(c, r)
	case figure.Verdict:
		return verdictBlock(c, r)
	}
	return panelsBlock(content.(figure.Panels), r)
}

// column sets blocks one under another, from 0 (at the left) to 1 (at the right).
// Those with no height take no gap.
func column(gap, align length, blocks ...block) block {
	blocks = lists.Filter(blocks, func(b block) bool { return b.height > 0 })
	var width, height length
	for _, b := range blocks {
		width, height = max(width, b.width), height+ceil(b.height+gap)
	}
	return block{width: width, height: max(0, height-gap), draw: func(p pen) {
		for _, b := range blocks {
			b.draw(p.moved(align*(width-b.width), 0))
			p = p.moved(0, ceil(b.height+gap))
		}
	}}
}

// row sets blocks side by side, from 0 (at the top) to 1 (at the bottom).
// Those with no width take no gap.
func row(gap, align length, blocks ...block) block {
	blocks = lists.Filter(blocks, func(b block) bool { return b.width > 0 })
	var width, height length
	for _, b := range blocks {
		width, height = width+b.width+gap, max(height, b.height)
	}
	return block{width: max(0, width-gap), height: height, draw: func(p pen) {
		for _, b := range blocks {
			b.draw(p.moved(0, align*(height-b.height)))
			p = p.moved(b.width+gap, 0)
		}
	}}
}

// flow sets the entries of a key in as many rows as they need.
func flow(width length, entries []block) block {
	const gap = 16
	if row(gap, 0, entries...).width > width {
		// Entries of one width form columns, which is worth it if several fit.
		widest := column(0, 0, entries...).width
		for i := 0; i < len(entries) && 3*widest+2*gap <= width; i++ {
			entries[i].width = widest
		}
	}
	var rows []block
	for len(entries) > 0 {
		n, used := 1, entries[0].width
		for ; n < len(entries) && used+gap+entries[n].width <= width; n++ {
			used += gap + entries[n].width
		}
		rows = append(rows, row(gap, 0, entries[:n]...))
		entries = entries[n:]
	}
	return column(2, 0, rows...)
}

// entry is a sign and what it stands for.
func entry(sign block, meaning string, width length) block {
	return row(6, 0.5, sign, labelType.block(meaning, width-sign.width-6))
}

// indented returns b with space to its left and above it.
func (b block) indented(left, top length) block {
	return block{width: b.width + left, height: b.height + top, draw: func(p pen) { b.draw(p.moved(left, top)) }}
}
