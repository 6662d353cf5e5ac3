package kohonen

import (
	"fmt"
	"slices"
	"strings"

	"github.com/nnlab-go/course/nnlab/figure"
	"github.com/nnlab-go/course/nnlab/internal/lists"
	"github.com/nnlab-go/course/nnlab/internal/mistake"
	"github.com/nnlab-go/course/nnlab/internal/vec"
	"github.com/nnlab-go/course/nnlab/internal/words"
)

// Figure draws the cases if they have one or two values, and otherwise says what they are.
func (d Data) Figure() figure.Figure {
	summary := strings.Join(append([]string{fmt.Sprintf("Cases: %d. Values in each: %d.", d.Len(), d.inputs)}, d.notes...), " ")
	switch d.inputs {
	case 1:
		return figure.Histogram(d.input(0, d.values)).XLabel(d.name(0)).Caption(summary)
	case 2:
		return d.plane(d.dots()).Caption(summary)
	}
	return figure.Say(summary)
}

func (d Data) name(input int) string {
	if d.names == nil {
		return fmt.Sprintf("input %d", input)
	}
	return d.names[input]
}

func (d Data) dots() figure.Series {
	return figure.Series{Style: figure.StylePoints, X: d.input(0, d.values), Y: d.input(1, d.values), Color: figure.Grey}
}

// plane is a chart of the space of two inputs.
func (d Data) plane(series ...figure.Series) figure.Figure {
	return figure.New(figure.Chart{X: figure.Axis{Label: d.name(0)}, Y: figure.Axis{Label: d.name(1)}, Series: series, Square: d.factors == nil})
}

// Figure draws the weights, with a row for each unit.
func (m *Map) Figure() figure.Figure {
	title := fmt.Sprintf("Kohonen map of %d × %d units", m.Units()/m.height, m.height)
	if m.Inputs() == 0 {
		return figure.Say("It has no inputs yet.").Title(title)
	}
	f := figure.HeatMapOf(m.weights).Title(title).XLabel("from input").YLabel("to unit").ColorLabel("weight")
	notes := []string{f.Footnote, fmt.Sprintf("Eta %.12g, Sigma %.12g.", m.Eta, m.Sigma)}
	for _, seed := range m.seeds {
		notes = append(notes, fmt.Sprintf("Seed %d.", seed))
	}
	return f.Caption(strings.TrimSpace(strings.Join(notes, " ")))
}

// Figure shows the map in the way that suits its data: [Run.Unfolding] for one or
// two inputs, [Run.Prototypes] for pictures, and otherwise the U-matrix, with
// labels if the cases have them.
func (r Run) Figure() figure.Figure {
	switch {
	case r.Data.columns > 0 && r.Map.Units() <= figure.MaxTiles:
		return r.Prototypes()
	case r.Data.inputs <= 2:
		return r.Unfolding()
	case r.Data.labels != nil:
		return r.Labels()
	}
	return r.UMatrix()
}

// String gives the errors and every setting, since one that was left out, or 0, has been filled in.
func (r Run) String() string {
	c, steps := r.Config, words.Count(r.steps(), "step")
	if r.steps() < c.Steps {
		steps = fmt.Sprintf("%d of %d steps", r.steps(), c.Steps)
	}
	quantization, topographic := r.Map.errors(r.Data)
	summary := fmt.Sprintf("%d × %d units after %s, η from %.12g to %.12g, σ from %.12g to %.12g. Quantisation error %s, topographic error %s. Seed %d.",
		c.Width, c.Height, steps, c.Eta, c.FinalEta, c.Sigma, c.FinalSigma, figure.Format(quantization), figure.Format(topographic), c.Seed)
	return strings.Join(append([]string{summary}, r.Data.notes...), " ")
}

// weightsFrom picks those from one input out of all the weights, in the input's original units.
func (r Run) weightsFrom(input int, weights []float64) []float64 {
	picked := r.Data.input(input, weights)
	vec.Scale(picked, r.Map.factors[input])
	return picked
}

// Unfolding plays a map with one or two inputs as it learns. On paper, and
// for a very large map, it is a film strip.
func (r Run) Unfolding() figure.Figure {
	const mostUnitsPlayed = 1600
	strip := figure.Panels{Columns: 3}
	caption, shown := r.String(), -1
	for _, share := range []float64{0, 0.1, 0.3, 0.6, 0.8, 1} {
		if i := int(share*float64(len(r.Snapshots)-1) + 0.5); i > shown {
			s := r.Snapshots[i]
			strip.Figures = append(strip.Figures, r.mesh(s.Weights, "Unfolding").Title(fmt.Sprintf("Step %d", s.Step)))
			shown = i
		}
	}
	if r.Map.Units() > mostUnitsPlayed {
		return figure.New(strip).Caption(caption)
	}
	frames := lists.Map(r.Snapshots, func(s Snapshot) figure.Figure { return r.mesh(s.Weights, "Unfolding").Size(440, 400) })
	player := figure.Film(frames...)
	for i, s := range r.Snapshots {
		player.Steps[i].At = float64(s.Step)
	}
	player.AtEnd, player.Still = true, figure.New(strip)
	return figure.New(player).Caption(caption)
}

