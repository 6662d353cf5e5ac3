package figure_test

import (
	"math"
	"slices"
	"strconv"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/nnlab-go/course/nnlab/figure"
	"github.com/nnlab-go/course/nnlab/internal/lists"
	"github.com/nnlab-go/course/nnlab/internal/testkit"
)

func columnTexts(numbers []float64) []string {
	return slices.Concat(figure.Table{Rows: lists.Map(numbers, func(v float64) []any { return []any{v} })}.Texts()...)
}

func TestEachNumberKeepsItsDigits(t *testing.T) {
	for want, numbers := range map[string][]float64{
		"5231.4 0.0523 0.04632":     {5231.42, 0.0523, 0.04632},
		"94178.00 0.99":             {94178, 0.99},
		"4.5123 0.1014":             {4.51234, 0.10141},
		"1000.211 1000.214":         {1000.211, 1000.214},
		"0.99996 0.50000":           {0.99996, 0.5},
		"0.3 0.3 1e+20 +Inf -1e-09": {0.1 + 0.2, 0.3, 1e20, math.Inf(1), -1e-9},
	} {
		testkit.Equal(t, "column", strings.Join(columnTexts(numbers), " "), want)
	}
	for v, want := range map[float64]string{0.99996: "0.99996", -3.00002: "-3.00002", 12345.02: "12345.02", 1 - 1e-15: "1"} {
		testkit.Equal(t, "Format", figure.Format(v), want)
	}
}

func TestAColumnReadsBackToFourDigits(t *testing.T) {
	number := rapid.Custom(func(t *rapid.T) float64 {
		return rapid.Float64Range(-10, 10).Draw(t, "digits") * math.Pow10(rapid.IntRange(-8, 16).Draw(t, "power"))
	})
	testkit.Property(t, func(t *rapid.T) {
		numbers := rapid.SliceOfN(number, 1, 5).Draw(t, "numbers")
		for i, text := range columnTexts(numbers) {
			if read, err := strconv.ParseFloat(text, 64); err != nil || math.Abs(read-numbers[i]) > 5.01e-4*math.Abs(numbers[i]) {
				t.Fatalf("%v is written as %s", numbers[i], text)
			}
		}
	})
}
