package render

import (
	"math"
	"slices"

	"github.com/nnlab-go/course/nnlab/figure"
	"github.com/nnlab-go/course/nnlab/render/internal/look"
	"github.com/nnlab-go/course/nnlab/render/internal/surface"
)

// A survey notes where the parts of a picture are drawn. A script draws its live
// parts by them, and cuts the picture there to make it fit.
type survey struct {
	bare   bool  // leave out the cells of tiles and the points of charts
	origin point // the picture's top left corner, on the canvas
	charts []chartSpot
	tiles  []tileSpot // only if bare
	piece  *piece     // that is being drawn
}

type chartSpot struct {
	fittedChart
	box box
}

type tileSpot struct {
	figure.Tile
	box box
}

// drawingOf returns a drawing that fills in the survey when it is drawn.
func (s *survey) drawingOf(f figure.Figure) surface.Drawing {
	b := blockOf(f)
	return block{width: b.width, height: b.height, draw: func(p pen) {
		*s = survey{bare: s.bare, origin: p.at(pt(-margin, -margin))} // it may be drawn more than once
		p.survey = s
		s.piece = &piece{}
		b.draw(p)
	}}.drawing(margin, f.Description())
}

// locate returns b as measured from the corner of the whole picture.
func (p pen) locate(b box) box {
	return b.Add(pt(p.corner.X-p.survey.origin.X, p.survey.origin.Y-p.corner.Y))
}

func withoutPoints(c look.Chart) look.Chart {
	c.Series = slices.Clone(c.Series)
	for i := range c.Series {
		c.Series[i].Series = figure.Points{}.Of(c.Series[i].Series)
	}
	return c
}

// rect is a box as scripts take it: left, top, width and height.
type rect [4]float64

func rectOf(b box) rect {
	return rect{tidy(b.Min.X), tidy(b.Min.Y), tidy(b.Size().X), tidy(b.Size().Y)}
}

// tidy rounds to hundredths of a pixel, so that all processors agree. Adding 0 turns -0 into 0.
func tidy(l length) float64 { return math.Round(float64(l)*100)/100 + 0 }
