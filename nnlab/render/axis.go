package render

import (
	"math"
	"slices"
	"strings"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/font"

	"github.com/nnlab-go/course/nnlab/figure"
	"github.com/nnlab-go/course/nnlab/internal/lists"
	"github.com/nnlab-go/course/nnlab/render/internal/look"
)

func setAxis(axis *plot.Axis, a look.Axis, ticks []plot.Tick, style lettering, span length) {
	axis.Min, axis.Max, axis.Scale, axis.Padding = a.Min, a.Max, a, 0
	axis.LineStyle, axis.Tick.LineStyle, axis.Tick.Length = stroke(look.Border, 1), stroke(look.Border, 1), 4
	axis.Tick.Label = style.Style
	axis.Tick.Marker = plot.TickerFunc(func(low, high float64) []plot.Tick {
		if low == a.Min && high == a.Max || a.Log && low <= 0 {
			return ticks
		}
		moved := a // by a user of Plot
		moved.Min, moved.Max = low, high
		return moved.Ticks(8)
	})
	axis.Label.Text = alongAxis(a.Label, span)
	axis.Label.TextStyle = bodyType.aligned(0.5, 1).Style
	axis.Label.TextStyle.Handler = axisTypesetter{}
}

// alongAxis wraps a label so that it is not much longer than its axis.
func alongAxis(label string, span length) string { return bodyType.wrap(label, max(span+30, 80)) }

// axisTypesetter hides the length of an axis label from gonum/plot, which would make
// room for it round the mean of the range: near the far end of a logarithmic axis.
type axisTypesetter struct{ typesetter }

func (axisTypesetter) Box(_ string, f font.Font) (width, height, depth length) {
	return tickType.Width(" "), leading * f.Size, 0
}

// longestName is the width at which a name on an axis is cut short.
const longestName = 220

// everyCell reports whether the axis counts cells that have numbers, each of which wants a tick.
func everyCell(a look.Axis, field *figure.Field) bool {
	return field != nil && field.Numbers && a.Whole
}

func uprightTicks(a look.Axis, height length, field *figure.Field) []plot.Tick {
	if len(a.Names) == 0 && !everyCell(a, field) {
		return a.Ticks(int(min(height/32+2, 9)))
	}
	ticks := a.Ticks(int(height/look.NameSpacing + 0.5))
	for i := range ticks {
		ticks[i].Label = tickType.shorten(ticks[i].Label, longestName)
	}
	return ticks
}

func widestLabel(ticks []plot.Tick) length {
	return tickType.widest(lists.Map(ticks, func(t plot.Tick) string { return t.Label })...)
}

// levelTicks spaces numbers so that they do not touch. Names are wrapped between
// words if that makes them fit, and otherwise slanted.
func levelTicks(a look.Axis, width length, field *figure.Field) ([]plot.Tick, lettering) {
	level := tickType.aligned(0.5, 0)
	if len(a.Names) == 0 {
		most := int(min(width/48+2, 10))
		if everyCell(a, field) {
			most = field.Cols
		}
		return a.Ticks(min(most, int(width/(widestLabel(a.Ticks(most))+16))+1)), level
	}
	ticks := a.Ticks(int(width/(1.3*look.NameSpacing) + 0.5))
	slot := width/length(max(len(ticks), 1)) - 4
	if !slices.ContainsFunc(ticks, func(t plot.Tick) bool {
		return level.widest(strings.Fields(t.Label)...) > slot || strings.Count(level.wrap(t.Label, slot), "\n") > 2
	}) {
		for i := range ticks {
			ticks[i].Label = level.wrap(ticks[i].Label, slot)
		}
		return ticks, level
	}
	for i := range ticks {
		ticks[i].Label = level.shorten(ticks[i].Label, longestName)
	}
	return ticks, tickType.aligned(1, 0.1).turned(math.Pi / 4)
}
