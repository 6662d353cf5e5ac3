package trend

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"gonum.org/v1/gonum/floats"

	"github.com/nnlab-go/course/nnlab/internal/lists"
)

// The digits of a coefficient: the usual, the most that are readable, and all that it has.
const leastDigits, mostDigits, allDigits = 4, 12, 17

// Formula writes the line, or says why there is none. Its coefficients have four digits,
// or as many more as it takes to give the line's values across the points.
func (f Fit) Formula() string {
	if f.RuledOut != "" {
		return "ruled out: " + f.RuledOut
	}
	c := f.rounded(f.digitsNeeded()).terms()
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
	x := "x"
	if f.origin != 0 {
		x = "(x" + added(-f.origin) + ")"
	}
	terms := []string{"y = " + number(c[0])}
	for j, power := range []string{"", "²", "³", "⁴", "⁵", "⁶"}[:len(c)-1] {
		terms = append(terms, added(c[j+1])+"·"+x+power)
	}
	return strings.Join(terms, "")
}

// digitsNeeded is the fewest digits with which the coefficients still give the line.
func (f Fit) digitsNeeded() int {
	if len(f.xs) == 0 {
		return mostDigits
	}
	along := append(floats.Span(make([]float64, 50), slices.Min(f.xs), slices.Max(f.xs)), sampleOf(f.xs)...)
	reach := slices.Max(f.ys) - slices.Min(f.ys)
	for digits := leastDigits; digits < allDigits; digits++ {
		written := f.rounded(digits)
		differs := func(x float64) bool {
			// A thousandth of the range of y, and less for small values.
			allowed := min(reach, max(math.Abs(f.At(x)), reach/10)) / 1000
			return !(math.Abs(written.At(x)-f.At(x)) <= allowed)
		}
		if !slices.ContainsFunc(along, differs) {
			return digits
		}
	}
	return allDigits
}

// rounded returns the line that a formula with so many digits stands for.
func (f Fit) rounded(digits int) Fit {
	f.Coefficients = lists.Map(f.terms(), func(c float64) float64 { return round(c, digits) })
	f.shifted = nil
	return f
}

func round(v float64, digits int) float64 {
	rounded, _ := strconv.ParseFloat(strconv.FormatFloat(v, 'g', digits, 64), 64) // past the largest number it is infinity
	return rounded
}

// number writes all the digits of v.
func number(v float64) string {
	switch {
	case v < 0:
		return "−" + number(-v)
	case v == 0:
		return "0"
	case v < 1e-4 || v >= 1e15:
		return strconv.FormatFloat(v, 'e', -1, 64)
	}
	return strconv.FormatFloat(v, 'f', -1, 64)
}

func added(v float64) string {
	if v < 0 {
		return " − " + number(-v)
	}
	return " + " + number(v)
}
