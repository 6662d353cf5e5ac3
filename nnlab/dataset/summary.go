package dataset

import (
	"math"
	"slices"

	"github.com/nnlab-go/course/nnlab/internal/lists"
	"github.com/nnlab-go/course/nnlab/internal/mistake"
)

// Summary has a row for each column: how many values it has and lacks, and for
// numbers their mean, sample standard deviation, minimum, median and maximum.
func (t Table) Summary() Table {
	return FromRows([]string{"column", "type", "values", "missing", "mean", "sd", "min", "median", "max"},
		lists.Map(t.Columns(), func(c Column) []any {
			row := []any{c.Name, c.kind(), c.Len() - c.Missing(), c.Missing()}
			values := slices.Clone(c.numbers)
			n := len(values)
			if n == 0 {
				return append(row, nil, nil, nil, nil, nil)
			}
			slices.Sort(values)
			sd := math.Sqrt(comoment(values, values) / float64(n-1))
			return append(row, mean(values), sd, values[0], (values[(n-1)/2]+values[n/2])/2, values[n-1])
		}))
}

// MeansBy has a row for each different value in a column, in the order in which they
// first come, with the mean of each column of numbers over the cases that have that value.
func (t Table) MeansBy(name string) Table {
	by := t.column(name)
	firsts, groups := by.distinct(), map[any][]int{}
	for row := range t.Len() {
		groups[by.Cell(row)] = append(groups[by.Cell(row)], row)
	}
	columns := []Column{by.take(firsts)}
	for _, c := range t.columns {
		if !c.IsText() && c.Name != by.Name {
			columns = append(columns, Numbers(c.Name, lists.Map(firsts, func(first int) float64 {
				return mean(slices.DeleteFunc(lists.Map(groups[by.Cell(first)], c.Number), math.IsNaN))
			})))
		}
	}
	means := New(columns...)
	means.label = by.Name
	return means
}

// Describe has a row for each column: its type, its missing values, and its mark
// and meaning if the table has those.
func (t Table) Describe() Table {
	about := FromRows([]string{"column", "type", "missing", "mark", "meaning"}, lists.Map(t.Columns(), func(c Column) []any {
		return []any{c.Name, c.kind(), c.Missing(), string(c.Mark), c.Meaning}
	}))
	return New(slices.DeleteFunc(about.columns, func(c Column) bool { return c.Missing() == c.Len() })...).
		Named(join(": ", t.name, t.size())).Noted(t.remarks()...)
}

func (c Column) kind() string {
	if c.IsText() {
		return "text"
	}
	return "number"
}

// Correlations holds Pearson's r for each pair of columns, over the cases that
// have both values. It is NaN for a column that does not vary.
type Correlations struct {
	Names   []string
	R       [][]float64
	LeftOut []string // the columns of text
}

// Correlations correlates these columns, or with no names all that hold numbers.
func (t Table) Correlations(names ...string) Correlations {
	var r Correlations
	columns := lists.Map(t.expand(names), t.numeric)
	if len(names) == 0 {
		columns, r.LeftOut = slices.DeleteFunc(t.Columns(), Column.IsText), namesOf(t.textColumns())
	}
	if len(columns) < 2 {
		mistake.Panicf("correlations need at least 2 columns of numbers, not %d", len(columns))
	}
	xs, ys := make([]float64, t.Len()), make([]float64, t.Len())
	values := lists.Map(columns, Column.Numbers)
	for i, a := range columns {
		r.Names = append(r.Names, a.Name)
		r.R = append(r.R, make([]float64, len(columns)))
		for j, b := range values[:i+1] {
			r.R[i][j] = correlation(values[i], b, xs[:0], ys[:0])
			r.R[j][i] = r.R[i][j]
		}
	}
	return r
}

// Between returns the correlation of two of the columns.
func (c Correlations) Between(a, b string) float64 {
	columns := c.columns()
	return columns.numeric(a).Number(columns.position(b))
}

// Table gives the correlations as a table, for saving.
func (c Correlations) Table() Table { return withRowNames(c.Names, c.columns()) }

func (c Correlations) columns() Table { return FromRows(c.Names, c.R) }

// correlation gathers the complete pairs of a and b in xs and ys.
func correlation(a, b, xs, ys []float64) float64 {
	for i := range a {
		if !math.IsNaN(a[i] + b[i]) {
			xs = append(xs, a[i])
			ys = append(ys, b[i])
		}
	}
	return max(-1, min(1, comoment(xs, ys)/math.Sqrt(comoment(xs, xs)*comoment(ys, ys))))
}

// mean sums differences from the first value, so a constant's mean is exact.
// Gonum's stat would add 20 ms to every cell.
func mean(values []float64) float64 {
	if len(values) == 0 {
		return math.NaN()
	}
	sum := 0.0
	for _, v := range values {
		sum += v - values[0]
	}
	return values[0] + sum/float64(len(values))
}

// comoment sums the products of the deviations from the means.
func comoment(xs, ys []float64) float64 {
	meanX, meanY, sum := mean(xs), mean(ys), 0.0
	for i := range xs {
		sum += (xs[i] - meanX) * (ys[i] - meanY)
	}
	return sum
}
