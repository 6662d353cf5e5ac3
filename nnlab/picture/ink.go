package picture

import (
	"image"
	"slices"

	"github.com/nnlab-go/course/nnlab/pattern"
)

const (
	workingSide = 1024 // enough to keep a pen's stroke, and it evens out a camera's noise
	iconSide    = 64   // up to here every pixel was put there on purpose
	faintest    = 10   // the least by which ink differs from its background, of 255
)

// inkOf finds the ink. A drawing from a computer has one level for its background.
// In a photo the background has to be worked out for each place.
func inkOf(g gray) pattern.Pattern {
	g = g.shrunk(workingSide)
	paper, flat := borderLevel(g)
	distance := g.distanceFrom(paper)
	ink := standingOut(distance)
	softEdge := min(1, min(g.rows, g.cols)/iconSide)
	if flat && isGround(standingOut(distance.cropped(g.bounds().Inset(softEdge)))) {
		return ink.Inverse()
	}
	if max(g.rows, g.cols) <= iconSide {
		return ink
	}
	// A block of many levels on a plain background is a sheet of paper on a desk.
	levels := distance.histogram()
	if !flat || isBlock(ink) && 2*slices.Max(levels[faintest:]) < ink.Count() {
		return withoutSpecks(inkInPhoto(g))
	}
	// A block of a single level may also be a sheet, and thin lines all over may be squared paper.
	if isBlock(ink) || clutter(distance) > faintest && 40*strokeWidth(ink) < float64(min(g.rows, g.cols)) {
		if found := inkInPhoto(g); found.Count() > 0 {
			ink = found
		}
	}
	return withoutSpecks(ink)
}

// borderLevel returns the background's level along the edges, and whether those
// have nothing but that level and the ink's. The corners weigh heavily, since a
// digit that fills its picture leaves little else.
func borderLevel(g gray) (paper int, flat bool) {
	var edges histogram
	total := 0
	count := func(y, x, weight int) {
		edges[g.row(y)[x]] += weight
		total += weight
	}
	for x := range g.cols {
		count(0, x, 1)
		count(g.rows-1, x, 1)
	}
	for y := range g.rows {
		count(y, 0, 1)
		count(y, g.cols-1, 1)
	}
	weight := total / 6
	for _, y := range []int{0, g.rows - 1} {
		count(y, 0, weight)
		count(y, g.cols-1, weight)
	}
	paper = edges.top((total + 1) / 2)
	// Cropping a figure in black and white leaves its soft outline along the edges.
	if all := g.histogram(); plainShare(all, 0) >= 0.9 && 50*min(all[0], all[255]) > len(g.levels) {
		return paper / 128 * 255, true
	}
	return paper, plainShare(edges, paper) >= 0.9
}

// plainShare is the share of pixels that are black, white or of the paper's level.
func plainShare(levels histogram, paper int) float64 {
	const tolerance = 3
	plain, all := 0, 0
	for level, n := range levels {
		all += n
		if abs(level-paper) <= tolerance || level <= tolerance || level >= 255-tolerance {
			plain += n
		}
	}
	return float64(plain) / float64(all)
}

func abs(n int) int { return max(n, -n) }

// standingOut turns on the pixels that have about the contrast of the ink.
func standingOut(contrast gray) pattern.Pattern {
	ink := contrast.peak()
	return pattern.From(contrast.rows, contrast.cols, func(i int) bool { return ink >= faintest && isInk(contrast.levels[i], ink) })
}

// isInk asks for under half of the ink's contrast, since a pen is not pressed evenly.
func isInk(contrast uint8, peak int) bool { return 5*int(contrast) > 2*peak }

// peak is the highest level that more pixels reach than a speck has.
func (g gray) peak() int {
	levels := g.histogram()
	return levels.top(1 + max(g.rows, g.cols)/20)
}

// isGround reports whether what seemed ink is the paper round one figure that is
// cropped to its edges, and so takes the corners: it lies in pieces along the edges.
func isGround(ink pattern.Pattern) bool {
	if 4*ink.Count() < ink.Len() {
		return false
	}
	whole, size := image.Rect(0, 0, ink.Columns(), ink.Rows()), 1+max(ink.Rows(), ink.Columns())/100
	figure := blotsOf(ink.Inverse(), size)
	atEdge := slices.DeleteFunc(blotsOf(ink, size), func(b blot) bool { return b.box.In(whole.Inset(1)) })
	return len(figure) == 1 && figure[0].box == whole && len(atEdge) > 1
}

// isBlock reports whether the ink is one wide, solid shape that lies inside the picture.
func isBlock(ink pattern.Pattern) bool {
	box := boxOf(ink)
	return 3*ink.Count() > 2*box.Dx()*box.Dy() && 5*min(box.Dx(), box.Dy()) > min(ink.Rows(), ink.Columns()) &&
		box.In(image.Rect(1, 1, ink.Columns()-1, ink.Rows()-1))
}
