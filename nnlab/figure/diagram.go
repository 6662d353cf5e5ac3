package figure

import (
	"cmp"
	"errors"
	"strings"

	"github.com/nnlab-go/course/nnlab/internal/mistake"
)

// Diagram is tiles, words and arrows at chosen places, such as a matrix with
// patterns in its margins, or layers joined by tracts. Places are measured in
// cells, with y growing downwards. The drawing is scaled to fit.
type Diagram struct {
	Tiles    []PlacedTile
	Labels   []Label
	Arrows   []Arrow
	BarLabel string // if not empty, a colour bar explains the first diverging tile
	Summary  string // the diagram in words, for alt text and plain text
}

// Point is a place in a diagram.
type Point struct{ X, Y float64 }

// PlacedTile is a tile and the place of its top left corner.
type PlacedTile struct {
	Tile
	At Point
}

// Label is a line of text, centred on its place from top to bottom.
type Label struct {
	Text  string
	At    Point
	Align float64 // which part of the text is at the place: 0 its start, 0.5 its middle, 1 its end
}

// Arrow runs through its points, with rounded corners, to a head at the last.
type Arrow struct {
	Points []Point
	Blunt  bool // ends in a bar, for inhibition
}

func (d Diagram) check() error {
	if len(d.Tiles) == 0 {
		return errors.New("the diagram has nothing to draw")
	}
	return cmp.Or(
		firstOf(d.Tiles, func(t PlacedTile) error { return cmp.Or(t.check(), t.At.check()) }),
		firstOf(d.Labels, func(l Label) error { return l.At.check() }),
		firstOf(d.Arrows, func(a Arrow) error {
			if len(a.Points) < 2 {
				return errors.New("an arrow needs at least two points")
			}
			return firstOf(a.Points, Point.check)
		}))
}

func (p Point) check() error { return mistake.NotFinite("a place in the diagram", []float64{p.X, p.Y}) }

func (d Diagram) describe() string {
	return join(": ", "Diagram", strings.Join(strings.Fields(d.Summary), " "))
}

func (d Diagram) plainText() string { return d.Summary }