// Mesh draws a map with two inputs over its data: each unit at its weights, joined
// to its neighbours. With one input it draws each unit's weight.
func (r Run) Mesh() figure.Figure {
	caption := r.String()
	if r.Data.inputs != 2 {
		return r.mesh(r.Map.weights.ByRow(), "Mesh").Caption(caption)
	}
	return r.mesh(r.Map.weights.ByRow(), "Mesh", r.Data.dots()).Caption(caption)
}

func (r Run) mesh(weights []float64, method string, beneath ...figure.Series) figure.Figure {
	d, m := r.Data, r.Map
	if d.inputs > 2 {
		mistake.Panicf("%s draws a map with 1 or 2 inputs, but this one has %d: try UMatrix or Planes", method, d.inputs)
	}
	xs := r.weightsFrom(0, weights)
	if d.inputs == 1 {
		units := lists.Make(len(xs), func(i int) float64 { return float64(i) })
		line, dots := figure.Series{X: units, Y: xs, Color: 1}, figure.Series{Style: figure.StylePoints, X: units, Y: xs, Color: 1}
		return figure.New(figure.Chart{Series: []figure.Series{line, dots}}).XLabel("unit").YLabel("weight").YRange(d.extent(0, xs))
	}
	ys, edges := r.weightsFrom(1, weights), figure.Series{Style: figure.StyleSegments, Color: 1}
	join := func(a, b int) { edges.X, edges.Y = append(edges.X, xs[a], xs[b]), append(edges.Y, ys[a], ys[b]) }
	for i := range xs {
		column, row := m.place(i)
		if column > 0 {
			join(i-1, i)
		}
		if row > 0 {
			join(i-m.width, i)
		}
	}
	if beneath != nil || m.Units() == 1 {
		beneath = append(beneath, figure.Series{Style: figure.StylePoints, X: xs, Y: ys, Color: 1})
	}
	return d.plane(append(beneath, edges)...).XRange(d.extent(0, xs)).YRange(d.extent(1, ys))
}

// extent is the range of one input over the cases and some weights, with a margin.
func (d Data) extent(input int, weights []float64) (low, high float64) {
	values := slices.Concat(d.input(input, d.values), weights)
	low, high = slices.Min(values), slices.Max(values)
	return low - 0.02*(high-low), high + 0.02*(high-low)
}

// Prototypes draws the weights of each unit as a picture, in its place on the map.
// Under it is the commonest label among the cases that it wins.
func (r Run) Prototypes() figure.Figure {
	caption, d, m := r.String(), r.Data, r.Map
	if d.columns == 0 {
		mistake.Panicf("Prototypes needs data made by Pictures: for other data try Planes")
	}
	tiles, weights := make([]figure.Tile, m.Units()), m.Weights()
	for i, label := range r.unitLabels() {
		tiles[i] = figure.Tile{Rows: d.inputs / d.columns, Cols: d.columns, Values: weights[i], Scale: figure.Scale{Colors: figure.Activity}, Caption: label}
	}
	return figure.New(figure.Grid{Tiles: slices.Collect(slices.Chunk(tiles, m.width))}).Caption(caption)
}

// UMatrix colours each unit by how far its weights are from its neighbours'.
// Clusters show as dark valleys, and their borders as light ridges.
func (r Run) UMatrix() figure.Figure {
	caption := r.String()
	return r.sheet(r.Map.uMatrix()).ColorLabel("distance to neighbours").XLabel("column").YLabel("row").Caption(caption)
}

// sheet draws a value for each unit, in its place on the map.
func (r Run) sheet(values []float64) figure.Figure {
	f := figure.HeatMap(slices.Collect(slices.Chunk(values, r.Map.width)))
	f.Content.(figure.Chart).Field.Numbers = false
	return f
}

// Planes colours the map by the weights from each of these inputs, or from every
// input, in their original units.
func (r Run) Planes(inputs ...string) figure.Figure {
	const most = 24
	caption := r.String()
	names := lists.Make(r.Data.inputs, r.Data.name)
	if len(inputs) == 0 {
		inputs = names
	}
	if len(inputs) > most {
		mistake.Panicf("%d planes are too many for one figure: name at most %d inputs, as in Planes(%q)", len(inputs), most, names[0])
	}
	planes, weights := figure.Panels{Columns: 3}, r.Map.weights.ByRow()
	for _, name := range inputs {
		j := mistake.Must(words.Find("input", name, names))
		planes.Figures = append(planes.Figures, r.sheet(r.weightsFrom(j, weights)).Title(names[j]))
	}
	return figure.New(planes).Caption(caption)
}

// Errors draws both errors against the step.
func (r Run) Errors() figure.Figure {
	caption := r.String()
	var steps, quantization, topographic []float64
	for _, s := range r.Snapshots {
		q, t := r.at(s).errors(r.Data)
		steps, quantization, topographic = append(steps, float64(s.Step)), append(quantization, q), append(topographic, t)
	}
	curve := func(errors []float64, top float64) figure.Figure {
		return figure.Lines(steps[1:], errors[1:]).LogX().XLabel("step").YRange(0, top).LineAtY(errors[0], "random start")
	}
	return figure.Row(
		curve(quantization, 1.05*slices.Max(quantization)).YLabel("quantisation error"),
		curve(topographic, 1).YLabel("topographic error"),
	).Caption(caption)
}
