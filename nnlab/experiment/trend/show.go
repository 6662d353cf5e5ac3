package trend

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"gonum.org/v1/gonum/floats"

	"github.com/nnlab-go/course/nnlab/dataset"
	"github.com/nnlab-go/course/nnlab/figure"
	"github.com/nnlab-go/course/nnlab/internal/lists"
)

// Formula writes the line with its coefficients to four digits, or says why there is none.
func (f Fit) Formula() string {
	if f.RuledOut != "" {
		return "ruled out: " + f.RuledOut
	}
	c := f.Coefficients
	switch f.Kind {
	case Exponential:
		return fmt.Sprintf("y = %s·e^(%s·x)", number(c[0]), number(c[1]))
	case Logarithmic:
		return fmt.Sprintf("y = %s%s·ln x", number(c[0]), added(c[1]))
	case Power:
		return fmt.Sprintf("y = %s·x^%s", number(c[0]), number(c[1]))
	case Logistic:
		return fmt.Sprintf("y = %s / (1 + e^(%s·(x%s)))", number(c[0]), number(-c[1]), added(-c[2]))
	}
	terms := []string{"y = " + number(c[0])}
	for j, power := range []string{"x", "x²", "x³", "x⁴", "x⁵", "x⁶"}[:len(c)-1] {
		terms = append(terms, added(c[j+1])+"·"+power)
	}
	return strings.Join(terms, "")
}

func number(v float64) string {
	if v < 0 {
		return "−" + figure.Format(-v)
	}
	return figure.Format(v)
}

func added(v float64) string {
	if v < 0 {
		return " − " + figure.Format(-v)
	}
	return " + " + figure.Format(v)
}

func (f Fit) String() string {
	if f.RuledOut != "" {
		return fmt.Sprintf("%s, %s", f.Kind, f.Formula())
	}
	return fmt.Sprintf("%s, %s, R² = %.3f", f.Kind, f.Formula(), f.R2)
}

// Figure draws the line through the points, with its formula and R².
func (f Fit) Figure() figure.Figure { return Fits{f}.Chart().Caption(f.String()) }

// Figure draws the lines through the points, above the table.
func (all Fits) Figure() figure.Figure { return figure.Stack(all.Chart(), all.Table().Named("")) }

// Chart draws the points, and every line that is not ruled out.
func (all Fits) Chart() figure.Figure {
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
	rows := make([][]any, len(all))
	for i, f := range all {
		rows[i] = []any{string(f.Kind), math.Round(f.R2*1e12) / 1e12, f.Formula()}
	}
	return dataset.FromRows([]string{"trend", "R²", "formula"}, rows).Named("trends")
}
