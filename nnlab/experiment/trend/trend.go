// Package trend fits the trend lines that a spreadsheet offers, and a logistic
// curve, to points.
//
// As in a spreadsheet, the exponential and power fits are straight lines through
// the logarithm of y. R² is always computed from y itself, so that the fits can
// be compared. It is negative for a fit that is worse than the mean.
package trend

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"gonum.org/v1/gonum/stat"

	"github.com/nnlab-go/course/nnlab/figure"
	"github.com/nnlab-go/course/nnlab/internal/lists"
	"github.com/nnlab-go/course/nnlab/internal/mistake"
	"github.com/nnlab-go/course/nnlab/internal/words"
)

// Kind is the shape of a trend line.
type Kind string

// The kinds, with their coefficients in order.
const (
	Linear      Kind = "linear"      // y = a + b·x
	Polynomial  Kind = "polynomial"  // y = a + b·x + c·x² + …
	Exponential Kind = "exponential" // y = a·e^(b·x)
	Logarithmic Kind = "logarithmic" // y = a + b·ln x
	Power       Kind = "power"       // y = a·x^b
	Logistic    Kind = "logistic"    // y = a / (1 + e^(−b·(x − c)))
)

// Fit is one trend line.
type Fit struct {
	Kind         Kind
	Coefficients []float64
	R2           float64 // the share of the variance of y that it explains; NaN if ruled out
	RuledOut     string  // why the points allow no such line, or empty
	xs, ys       []float64

	// Far from x = 0 the terms of a polynomial cancel, and Coefficients have too few
	// digits to give the line. These are then its coefficients in x − origin.
	shifted []float64
	origin  float64
}

// Fits is the six trend lines through the same points.
type Fits []Fit

// All fits the six trend lines. The polynomial has degree 2.
func All[X, Y figure.Number](xs []X, ys []Y) Fits {
	x, y := points(xs, ys)
	return Fits{fit(Linear, 2, x, y), fit(Polynomial, 3, x, y), fit(Exponential, 2, x, y),
		fit(Logarithmic, 2, x, y), fit(Power, 2, x, y), fit(Logistic, 3, x, y)}
}

// OfDegree fits a polynomial of degree 1 to 6.
func OfDegree[X, Y figure.Number](degree int, xs []X, ys []Y) Fit {
	mistake.UnlessWithin("the degree", degree, 1, 6)
	x, y := points(xs, ys)
	return fit(Polynomial, degree+1, x, y)
}

// Get returns the fit of one kind, such as "linear".
func (all Fits) Get(kind Kind) Fit {
	names := lists.Map(all, func(f Fit) string { return string(f.Kind) })
	return all[mistake.Must(words.Find("trend", string(kind), names))]
}

// Best returns the fit with the highest R². Of fits that tie, it takes the one
// with the fewest coefficients.
func (all Fits) Best() Fit {
	possible := all.possible()
	if len(possible) == 0 {
		mistake.Panicf("no trend line fits, because %s", all.Get(Linear).RuledOut)
	}
	score := func(f Fit) float64 { return f.R2 - 1e-9*float64(len(f.Coefficients)) }
	return slices.MaxFunc(possible, func(a, b Fit) int { return cmp.Compare(score(a), score(b)) })
}

func (all Fits) possible() Fits {
	return lists.Filter(all, func(f Fit) bool { return f.RuledOut == "" })
}

// At returns the height of the line at x.
func (f Fit) At(x float64) float64 {
	if f.RuledOut != "" {
		mistake.Panicf("there is no %s trend, because %s", f.Kind, f.RuledOut)
	}
	c := f.terms()
	switch f.Kind {
	case Exponential:
		return c[0] * math.Exp(c[1]*x)
	case Logarithmic:
		return c[0] + c[1]*math.Log(x)
	case Power:
		return c[0] * math.Pow(x, c[1])
	case Logistic:
		return c[0] * logistic(c[1], c[2], x)
	}
	y := 0.0
	for _, coefficient := range slices.Backward(c) {
		y = y*(x-f.origin) + coefficient
	}
	return y
}

