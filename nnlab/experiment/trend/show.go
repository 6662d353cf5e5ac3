package trend

import (
	"fmt"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/nnlab-go/course/nnlab/dataset"
	"github.com/nnlab-go/course/nnlab/figure"
	"github.com/nnlab-go/course/nnlab/internal/lists"
	"github.com/nnlab-go/course/nnlab/internal/mistake"
)

func (f Fit) String() string {
	if f.RuledOut != "" {
		return fmt.Sprintf("%s, %s", f.Kind, f.Formula())
	}
	return fmt.Sprintf("%s, %s, R² = %s", f.Kind, f.Formula(), share(f.R2))
}

// share gives three decimals, or more if those would make it look like 0 or 1.
func share(r2 float64) string {
	if gap := math.Abs(r2 - math.Round(r2)); gap > 1e-6 && gap <= 5e-4 {
		return figure.Format(r2)
	}
	return fmt.Sprintf("%.3f", r2)
}

// Figure draws the line through the points, with its formula and R².
func (f Fit) Figure() figure.Figure { return Fits{f}.Chart().Caption(f.String()) }

// Figure draws the lines through the points, above the table.
func (all Fits) Figure() figure.Figure { return figure.Stack(all.Chart(), all.Table().Named("")) }

// Chart draws the points, and every line that is not ruled out.
func (all Fits) Chart() figure.Figure {
	if len(all) == 0 || len(all[0].xs) == 0 {
		mistake.Panicf("there is no trend yet: fit one with trend.All")
	}
	xs, ys := all[0].xs, all[0].ys
	chart := figure.Chart{X: figure.Axis{Label: "x"}, Y: figure.Axis{Label: "y"},
		Series: []figure.Series{{Style: figure.StylePoints, Name: "data", X: xs, Y: ys, Color: figure.Grey}}}
	along := floats.Span(make([]float64, 200), slices.Min(xs), slices.Max(xs))
	for i, f := range all {
		if f.RuledOut == "" {
			chart.Series = append(chart.Series, figure.Series{Name: string(f.Kind), X: along, Y: lists.Map(along, f.At), Color: i + 1})
		}
	}
	if margin := (slices.Max(ys) - slices.Min(ys)) / 5; margin > 0 { // a line that shoots off must not flatten the points
		chart.Y.Min, chart.Y.Max = slices.Min(ys)-margin, slices.Max(ys)+margin
	}
	return figure.New(chart)
}

// Table has a row for each fit, with its R² and its formula.
func (all Fits) Table() dataset.Table {
	rows := lists.Map(all, func(f Fit) []any { return []any{string(f.Kind), math.Round(f.R2*1e12) / 1e12, f.Formula()} })
	return dataset.FromRows([]string{"trend", "R²", "formula"}, rows).Named("trends")
}
