package figure_test

import (
	"math"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/nnlab-go/course/nnlab/figure"
	"github.com/nnlab-go/course/nnlab/internal/mistake"
	"github.com/nnlab-go/course/nnlab/internal/testkit"
)

var two = []float64{1, 2}

func TestMistakesAreNamed(t *testing.T) {
	line, heat := figure.Lines(two, two), figure.HeatMap([][]float64{two})
	tile := figure.Tile{Rows: 1, Cols: 2, Values: two}
	for want, misuse := range map[string]func(){
		"y of series 1 has NaN at position 1":  func() { figure.Lines(two, []float64{1, math.NaN()}) },
		"x of series 1 has +Inf at position 0": func() { figure.Scatter([]float64{math.Inf(1), 1}, two) },
		"-Inf in row 0, column 1":              func() { figure.HeatMap([][]float64{{0, math.Inf(-1)}}) },
		"2 x values but 1 y values":            func() { figure.Lines(two, two[:1]) },
		"nothing to draw":                      func() { figure.Lines[float64, float64](two) },
		"1 names but 2 heights":                func() { figure.Bars([]string{"a"}, two) },
		"no values to count":                   func() { figure.Histogram([]int{}) },
		"too far apart":                        func() { figure.Histogram([]float64{-1e308, 1e308}) },
		"all about 1e+300":                     func() { figure.Histogram([]float64{1e300, 1.0000000000001e300}) },
		"row 1 of the matrix has 1 numbers":    func() { figure.HeatMap([][]float64{two, {1}}) },
		"the matrix is empty":                  func() { figure.HeatMap(nil) },
		"must be square":                       func() { figure.Network([][]float64{two}) },
		"1 to 8 units, not 9":                  func() { figure.Network(slices.Repeat([][]float64{make([]float64, 9)}, 9)) },
		"2 names but the chart has 1 series":   func() { line.Legend("a", "b") },
		"its band has 1 low and 2 high":        func() { line.Band(two[:1], two) },
		"2 points but 1 labels":                func() { line.PointLabels("a") },
		"cannot run from 2 to 1":               func() { line.XRange(2, 1) },
		"cannot run from NaN":                  func() { line.YRange(math.NaN(), 1) },
		"must start above 0":                   func() { line.YRange(0, 1).LogY() },
		"a reference line has NaN":             func() { line.LineAtX(math.NaN(), "") },
		"from 100 to 4000":                     func() { line.Size(5, 3) },
		"ColorLabel needs a heat map":          func() { line.ColorLabel("a") },
		"start with the heat map":              func() { line.With(heat) },
		"cannot share an axis":                 func() { figure.Bars([]string{"a", "b"}, two).With(figure.Bars([]string{"b", "a"}, two)) },
		"1 rows but 2 row names":               func() { heat.RowNames("a", "b") },
		"linear axes":                          func() { heat.LogX() },
		"Dashed needs a chart with lines":      func() { heat.Dashed() },
		"LogY needs one chart":                 func() { figure.Say("a").LogY() },
		"no figures to put together":           func() { figure.Row() },
		"1 columns but 2 column names":         func() { figure.New(figure.Grid{Tiles: [][]figure.Tile{{tile}}}).ColumnNames("a", "b") },
		"2 × 2 cells cannot hold 2 values":     func() { figure.New(figure.Grid{Tiles: [][]figure.Tile{{{Rows: 2, Cols: 2, Values: two}}}}) },
		"row 0 of the table has 2 cells":       func() { figure.New(figure.Table{Header: []string{"a"}, Rows: [][]any{{1, 2}}}) },
		"a table cannot hold a []float64":      func() { figure.New(figure.Table{Rows: [][]any{{two}}}) },
		"an arrow needs at least two points": func() {
			figure.New(figure.Diagram{Tiles: []figure.PlacedTile{{Tile: tile}}, Arrows: []figure.Arrow{{}}})
		},
		"joins nodes 0 and 1, but there are only": func() { figure.New(figure.Graph{Nodes: []figure.Node{{}}, Edges: []figure.Edge{{To: 1}}}) },
	} {
		testkit.Stops(t, want, misuse)
	}
}

func TestAFigureIsNotChangedByLaterCalls(t *testing.T) {
	ys, labels := []float64{1, 2}, []string{"a", "b"}
	f := figure.Lines(two, ys).PointLabels(labels...).LineAtY(1, "")
	before := testkit.Kept(t, f)
	ys[0], labels[0] = 9, "z"
	f.Legend("name").Dashed().Band(two, two).LineAtX(1, "").With(f).LogY()
	testkit.Equal(t, "the line", f, before)

	heat := figure.HeatMap([][]float64{two})
	before = testkit.Kept(t, heat)
	heat.ColorRange(0, 5).ColorLabel("a")
	testkit.Equal(t, "the heat map", heat, before)
}

