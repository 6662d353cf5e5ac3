package render

import (
	"math"
	"slices"

	"github.com/nnlab-go/course/nnlab/figure"
	"github.com/nnlab-go/course/nnlab/internal/lists"
	"github.com/nnlab-go/course/nnlab/render/internal/look"
)

const tileGap = 8

// gridBlock sets tiles in columns, with their names above and to the left.
func gridBlock(g figure.Grid, r room) block {
	tiles := slices.Concat(g.Tiles...)
	yLabel := uprightLabel(g.YLabel)
	rowNames := make([]block, len(g.Tiles))
	var namesWidth length
	for i, name := range g.RowNames {
		rowNames[i] = labelType.aligned(1, 0).block(name, 130)
		namesWidth = max(namesWidth, ceil(rowNames[i].width)+tileGap)
	}
	bar := sharedBar(tiles)
	left := ceil(yLabel.width) + namesWidth
	available := r.width - left - bar(100).width
	cells := cellSizes(g, available, r)
	widths := columnWidths(g, cells, available)

	var names, lines []block
	for j, name := range g.ColumnNames {
		names = append(names, centred(labelType.aligned(0.5, 0).block(name, widths[j]+4), widths[j]))
	}
	for i, own := range g.Tiles {
		lines = append(lines, gridRow(own, cells[i], widths, rowNames[i], namesWidth))
	}
	body := column(tileGap, 0, lines...)
	tilesWidth := row(tileGap, 0, slotsOf(widths)...).width
	xLabel := centred(bodyType.aligned(0.5, 0).block(g.XLabel, max(tilesWidth, 160)), tilesWidth)
	head := column(3, 0, xLabel, row(tileGap, 1, names...)).indented(left, 0)
	colors, key := bar(min(max(body.height, 70), 200)), markKey(tiles, max(tilesWidth, min(available, 400)))
	body = row(0, 0, yLabel.indented(0, max(body.height-yLabel.height, 0)/2), body, colors)
	whole := column(4, 0, head, column(10, 0, body, key.indented(left, 0)))
	if len(g.Tiles) > 1 && len(g.RowNames) == 0 { // it may be a map, whose neighbours must stay together
		return whole
	}
	return block{width: whole.width, height: whole.height, draw: func(p pen) {
		whole.draw(p)
		if p.survey == nil {
			return
		}
		top, bottom := xLabel.height, column(4, 0, head, body).height
		if top > 0 {
			top += overspill
		}
		strip := func(x, width length) rect { return p.cutOut(boxAt(pt(x, top), width, bottom-top)) }
		cut := &strips{Label: g.XLabel}
		if left > 0 {
			cut.Names = new(strip(0, left-tileGap))
		}
		x := left
		for _, width := range widths {
			cut.Columns = append(cut.Columns, strip(x, width))
			x += width + tileGap
		}
		if colors.width > 0 {
			cut.Columns = append(cut.Columns, strip(x, body.width-x))
		}
		if key.height > 0 {
			cut.Key = new(p.cutOut(boxAt(pt(left, whole.height-key.height), key.width, key.height)))
		}
		p.survey.piece.Strips = cut
	}}
}

func slotsOf(widths []length) []block {
	return lists.Map(widths, func(width length) block { return block{width: width} })
}

func gridRow(tiles []figure.Tile, cells, widths []length, name block, namesWidth length) block {
	var slots []block
	var tallest length
	for j, t := range tiles {
		picture := tileBlock(t, cells[j])
		tallest = max(tallest, picture.height)
		caption := noteType.aligned(0.5, 0).block(t.Caption, widths[j]-2)
		slots = append(slots, column(3, 0, centred(picture, widths[j]), centred(caption, widths[j])))
		slots[j].width = widths[j]
	}
	line := row(tileGap, 0, slots...).indented(namesWidth, 0)
	if name.height == 0 {
		return line
	}
	top := (tallest - name.height) / 2
	return block{width: line.width, height: max(line.height-min(top, 0), name.height), draw: func(p pen) {
		name.draw(p.moved(namesWidth-tileGap-name.width, max(top, 0)))
		line.draw(p.moved(0, ceil(max(-top, 0))))
	}}
}

// centred sets b in the middle of a width. It may reach a little into the gaps on each side.
func centred(b block, width length) block {
	const reach = 2
	width = max(width, b.width-2*reach)
	return block{width: width, height: b.height, draw: func(p pen) { b.draw(p.moved(length(math.Round(float64(width-b.width)))/2, 0)) }}
}