// terms returns the coefficients that the line is computed and written with.
func (f Fit) terms() []float64 {
	if len(f.Coefficients) == 0 {
		mistake.Panicf("there is no trend yet: fit one with trend.All")
	}
	if f.shifted != nil {
		return f.shifted
	}
	return f.Coefficients
}

func points[X, Y figure.Number](xs []X, ys []Y) (x, y []float64) {
	if len(xs) != len(ys) || len(xs) == 0 {
		mistake.Panicf("a trend needs a y for each x, but there are %d x values and %d y values", len(xs), len(ys))
	}
	x, y = lists.Map(xs, func(v X) float64 { return float64(v) }), lists.Map(ys, func(v Y) float64 { return float64(v) })
	mistake.Check(mistake.NotFinite("x", x))
	mistake.Check(mistake.NotFinite("y", y))
	return x, y
}

func fit(kind Kind, coefficients int, xs, ys []float64) Fit {
	f := Fit{Kind: kind, R2: math.NaN(), RuledOut: obstacle(kind, coefficients, xs, ys), xs: xs, ys: ys}
	if f.RuledOut != "" {
		return f
	}
	f.Coefficients = solve(kind, coefficients, xs, ys, 0)
	if (kind == Linear || kind == Polynomial) && f.termsCancel() {
		f.origin = roundMiddle(xs)
		f.shifted = solve(kind, coefficients, xs, ys, f.origin)
	}
	f.R2 = stat.RSquaredFrom(lists.Map(xs, f.At), ys, nil)
	switch {
	case math.IsNaN(f.R2) || math.IsInf(f.R2, 0):
		f.RuledOut = "its numbers grow too large: move x closer to 0"
	case kind == Logistic && math.Abs(f.Coefficients[0]) > 1000*max(slices.Max(ys), -slices.Min(ys)):
		f.RuledOut = "the points do not level off, so they do not say where its ceiling lies"
	default:
		return f
	}
	return Fit{Kind: kind, R2: math.NaN(), RuledOut: f.RuledOut, xs: xs, ys: ys}
}

// termsCancel reports whether the terms of a polynomial are so much larger than the range
// of y that a readable number of their digits does not give their sum.
func (f Fit) termsCancel() bool {
	sizes := Fit{Kind: Polynomial, Coefficients: lists.Map(f.Coefficients, math.Abs)}
	largest := sizes.At(max(slices.Max(f.xs), -slices.Min(f.xs)))
	return largest*math.Pow10(leastDigits-mostDigits) > slices.Max(f.ys)-slices.Min(f.ys)
}

// roundMiddle returns a number of few digits near the middle of xs.
func roundMiddle(xs []float64) float64 {
	low, high := slices.Min(xs), slices.Max(xs)
	middle := (low + high) / 2
	digits := 1
	for digits < allDigits && math.Abs(round(middle, digits)-middle) > (high-low)/10 {
		digits++
	}
	return round(middle, digits)
}

func (k Kind) logOfX() bool { return k == Logarithmic || k == Power }
func (k Kind) logOfY() bool { return k == Exponential || k == Power }

func obstacle(kind Kind, coefficients int, xs, ys []float64) string {
	noLogarithm := func(name string, value float64) string {
		return fmt.Sprintf("it needs the logarithm of every %s, and %s = %s has none", name, name, figure.Format(value))
	}
	switch distinct := len(slices.Compact(slices.Sorted(slices.Values(xs)))); {
	case distinct < coefficients:
		return fmt.Sprintf("it needs %d different values of x, and the points have %d", coefficients, distinct)
	case slices.Min(ys) == slices.Max(ys):
		return "every y is the same, so there is nothing to explain"
	case kind.logOfX() && slices.Min(xs) <= 0:
		return noLogarithm("x", slices.Min(xs))
	case kind.logOfY() && slices.Min(ys) <= 0:
		return noLogarithm("y", slices.Min(ys))
	}
	return ""
}
