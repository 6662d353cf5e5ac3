package figure

import (
	"math"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/nnlab-go/course/nnlab/internal/lists"
)

// Format writes a number for reading: about four digits, and whole numbers in full.
// One that is nearly whole gets up to seven, so that it does not look whole. Rounding
// also hides the last digits, in which processors differ.
func Format(v float64) string {
	if !ordinary(v) {
		return strconv.FormatFloat(v, 'g', 4, 64)
	}
	return fixed(v, decimalsNeeded(v, 0))
}

func fixed(v float64, decimals int) string {
	return strconv.FormatFloat(v+0, 'f', decimals, 64) // adding 0 turns −0 into 0
}

// decimalsNeeded is how many decimals [Format] writes, if it looks at no fewer than least.
func decimalsNeeded(v float64, least int) int {
	const asGoodAsWhole = 1e-6
	decimals := max(1, least, decimalsFor(v))
	if fraction := math.Abs(v - math.Round(v)); fraction > asGoodAsWhole*math.Abs(v) && fraction <= 0.5*math.Pow10(-decimals) {
		decimals = decimalsFor(fraction) - 3
	}
	_, digits, _ := strings.Cut(fixed(v, decimals), ".")
	return len(strings.TrimRight(digits, "0"))
}

// columnFormat gives each number at least the digits of [Format], and more if the
// numbers lie too close together for those. They share their decimals, so that they
// line up, except for any that would need many more than the largest has.
func columnFormat(numbers []float64) func(float64) string {
	numbers = lists.Filter(numbers, ordinary)
	if len(numbers) == 0 {
		return Format
	}
	low, high := slices.Min(numbers), slices.Max(numbers)
	largest, toTellApart := max(-low, high), 0
	if !indistinct(low, high) {
		toTellApart = decimalsFor(high-low) - 2
	}
	shared, mostShared := 0, max(decimalsFor(largest)+2, toTellApart)
	for _, v := range numbers {
		if needed := decimalsNeeded(v, toTellApart); needed <= mostShared {
			shared = max(shared, needed)
		}
	}
	return func(v float64) string {
		if !ordinary(v) {
			return Format(v)
		}
		return fixed(v, max(shared, decimalsNeeded(v, toTellApart)))
	}
}

// ordinary reports whether v reads well without an exponent.
func ordinary(v float64) bool { return v == 0 || math.Abs(v) >= 1e-4 && math.Abs(v) < 1e15 }

// indistinct reports whether two numbers are too close for a scale to run between them.
func indistinct(low, high float64) bool { return high-low <= max(1e-12*math.Abs(high), 1e-300) }

// decimalsFor is the number of decimals that gives v four digits.
func decimalsFor(v float64) int {
	if v == 0 {
		return 0
	}
	return max(0, 3-int(math.Floor(math.Log10(math.Abs(v)))))
}

// align pads cells so that they form columns, and returns the lines.
func align(cells [][]string, gap string, right func(column int) bool) []string {
	var widths []int
	var toRight []bool
	for _, row := range cells {
		for j, cell := range row {
			if j == len(widths) {
				widths, toRight = append(widths, 0), append(toRight, right(j))
			}
			widths[j] = max(widths[j], utf8.RuneCountInString(cell))
		}
	}
	lines := make([]string, len(cells))
	for i, row := range cells {
		padded := make([]string, len(row))
		for j, cell := range row {
			padding := strings.Repeat(" ", widths[j]-utf8.RuneCountInString(cell))
			if toRight[j] {
				padded[j] = padding + cell
			} else {
				padded[j] = cell + padding
			}
		}
		lines[i] = strings.TrimRight(strings.Join(padded, gap), " ")
	}
	return lines
}

// join joins the parts that are not empty.
func join(separator string, parts ...string) string {
	return strings.Join(slices.DeleteFunc(slices.Clone(parts), func(s string) bool { return s == "" }), separator)
}

// firstOf returns the first problem, since a student is told one thing at a time.
func firstOf[T any](items []T, check func(T) error) error {
	for _, item := range items {
		if err := check(item); err != nil {
			return err
		}
	}
	return nil
}
