package picture

import (
	"slices"

	"github.com/nnlab-go/course/nnlab/internal/parallel"
	"github.com/nnlab-go/course/nnlab/pattern"
)

// candidate is something in a photo that may be the drawing.
type candidate struct {
	ink   pattern.Pattern
	score int // see view.score; 0 if nothing was found
}

// inkInPhoto looks for dark ink and for light, and takes what is most like a drawing.
func inkInPhoto(g gray) pattern.Pattern {
	g = g.smoothed()
	photos, candidates := []gray{g, g.inverted()}, make([]candidate, 2)
	parallel.For(2, func(i int) { candidates[i] = drawingIn(photos[i], i == 1) })
	return slices.MaxFunc(candidates, func(a, b candidate) int { return a.score - b.score }).ink
}

// drawingIn finds dark strokes: those of a pen, or clearly better ones of a broad marker.
func drawingIn(g gray, negative bool) candidate {
	side := min(g.rows, g.cols)
	thin, broad := newView(g, max(4, side/20), negative), newView(g, max(4, side/4), negative)
	if lines := clutter(thin.contrast); lines > 2*faintest {
		ruling := rulingIn(thin.contrast)
		thin.wipe(ruling, lines)
		broad.wipe(ruling, lines)
	}
	grain := clutter(thin.contrast)
	least := faintest + grain*5/4
	found, tangle := thin.best(thin.marks(least))
	if found.score == 0 { // dots can be as dark as the pen, but do not hang together
		isStray := func(m mark) bool { return 6*m.length() < side || thin.isAtEdge(m.blot) }
		found, _ = thin.best(slices.DeleteFunc(thin.marks(2*faintest+grain/2), isStray))
	}
	if other, _ := broad.best(broad.marks(least)); 2*other.score > 3*found.score && strokeWidth(other.ink) > float64(side)/50 {
		found = other
	}
	// A ruled sheet that fills little of the photo is looked at by itself.
	if sheet := tangle.Inset(tangle.Dx() / 30); min(sheet.Dx(), sheet.Dy()) > iconSide && 4*sheet.Dx()*sheet.Dy() < 3*len(g.levels) {
		if other := drawingIn(g.cropped(sheet), negative); other.score > found.score {
			return other
		}
	}
	return found
}
