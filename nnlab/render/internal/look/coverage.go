package look

import (
	"image"
	"math"
)

// Coverage records which dots of an area have been drawn on.
type Coverage struct {
	width, height int
	inked         []bool
}

// NewCoverage returns a blank area. Its far edges are part of it.
func NewCoverage(width, height int) Coverage {
	return Coverage{width + 1, height + 1, make([]bool, (width+1)*(height+1))}
}

// Stroke draws a straight line, and reports whether any dot under it was blank.
func (c Coverage) Stroke(x0, y0, x1, y1 float64) (fresh bool) {
	dx, dy := x1-x0, y1-y0
	enterX, leaveX := within(x0, dx, c.width)
	enterY, leaveY := within(y0, dy, c.height)
	enter, leave := max(enterX, enterY), min(leaveX, leaveY)
	if enter > leave {
		return false
	}
	steps := math.Floor(max(math.Abs(dx), math.Abs(dy))*(leave-enter)) + 1
	const one = 1 << 20 // whole-number steps are several times quicker
	x, y := int((x0+dx*enter)*one), int((y0+dy*enter)*one)
	stepX, stepY := int(dx*(leave-enter)/steps*one), int(dy*(leave-enter)/steps*one)
	for range int(steps) + 1 {
		if at := y>>20*c.width + x>>20; uint(at) < uint(len(c.inked)) && !c.inked[at] {
			c.inked[at], fresh = true, true
		}
		x, y = x+stepX, y+stepY
	}
	return fresh
}

// within returns the shares of a move between which it is inside a row of dots.
func within(start, move float64, dots int) (enter, leave float64) {
	end := float64(dots) - 0.5
	switch {
	case start >= 0 && start <= end && start+move >= 0 && start+move <= end:
		return 0, 1
	case move == 0:
		return 1, 0
	}
	a, b := -start/move, (end-start)/move
	return max(0, min(a, b)), min(1, max(a, b))
}

// Count returns the number of dots in r that have been drawn on.
func (c Coverage) Count(r image.Rectangle) (n int) {
	r = r.Intersect(image.Rect(0, 0, c.width, c.height))
	for y := r.Min.Y; y < r.Max.Y; y++ {
		for _, inked := range c.inked[y*c.width:][r.Min.X:r.Max.X] {
			if inked {
				n++
			}
		}
	}
	return n
}
