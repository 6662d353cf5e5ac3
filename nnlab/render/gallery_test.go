package render_test

import (
	"flag"
	"fmt"
	"maps"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/nnlab-go/course/nnlab/figure"
	"github.com/nnlab-go/course/nnlab/render"
)

var galleryFolder = flag.String("gallery", "", "a folder in which to save every sample figure, to look at")

func sequence(n int, f func(i float64) float64) []float64 {
	values := make([]float64, n)
	for i := range values {
		values[i] = f(float64(i))
	}
	return values
}

func count(n int) []float64 { return sequence(n, func(i float64) float64 { return i }) }

func matrixOf(rows, cols int, f func(i, j float64) float64) [][]float64 {
	m := make([][]float64, rows)
	for i := range m {
		m[i] = sequence(cols, func(j float64) float64 { return f(float64(i), j) })
	}
	return m
}

func bits(rows, cols int, values ...float64) figure.Tile {
	return figure.Tile{Rows: rows, Cols: cols, Values: values, Scale: figure.Scale{Colors: figure.Activity}}
}

// ring is a 16 × 16 picture like a 0, with a share of its units flipped.
func ring(r *rand.Rand, noise float64) figure.Tile {
	return bits(16, 16, sequence(256, func(i float64) float64 {
		d := math.Hypot((math.Mod(i, 16)-7.5)*1.3, math.Floor(i/16)-7.5)
		if (d > 4 && d < 7) != (r.Float64() < noise) {
			return 1
		}
		return 0
	})...)
}

func rings(rows, cols int, noise func(i, j int) float64) figure.Grid {
	r := rand.New(rand.NewPCG(1, 2))
	g := figure.Grid{Tiles: make([][]figure.Tile, rows)}
	for i := range rows {
		for j := range cols {
			g.Tiles[i] = append(g.Tiles[i], ring(r, noise(i, j)))
		}
	}
	return g
}

func numbered(format string, n int) []string {
	names := make([]string, n)
	for i := range names {
		names[i] = fmt.Sprintf(format, i)
	}
	return names
}

func sines() figure.Figure {
	wave := func(k float64) []float64 {
		return sequence(200, func(i float64) float64 { return math.Sin(k * i / 19.9) })
	}
	return figure.Lines(sequence(200, func(i float64) float64 { return i / 19.9 }), wave(1), wave(2), wave(3)).
		Legend("sin x", "sin 2x", "sin 3x").XLabel("x").YLabel("y")
}

