package picture

import (
	"image"

	"github.com/nnlab-go/course/nnlab/pattern"
)

// view is a photo compared with its paper.
type view struct {
	photo, paper, contrast gray
	negative               bool // the photo was inverted
	lines                  int  // the contrast of the printed lines, if there are any
}

func newView(g gray, widestStroke int, negative bool) view {
	v := view{photo: g, paper: paperOf(g, widestStroke), contrast: newGray(g.rows, g.cols), negative: negative}
	for i, paper := range v.paper.levels {
		// Dark ink takes a share of the light, so in a shadow it takes less. The floor
		// keeps the noise in what is nearly black from counting.
		const floor = 80
		v.contrast.levels[i] = paper - g.levels[i]
		if !negative {
			v.contrast.levels[i] = uint8(255 * uint32(paper-g.levels[i]) / uint32(max(floor, paper)))
		}
	}
	return v
}

// wipe keeps what lies beside the printed lines, or is clearly darker than they are.
func (v *view) wipe(ruling gray, lines int) {
	v.lines = lines
	for y := range v.contrast.rows {
		row, ruled := v.contrast.row(y), ruling.row(y/2)
		for x, level := range row {
			if int(level) < min(int(ruled[x/2])*3/2, lines*5/4) {
				row[x] = 0
			}
		}
	}
}

// mark is a blot of which only the ink is left.
type mark struct {
	blot
	peak int // the contrast of that ink
}

// marks returns all that has so much contrast, and is larger than a speck.
func (v view) marks(least int) (marks []mark) {
	side := min(v.photo.rows, v.photo.cols)
	for _, b := range blotsOf(pattern.From(v.photo.rows, v.photo.cols, func(i int) bool { return int(v.contrast.levels[i]) >= least }), 1+side/60) {
		var levels histogram
		for _, unit := range b.units {
			levels[v.contrast.levels[unit]]++
		}
		m := mark{peak: levels.top(1 + min(b.length(), len(b.units))/2)}
		for _, unit := range b.units {
			// Ink that outdoes the printed lines sheds those that were too bent to be wiped.
			if level := v.contrast.levels[unit]; isInk(level, m.peak) && (int(level) > v.lines || 5*m.peak < 7*v.lines) {
				m.add(unit, v.photo.cols)
			}
		}
		if 30*m.length() >= side && len(m.units) >= 2*m.length() {
			marks = append(marks, m)
		}
	}
	return marks
}

// best returns the best figure among the marks, and where the largest tangle of lines is.
func (v view) best(marks []mark) (found candidate, tangle image.Rectangle) {
	var main mark
	for _, m := range marks {
		ink := pattern.AllOff(v.photo.rows, v.photo.cols).TurnOn(m.units...)
		score, outline := v.score(ink)
		if v.isAtEdge(m.blot) { // more likely the desk, a shadow or a margin
			score /= 8
		}
		const longestOutline = 24 // times its length: a digit has up to 8, and a face about 14
		switch {
		case outline > longestOutline*m.length(), m.fillsItsBox(v.photo.cols):
			if m.length() > max(tangle.Dx(), tangle.Dy()) {
				tangle = m.box
			}
		case outline > 2*len(m.units): // loose grains, as of the noise in a shadow
		case score > found.score && !v.isStationery(m) && (!v.negative || !v.isPaper(m.blot)):
			found, main = candidate{ink, score}, m
		}
	}
	// Strokes need not touch, as the top of a 5 often does not.
	for _, m := range marks {
		if found.score > 0 && m.box.Overlaps(main.box.Inset(-main.length()/4)) && m.length() < 2*main.length() &&
			4*m.peak > 3*main.peak && !v.isAtEdge(m.blot) && (!v.isStationery(m) || 3*m.length() > main.length()) {
			ink := pattern.AllOff(v.photo.rows, v.photo.cols).TurnOn(m.units...)
			if score, _ := v.score(ink); score > 0 {
				found.ink = found.ink.TurnOn(m.units...)
			}
		}
	}
	return found, tangle
}

func (v view) isAtEdge(b blot) bool { return !b.box.In(v.photo.bounds().Inset(1)) }

// isStationery reports whether a blot is a punched hole, the grain of a desk, or a
// piece of a printed line that was not wiped.
func (v view) isStationery(b mark) bool {
	side := min(v.photo.rows, v.photo.cols)
	level, upright := b.box.Dx() > 3*b.box.Dy(), b.box.Dy() > 3*b.box.Dx()
	if 2*len(b.units) > b.length()*b.length() && 10*b.length() < side || v.isAtEdge(b.blot) && (level || 3*b.length() < side) {
		return true
	}
	return 4*b.peak < 5*v.lines && (v.isAtEdge(b.blot) || level || upright && 6*b.length() < side)
}

// isPaper reports whether a blot is hardly darker than a quarter of what lies round
// it. In a negative, the paper between dark lines looks like strokes.
func (v view) isPaper(b blot) bool {
	around := v.photo.cropped(b.box.Inset(-b.length() / 4).Intersect(v.photo.bounds())).quantile(0.25)
	balance := 0
	for _, unit := range b.units {
		balance += 2*around - int(v.photo.levels[unit]) - int(v.paper.levels[unit])
	}
	return balance < 0
}

// score adds up how sharply the photo gets lighter across the outline of some ink.
// Where the paper changes instead, it is the corner of a sheet or shadow, which counts against it.
func (v view) score(ink pattern.Pattern) (score, outline int) {
	const reach = 2
	contrast := 0
	for unit := range ink.Active() {
		for _, step := range []int{-1, 1, -ink.Columns(), ink.Columns()} {
			outside := unit + reach*step
			if outside < 0 || outside >= ink.Len() || ink.IsOn(unit+step) {
				continue
			}
			outline++
			contrast += int(v.paper.levels[unit] - v.photo.levels[unit])
			score += int(v.photo.levels[outside]) - int(v.photo.levels[unit]) - 3*abs(int(v.paper.levels[outside])-int(v.paper.levels[unit]))
		}
	}
	if 4*score < contrast { // as soft as a shadow
		return 0, outline
	}
	return score, outline
}
