package picture

import (
	"image"
	"math"
	"slices"

	"github.com/nnlab-go/course/nnlab/pattern"
)

func placeOf(p pattern.Pattern, unit int) image.Rectangle {
	x, y := unit%p.Columns(), unit/p.Columns()
	return image.Rect(x, y, x+1, y+1)
}

func boxOf(ink pattern.Pattern) (box image.Rectangle) {
	for unit := range ink.Active() {
		box = box.Union(placeOf(ink, unit))
	}
	return box
}

// blot is ink that hangs together.
type blot struct {
	units []int
	box   image.Rectangle
}

func blotsOf(ink pattern.Pattern) (blots []blot) {
	seen, all := make([]bool, ink.Len()), image.Rect(0, 0, ink.Columns(), ink.Rows())
	for start := range ink.Active() {
		if seen[start] {
			continue
		}
		b := blot{units: []int{start}}
		seen[start] = true
		for i := 0; i < len(b.units); i++ {
			place := placeOf(ink, b.units[i])
			b.box = b.box.Union(place)
			around := place.Inset(-1).Intersect(all)
			for y := around.Min.Y; y < around.Max.Y; y++ {
				for unit := y*ink.Columns() + around.Min.X; unit < y*ink.Columns()+around.Max.X; unit++ {
					if !seen[unit] && ink.IsOn(unit) {
						seen[unit], b.units = true, append(b.units, unit)
					}
				}
			}
		}
		blots = append(blots, b)
	}
	return blots
}

// withoutSpecks keeps the large blots and those close to them, since one speck in
// a corner would spoil the cropping. In a photo, what runs off the edge is the
// desk or a shadow, unless there is little else.
func withoutSpecks(ink pattern.Pattern, photo bool) pattern.Pattern {
	blots, inside := blotsOf(ink), image.Rect(1, 1, ink.Columns()-1, ink.Rows()-1)
	length := func(b blot) int { return max(b.box.Dx(), b.box.Dy()) }
	atEdge := func(b blot) bool { return !b.box.In(inside) }
	if photo && slices.ContainsFunc(blots, func(b blot) bool { return !atEdge(b) && 12*length(b) > min(ink.Rows(), ink.Columns()) }) {
		blots = slices.DeleteFunc(blots, atEdge)
	}
	longest, main := 0, image.Rectangle{}
	for _, b := range blots {
		longest = max(longest, length(b))
	}
	for _, b := range blots {
		if 4*length(b) >= longest {
			main = main.Union(b.box)
		}
	}
	var kept []int
	for _, b := range blots {
		if 25*length(b) >= longest && b.box.Overlaps(main.Inset(-longest/4)) {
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
		at := placeOf(ink, unit).Min.Sub(box.Min)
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
