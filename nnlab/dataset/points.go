package dataset

import (
	"fmt"
	"math"
	"slices"

	"github.com/nnlab-go/course/nnlab/figure"
	"github.com/nnlab-go/course/nnlab/internal/lists"
	"github.com/nnlab-go/course/nnlab/internal/mistake"
	"github.com/nnlab-go/course/nnlab/internal/words"
)

// Points is the rows of a table as named points, with a dimension for each of some
// columns. The values are as they were in the table: no column is standardised.
type Points struct {
	Names, Columns []string
	Values         [][]float64 // a row for each point
	Note           string      // says which columns count, and which rows were left out
}

// Points takes these columns or, with no names, all that hold numbers and do not number
// the cases or the epochs. A row that lacks a value is left out.
func (t Table) Points(columns ...string) Points {
	task := Task{table: t.made(), unscaled: true}
	if slices.Contains(t.Names(), t.label) {
		task.label = t.label
	}
	if len(columns) == 0 {
		columns = t.measures()
	}
	task = task.Inputs(columns...)
	cases := task.prepare(task.labelColumn(rankAsName))
	p := Points{Columns: cases.Inputs.Names, Values: lists.Make(cases.Len(), cases.Inputs.Case)}
	p.Names = UniqueNames(lists.Make(cases.Len(), func(i int) string {
		if cases.Names == nil || cases.Names[i] == "" {
			return cases.Label(i)
		}
		return cases.Names[i]
	}))
	p.Note = fmt.Sprintf("Over %s, unscaled: %s.", words.Count(len(p.Columns), "column"), ends(p.Columns))
	if incomplete := t.Len() - cases.Len(); incomplete > 0 {
		p.Note += fmt.Sprintf(" Left out for missing values: %s.", words.Count(incomplete, "row"))
	}
	return p
}

// measures names the columns of numbers, except those that only tell the rows apart.
func (t Table) measures() (names []string) {
	for _, c := range t.columns {
		isLabel := c.Name == t.label || c.Name == "epoch" || identifies(c.Name) && c.isWhole()
		if !c.IsText() && !isLabel {
			names = append(names, c.Name)
		}
	}
	if len(names) == 0 {
		mistake.Panicf("the table has no column of numbers: OneHot makes such columns from one of labels")
	}
	return names
}

// ends writes a short list whole, and a long one by its ends.
func ends(names []string) string {
	const most = 5
	if len(names) > most {
		return names[0] + " to " + names[len(names)-1]
	}
	return words.List(names)
}

// Figure shows the values as a heat map.
func (p Points) Figure() figure.Figure { return namedHeatMap(p.Values, p.Names, p.Columns) }

// namedHeatMap leaves out the names if the cells are so many that they are averaged.
func namedHeatMap(values [][]float64, rows, columns []string) figure.Figure {
	f := figure.HeatMap(values)
	if tile := f.Tiles()[0]; tile.Rows < len(rows) || tile.Cols < len(columns) {
		return f
	}
	return f.RowNames(rows...).ColumnNames(columns...)
}

// Distances holds the Euclidean distance between each two rows of a table.
type Distances struct {
	Names []string
	D     [][]float64
	note  string
}

// MaxPoints is the most rows that can have distances, or a tree.
const MaxPoints = 1000

// Distances compares the rows over the columns that [Table.Points] takes.
func (t Table) Distances(columns ...string) Distances {
	if t.Len() > MaxPoints {
		mistake.Panicf("%d rows are too many to compare, as the most is %d: average them with MeansBy, or choose some", t.Len(), MaxPoints)
	}
	p := t.Points(columns...)
	return Distances{Names: p.Names, note: p.Note, D: lists.Map(p.Values, func(a []float64) []float64 {
		return lists.Map(p.Values, func(b []float64) float64 { return distance(a, b) })
	})}
}

func distance(a, b []float64) float64 {
	sum := 0.0
	for i := range a {
		sum += (a[i] - b[i]) * (a[i] - b[i])
	}
	return math.Sqrt(sum)
}

// Between returns the distance between two rows, by their names.
func (d Distances) Between(a, b string) float64 { return d.D[findRow(a, d.Names)][findRow(b, d.Names)] }

func findRow(name string, names []string) int { return mistake.Must(words.Find("row", name, names)) }

// Table gives the distances as a table, for saving.
func (d Distances) Table() Table { return withRowNames(d.Names, FromRows(d.Names, d.D)) }

// Figure shows the distances as a heat map.
func (d Distances) Figure() figure.Figure {
	return namedHeatMap(d.D, d.Names, d.Names).ColorLabel("distance").Caption(d.note)
}

// Components is points on their principal components: the directions in which they
// differ most, each at right angles to the others. nnlab.Components finds them.
type Components struct {
	Points           // with a column for each component, the largest first
	Shares []float64 // of the variance, for each component
}

// Table has a row for each point, and a column for each component.
func (c Components) Table() Table { return withRowNames(c.Names, FromRows(c.Columns, c.Values)) }

// Figure maps the points on the first two components, with their names if there is room.
func (c Components) Figure() figure.Figure {
	const mostLabels = 100
	if len(c.Shares) < 2 {
		mistake.Panicf("there are no components yet: find them with nnlab.Components")
	}
	axis := func(j int) figure.Axis {
		return figure.Axis{Label: fmt.Sprintf("%s (%.0f%% of the variance)", c.Columns[j], 100*c.Shares[j])}
	}
	points := figure.Series{Style: figure.StylePoints}
	for _, row := range c.Values {
		points.X, points.Y = append(points.X, row[0]), append(points.Y, row[1])
	}
	if len(c.Names) <= mostLabels {
		points.Labels = c.Names
	}
	return figure.New(figure.Chart{X: axis(0), Y: axis(1), Series: []figure.Series{points}}).Caption(c.Note)
}
