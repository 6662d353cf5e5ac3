package pattern

import "github.com/nnlab-go/course/nnlab/internal/mistake"

// maxStretch is how much further Fit stretches one side than the other. It lets
// a handwritten 0 fill a square, while a 1 stays a stroke.
const maxStretch = 1.8

// Fit crops the pattern to its active units and scales that part to fill rows
// and columns. A new unit is on if at least half of its area was.
func (p Pattern) Fit(rows, columns int) Pattern {
	if p.Count() == 0 {
		mistake.Panicf("the pattern is blank, so there is nothing to fit")
	}
	top, left, bottom, right := p.rows, p.cols, 0, 0
	for unit := range p.Active() {
		row, column := unit/p.cols, unit%p.cols
		top, left, bottom, right = min(top, row), min(left, column), max(bottom, row+1), max(right, column+1)
	}
	// The size of a new unit, and the corner of the first, in old units.
	high, wide := float64(bottom-top)/float64(rows), float64(right-left)/float64(columns)
	high, wide = max(high, wide/maxStretch), max(wide, high/maxStretch)
	y, x := (float64(top+bottom)-high*float64(rows))/2, (float64(left+right)-wide*float64(columns))/2
	return From(rows, columns, func(unit int) bool {
		y, x := y+high*float64(unit/columns), x+wide*float64(unit%columns)
		return p.areaOn(y, x, y+high, x+wide) >= (0.5-1e-9)*high*wide
	}).Named(p.name)
}

func (p Pattern) areaOn(top, left, bottom, right float64) float64 {
	covered := func(cell int, from, to float64) float64 { return min(to, float64(cell+1)) - max(from, float64(cell)) }
	area := 0.0
	for row := max(0, int(top)); row < p.rows && float64(row) < bottom; row++ {
		for column := max(0, int(left)); column < p.cols && float64(column) < right; column++ {
			if p.isOn(row*p.cols + column) {
				area += covered(row, top, bottom) * covered(column, left, right)
			}
		}
	}
	return area
}