func TestEveryContentSurvivesKeeping(t *testing.T) {
	tile := figure.Tile{Rows: 1, Cols: 2, Values: two, Marks: []figure.Mark{figure.Wrong, 0}}
	f := figure.Stack(figure.Weights(figure.Rows{two}), figure.Network([][]float64{{1}}), figure.Say("a"), figure.Verdict{Outcome: figure.Passed},
		figure.New(figure.Grid{Tiles: [][]figure.Tile{{tile}}}), figure.New(figure.Diagram{Tiles: []figure.PlacedTile{{Tile: tile}}}),
		figure.New(figure.Table{Rows: [][]any{{nil, "a", 1, 1.5, true, tile}}}))
	testkit.Equal(t, "the kept figure", testkit.Kept(t, f), f)
}

func TestHistogramCountsEachValueOnce(t *testing.T) {
	testkit.Property(t, func(t *rapid.T) {
		values := rapid.SliceOfN(rapid.Float64Range(-1e12, 1e12), 1, 50).Draw(t, "values")
		var bins figure.Series
		if err := mistake.Catch(func() { bins = figure.Histogram(values).Content.(figure.Chart).Series[0] }); err != nil {
			t.Fatal(err)
		}
		total := 0.0
		for _, n := range bins.Y {
			total += n
		}
		if int(total) != len(values) || len(bins.Y) > 160 {
			t.Fatalf("%d bins hold %v of %d values", len(bins.Y), total, len(values))
		}
	})
}

func TestHistogramOfWholeNumbersHasNoEmptyBinsBetweenThem(t *testing.T) {
	values := make([]int, 50000)
	for i := range values {
		values[i] = i % 50
	}
	testkit.Equal(t, "counts", figure.Histogram(values).Content.(figure.Chart).Series[0].Y, slices.Repeat([]float64{1000}, 50))
}

func TestResolvedScale(t *testing.T) {
	for _, c := range []struct {
		values      []float64
		given, want figure.Scale
	}{
		{[]float64{-1, 3}, figure.Scale{}, figure.Scale{Colors: figure.Diverging, Min: -3, Max: 3}},
		{[]float64{2, math.NaN(), 3}, figure.Scale{}, figure.Scale{Colors: figure.Sequential, Min: 2, Max: 3}},
		{[]float64{0, 0}, figure.Scale{}, figure.Scale{Colors: figure.Sequential, Max: 1}},
		{[]float64{0, 0}, figure.Scale{Colors: figure.Diverging}, figure.Scale{Colors: figure.Diverging, Min: -1, Max: 1}},
		{[]float64{1, 1}, figure.Scale{Colors: figure.Activity}, figure.Scale{Colors: figure.Activity, Max: 1}},
		{[]float64{1e308}, figure.Scale{}, figure.Scale{Colors: figure.Sequential, Max: math.MaxFloat64}},
	} {
		testkit.Equal(t, "the scale", figure.Tile{Values: c.values, Scale: c.given}.ResolvedScale(), c.want)
	}
}

func TestLargeHeatMapIsAveragedAndSaysSo(t *testing.T) {
	row := make([]float64, 2047)
	for j := range row {
		row[j] = float64(j)
	}
	f := figure.HeatMap([][]float64{row})
	field := f.Content.(figure.Chart).Field
	testkit.Equal(t, "first, last and right edge", []float64{field.Values[0], field.Values[1023], field.Right}, []float64{0.5, 2046, 2046.5})
	testkit.Contains(t, f.Footnote, "mean of 1 × 2 cells")
	testkit.Contains(t, figure.HeatMap([][]float64{{1, math.NaN()}}).Footnote, "row 0, column 1")
}

func TestNumbersAreWrittenForReading(t *testing.T) {
	for v, want := range map[float64]string{0: "0", 100: "100", 0.1 + 0.2: "0.3", -2.0 / 3: "-0.6667", 1234567: "1234567", 1.5e-7: "1.5e-07"} {
		testkit.Equal(t, "Format", figure.Format(v), want)
	}
	table := figure.Table{Rows: [][]any{{10.5}, {math.Copysign(0, -1)}, {1e-7}, {math.NaN()}, {nil}}}
	testkit.Equal(t, "a column", slices.Concat(table.Texts()...), []string{"10.5", "0.0", "1e-07", "NaN", ""})
}

func TestGridAsText(t *testing.T) {
	tile := figure.Tile{Rows: 2, Cols: 2, Values: []float64{1, 0, 0, 0}, Caption: "a"}
	f := figure.New(figure.Grid{Tiles: [][]figure.Tile{{tile, tile}}}).RowNames("cue").Title("Cues")
	testkit.Equal(t, "text", f.String(), "Cues\ncue  #.  #.\n     ..  ..\n     a   a")
	testkit.Equal(t, "alt text", f.Description(), "Cues. 2 pictures of 2 × 2 units: cue; a, a")
	testkit.Equal(t, "given alt text", f.Alt("Two dots").Description(), "Two dots")
}
