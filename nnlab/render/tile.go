package render

import (
	"image"
	"image/color"
	"math"

	"gonum.org/v1/plot"

	"github.com/nnlab-go/course/nnlab/figure"
	"github.com/nnlab-go/course/nnlab/render/internal/look"
)

var tileRule = look.Fade(look.Border, 0.55)

// tileBlock is a tile of square cells in a border.
func tileBlock(t figure.Tile, cell length) block {
	inner := boxAt(pt(1, 1), max(cell*length(t.Cols), 1), max(cell*length(t.Rows), 1))
	return block{width: inner.Max.X + 1, height: inner.Max.Y + 1, draw: func(p pen) {
		if p.survey != nil && p.survey.bare {
			p.survey.tiles = append(p.survey.tiles, tileSpot{t, p.locate(inner)})
		} else {
			drawCells(p, t, inner, true, tileRule)
		}
		p.frame(look.Border, 1, inner)
	}}
}

// crisp rounds the size of a cell down to whole dots of a PNG, so that all cells are alike.
func crisp(cell length) length {
	if cell < 1.5 {
		return cell
	}
	return length(math.Floor(float64(cell)*screenZoom)) / screenZoom
}

// drawCells spreads a tile over b. If ruled, lines part the cells that are large enough.
func drawCells(p pen, t figure.Tile, b box, ruled bool, rule color.Color) {
	cells := look.Cells(t)
	p.image(b, cells)
	width, height := b.Size().X/length(t.Cols), b.Size().Y/length(t.Rows)
	cell := func(i int) box {
		return boxAt(b.Min.Add(pt(width*length(i%t.Cols), height*length(i/t.Cols))), width, height)
	}
	if side := min(width, height); ruled && (side >= 9 || side >= 5 && min(t.Rows, t.Cols) == 1) {
		style := stroke(rule, 0.5)
		if side >= 16 {
			style.Width = 1
		}
		for j := 1; j < t.Cols; j++ {
			p.line(style, cell(j).Min, pt(cell(j).Min.X, b.Max.Y))
		}
		for i := t.Cols; i < len(t.Values); i += t.Cols {
			p.line(style, cell(i).Min, pt(b.Max.X, cell(i).Min.Y))
		}
	}
	for i, mark := range t.Marks {
		drawMark(p, mark, cell(i))
	}
	if !t.Numbers || height < smallestType {
		return
	}
	texts := look.CellTexts(t)
	size := min(12, 0.75*height, 12*(width-4)/max(labelType.widest(texts...), 1))
	for i := 0; i < len(texts) && size >= smallestType; i++ {
		style := sans(size, look.InkOn(cells.Palette[cells.Pix[i]])).aligned(0.5, 0.5)
		p.write(style, middle(cell(i)), texts[i])
	}
}

// roomForNumbers is the least size of a cell in which a tile's numbers are written.
func roomForNumbers(t figure.Tile) point {
	return pt(ceil(labelType.widest(look.CellTexts(t)...)*smallestType/12+4.1), ceil(smallestType/0.75))
}

// legibleCell returns the side for a tile's square cells that is nearest to a wish.
func legibleCell(t figure.Tile, wish length) length {
	if !t.Numbers {
		return wish
	}
	room := roomForNumbers(t)
	return legible(wish, max(room.X, room.Y))
}

// legible grows a length to what numbers need. If that is far more, they are left out instead.
func legible(wish, needed length) length {
	if wish < 0.6*needed {
		return wish
	}
	return max(wish, needed)
}

// drawMark draws signs that differ in shape, in colours that show on light and dark.
func drawMark(p pen, mark figure.Mark, cell box) {
	side := min(cell.Size().X, cell.Size().Y)
	at := func(x, y length) point { return cell.Min.Add(pt(x*cell.Size().X, y*cell.Size().Y)) }
	weight := min(max(side/8, 1), 2.5)
	if mark&figure.Deactivated != 0 {
		p.fill(look.Missing, cell)
		p.line(stroke(look.Ink, weight/2), at(0.1, 0.9), at(0.9, 0.1))
	}
	if mark&figure.Clamped != 0 {
		p.polygon(look.Palette[5], at(0, 0), at(0.6, 0), at(0, 0.6))
	}
	if mark&figure.Wrong != 0 {
		p.line(stroke(look.Palette[1], weight), at(0.2, 0.2), at(0.8, 0.8))
		p.line(stroke(look.Palette[1], weight), at(0.2, 0.8), at(0.8, 0.2))
	}
	if mark&figure.Picked != 0 {
		inset := min(max(side/2-3, 0), weight)
		p.frame(look.Palette[4], max(weight, 1.5), box{Min: cell.Min.Add(pt(inset, inset)), Max: cell.Max.Sub(pt(inset, inset))})
	}
}

// markKey explains the marks that tiles use.
func markKey(tiles []figure.Tile, width length) block {
	var used figure.Mark
	for _, t := range tiles {
		for _, mark := range t.Marks {
			used |= mark
		}
	}
	var entries []block
	for i, meaning := range []string{"picked", "clamped", "deactivated", "wrong"} {
		if mark := figure.Picked << i; used&mark != 0 {
			sample := figure.Tile{Rows: 1, Cols: 1, Values: []float64{1}, Scale: figure.Scale{Colors: figure.Activity}, Marks: []figure.Mark{mark}}
			entries = append(entries, entry(tileBlock(sample, 12), meaning, 200))
		}
	}
	return flow(max(width, 200), entries)
}

func barTicks(scale look.Axis, height length) []plot.Tick {
	return scale.Ticks(int(min(height/45+2, 7)))
}

// colorBar explains the colours of a tile.
func colorBar(t figure.Tile, label string, height length) block {
	const width, tickLength = 12, 4
	axis := look.ScaleAxis(t)
	ticks := barTicks(axis, height)
	label = alongAxis(label, height)
	whole := width + tickLength + 4 + widestLabel(ticks)
	if label != "" {
		whole += 6 + bodyType.height(label)
	}
	return block{width: whole, height: height, draw: func(p pen) {
		ramp := image.NewPaletted(image.Rect(0, 0, 1, look.Shades), look.Ramp(t.ResolvedScale().Colors))
		for i := range ramp.Pix {
			ramp.Pix[i] = uint8(look.Shades - 1 - i)
		}
		bar := boxAt(point{}, width, height)
		p.image(bar, ramp)
		p.frame(look.Border, 1, bar)
		for _, tick := range ticks {
			y := height * length(1-axis.Place(tick.Value))
			p.line(stroke(look.Border, 1), pt(width, y), pt(width+tickLength, y))
			p.write(tickType.aligned(0, 0.5), pt(width+tickLength+4, y), tick.Label)
		}
		p.write(bodyType.aligned(0.5, 1).turned(math.Pi/2), pt(whole, height/2), label)
	}}
}
