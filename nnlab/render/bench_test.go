package render_test

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/nnlab-go/course/nnlab/figure"
	"github.com/nnlab-go/course/nnlab/render"
)

func BenchmarkHTML(b *testing.B) {
	r := rand.New(rand.NewPCG(1, 2))
	normal := func(n int) []float64 { return sequence(n, func(float64) float64 { return r.NormFloat64() }) }
	heat := func(n int) figure.Figure {
		return figure.HeatMap(matrixOf(n, n, func(_, _ float64) float64 { return r.Float64() }))
	}
	const million = 1_000_000
	for _, bench := range []struct {
		name string
		make func() figure.Figure
	}{
		{"line-plot", sines},
		{"digit-grid", func() figure.Figure { return figure.New(rings(3, 10, func(_, _ int) float64 { return 0.5 })) }},
		{"heatmap", func() figure.Figure { return heat(256) }},
		{"heatmap-1024", func() figure.Figure { return heat(1024) }},
		{"numbers", func() figure.Figure { return heat(12) }},
		{"scatter-3000", func() figure.Figure { return figure.Scatter(normal(3000), normal(3000)) }},
		{"noise-3000", func() figure.Figure { return figure.Lines(count(3000), normal(3000)) }},
		{"million-line", func() figure.Figure { return figure.Lines(count(million), normal(million)) }},
		{"million-band", func() figure.Figure {
			edge := func(side float64) []float64 {
				return sequence(million, func(float64) float64 { return side * (1 + r.Float64()) })
			}
			return figure.Lines(count(million), make([]float64, million)).Band(edge(-1), edge(1))
		}},
		{"million-orbit", func() figure.Figure {
			return figure.Lines(sequence(million, func(i float64) float64 { return math.Sin(i / 300) }), sequence(million, func(i float64) float64 { return math.Sin(i / 471) }))
		}},
		{"million-tangle", func() figure.Figure { return figure.Lines(normal(million), normal(million)) }},
		{"million-scatter", func() figure.Figure { return figure.Scatter(normal(million), normal(million)) }},
		{"table-of-tiles", func() figure.Figure {
			var t figure.Table
			for i := range 500 {
				t.Rows = append(t.Rows, []any{i, ring(r, 0.1), r.Float64()})
			}
			return figure.New(t)
		}},
	} {
		b.Run(bench.name, func(b *testing.B) {
			f := bench.make()
			var page string
			var err error
			for b.Loop() {
				if page, err = render.HTML(f); err != nil {
					b.Fatal(err)
				}
			}
			b.ReportMetric(float64(len(page))/1000, "kB")
		})
	}
}
