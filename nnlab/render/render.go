// Package render draws a [figure.Figure] with gonum/plot: as HTML for a notebook,
// or as a PNG, SVG or PDF file.
package render

import (
	"errors"
	"fmt"
	"path/filepath"
	"strings"

	"gonum.org/v1/plot"

	"github.com/nnlab-go/course/nnlab/figure"
	"github.com/nnlab-go/course/nnlab/internal/disk"
	"github.com/nnlab-go/course/nnlab/render/internal/look"
	"github.com/nnlab-go/course/nnlab/render/internal/surface"
)

// The dots of a PNG to each screen pixel. Print gets 384 to the inch.
const screenZoom, printZoom = 2, 4

var formats = map[string]func(surface.Drawing) ([]byte, error){
	".png": func(d surface.Drawing) ([]byte, error) { return surface.PNG(d, printZoom) },
	".svg": surface.SVG,
	".pdf": surface.PDF,
}

// Save writes f to a file, whose name ends in .png, .svg or .pdf. If that fails,
// a file that was there before is left as it was.
func Save(f figure.Figure, path string) error {
	encode, known := formats[strings.ToLower(filepath.Ext(path))]
	if !known {
		return fmt.Errorf("cannot save %q: the name must end in .png, .svg or .pdf", path)
	}
	if err := f.Check(); err != nil {
		return err
	}
	file, err := encode(drawingOf(f))
	if err != nil {
		return err
	}
	return disk.Write(path, file)
}

// Plot returns a chart as gonum/plot's own object, with its title, legend and
// colour bar, to be changed or added to. It is laid out for about 8 × 5.5 inches.
func Plot(f figure.Figure) (*plot.Plot, error) {
	if err := f.Check(); err != nil {
		return nil, err
	}
	chart, ok := f.Content.(figure.Chart)
	if !ok {
		return nil, errors.New("only one chart with axes, such as lines, bars or a heat map, has a gonum plot")
	}
	c := look.Resolve(chart)
	width, height := c.Area(look.Widest)
	p := plotOf(c, length(width), length(height))
	p.Title.Text = f.Heading
	return p, nil
}