func sampleCharts() map[string]figure.Figure {
	r := rand.New(rand.NewPCG(3, 4))
	normal := func(n int) []float64 { return sequence(n, func(float64) float64 { return r.NormFloat64() }) }
	noise := sequence(21, func(i float64) float64 { return i / 20 })
	recall := func(shift float64) []float64 {
		return sequence(21, func(i float64) float64 { return 1 / (1 + math.Exp(i-7-shift)) })
	}
	decay := func(rate float64) []float64 {
		return sequence(200, func(i float64) float64 { return math.Exp(-i*rate) + 2e-5 })
	}
	spikes := figure.Series{Style: figure.StyleTicks, X: sequence(400, func(float64) float64 { return 500 * r.Float64() }),
		Y: sequence(400, func(float64) float64 { return float64(r.IntN(20)) })}
	mesh := figure.Series{Style: figure.StyleSegments, Color: figure.Grey, X: []float64{0, 1, 1, 1, 1, 0, 0, 0}, Y: []float64{0, 0, 0, 1, 1, 1, 1, 0}}
	boundary := figure.Field{Left: -0.5, Right: 1.5, Top: 1.5, Bottom: -0.5, BarLabel: "output", Tile: figure.Tile{Rows: 60, Cols: 60,
		Values: sequence(3600, func(i float64) float64 { return math.Tanh((math.Mod(i, 60) - 30) * (math.Floor(i/60) - 30) / 150) })}}
	energy := figure.New(figure.Chart{X: figure.Axis{Label: "step"}, Y: figure.Axis{Label: "energy"},
		Series: []figure.Series{{Style: figure.StyleSteps, X: count(6), Y: []float64{2, 2, 0, -2, -4, -4}}}})
	raster := figure.New(figure.Chart{X: figure.Axis{Label: "time (ms)"}, Y: figure.Axis{Label: "unit"}, Series: []figure.Series{spikes}})
	return map[string]figure.Figure{
		"lines": sines(),
		"band": figure.Lines(noise, recall(0)).Band(recall(-1), recall(1)).With(figure.Lines(noise, recall(3)).Dashed()).
			Legend("5 patterns", "2 patterns").LineAtY(0.5, "half recalled").LineAtX(0.5, "chance").
			Title("Recall fails suddenly as noise grows").XLabel("noise").YLabel("share recalled").Caption("The band holds 95% of 300 cues. Seed 1."),
		"log": figure.Lines(count(200), decay(0.05), decay(0.1)).Legend("η = 0.1", "η = 0.2").LogY().LogX().
			XLabel("epoch, counted from the start of training").YLabel("root mean squared error on test cases").Title("Δw₁₂ = η·x² → 10⁻³, café, naïve ↔ wᵢⱼ ≤ ∞ ✓"),
		"scatter": figure.Scatter(normal(24), normal(24)).PointLabels(numbered("animal %d", 24)...).With(figure.Scatter(normal(30), normal(30))).Legend("named", "others"),
		"bars": figure.Bars([]string{"no lesion", "a mild lesion of the hippocampus", "severe"}, []float64{0.9, 0.6, 0.2}, []float64{0.8, 0.7, -0.1}).
			Band([]float64{0.7, 0.6, -0.2}, []float64{0.9, 0.8, 0}).Legend("recent", "remote").YLabel("recall"),
		"names":     figure.Bars(numbered("years_of_education_%d", 24), normal(24)).YLabel("weight"),
		"histogram": figure.Histogram(normal(1000)).XLabel("net input").Title("Net inputs"),
		"weights":   figure.Weights(figure.Rows{{0, 1, -2}, {1, 0, 1}, {-2, 1, 0}}).Title("Weights"),
		"overlaps": figure.HeatMap(matrixOf(10, 10, func(i, j float64) float64 { return math.Cos((i - j) / 2) })).
			RowNames(numbered("digit %d", 10)...).ColumnNames(numbered("digit %d", 10)...).ColorLabel("overlap"),
		"heat": figure.HeatMap(matrixOf(256, 256, func(_, _ float64) float64 { return r.Float64() })),
		"boundary": figure.New(figure.Chart{Field: &boundary, Square: true, Series: []figure.Series{mesh}}).
			With(figure.Scatter([]int{0, 1}, []int{0, 1}), figure.Scatter([]int{0, 1}, []int{1, 0})).Legend("", "off", "on").XLabel("x₁").YLabel("x₂"),
		"stack": figure.Stack(raster, figure.Lines(count(500), sequence(500, func(i float64) float64 { return 20000 * math.Sin(i/20) })).YLabel("current")),
		"row":   figure.Row(energy.Title("Energy"), sines().Title("Waves")).Title("Two charts"),
		"cloud": figure.Scatter(normal(20000), normal(20000)),
	}
}

