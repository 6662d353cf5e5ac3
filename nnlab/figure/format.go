package figure

import (
	"math"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"
)

// Format writes a number for reading: about four digits, whole numbers in full.
// Rounding also hides the last digits, in which processors differ.
func Format(v float64) string {
	if v == 0 {
		return "0"
	}
	if !ordinary(v) {
		return strconv.FormatFloat(v, 'g', 4, 64)
	}
	text := strconv.FormatFloat(v, 'f', max(1, decimalsFor(v)), 64)
	return strings.TrimSuffix(strings.TrimRight(text, "0"), ".")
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
			if padded[j] = cell + padding; toRight[j] {
				padded[j] = padding + cell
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
