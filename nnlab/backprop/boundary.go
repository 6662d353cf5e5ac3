package backprop

import (
	"fmt"
	"slices"
	"strings"

	"github.com/nnlab-go/course/nnlab/figure"
	"github.com/nnlab-go/course/nnlab/internal/lists"
	"github.com/nnlab-go/course/nnlab/internal/mistake"
)

// boundarySide is the number of cells across a picture of the boundary.
const boundarySide = 64

// Boundary shows, for a task with two inputs, what an output would be for any
// pair of inputs, with a line where it is half way between off and on. It
// draws the first output unless another is named.
func (r Run) Boundary(output ...string) figure.Figure {
	epoch, inputs, outputs := r.last().Epoch, r.Cases.Inputs, r.Cases.Outputs
	if inputs.Len() != 2 {
		mistake.Panicf("a decision boundary can be drawn for 2 inputs, but the task has %d", inputs.Len())
	}
	mistake.UnlessWithin("the number of outputs in one picture", len(output), 0, 1)
	j := r.output(slices.Concat(output, outputs.Names)[0])
	all := slices.Concat(r.Training, r.Test)
	off, on := outputs.Offsets[j], outputs.Offsets[j]+outputs.Factors[j]
	half := (off + on) / 2

	field := figure.Field{BarLabel: "predicted " + outputs.Names[j],
		Tile: figure.Tile{Rows: boundarySide, Cols: boundarySide, Scale: figure.Scale{Colors: figure.Activity, Min: off, Max: on}}}
	field.Left, field.Right = padded(column(inputs.Values, 2, 0, all))
	field.Bottom, field.Top = padded(column(inputs.Values, 2, 1, all))
	net := r.Net()
	for cell := range boundarySide * boundarySide {
		x, y := placeIn(field, float64(cell/boundarySide), float64(cell%boundarySide))
		field.Values = append(field.Values, r.predict(net, []float64{x, y})[j])
	}

	targets := func(name string, color int, high bool) figure.Series {
		cases := lists.Filter(all, func(i int) bool { return (outputs.Case(i)[j] > half) == high })
		return figure.Series{Style: figure.StylePoints, Name: name, Color: color, X: column(inputs.Values, 2, 0, cases), Y: column(inputs.Values, 2, 1, cases)}
	}
	return figure.New(figure.Chart{X: figure.Axis{Label: inputs.Names[0]}, Y: figure.Axis{Label: inputs.Names[1]}, Field: &field,
		Square: field.Right-field.Left == field.Top-field.Bottom,
		Series: []figure.Series{contour(field, half), targets("low target", 1, false), targets("high target", 2, true)},
	}).Title(fmt.Sprintf("Epoch %d", epoch)).Caption(r.seedNote())
}

// Boundaries plays [Run.Boundary] through the checkpoints, beside the error. On
// paper it shows up to six of them, from the first to the last.
func (r Run) Boundaries(output ...string) figure.Figure {
	const mostFrames = 41
	caption := strings.Join(r.notes(), " ")
	boundary := func(c Checkpoint) figure.Figure { return r.Until(c.Epoch).Boundary(output...).Caption("") }
	played := lists.Evenly(r.Checkpoints, mostFrames)
	player := figure.Film(lists.Map(played, func(c Checkpoint) figure.Figure { return boundary(c).Title("").Size(440, 380) })...)
	for i, c := range played {
		player.Steps[i].At = float64(c.Epoch)
		player.Steps[i].Facts = []string{figure.Format(rms(c.Training))}
	}
	const errorName = "RMS error on training cases"
	errors := figure.Lines(r.epochs(), lists.Map(r.Checkpoints, func(c Checkpoint) float64 { return rms(c.Training) }))
	player.Views = append(player.Views, errors.XLabel("epoch").YLabel(errorName).Size(360, 300))
	player.AtEnd, player.Unit, player.Facts = true, "epoch", []string{errorName}
	player.Still = panels(3, lists.Map(lists.Evenly(r.Checkpoints, mostPanels), boundary))
	return figure.New(player).Caption(caption)
}

func padded(values []float64) (low, high float64) {
	low, high = slices.Min(values), slices.Max(values)
	margin := (high - low) / 5
	if margin == 0 {
		margin = max(1, high, -high)
	}
	return low - margin, high + margin
}

// placeIn returns the middle of a cell. Row and column may lie between cells.
func placeIn(f figure.Field, row, column float64) (x, y float64) {
	return f.Left + (f.Right-f.Left)*(column+0.5)/float64(f.Cols), f.Top + (f.Bottom-f.Top)*(row+0.5)/float64(f.Rows)
}

// contour joins the points where the field crosses a level, by marching squares:
// the sides of each square of four neighbouring cells hold an even number of them.
func contour(f figure.Field, level float64) figure.Series {
	line := figure.Series{Style: figure.StyleSegments, Color: 3}
	corners := [5][2]int{{0, 0}, {0, 1}, {1, 1}, {1, 0}, {0, 0}}
	for square := range (f.Rows - 1) * (f.Cols - 1) {
		row, column := square/(f.Cols-1), square%(f.Cols-1)
		for side := range 4 {
			p, q := corners[side], corners[side+1]
			a, b := f.Values[(row+p[0])*f.Cols+column+p[1]], f.Values[(row+q[0])*f.Cols+column+q[1]]
			if (a > level) != (b > level) {
				along := (level - a) / (b - a)
				x, y := placeIn(f, float64(row+p[0])+along*float64(q[0]-p[0]), float64(column+p[1])+along*float64(q[1]-p[1]))
				line.X, line.Y = append(line.X, x), append(line.Y, y)
			}
		}
	}
	return line
}
