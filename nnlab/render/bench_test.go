package render_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/nnlab-go/course/nnlab/figure"
	"github.com/nnlab-go/course/nnlab/internal/lists"
	"github.com/nnlab-go/course/nnlab/internal/mistake"
	"github.com/nnlab-go/course/nnlab/render"
)

// A kind prepares data of some size, and returns the call that makes a figure of them.
type kind func(n int) func() figure.Figure

func normal(n int) []float64 {
	return sequence(n, func(float64) float64 { return rand.NormFloat64() })
}

func ofPoints(plot func(xs []float64, ys ...[]float64) figure.Figure, x, y func(int) []float64) kind {
	return func(n int) func() figure.Figure {
		xs, ys := x(n), y(n)
		return func() figure.Figure { return plot(xs, ys) }
	}
}

func ofMatrix(plot func([][]float64) figure.Figure) kind {
	return func(n int) func() figure.Figure {
		rows := matrixOf(n, n, func(_, _ float64) float64 { return rand.NormFloat64() })
		return func() figure.Figure { return plot(rows) }
	}
}

func ofRings(show func([]figure.Tile) figure.Figure) kind {
	return func(n int) func() figure.Figure {
		tiles := rings(1, n, func(_, _ int) float64 { return 0.1 }).Tiles[0]
		return func() figure.Figure { return show(tiles) }
	}
}

func wave(period float64) func(int) []float64 {
	return func(n int) []float64 { return sequence(n, func(i float64) float64 { return math.Sin(i / period) }) }
}

const million = 1_000_000

var kinds = []struct {
	name         string
	small, large int
	kind
}{
	{"line", 10, million, ofPoints(figure.Lines, count, normal)},
	{"traces", 40, 400, func(n int) func() figure.Figure {
		traces := lists.Map(count(10), func(float64) []float64 { return normal(n) })
		return func() figure.Figure { return figure.Lines(count(n), traces...) }
	}},
	{"band", 10, million, ofPoints(func(xs []float64, ys ...[]float64) figure.Figure {
		return figure.Lines(xs, ys...).Band(make([]float64, len(xs)), ys[0])
	}, count, normal)},
	{"orbit", 1000, million, ofPoints(figure.Lines, wave(300), wave(471))},
	{"tangle", 3000, million, ofPoints(figure.Lines, normal, normal)},
	{"scatter", 10, million, ofPoints(figure.Scatter, normal, normal)},
	{"bars", 10, million, func(n int) func() figure.Figure {
		names, heights := numbered("bar %d", n), normal(n)
		return func() figure.Figure { return figure.Bars(names, heights) }
	}},
	{"histogram", 10, million, ofPoints(func(xs []float64, _ ...[]float64) figure.Figure { return figure.Histogram(xs) }, normal, count)},
	{"heatmap", 10, 4096, ofMatrix(figure.HeatMap)},
	{"graph", 3, figure.MaxNodes, ofMatrix(func(weights [][]float64) figure.Figure { return figure.Network(weights) })},
	{"grid", 10, figure.MaxTiles, ofRings(func(tiles []figure.Tile) figure.Figure {
		return figure.New(figure.Grid{Tiles: slices.Collect(slices.Chunk(tiles, 25))})
	})},
	{"table", 10, figure.MaxRows, ofRings(func(tiles []figure.Tile) figure.Figure {
		var t figure.Table
		for i, tile := range tiles {
			t.Rows = append(t.Rows, []any{i, "a few words", math.Sqrt(float64(i)), tile})
		}
		return figure.New(t)
	})},
	{"animation", 10, figure.MaxSteps, ofRings(func(tiles []figure.Tile) figure.Figure {
		return figure.Film(lists.Map(tiles, func(t figure.Tile) figure.Figure { return figure.New(figure.Grid{Tiles: [][]figure.Tile{{t}}}) })...).Figure()
	})},
}

// BenchmarkFigures makes each kind of figure, small and large, and shows or saves it.
func BenchmarkFigures(b *testing.B) {
	for _, k := range kinds {
		for _, n := range []int{k.small, k.large} {
			b.Run(fmt.Sprint(k.name, "-", n), func(b *testing.B) {
				made := k.kind(n)
				for _, way := range []string{"shown", "png", "svg", "pdf", "html", "gif"} {
					if way != "gif" || k.name == "animation" {
						b.Run(way, func(b *testing.B) { draw(b, made, way) })
					}
				}
			})
		}
	}
}

func draw(b *testing.B, made func() figure.Figure, way string) {
	path, size := filepath.Join(b.TempDir(), "figure."+way), 0
	for b.Loop() {
		if f := made(); way == "shown" {
			size = len(mistake.Must(render.LiveHTML(f))) + len(f.String())
		} else if err := render.Save(f, path); err != nil {
			b.Skip(err)
		} else {
			size = int(mistake.Must(os.Stat(path)).Size())
		}
	}
	b.ReportMetric(float64(size)/1000, "kB")
}
