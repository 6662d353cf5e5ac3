package dataset

import (
	"math"
	"math/bits"
	"strconv"
	"strings"

	"github.com/nnlab-go/course/nnlab/figure"
	"github.com/nnlab-go/course/nnlab/internal/lists"
)

// Column is one variable, of numbers or of text. Make one with [Numbers] or [Texts].
type Column struct {
	Name    string
	Meaning string // optional: what the variable measures
	Mark    Mark   // optional: its role in a task
	Doubt   string // if it was nearly read as numbers: what stood in the way

	// Only the values that are there are stored, so that no table is many times the size of its file.
	rows    int
	index   []uint64 // for each 32 rows: a bit for each that has a value, and above those how many came before
	numbers []float64
	text    string
	ends    []uint32 // value i is text[ends[i]:ends[i+1]]; nil in a column of numbers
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
	c, present := indexed(name, len(values), func(row int) bool { return !math.IsNaN(float64(values[row])) })
	c.numbers = make([]float64, 0, present)
	for _, v := range values {
		if !math.IsNaN(float64(v)) {
			c.numbers = append(c.numbers, float64(v))
		}
	}
	return c
}

// Texts returns a column of text. An empty string stands for a missing value.
func Texts(name string, values []string) Column {
	c, present := indexed(name, len(values), func(row int) bool { return values[row] != "" })
	c.text, c.ends = strings.Join(values, ""), make([]uint32, 1, 1+present)
	for _, text := range values {
		if text != "" {
			c.ends = append(c.ends, c.ends[len(c.ends)-1]+uint32(len(text)))
		}
	}
	return c
}

// indexed starts a column that knows which of its rows have a value, and counts those.
func indexed(name string, rows int, hasValue func(row int) bool) (c Column, present int) {
	c = Column{Name: name, rows: rows, index: make([]uint64, (rows+31)/32)}
	for row := range rows {
		if row%32 == 0 {
			c.index[row/32] = uint64(present) << 32
		}
		if hasValue(row) {
			c.index[row/32] |= 1 << (row % 32)
			present++
		}
	}
	return c, present
}

// IsText reports whether the column holds text.
func (c Column) IsText() bool { return c.ends != nil }

// Len is the number of rows.
func (c Column) Len() int { return c.rows }

// Missing counts the rows that have no value.
func (c Column) Missing() int { return c.rows - max(len(c.numbers), len(c.ends)-1) }

// find returns where a row's value is stored, if it has one.
func (c *Column) find(row int) (at int, present bool) {
	entry, bit := c.index[row/32], uint32(1)<<(row%32)
	return int(entry>>32) + bits.OnesCount32(uint32(entry)&(bit-1)), uint32(entry)&bit != 0
}

// IsMissing reports whether a row has no value.
func (c Column) IsMissing(row int) bool {
	_, present := c.find(row)
	return !present
}

// Number returns a row's value in a column of numbers, or NaN if it is missing.
func (c Column) Number(row int) float64 {
	if at, present := c.find(row); present {
		return c.numbers[at]
	}
	return math.NaN()
}

// Numbers returns all values in a column of numbers, with NaN for missing.
func (c Column) Numbers() []float64 { return lists.Make(c.rows, c.Number) }

// Text writes a row's value, or nothing if it is missing. A number keeps every digit.
func (c Column) Text(row int) string {
	at, present := c.find(row)
	if !present {
		return ""
	} else if !c.IsText() {
		return FormatNumber(c.numbers[at])
	}
	return c.text[c.ends[at]:c.ends[at+1]]
}

// Cell returns a row's value as a float64 or a string, or nil if it is missing.
func (c Column) Cell(row int) any {
	switch {
	case c.IsMissing(row):
		return nil
	case c.IsText():
		return c.Text(row)
	}
	return c.Number(row)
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
