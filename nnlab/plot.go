package nnlab

import (
	"github.com/nnlab-go/course/nnlab/dataset"
	"github.com/nnlab-go/course/nnlab/figure"
	"github.com/nnlab-go/course/nnlab/internal/jobs"
	"github.com/nnlab-go/course/nnlab/internal/lists"
	"github.com/nnlab-go/course/nnlab/internal/mistake"
)

// Lines draws one line for each of ys, against xs. Adjust the result with the
// methods of [figure.Figure], such as Title, XLabel, YLabel, Legend and Band.
func Lines[X, Y figure.Number](xs []X, ys ...[]Y) figure.Figure { return figure.Lines(xs, ys...) }

// Scatter draws one set of points for each of ys, against xs.
func Scatter[X, Y figure.Number](xs []X, ys ...[]Y) figure.Figure { return figure.Scatter(xs, ys...) }

// Bars draws a bar for each name. Several lists of heights stand side by side.
func Bars[Y figure.Number](names []string, heights ...[]Y) figure.Figure {
	return figure.Bars(names, heights...)
}

// Histogram counts how often each value, or each range of values, occurs.
func Histogram[T figure.Number](values []T) figure.Figure { return figure.Histogram(values) }

// HeatMap draws a matrix as colours, with a colour bar. Label it with RowNames
// and ColumnNames.
func HeatMap(rows [][]float64) figure.Figure { return figure.HeatMap(rows) }

// Components finds the principal components of a table's rows, over these columns
// or else over all that hold numbers. Shown, it is a labelled map of the first two.
func Components(table dataset.Table, columns ...string) dataset.Components {
	return mistake.Must(jobs.Components.Do(table.Points(columns...)))
}

// Row puts things side by side in one figure.
func Row(things ...any) figure.Figure {
	return figure.Row(lists.Map(things, func(thing any) figure.Showable { return figureOfAll([]any{thing}) })...)
}