func uprightLabel(label string) block {
	if label == "" {
		return block{}
	}
	label = bodyType.wrap(label, 240)
	height := bodyType.Width(label)
	return block{width: ceil(bodyType.height(label) + 6), height: height, draw: func(p pen) {
		p.write(bodyType.aligned(0.5, 0).turned(math.Pi/2), pt(0, height/2), label)
	}}
}

// sharedBar returns a colour bar of any height, if the tiles that are not plain
// activity all have one scale. If not, its blocks are empty.
func sharedBar(tiles []figure.Tile) func(height length) block {
	coloured := lists.Filter(tiles, func(t figure.Tile) bool { return t.Scale.Colors != figure.Activity && !t.Numbers })
	scales := slices.Compact(lists.Map(coloured, look.Scale))
	return func(height length) block {
		if len(scales) != 1 {
			return block{}
		}
		const room = 7 // for the labels at its ends
		bar := colorBar(figure.Tile{Values: []float64{0.5}, Scale: scales[0]}, "", height-2*room).indented(barGap, room)
		bar.height = height
		return bar
	}
}

// cellSizes gives each tile a size that suits their number, then scales them all to the room.
func cellSizes(g figure.Grid, available length, r room) [][]length {
	const tallGrid, smallestTile = 640, 28
	count := float64(len(g.Tiles) * g.Columns())
	side := length(min(max(176/math.Pow(count, 0.2), 64), 160))
	cells, widths := make([][]length, len(g.Tiles)), make([]length, g.Columns())
	var width, height, largest length
	for i, tiles := range g.Tiles {
		var tallest length
		for j, t := range tiles {
			cell := min(side/length(math.Sqrt(float64(len(t.Values)))), 26)
			if t.Numbers {
				cell = max(cell, 34)
			} else if count <= 4 {
				cell = max(cell, min(2, 400/length(max(t.Rows, t.Cols))))
			}
			cells[i] = append(cells[i], cell)
			widths[j], tallest = max(widths[j], cell*length(t.Cols)), max(tallest, cell*length(t.Rows))
			largest = max(largest, widths[j], tallest)
		}
		height += tallest
	}
	for _, w := range widths {
		width += w
	}
	factor := (available + tileGap - (tileGap+2.5)*length(len(widths))) / width
	if r.height > 0 {
		factor = min(factor, (r.height-wordsHeight(g)-(tileGap+2)*length(len(g.Tiles)))/height)
	} else if !r.fill {
		factor = min(factor, 1, max(tallGrid/height, min(48/largest, 1)))
	}
	factor = max(factor, min(smallestTile/largest, 1))
	for i, own := range cells {
		for j := range own {
			own[j] = crisp(legibleCell(g.Tiles[i][j], own[j]*factor))
		}
	}
	return cells
}

// wordsHeight is the height that the names and captions of a grid take, at one line each.
func wordsHeight(g figure.Grid) length {
	const line = 20
	height := bodyType.height(g.XLabel)
	if len(g.ColumnNames) > 0 {
		height += line
	}
	for _, tiles := range g.Tiles {
		if slices.ContainsFunc(tiles, func(t figure.Tile) bool { return t.Caption != "" }) {
			height += line
		}
	}
	return height
}

// columnWidths widens a column for its words, as far as the room allows.
func columnWidths(g figure.Grid, cells [][]length, available length) []length {
	widths := make([]length, g.Columns())
	forWords := min((available+tileGap)/length(len(widths))-tileGap-1, max(110, 360/length(len(widths))))
	for j, name := range g.ColumnNames {
		widths[j] = labelType.Width(labelType.wrap(name, forWords+4)) - 4
	}
	pictures := make([]length, len(widths))
	for i, tiles := range g.Tiles {
		for j, t := range tiles {
			picture := tileBlock(t, cells[i][j]).width
			if len(widths) > 1 && cells[i][j] >= 2*tileGap { // or the gap would pass for a cell
				picture = max(picture, min(picture+tileGap, (available+tileGap)/length(len(widths))-tileGap))
			}
			pictures[j] = max(pictures[j], picture)
			caption := noteType.wrap(t.Caption, max(picture, min(forWords, max(picture+30, 90, forWords*0.6)))-2)
			widths[j] = max(widths[j], picture, noteType.Width(caption)+2)
		}
	}
	// Columns of like tiles look best at one width.
	if most := slices.Max(widths); slices.Max(pictures) <= 1.2*slices.Min(pictures) && (most+tileGap)*length(len(widths)) <= available+tileGap {
		widths = slices.Repeat([]length{most}, len(widths))
	}
	return lists.Map(widths, func(width length) length { return ceil(width*screenZoom) / screenZoom })
}
