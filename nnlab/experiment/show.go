package experiment

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/nnlab-go/course/nnlab/figure"
	"github.com/nnlab-go/course/nnlab/internal/lists"
	"github.com/nnlab-go/course/nnlab/internal/mistake"
)

// More panels or lines than these cannot be told apart.
const mostPanels, mostLines = 12, 8

// Figures that are asked for by name are refused above these sizes.
const maxCurves, maxHeatMapCells = 200, 4_000_000

// Figure shows a curve with its spread for one parameter, a heat map for two, and
// a row of heat maps for more. A parameter set by [Trial.At] is drawn as curves.
// With no parameter, or too many panels, it shows the summary.
// With one measure, it names the settings with the lowest and the highest mean.
func (r Results) Figure() figure.Figure {
	f := r.suitableFigure()
	if low, high := r.meanRange(); len(r.measures) == 1 && low < high {
		f = f.Caption(strings.TrimSpace(fmt.Sprint(r.Lowest(), " ", r.Highest(), " ", f.Footnote)))
	}
	return f
}

func (r Results) suitableFigure() figure.Figure {
	switch count := len(r.made().parameters); {
	case count == 0 || r.panelCount() > mostPanels || r.cellCount() > maxHeatMapCells:
		return r.Summary().Figure()
	case count == 1 && r.similarScales():
		return r.Curves()
	case count == 1 || count == 2 && r.parameters[1].inner && len(r.parameters[0].levels) <= mostLines:
		return r.panels(lists.Map(r.measures, func(name string) figure.Figure { return r.Of(name).curves() }))
	}
	return r.HeatMaps()
}

func (r Results) String() string { return r.Summary().String() }

// Curves draws the means as lines in one chart, with one standard deviation
// shaded. The horizontal axis has the parameter set by [Trial.At], or else the
// first. Each measure, and each value of a second parameter, has its own line.
func (r Results) Curves() figure.Figure {
	if count := len(r.made().parameters); count < 1 || count > 2 {
		mistake.Panicf("curves need 1 or 2 parameters, but the results have %d: fix the others with Where", count)
	}
	return r.panels([]figure.Figure{r.curves()})
}

func (r Results) curves() figure.Figure {
	x := r.horizontal()
	p := r.parameters[x]
	chart := figure.Chart{X: figure.Axis{Label: p.name, Log: isGeometric(p)}}
	if !p.numeric() {
		chart.X.Names = lists.Map(p.levels, level.String)
	}
	groups := []Results{r}
	if len(r.parameters) == 2 {
		other := r.parameters[1-x]
		if len(other.levels) > maxCurves {
			mistake.Panicf("%q has %d values, but a chart has room for %d curves: show a heat map, or choose a value with Where", other.name, len(other.levels), maxCurves)
		}
		groups = r.split(1 - x)
	}
	for m, measure := range r.measures {
		least, most := r.extent(m)
		for _, group := range groups {
			names := group.fixed[len(r.fixed):]
			if len(r.measures) > 1 {
				names = append([]string{measure}, names...)
			}
			chart.Series = append(chart.Series, seriesOf(strings.Join(names, ", "), p, group.settingsOf(m), least, most))
		}
	}
	if len(r.measures) == 1 {
		chart.Y.Label = r.measures[0]
	}
	return figure.New(chart)
}

// extent returns the least and the most that any trial measured.
func (r Results) extent(measure int) (least, most float64) {
	least, most = math.Inf(1), math.Inf(-1)
	for _, row := range r.rows {
		if t := row.tally(measure); t.count > 0 && !math.IsNaN(t.mean) {
			least, most = min(least, t.mean), max(most, t.mean)
		}
	}
	return least, most
}

// seriesOf keeps the band from least to most, so that it shows no share above 1.
func seriesOf(name string, p parameter, settings []Setting, least, most float64) figure.Series {
	series := figure.Series{Name: name}
	x := func(s Setting) float64 { return s.levels[0].number }
	if !p.numeric() {
		series.Style = figure.StyleBars
		position := positions(p.levels)
		x = func(s Setting) float64 { return float64(position[s.levels[0]]) }
	}
	settings = slices.DeleteFunc(settings, Setting.hasNoMean)
	slices.SortFunc(settings, func(a, b Setting) int { return cmp.Compare(x(a), x(b)) })
	series.X, series.Y = lists.Map(settings, x), lists.Map(settings, func(s Setting) float64 { return s.Mean })
	if len(settings) == 1 && p.numeric() {
		series.Style = figure.StylePoints
	}
	if slices.ContainsFunc(settings, func(s Setting) bool { return s.Spread > 0 }) {
		for _, s := range settings {
			if math.IsNaN(s.Spread) {
				s.Spread = 0
			}
			series.Low = append(series.Low, max(least, s.Mean-s.Spread))
			series.High = append(series.High, min(most, s.Mean+s.Spread))
		}
	}
	return series
}

// HeatMaps draws the means over two parameters as colours. Further parameters
// and measures each get a panel, with one colour scale for each measure.
func (r Results) HeatMaps() figure.Figure {
	if len(r.made().parameters) < 2 {
		mistake.Panicf("a heat map needs 2 parameters, but the results have %d", len(r.parameters))
	} else if count := r.panelCount(); count > mostPanels {
		mistake.Panicf("%d heat maps are too many for one figure: fix a parameter with Where, or choose a measure with Of", count)
	}
	if cells := r.cellCount(); cells > maxHeatMapCells {
		mistake.Panicf("the heat maps would have %.0f cells, but %d is the most: fix a parameter with Where", cells, maxHeatMapCells)
	}
	var maps []figure.Figure
	for _, name := range r.measures {
		one := r.Of(name)
		low, high := one.meanRange()
		groups := []Results{one}
		for len(groups[0].parameters) > 2 {
			groups = slices.Concat(lists.Map(groups, func(g Results) []Results { return g.split(g.panelParameter()) })...)
		}
		for _, g := range groups {
			maps = append(maps, g.heatMap().ColorRange(low, high).Title(strings.Join(g.fixed[len(r.fixed):], ", ")))
		}
	}
	return r.panels(maps)
}