func samplePictures() map[string]figure.Figure {
	marked := bits(3, 4, 1, 0, 1, 0, 0, 1, 1, 0, 1, 1, 0, 0)
	marked.Marks, marked.Caption = []figure.Mark{1, 1, 2, 2, 4, 4, 8, 8, 0, 0, 0, 0}, "after 12 steps"
	test := rings(3, 10, func(i, _ int) float64 { return []float64{0.15, 0.01, 0}[i] })
	for j := range test.Tiles[1] {
		test.Tiles[1][j].Caption = []string{"digit 0", "near digit 8 (3 wrong)"}[j%2]
	}
	states := figure.Network([][]float64{{0, 1, -2}, {1, 0, 1}, {-2, 1, 0}}).Content.(figure.Graph)
	states.Nodes[0].State, states.Nodes[1].State, states.Nodes[2].State = figure.On, figure.Off, figure.On
	store := bits(4, 6, sequence(24, func(i float64) float64 { return math.Mod(math.Floor(i*i/5), 2) })...)
	sums := figure.Tile{Rows: 4, Cols: 1, Values: []float64{3, 1, 2, 3}, Numbers: true, Caption: "sum"}
	tract := figure.Tile{Rows: 4, Cols: 4, Values: sequence(16, math.Sin), Caption: "hidden"}
	trace := figure.New(figure.Table{Header: []string{"step", "state", "net input", "changed", "note"}, Rows: [][]any{
		{1, bits(1, 3, 1, 0, 1), -2.5, true, "costs $5 or $6"}, {2, bits(1, 3, 0, 0, 1), 10.25, false, "<b>stable</b>"}}}).Title("Trace").Caption("Seed 7.")
	return map[string]figure.Figure{
		"pattern": figure.New(figure.Grid{Tiles: [][]figure.Tile{{bits(1, 3, 1, 0, 1), bits(1, 3, 1, 1, 1)}}}),
		"marks":   figure.New(figure.Grid{Tiles: [][]figure.Tile{{marked, ring(rand.New(rand.NewPCG(1, 1)), 0)}}}).Title("A title that is much longer than the small picture under it, and so must be wrapped"),
		"digits":  figure.New(test).RowNames("cue", "result", "expected").ColumnNames(numbered("%d", 10)...).Title("Recall from noisy cues"),
		"sweep": figure.New(rings(11, 5, func(i, _ int) float64 { return float64(i) / 10 })).
			RowNames(numbered("level %d", 11)...).ColumnNames(numbered("digit %d", 5)...).XLabel("stored pattern").YLabel("noise"),
		"graph":    figure.New(states),
		"directed": figure.Network([][]float64{{0.5, 1, 0, -1}, {-1, 0, 2, 0}, {0.25, 2, 0, 1}, {0, -0.5, 3, -1}}),
		"dense":    figure.Network(matrixOf(6, 6, func(i, j float64) float64 { return math.Round(3*math.Sin(i*j+1)) * min(1, math.Abs(i-j)) })),
		"diagram": figure.New(figure.Diagram{BarLabel: "weight",
			Tiles:  []figure.PlacedTile{{Tile: store}, {Tile: bits(1, 6, 1, 0, 1, 0, 0, 1), At: figure.Point{Y: -1.5}}, {Tile: sums, At: figure.Point{X: 6.5}}, {Tile: tract, At: figure.Point{X: 11}}},
			Labels: []figure.Label{{Text: "input", At: figure.Point{X: -0.4, Y: -1}, Align: 1}},
			Arrows: []figure.Arrow{{Points: []figure.Point{{X: 7.8, Y: 2}, {X: 10.8, Y: 2}}}, {Blunt: true, Points: []figure.Point{{X: 13, Y: -0.2}, {X: 13, Y: -1}, {X: 6.4, Y: -1}}}}}),
		"mixed": figure.Stack(figure.Row(figure.New(states), trace), figure.Say("The net stopped at a fixed point after $a$ steps."),
			figure.New(figure.Text{Body: "#..#  1\n.##.  2", Fixed: true}),
			figure.Verdict{Exercise: "Exercise 1", Outcome: figure.Passed, Message: "Both states are stable."},
			figure.Verdict{Exercise: "Exercise 2", Outcome: figure.Failed, Message: "Look at the sign of the second weight."},
			figure.Verdict{Exercise: "Exercise 3", Outcome: figure.Unanswered}),
	}
}

func samples() map[string]figure.Figure {
	all := sampleCharts()
	maps.Copy(all, samplePictures())
	return all
}

func TestEveryKindSavesInEveryFormat(t *testing.T) {
	folder := *galleryFolder
	if folder == "" {
		folder = t.TempDir()
	}
	for name, f := range samples() {
		for extension, start := range map[string]string{".png": "\x89PNG", ".svg": "<?xml", ".pdf": "%PDF", ".html": "<!DOCTYPE"} {
			path := filepath.Join(folder, name+extension)
			if err := render.Save(f, path); err != nil {
				t.Fatal(err)
			}
			if file, err := os.ReadFile(path); err != nil || !strings.HasPrefix(string(file), start) {
				t.Errorf("%s does not start with %q (%v)", path, start, err)
			}
		}
	}
}
