package figure

import (
	"slices"

	"github.com/nnlab-go/course/nnlab/internal/mistake"
)

// XLabel labels the horizontal axis.
func (f Figure) XLabel(label string) Figure {
	return f.withGridOrChart("XLabel", func(g *Grid) { g.XLabel = label }, func(c *Chart) { c.X.Label = label })
}

// YLabel labels the vertical axis.
func (f Figure) YLabel(label string) Figure {
	return f.withGridOrChart("YLabel", func(g *Grid) { g.YLabel = label }, func(c *Chart) { c.Y.Label = label })
}

// RowNames names the rows of a heat map or of a grid of patterns.
func (f Figure) RowNames(names ...string) Figure {
	names = slices.Clone(names)
	return f.withGridOrChart("RowNames", func(g *Grid) { g.RowNames = names }, func(c *Chart) { c.Y.Names = names })
}

// ColumnNames names the columns of a heat map or of a grid of patterns.
func (f Figure) ColumnNames(names ...string) Figure {
	names = slices.Clone(names)
	return f.withGridOrChart("ColumnNames", func(g *Grid) { g.ColumnNames = names }, func(c *Chart) { c.X.Names = names })
}

// XRange fixes the ends of the horizontal axis.
func (f Figure) XRange(low, high float64) Figure {
	return f.withChart("XRange", func(c *Chart) { c.X.Min, c.X.Max = low, high })
}

// YRange fixes the ends of the vertical axis.
func (f Figure) YRange(low, high float64) Figure {
	return f.withChart("YRange", func(c *Chart) { c.Y.Min, c.Y.Max = low, high })
}

// LogX makes the horizontal axis logarithmic.
func (f Figure) LogX() Figure { return f.withChart("LogX", func(c *Chart) { c.X.Log = true }) }

// LogY makes the vertical axis logarithmic.
func (f Figure) LogY() Figure { return f.withChart("LogY", func(c *Chart) { c.Y.Log = true }) }

// Legend names the lines, sets of points or sets of bars, in order.
func (f Figure) Legend(names ...string) Figure {
	return f.withChart("Legend", func(c *Chart) {
		if len(names) != len(c.Series) {
			mistake.Panicf("the legend has %d names but the chart has %d series", len(names), len(c.Series))
		}
		for i, name := range names {
			c.Series[i].Name = name
		}
	})
}

// Band shades the area from low to high round the last line. On points and
// bars it draws whiskers.
func (f Figure) Band(low, high []float64) Figure {
	return f.withLastSeries("Band", func(s *Series) { s.Low, s.High = slices.Clone(low), slices.Clone(high) })
}

// Dashed draws the last series as a dashed line.
func (f Figure) Dashed() Figure {
	return f.withLastSeries("Dashed", func(s *Series) { s.Style = StyleDashed })
}

// PointLabels writes a label beside each point of the last series.
func (f Figure) PointLabels(labels ...string) Figure {
	return f.withLastSeries("PointLabels", func(s *Series) { s.Labels = slices.Clone(labels) })
}

// LineAtX draws an upright reference line.
func (f Figure) LineAtX(x float64, label string) Figure {
	return f.withChart("LineAtX", func(c *Chart) { c.Guides = append(c.Guides, Guide{At: x, Vertical: true, Label: label}) })
}

// LineAtY draws a level reference line.
func (f Figure) LineAtY(y float64, label string) Figure {
	return f.withChart("LineAtY", func(c *Chart) { c.Guides = append(c.Guides, Guide{At: y, Label: label}) })
}

// With draws the series of other charts over this one, on its axes.
func (f Figure) With(others ...Showable) Figure {
	return f.withChart("With", func(c *Chart) {
		for _, other := range others {
			added := other.Figure().chart("With")
			switch {
			case added.Field != nil:
				mistake.Panicf("a heat map would hide what is under it: start with the heat map, and add the rest to it")
			case len(c.X.Names) > 0 && len(added.X.Names) > 0 && !slices.Equal(c.X.Names, added.X.Names):
				mistake.Panicf("bars named %q cannot share an axis with bars named %q", added.X.Names, c.X.Names)
			case len(c.X.Names) == 0:
				c.X.Names = added.X.Names
			}
			c.Series = append(c.Series, added.Series...)
			c.Guides = append(c.Guides, added.Guides...)
		}
	})
}

func (f Figure) chart(method string) Chart {
	c, ok := f.Content.(Chart)
	if !ok {
		mistake.Panicf("%s needs one chart with axes, such as lines, bars or a heat map", method)
	}
	return c
}

func (f Figure) withChart(method string, change func(*Chart)) Figure {
	c := f.chart(method)
	c.Series, c.Guides = slices.Clone(c.Series), slices.Clone(c.Guides)
	change(&c)
	return f.holding(c)
}

func (f Figure) withGridOrChart(method string, inGrid func(*Grid), inChart func(*Chart)) Figure {
	if grid, ok := f.Content.(Grid); ok {
		inGrid(&grid)
		return f.holding(grid)
	}
	return f.withChart(method, inChart)
}

func (f Figure) withLastSeries(method string, change func(*Series)) Figure {
	return f.withChart(method, func(c *Chart) {
		if len(c.Series) == 0 {
			mistake.Panicf("%s needs a chart with lines, points or bars", method)
		}
		change(&c.Series[len(c.Series)-1])
	})
}