func (r Results) heatMap() figure.Figure {
	x := r.horizontal()
	across, down := r.parameters[x].sorted(), r.parameters[1-x].sorted()
	column, row := positions(across), positions(down)
	means := lists.Map(down, func(level) []float64 { return slices.Repeat([]float64{math.NaN()}, len(across)) })
	for _, s := range r.Settings() {
		means[row[s.levels[1-x]]][column[s.levels[x]]] = s.Mean
	}
	return figure.HeatMap(means).ColumnNames(labels(across)...).RowNames(labels(down)...).
		XLabel(r.parameters[x].name).YLabel(r.parameters[1-x].name).ColorLabel(r.measures[0]).Caption("")
}

func positions(levels []level) map[level]int {
	at := map[level]int{}
	for i, l := range levels {
		at[l] = i
	}
	return at
}

// horizontal is the parameter that goes along the horizontal axis.
func (r Results) horizontal() int {
	return max(0, slices.IndexFunc(r.parameters, func(p parameter) bool { return p.inner }))
}

// panelParameter is a parameter that is not on an axis of a heat map.
func (r Results) panelParameter() int {
	if last := len(r.parameters) - 1; last != r.horizontal() {
		return last
	}
	return len(r.parameters) - 2
}

func (r Results) panelCount() int {
	count := len(r.measures)
	for len(r.parameters) > 2 {
		count *= len(r.parameters[r.panelParameter()].levels)
		r.parameters = without(r.parameters, r.panelParameter())
	}
	return count
}

// cellCount is the size of the heat maps of one measure. It is far above the
// number of settings if each trial gave [Trial.At] other values.
func (r Results) cellCount() float64 {
	cells := 1.0
	for _, p := range r.parameters {
		cells *= float64(len(p.levels))
	}
	return cells
}

func (r Results) split(j int) []Results {
	return lists.Map(r.parameters[j].sorted(), func(l level) Results { return r.where(j, l) })
}

// meanRange returns the lowest and highest mean, or zeros if there is none.
func (r Results) meanRange() (low, high float64) {
	if !slices.ContainsFunc(r.Settings(), func(s Setting) bool { return !s.hasNoMean() }) {
		return 0, 0
	}
	return r.Lowest().Mean, r.Highest().Mean
}

// similarScales reports whether the measures can share a vertical axis.
func (r Results) similarScales() bool {
	sizes := lists.Map(r.measures, func(name string) float64 {
		low, high := r.Of(name).meanRange()
		return max(-low, high)
	})
	return slices.Max(sizes) <= 4*slices.Min(sizes)
}

// isGeometric reports whether the values are more evenly spaced on a logarithmic axis.
func isGeometric(p parameter) bool {
	levels := p.sorted()
	if !p.numeric() || len(levels) < 3 || levels[0].number <= 0 {
		return false
	}
	low, middle, high := levels[0].number, levels[(len(levels)-1)/2].number, levels[len(levels)-1].number
	return high >= 20*low && middle-low < (high-low)/5
}

func (r Results) panels(figures []figure.Figure) figure.Figure {
	f := figures[0]
	notes := r.notes()
	if chart := f.Content.(figure.Chart); slices.ContainsFunc(chart.Series, func(s figure.Series) bool { return len(s.Low) > 0 }) {
		notes = append([]string{"Mean ± 1 standard deviation."}, notes...)
	}
	if count := len(figures); count > 1 {
		columns := min(count, 3)
		if count == 4 {
			columns = 2
		}
		f = figure.New(figure.Panels{Figures: figures, Columns: columns})
	}
	return f.Caption(strings.Join(notes, " "))
}

// notes says what a reader needs to judge and repeat the results.
func (r Results) notes() []string {
	var notes []string
	if len(r.fixed) > 0 {
		notes = append(notes, "Only "+strings.Join(r.fixed, ", ")+".")
	}
	if r.finished < r.planned {
		notes = append(notes, fmt.Sprintf("Interrupted after %d of %d trials.", r.finished, r.planned))
	} else if r.repeats > 1 {
		notes = append(notes, fmt.Sprintf("Each setting ran %d times.", r.repeats))
	}
	for m, name := range r.measures {
		if failed := lists.Filter(r.settingsOf(m), func(s Setting) bool { return s.hasNoMean() && s.Trials > 0 }); len(failed) > 0 {
			notes = append(notes, fmt.Sprintf("There is no mean %s%s, because a trial gave no ordinary number (settings without one: %d).",
				name, failed[0].place(), len(failed)))
		}
	}
	return append(notes, fmt.Sprintf("Seed %d.", r.seed))
}

func (s Setting) String() string {
	return fmt.Sprintf("%s %s: %s%s.", cmp.Or(s.rank, "Mean"), s.Measure, figure.Format(s.Mean), s.place())
}

// Figure shows the setting as a sentence.
func (s Setting) Figure() figure.Figure { return figure.Say(s.String()) }

func (s Setting) place() string {
	if len(s.levels) == 0 {
		return ""
	}
	parts := lists.Make(len(s.levels), func(j int) string { return fmt.Sprintf("%s = %v", s.parameters[j].name, s.levels[j]) })
	return " at " + strings.Join(parts, ", ")
}
