package picture

import (
	"image"
	"math"
	"slices"

	"github.com/nnlab-go/course/nnlab/internal/lists"
	"github.com/nnlab-go/course/nnlab/pattern"
)

func placeOf(unit, columns int) image.Rectangle {
	x, y := unit%columns, unit/columns
	return image.Rect(x, y, x+1, y+1)
}

func boxOf(ink pattern.Pattern) (box image.Rectangle) {
	for unit := range ink.Active() {
		box = box.Union(placeOf(unit, ink.Columns()))
	}
	return box
}

// blot is a connected piece of ink.
type blot struct {
	units []int
	box   image.Rectangle
}

func (b *blot) add(unit, columns int) {
	b.units = append(b.units, unit)
	b.box = b.box.Union(placeOf(unit, columns))
}

func (b blot) length() int { return max(b.box.Dx(), b.box.Dy()) }

// fillsItsBox reports whether there is ink nearly everywhere in the box of a blot that is not narrow.
func (b blot) fillsItsBox(columns int) bool {
	const cells = 10
	inked := map[image.Point]bool{}
	for _, unit := range b.units {
		inked[placeOf(unit, columns).Min.Sub(b.box.Min).Mul(cells).Div(b.length())] = true
	}
	wide, high := (cells*b.box.Dx()-1)/b.length()+1, (cells*b.box.Dy()-1)/b.length()+1
	return min(wide, high) > cells/2 && 10*len(inked) > 9*wide*high
}

// blotsOf joins the ink that lies in touching squares of a size, and so bridges gaps narrower than that.
func blotsOf(ink pattern.Pattern, size int) (blots []blot) {
	squares := map[image.Point][]int{}
	squareOf := func(unit int) image.Point { return placeOf(unit, ink.Columns()).Min.Div(size) }
	for unit := range ink.Active() {
		squares[squareOf(unit)] = append(squares[squareOf(unit)], unit)
	}
	for start := range ink.Active() {
		var b blot
		for todo := []image.Point{squareOf(start)}; len(todo) > 0; todo = todo[1:] {
			units := squares[todo[0]]
			delete(squares, todo[0])
			for _, unit := range units {
				b.add(unit, ink.Columns())
			}
			for i := 0; i < 9 && units != nil; i++ {
				todo = append(todo, todo[0].Add(image.Pt(i%3-1, i/3-1)))
			}
		}
		if b.units != nil {
			blots = append(blots, b)
		}
	}
	return blots
}

// withoutSpecks keeps the large blots and those close to them, since one speck in
// a corner would spoil the cropping.
func withoutSpecks(ink pattern.Pattern) pattern.Pattern {
	if ink.Count() == 0 {
		return ink
	}
	blots := blotsOf(ink, 1+min(ink.Rows(), ink.Columns())/200)
	longest := slices.Max(lists.Map(blots, blot.length))
	var main image.Rectangle
	for _, b := range blots {
		if 4*b.length() >= longest {
			main = main.Union(b.box)
		}
	}
	var kept []int
	for _, b := range blots {
		if 25*b.length() >= longest && b.box.Overlaps(main.Inset(-longest/4)) {
			kept = append(kept, b.units...)
		}
	}
	return pattern.AllOff(ink.Rows(), ink.Columns()).TurnOn(kept...)
}

// The width of the strokes of the course's digits, and of the thinnest of them, as
// a share of a digit's height.
const usualStroke, thinnestStroke = 0.15, 0.1

// thickened widens thin strokes, which would vanish in a layer of so many units
// across, to the weight of the course's digits.
func thickened(ink pattern.Pattern, units int) pattern.Pattern {
	box := boxOf(ink)
	size := float64(max(box.Dx(), box.Dy()))
	stroke, least := strokeWidth(ink)/size, 1/float64(units)
	if stroke >= max(thinnestStroke, least) || size <= float64(units) && units < 1/thinnestStroke {
		return ink
	}
	// The pen goes over the ink again on a canvas of a fixed size, so the work is bounded.
	const canvas = 160
	wanted := min(0.5, max(usualStroke, least))
	radius := max(0, canvas*(wanted-stroke)/(1-wanted)/2)
	margin, scale := int(radius)+1, canvas/size
	side := canvas + 2*margin + 1
	traced, on := make([]bool, side*side), make([]bool, side*side)
	for unit := range ink.Active() {
		at := placeOf(unit, ink.Columns()).Min.Sub(box.Min)
		for y := int(float64(at.Y) * scale); float64(y) < float64(at.Y+1)*scale; y++ {
			for x := int(float64(at.X) * scale); float64(x) < float64(at.X+1)*scale; x++ {
				traced[(y+margin)*side+x+margin] = true
			}
		}
	}
	for dy := -int(radius); dy <= int(radius); dy++ {
		reach := int(math.Sqrt(radius*radius - float64(dy*dy)))
		for i, inked := range traced {
			for dx := -reach; inked && dx <= reach; dx++ {
				on[i+dy*side+dx] = true
			}
		}
	}
	return pattern.From(side, side, func(i int) bool { return on[i] })
}

// strokeWidth is the area of the ink divided by half the length of its outline.
func strokeWidth(ink pattern.Pattern) float64 {
	outline := 4 * ink.Count()
	for unit := range ink.Active() {
		if unit%ink.Columns() > 0 && ink.IsOn(unit-1) {
			outline -= 2
		}
		if unit >= ink.Columns() && ink.IsOn(unit-ink.Columns()) {
			outline -= 2
		}
	}
	// An outline along the grid is on average 4/π times as long as the curve.
	return 2 * float64(ink.Count()) / (float64(outline) * math.Pi / 4)
}
