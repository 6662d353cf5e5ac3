package willshaw

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/nnlab-go/course/nnlab/figure"
	"github.com/nnlab-go/course/nnlab/internal/lists"
	"github.com/nnlab-go/course/nnlab/internal/mistake"
	"github.com/nnlab-go/course/nnlab/pattern"
)

const (
	mostPairsDrawn = 8
	mostUnitsDrawn = 64  // on either side; a larger net is a heat map
	mostNumbered   = 16  // larger nets have no room for numbers in their cells
	gap            = 0.8 // between the matrix and its margins, in cells
)

func (n *Net) drawable() bool { return max(n.inputs, n.outputs) <= mostUnitsDrawn }

// Figure draws the matrix, with the input patterns that it learned as columns to
// its left and their output patterns as rows above it.
func (n *Net) Figure() figure.Figure {
	if !n.drawable() {
		return figure.HeatMapOf(cells{n}).ColorRange(0, 1).ColorLabel("weight").XLabel("output unit").YLabel("input unit").Caption(n.note())
	}
	return n.learning(n.Weights()).Caption(n.note())
}

// Marked draws a matrix that was worked out by hand in place of the net's own,
// with a cross on each cell that is wrong.
func (n *Net) Marked(weights [][]float64) figure.Figure {
	n.checkMarkable()
	if rows, columns := figure.Rows(weights).Dims(); rows != n.inputs || columns != n.outputs {
		mistake.Panicf("the matrix has %d rows of %d, but it needs a row for each of the %d inputs and a column for each of the %d outputs",
			rows, columns, n.inputs, n.outputs)
	}
	return n.learning(weights)
}

// checkMarkable takes nil for a net that was too large to keep.
func (n *Net) checkMarkable() {
	if n == nil || !n.drawable() {
		mistake.Panicf("only a net of up to %d units a side can be marked", mostUnitsDrawn)
	}
}

func (n *Net) learning(shown [][]float64) figure.Figure {
	s := n.newSketch()
	matrix := s.tile(n.inputs, slices.Concat(shown...))
	matrix.Marks = wrongCells(matrix.Values, slices.Concat(n.Weights()...))
	s.place(matrix, 0, 0)
	for k, p := range n.pairs {
		at, number := -gap-1-float64(k)*s.spacing, strconv.Itoa(k+1)
		s.place(s.tile(n.inputs, p.input.Bits()), at, 0)
		s.label(shortOr(p.input.Name(), number), at+0.5, -0.4*s.spacing, 0.5)
		s.place(s.tile(1, p.output.Bits()), 0, at)
		name := "output " + number
		if p.input.Name() != "" || p.output.Name() != "" {
			name = cmp.Or(p.input.Name(), number) + " → " + cmp.Or(p.output.Name(), name)
		}
		s.label(name, float64(n.outputs)+0.3, at+0.5, 0)
		s.say("learned %s → %s", digits(p.input.Bits()), digits(p.output.Bits()))
	}
	s.label("weights", float64(n.outputs)+0.3, float64(n.inputs)/2, 0)
	s.say("weights:")
	for i, row := range shown {
		s.say("%s%s", digits(row), wrongNote(matrix.Marks, i, n.outputs))
	}
	return s.figure()
}

// Figure plays the retrieval: the row of each active input is added to the sums,
// the sums are divided by the number of those inputs, and the output follows.
func (r Retrieval) Figure() figure.Figure {
	still := r.still()
	if r.net == nil || r.Cue.Count() == 0 {
		return still
	}
	const weights, cue, sum, share, output = 0, 1, 2, 3, 4 // the tiles of the diagram
	caption, done, columns := still.Footnote, still.Tiles(), r.net.outputs
	row := func(tile, i int, values []float64) figure.Cells {
		return figure.Cells{Tile: tile, Cells: lists.Make(columns, func(j int) int { return i*columns + j }), Values: slices.Clone(values)}
	}
	steps, sums := []figure.Step{{Note: "The cue is given."}}, make([]float64, columns)
	add := func(note string, changed figure.Cells, picked ...figure.Cells) {
		steps = append(steps, figure.Step{At: float64(len(steps)), Note: note, Cells: []figure.Cells{changed}, Picked: picked})
	}
	for i := range r.Cue.Active() {
		for j := range sums {
			sums[j] += done[weights].Values[i*columns+j]
		}
		add(fmt.Sprintf("Input %d is on, so its row is added to the sums.", i), row(sum, 0, sums), row(weights, i, nil), figure.Cells{Tile: cue, Cells: []int{i}})
	}
	add(fmt.Sprintf("Each sum is divided by %d, the number of inputs that are on.", r.Cue.Count()), row(share, 0, done[share].Values))
	add("The output follows from the sums.", row(output, 0, done[output].Values))
	start := still.Caption("").WithTiles(func(tile int, t *figure.Tile) {
		if tile >= sum {
			t.Values = slices.Repeat([]float64{math.NaN()}, columns)
		}
	})
	return figure.New(figure.Player{Views: []figure.Figure{start}, Steps: steps, AtEnd: true, Still: still.Caption("")}).Caption(caption)
}

