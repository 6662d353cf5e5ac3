package look

import (
	"math"
	"slices"
	"strconv"

	"github.com/nnlab-go/course/nnlab/figure"
)

// Widest is the width that a figure keeps within, unless it is given a size.
const Widest = 920

// NameSpacing is the least distance between two names on an axis.
const NameSpacing = 14

// Area returns the size that suits the part of the chart between its axes, no wider than room.
func (c Chart) Area(room float64) (width, height float64) {
	const usualWidth, usualHeight, squareSide, tallest = 520, 310, 360, 900
	switch f := c.Field; {
	case c.Square:
		height = min(max(c.Aspect(), 0.1), 10) * squareSide
		shrink := min(1, room/squareSide, squareSide/height)
		return squareSide * shrink, height * shrink
	case f != nil && f.Numbers:
		cell := min(max(280/float64(max(f.Rows, f.Cols)), 42), 60, room/float64(f.Cols))
		return cell * float64(f.Cols), min(cell, max(440/float64(f.Rows), 26)) * float64(f.Rows)
	case f != nil && len(c.Series) == 0:
		shape := math.Sqrt(float64(f.Cols) / float64(f.Rows))
		width, height = min(squareSide*shape, 640), min(squareSide/shape, 420)
		width, height = wholeCells(width, f.Cols), wholeCells(height, f.Rows)
	case len(c.X.Names) > 0:
		width, height = min(max(float64(len(c.X.Names))*(60+30*float64(len(c.Series))), 240), usualWidth), usualHeight-30
	default:
		width, height = usualWidth, usualHeight
	}
	width = max(width, NameSpacing*1.3*float64(len(c.X.Names)))
	if width > room {
		// The height falls in one step, so that charts side by side get the same.
		if room < 0.85*width {
			height *= 0.8
		}
		width = room
	}
	return width, min(max(height, NameSpacing*float64(len(c.Y.Names))), tallest)
}

// wholeCells adjusts a length so that each cell has as many dots as the next on a sharp screen.
func wholeCells(length float64, cells int) float64 {
	cell := min(length/float64(cells), 60)
	if cell < 1 {
		return length
	}
	return math.Round(2*cell) / 2 * float64(cells)
}

// Aspect is the height, over the width, at which one unit is as long on both axes.
func (c Chart) Aspect() float64 { return (c.Y.Max/2 - c.Y.Min/2) / (c.X.Max/2 - c.X.Min/2) }

// CellTexts returns the numbers to write in a tile's cells, all with the same few decimals.
func CellTexts(t figure.Tile) []string {
	values := extentOf(false, t.Values)
	largest := max(math.Abs(values.low), math.Abs(values.high))
	decimals := 0
	for exact := values.whole; !exact && largest*math.Pow10(decimals) < 20; {
		decimals, exact = decimals+1, true
		for _, v := range t.Values {
			shifted := v * math.Pow10(decimals)
			exact = exact && !(math.Abs(shifted-math.Round(shifted)) > 1e-9*math.Abs(shifted))
		}
	}
	// A small value beside a large one, as 0.04 beside 2.3, keeps its first digit if there is room.
	unit := math.Pow10(-decimals)
	if decimals < 2 && slices.ContainsFunc(t.Values, func(v float64) bool { return math.Abs(v) >= unit/20 && math.Abs(v) < 0.95*unit }) && largest < 1000 {
		decimals++
	}
	texts := make([]string, len(t.Values))
	for i, v := range t.Values {
		switch {
		case math.IsNaN(v):
		case v == 0:
			texts[i] = "0"
		case decimals > 5 || largest >= 1e6:
			texts[i] = Minus(strconv.FormatFloat(v, 'g', 2, 64))
		default:
			texts[i] = withCommas(decimal(math.Round(v*math.Pow10(decimals))/math.Pow10(decimals), decimals))
		}
	}
	return texts
}
