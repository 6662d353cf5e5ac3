// Package render draws a [figure.Figure] with gonum/plot and go-echarts: as HTML for
// a notebook, or as a PNG, SVG, PDF, GIF or HTML file.
package render

import (
	"errors"
	"fmt"
	"path/filepath"
	"strings"

	"github.com/go-echarts/go-echarts/v2/charts"
	"gonum.org/v1/plot"

	"github.com/nnlab-go/course/nnlab/figure"
	"github.com/nnlab-go/course/nnlab/internal/disk"
	"github.com/nnlab-go/course/nnlab/render/internal/echart"
	"github.com/nnlab-go/course/nnlab/render/internal/look"
	"github.com/nnlab-go/course/nnlab/render/internal/surface"
)

// The dots of a PNG to each screen pixel. Print gets 384 to the inch.
const screenZoom, printZoom = 2, 4

// Save writes f to a file, whose name ends in .png, .svg, .pdf, .html for a page that
// works offline, .fragment.html for the same as part of a page, or .gif for a player.
// If that fails, a file that was there before is left as it was.
func Save(f figure.Figure, path string) error {
	if err := f.Check(); err != nil {
		return err
	}
	file, err := encode(f, strings.ToLower(path))
	if err != nil {
		return fmt.Errorf("cannot save %q: %w", path, err)
	}
	return disk.Write(path, file)
}

// encode returns the file that suits a name.
func encode(f figure.Figure, name string) ([]byte, error) {
	foreign, _ := f.Content.(figure.Foreign)
	switch format := strings.TrimPrefix(filepath.Ext(name), "."); {
	case strings.HasSuffix(name, ".fragment.html"):
		return fragment(f)
	case format == "html":
		return wholePage(f)
	case format == "gif":
		return animation(f)
	case format != "png" && format != "svg" && format != "pdf":
		return nil, errors.New("the name must end in .png, .svg, .pdf, .html or .gif")
	case len(foreign.Options) > 0:
		return nil, errors.New("a go-echarts chart is drawn by the browser: save it as .html")
	case foreign.Files[format] != nil && format == "png": // drawn again, since gonum/plot notes no resolution
		return surface.PNG(foreignBlock(foreign, room{width: length(foreign.Width)}).drawing(0, ""), printZoom)
	case foreign.Files[format] != nil:
		return foreign.Files[format], nil
	case format == "png":
		return surface.PNG(drawingOf(f), printZoom)
	case format == "svg":
		return surface.SVG(drawingOf(f))
	}
	return surface.PDF(drawingOf(f))
}

// Plot returns a chart as gonum/plot's own object, with its title, legend and
// colour bar, to be changed or added to. It is laid out for about 8 × 5.5 inches.
func Plot(f figure.Figure) (*plot.Plot, error) {
	c, err := oneChart(f, "a gonum plot")
	if err != nil {
		return nil, err
	}
	width, height := c.Area(look.Widest)
	p := plotOf(&dataPlotter{chart: c}, length(width), length(height))
	p.Title.Text = f.Heading
	p.Title.TextStyle = sans(15, look.Ink).aligned(0.5, 0).Style // gonum/plot's own PDF fails on bold type
	return p, nil
}

// ECharts returns a chart as go-echarts' own object, to be changed or added to, and
// then given to nnlab.Show or nnlab.Save. It is a [charts.Line] whatever its series are.
func ECharts(f figure.Figure) (*charts.Line, error) {
	c, err := oneChart(f, "a go-echarts chart")
	if err != nil {
		return nil, err
	}
	fitted := fit(c, room{width: look.Widest})
	st := stage{Chart: c, width: fitted.width, height: fitted.height}
	fitted.plotter.labels = st.placeLabels(st.runs()) // since no picture is drawn
	return echart.Whole(c, fitted.layout(1), f.Heading), nil
}

func oneChart(f figure.Figure, wanted string) (look.Chart, error) {
	if err := f.Check(); err != nil {
		return look.Chart{}, err
	}
	chart, ok := f.Content.(figure.Chart)
	if !ok {
		return look.Chart{}, errors.New("only one chart with axes, such as lines, bars or a heat map, has " + wanted)
	}
	return look.Resolve(chart), nil
}
