package kohonen_test

import (
	"testing"

	"github.com/nnlab-go/course/nnlab/digits"
	"github.com/nnlab-go/course/nnlab/internal/mistake"
	"github.com/nnlab-go/course/nnlab/internal/testkit"
	"github.com/nnlab-go/course/nnlab/kohonen"
)

// inkCounts is the 300 scans as 64 inputs: (ink + 1)/18 in each block of 4 × 4.
func inkCounts() kohonen.Data {
	var rows [][]float64
	for digit := range 10 {
		for _, scan := range mistake.Must(digits.Scans(digit)) {
			row := make([]float64, 64)
			for pixel := range scan.Active() {
				row[pixel/32/4*8+pixel%32/4]++
			}
			for i := range row {
				row[i] = (row[i] + 1) / 18
			}
			rows = append(rows, row)
		}
	}
	return kohonen.Points(rows)
}

func BenchmarkMapOfDigits(b *testing.B) {
	data := inkCounts()
	for b.Loop() {
		run := kohonen.Train(data, kohonen.Config{Width: 20, Steps: 20_000, Seed: 1})
		testkit.Near(b, "quantisation error", run.QuantizationError(), 0.751, 0.017)
	}
}

func BenchmarkSheetOverSquare(b *testing.B) {
	for b.Loop() {
		kohonen.Train(kohonen.Square(), kohonen.Config{Seed: 1})
	}
}