// still draws the cue to the left of the matrix, and under the matrix the sums,
// the sums divided by the number of active inputs, and the output.
func (r Retrieval) still() figure.Figure {
	if r.net == nil {
		return figure.Stack(pattern.Gallery(r.Cue.Named("cue"), r.Output.Named("output")),
			figure.Histogram(r.Sums).XLabel("sum of an output unit").LineAtX(float64(r.Needed)-0.5, "threshold"))
	}
	s, y := r.sketch()
	count := float64(r.Cue.Count())
	sums := lists.Map(r.Sums, func(sum int) float64 { return float64(sum) })
	shares := lists.Map(sums, func(sum float64) float64 { return math.Round(100*sum/max(1, count)) / 100 })
	sumTile := s.tile(1, sums)
	sumTile.Scale.Max = max(1, count)
	s.line(sumTile, &y, "sum")
	s.say("sums: %s", strings.Trim(fmt.Sprint(r.Sums), "[]"))
	caption := "No input is active, so no output is."
	if count > 0 {
		s.line(s.tile(1, shares), &y, fmt.Sprintf("÷ %v", count))
		caption = fmt.Sprintf("An output is on if its sum reaches %d.", r.Needed)
	}
	s.line(s.tile(1, r.Output.Bits()), &y, "output")
	s.say("output: %s", digits(r.Output.Bits()))
	return s.figure().Caption(strings.TrimSpace(caption + " " + r.net.seedNote()))
}

// Marked draws an output that was worked out by hand under the matrix, with a
// cross on each unit that is wrong. It leaves out the sums.
func (r Retrieval) Marked(output pattern.Pattern) figure.Figure {
	checkPattern("output", output, r.Output.Len(), "outputs")
	s, y := r.sketch()
	tile := s.tile(1, output.Bits())
	tile.Marks = wrongCells(tile.Values, r.Output.Bits())
	s.line(tile, &y, "your output")
	s.say("your output: %s%s", digits(tile.Values), wrongNote(tile.Marks, 0, tile.Cols))
	return s.figure()
}

// sketch draws the cue and the matrix, and returns the height at which lines go under them.
func (r Retrieval) sketch() (*sketch, float64) {
	n := r.net
	n.checkMarkable()
	s := n.newSketch()
	s.place(s.tile(n.inputs, slices.Concat(n.Weights()...)), 0, 0)
	for i := range r.Cue.Active() {
		y := float64(i) + 0.5
		s.diagram.Arrows = append(s.diagram.Arrows, figure.Arrow{Points: []figure.Point{{X: -gap + 0.1, Y: y}, {X: -0.1, Y: y}}})
	}
	s.place(s.tile(n.inputs, r.Cue.Bits()), -gap-1, 0)
	s.label(shortOr(r.Cue.Name(), "cue"), -gap-0.5, -0.4*s.spacing, 0.5)
	s.label("weights", float64(n.outputs)/2, -0.4*s.spacing, 0.5)
	s.say("cue: %s", digits(r.Cue.Bits()))
	return s, float64(n.inputs) + gap/2
}

// Figure draws the nets of a series side by side.
func (s Series) Figure() figure.Figure { return stages(s.stages, (*Net).Figure) }

// Figure draws the retrieval in each net, side by side.
func (r Retrievals) Figure() figure.Figure { return stages(r, Retrieval.still) }

func stages[S any](all []S, draw func(S) figure.Figure) figure.Figure {
	nets := lists.Make(len(all), func(i int) figure.Figure { return draw(all[i]).Title(fmt.Sprintf("Net %d", i+1)) })
	return figure.New(figure.Panels{Figures: nets, Columns: min(3, len(all))})
}

// Figure lists what the simulation found, and all that it ran with.
func (s Simulation) Figure() figure.Figure {
	l := s.Load
	caption := fmt.Sprintf("Inputs %d, Outputs %d, ActiveInputs %d, ActiveOutputs %d, Pairs %d, Cue %d. Seed %d.",
		l.Inputs, l.Outputs, l.ActiveInputs, l.ActiveOutputs, l.Pairs, l.Cue, s.Seed)
	if s.Interrupted {
		caption = "Interrupted before the end. " + caption
	}
	table := figure.Table{Header: []string{"share of weights that are 1", "false 1s in a retrieval"}, Rows: [][]any{{s.Filled, s.FalseOnes}}}
	return figure.New(table).Caption(caption)
}

func (n *Net) note() string {
	note := fmt.Sprintf("%.0f%% of the weights are 1.", 100*n.Filled())
	if n.morePairs && n.drawable() {
		note += fmt.Sprintf(" Only the first %d pairs are drawn.", mostPairsDrawn)
	}
	return strings.TrimSpace(note + " " + n.seedNote())
}

func (n *Net) seedNote() string {
	if n.freshSeed == 0 {
		return ""
	}
	return fmt.Sprintf("Lesioned with seed %d.", n.freshSeed)
}

// cells reads a net as a matrix, without a copy.
type cells struct{ *Net }

func (c cells) At(i, j int) float64 {
	return float64(c.weights[i*wordsFor(c.outputs)+j/64] >> (j % 64) & 1)
}

func shortOr(name, other string) string {
	if length := len([]rune(name)); length == 0 || length > 3 {
		return other
	}
	return name
}
