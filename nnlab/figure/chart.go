package figure

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/nnlab-go/course/nnlab/internal/lists"
	"github.com/nnlab-go/course/nnlab/internal/mistake"
)

// Chart is anything with two axes: lines, points and bars, over an optional
// field of colours.
type Chart struct {
	X, Y   Axis
	Field  *Field
	Series []Series
	Guides []Guide
	Square bool // one unit is as long on both axes
}

// Axis is one axis of a chart.
type Axis struct {
	Label    string
	Min, Max float64  // the range; if they are equal, it follows the data
	Log      bool     // values of 0 and below are left out, and the figure says so
	Reversed bool     // on Y: values grow downwards, as the rows of a matrix do
	Names    []string // written at 0, 1, 2, … in place of numbers
}

// Style is the way in which a series is drawn.
type Style int

// The styles. Bars of several series stand side by side; Bins touch, as in a
// histogram; Segments joins points 0 and 1, 2 and 3, and so on, as in a mesh;
// Ticks are short upright strokes, as in a spike raster.
const (
	StyleLine Style = iota
	StyleDashed
	StyleSteps
	StylePoints
	StyleBars
	StyleBins
	StyleSegments
	StyleTicks
)

// Series is one set of points in a chart.
type Series struct {
	Style     Style
	Name      string // in the legend, if not empty
	X, Y      []float64
	Low, High []float64 // optional: a band round a line, whiskers on points and bars
	Labels    []string  // optional: text beside each point; empty for none
	Color     int       // 1, 2, … in the palette, or Grey; 0 follows the series' position
}

// Grey is the Color of a series that is there for reference.
const Grey = -1

// Guide is a labelled reference line across a chart.
type Guide struct {
	At       float64
	Vertical bool
	Label    string
}

func (c Chart) check() error {
	if c.Field == nil && len(c.Series) == 0 {
		return errors.New("the chart has nothing to draw")
	}
	problems := []error{c.X.check("x"), c.Y.check("y")}
	if c.Field != nil {
		problems = append(problems, c.Field.check(c.X, c.Y))
	}
	for i, s := range c.Series {
		problems = append(problems, s.check(i))
	}
	for _, g := range c.Guides {
		problems = append(problems, mistake.NotFinite("a reference line", []float64{g.At}))
	}
	return cmp.Or(problems...)
}

func (a Axis) check(name string) error {
	switch {
	case !(a.Min <= a.Max) || math.IsInf(a.Max-a.Min, 0):
		return fmt.Errorf("the %s axis cannot run from %v to %v", name, a.Min, a.Max)
	case a.Log && a.Min < a.Max && a.Min <= 0:
		return fmt.Errorf("the logarithmic %s axis starts at %v, but it must start above 0", name, a.Min)
	}
	return nil
}

func (s Series) check(position int) error {
	name := fmt.Sprintf("series %d", position+1)
	if s.Name != "" {
		name = fmt.Sprintf("the series %q", s.Name)
	}
	n := len(s.Y)
	switch {
	case s.Style < StyleLine || s.Style > StyleTicks:
		return fmt.Errorf("%s has the unknown style %d", name, s.Style)
	case len(s.X) != n:
		return fmt.Errorf("%s has %d x values but %d y values", name, len(s.X), n)
	case len(s.Low) != len(s.High) || len(s.Low) > 0 && len(s.Low) != n:
		return fmt.Errorf("%s has %d points but its band has %d low and %d high values", name, n, len(s.Low), len(s.High))
	case len(s.Labels) > 0 && len(s.Labels) != n:
		return fmt.Errorf("%s has %d points but %d labels", name, n, len(s.Labels))
	}
	return cmp.Or(mistake.NotFinite("x of "+name, s.X), mistake.NotFinite("y of "+name, s.Y),
		mistake.NotFinite("the band of "+name, s.Low), mistake.NotFinite("the band of "+name, s.High))
}

func (c Chart) describe() string {
	var parts []string
	if c.Field != nil {
		parts = append(parts, c.Field.describe())
	}
	const most = 6
	parts = append(parts, lists.Map(c.Series[:min(most, len(c.Series))], Series.describe)...)
	if more := len(c.Series) - most; more > 0 {
		parts = append(parts, fmt.Sprintf("and %d more", more))
	}
	return join(" of ", "Chart", join(" against ", c.Y.Label, c.X.Label)) + ": " + strings.Join(parts, "; ")
}

func (s Series) describe() string {
	kind := "a line"
	switch s.Style {
	case StylePoints, StyleTicks:
		kind = "a scatter"
	case StyleBars, StyleBins:
		kind = "bars"
	}
	if len(s.Y) == 0 {
		return join(", ", s.Name, "no points")
	}
	return join(", ", s.Name, fmt.Sprintf("%s of %d values from %s to %s", kind, len(s.Y), Format(slices.Min(s.Y)), Format(slices.Max(s.Y))))
}

func (c Chart) plainText() string {
	if c.Field != nil && len(c.Series) == 0 && c.Field.Numbers {
		return c.Field.table(c.X.Names, c.Y.Names).plainText()
	}
	return "[" + c.describe() + "]"
}
