package dataset

import (
	"math"
	"slices"
	"strconv"

	"github.com/nnlab-go/course/nnlab/figure"
	"github.com/nnlab-go/course/nnlab/internal/lists"
)

// Column is one variable. It holds text if Texts is not nil, and otherwise numbers.
type Column struct {
	Name    string
	Meaning string    // optional: what the variable measures
	Mark    Mark      // optional: its role in a task
	Numbers []float64 // NaN is missing
	Texts   []string  // "" is missing
	Doubt   string    // if it was nearly read as numbers: what stood in the way
}

// Mark is the letter that the course's sheets have above a column.
type Mark string

// The marks.
const (
	Input  Mark = "i"
	Output Mark = "o"
)

// Numbers returns a column of numbers. NaN stands for a missing value.
func Numbers[T figure.Number](name string, values []T) Column {
	numbers := make([]float64, len(values))
	for i, v := range values {
		numbers[i] = float64(v)
	}
	return Column{Name: name, Numbers: numbers}
}

// Texts returns a column of text. An empty string stands for a missing value.
func Texts(name string, values []string) Column {
	return Column{Name: name, Texts: append([]string{}, values...)}
}

// IsText reports whether the column holds text.
func (c Column) IsText() bool { return c.Texts != nil }

// Len is the number of rows.
func (c Column) Len() int { return max(len(c.Numbers), len(c.Texts)) }

// IsMissing reports whether a row has no value.
func (c Column) IsMissing(row int) bool {
	if c.IsText() {
		return c.Texts[row] == ""
	}
	return math.IsNaN(c.Numbers[row])
}

// Missing counts the rows that have no value.
func (c Column) Missing() (count int) {
	for _, text := range c.Texts {
		if text == "" {
			count++
		}
	}
	for _, v := range c.Numbers {
		if math.IsNaN(v) {
			count++
		}
	}
	return count
}

// Cell returns a row's value as a float64 or a string, or nil if it is missing.
func (c Column) Cell(row int) any {
	switch {
	case c.IsMissing(row):
		return nil
	case c.IsText():
		return c.Texts[row]
	}
	return c.Numbers[row]
}

// Text writes a row's value. A number keeps every digit.
func (c Column) Text(row int) string {
	if c.IsText() {
		return c.Texts[row]
	}
	return FormatNumber(c.Numbers[row])
}

// FormatNumber writes the shortest text that reads back as v, and nothing for NaN.
func FormatNumber(v float64) string {
	switch size := math.Abs(v); {
	case math.IsNaN(v):
		return ""
	case size == 0:
		return "0"
	case size < 1e-6 || size >= 1e15:
		return strconv.FormatFloat(v, 'e', -1, 64)
	}
	return strconv.FormatFloat(v, 'f', -1, 64)
}

// present returns a copy of the numbers that are not missing.
func (c Column) present() []float64 { return slices.DeleteFunc(slices.Clone(c.Numbers), math.IsNaN) }

func (c Column) take(rows []int) Column {
	if c.IsText() {
		c.Texts = take(c.Texts, rows)
	} else {
		c.Numbers = take(c.Numbers, rows)
	}
	return c
}

func take[T any](values []T, positions []int) []T {
	return lists.Map(positions, func(i int) T { return values[i] })
}
