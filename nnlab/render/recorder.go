package render

import (
	"image/color"
	"math"
	"strconv"

	"gonum.org/v1/plot/vg"

	"github.com/nnlab-go/course/nnlab/internal/lists"
	"github.com/nnlab-go/course/nnlab/render/internal/look"
)

// shape is paths of one style, for a script to draw. Lengths are in halves of a screen pixel.
type shape struct {
	Ink    string   `json:"ink"`
	Width  length   `json:"width,omitempty"` // of a line; 0 fills
	Dashes []length `json:"dashes,omitempty"`
	Path   svgPath  `json:"path"`
}

type svgPath []byte

func (p svgPath) MarshalText() ([]byte, error) { return p, nil }

// recorded returns the lines and fills that draw makes, so that the player draws
// points and marks just as pictures do.
func recorded(draw func(pen)) []shape {
	r := recorder{shapes: []shape{}}
	draw(pen{canvas: &r})
	return r.shapes
}

// recorder is a canvas for lines and fills only.
type recorder struct {
	vg.Canvas // nil: nothing that is recorded writes words, draws an image or moves the canvas
	style     shape
	shapes    []shape
}

func (r *recorder) SetLineWidth(width length) { r.style.Width = screenZoom * width }

func (r *recorder) SetLineDash(dashes []length, _ length) {
	r.style.Dashes = lists.Map(dashes, func(dash length) length { return screenZoom * dash })
}

func (r *recorder) SetColor(c color.Color) {
	r.style.Ink = look.CSS(color.NRGBAModel.Convert(c).(color.NRGBA))
}

func (r *recorder) Stroke(path vg.Path) { r.add(r.style, path) }
func (r *recorder) Fill(path vg.Path)   { r.add(shape{Ink: r.style.Ink}, path) }

func (r *recorder) add(style shape, path vg.Path) {
	if n := len(r.shapes); n == 0 || r.shapes[n-1].Ink != style.Ink || r.shapes[n-1].Width != style.Width {
		r.shapes = append(r.shapes, style)
	}
	d := &r.shapes[len(r.shapes)-1].Path
	write := func(command string, numbers ...length) {
		*d = append(*d, command...)
		for _, n := range numbers {
			*d = append(strconv.AppendInt(*d, int64(n), 10), ' ')
		}
	}
	dots := func(l length) length { return length(math.Round(screenZoom * float64(l))) }
	var last point
	for _, part := range path {
		at := pt(dots(part.Pos.X), dots(-part.Pos.Y))
		switch radius := dots(part.Radius); part.Type {
		case vg.MoveComp:
			write("M", at.X, at.Y)
		case vg.LineComp:
			write("l", at.X-last.X, at.Y-last.Y) // short steps repeat, so they pack well
		case vg.ArcComp: // a whole circle, from its right
			write("a", radius, radius, 0, 1, 0, -2*radius, 0, radius, radius, 0, 1, 0, 2*radius, 0)
		default:
			write("z")
		}
		last = at
	}
}
