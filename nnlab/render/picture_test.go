package render_test

import (
	"bytes"
	"encoding/base64"
	"flag"
	"image"
	"image/color"
	"image/png"
	"math"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/nnlab-go/course/nnlab/figure"
	"github.com/nnlab-go/course/nnlab/internal/mistake"
	"github.com/nnlab-go/course/nnlab/internal/testkit"
	"github.com/nnlab-go/course/nnlab/render"
	"github.com/nnlab-go/course/nnlab/render/internal/look"
)

var update = flag.Bool("update", false, "renew the pictures in testdata, and the gallery in docs")

func pngOf(f figure.Figure) []byte {
	_, rest, _ := strings.Cut(mistake.Must(render.HTML(f)), "base64,")
	data, _, _ := strings.Cut(rest, `"`)
	return mistake.Must(base64.StdEncoding.DecodeString(data))
}

func decode(file []byte) *image.Paletted {
	return mistake.Must(png.Decode(bytes.NewReader(file))).(*image.Paletted)
}

func picture(f figure.Figure) *image.Paletted { return decode(pngOf(f)) }

func difference(a, b color.Color) int {
	r0, g0, b0, _ := a.RGBA()
	r1, g1, b1, _ := b.RGBA()
	return int(max(max(r0, r1)-min(r0, r1), max(g0, g1)-min(g0, g1), max(b0, b1)-min(b0, b1)) >> 8)
}

// find returns the number of dots whose colour is wanted, and the rectangle round them.
func find(img *image.Paletted, wanted func(color.Color) bool) (dots int, where image.Rectangle) {
	var matches [256]bool
	for i, c := range img.Palette {
		matches[i] = wanted(c)
	}
	for i, index := range img.Pix {
		if matches[index] {
			dots, where = dots+1, where.Union(image.Rect(i%img.Stride, i/img.Stride, i%img.Stride+1, i/img.Stride+1))
		}
	}
	return dots, where
}

func exactly(want color.Color) func(color.Color) bool {
	return func(c color.Color) bool { return difference(c, want) == 0 }
}

func clipped(img *image.Paletted) bool {
	_, ink := find(img, func(c color.Color) bool { return difference(c, color.White) > 8 })
	return !ink.In(img.Rect.Inset(2))
}

// The tolerance allows for the last digits in which processors differ.
func TestPicturesMatchTheStoredOnes(t *testing.T) {
	all := samples()
	for _, name := range []string{"bars", "weights", "marks", "directed", "diagram", "band"} {
		path, file := filepath.Join("testdata", name+".png"), pngOf(all[name])
		if *update {
			mistake.Check(os.WriteFile(path, file, 0o666))
		}
		got, want := decode(file), decode(mistake.Must(os.ReadFile(path)))
		if got.Rect != want.Rect {
			t.Errorf("%s is %v, want %v", name, got.Rect.Size(), want.Rect.Size())
			continue
		}
		wrong := 0
		for i := range got.Pix {
			if difference(got.Palette[got.Pix[i]], want.Palette[want.Pix[i]]) > 32 {
				wrong++
			}
		}
		if wrong > 40 {
			t.Errorf("%d dots differ from %s: look at the figure, then run the tests with -update", wrong, path)
		}
	}
	if *update {
		third := func(name string) figure.Figure { return all[name].Title("").Caption("").Size(290, 240) }
		gallery := figure.Stack(
			figure.Row(third("band").Title("Lines"), third("bars").Title("Bars"), third("histogram").Title("Histogram")),
			figure.Row(third("weights").Title("Weights"), third("graph").Title("Network"), figure.New(rings(2, 3, func(i, _ int) float64 { return 0.15 * float64(1-i) })).RowNames("cue", "result").Title("Patterns")))
		mistake.Check(os.WriteFile("../../docs/images/figures.png", pngOf(gallery.Size(950, 0)), 0o666))
	}
}

func TestMatricesAreDrawnAsPrinted(t *testing.T) {
	top := look.Ramp(figure.Sequential)[look.Shades-1]
	for name, f := range map[string]figure.Figure{
		"heat map": figure.HeatMap([][]float64{{1, 0, 0}, {0, 0, 0}}),
		"grid":     figure.New(figure.Grid{Tiles: [][]figure.Tile{{{Rows: 2, Cols: 3, Values: []float64{1, 0, 0, 0, 0, 0}, Numbers: true}}}}),
	} {
		img := picture(f)
		_, set := find(img, exactly(top))
		_, rest := find(img, exactly(look.Ramp(figure.Sequential)[0]))
		if set.Min != rest.Min || set.Max.Y > (rest.Min.Y+rest.Max.Y)/2+2 {
			t.Errorf("%s: the first cell starts at %v, in cells that cover %v", name, set, rest)
		}
	}
}

func TestAwkwardDataStillShow(t *testing.T) {
	blue, low := look.Palette[0], look.Ramp(figure.Sequential)[0]
	line := func(ys ...float64) figure.Figure { return figure.Lines(count(len(ys)), ys) }
	for name, c := range map[string]struct {
		figure.Figure
		ink  color.Color
		dots int
	}{
		"zero matrix":       {figure.HeatMap([][]float64{{0, 0}, {0, 0}}), low, 40000},
		"untrained weights": {figure.Weights(figure.Rows{{0, 0}, {0, 0}}), look.Ramp(figure.Diverging)[look.Shades/2], 40000},
		"one row":           {figure.HeatMap([][]float64{{0, 1, 2}}), low, 10000},
		"one column":        {figure.HeatMap([][]float64{{0}, {1}, {2}}), low, 10000},
		"missing cell":      {figure.HeatMap([][]float64{{math.NaN(), 1}}), look.Missing, 10000},
		"part of a map":     {figure.HeatMap([][]float64{{0, 1, 2}}).XRange(-0.2, 0.2), low, 20000},
		"zero on log":       {line(1, 0).LogY(), blue, 30},
		"constant on log":   {line(1, 1).LogY(), blue, 2000},
		"empty bin on log":  {figure.Histogram([]int{1, 3, 3}).LogY(), blue, 50000},
		"nearly equal":      {line(0.3, math.Nextafter(0.3, 1)), blue, 2000},
		"nearly equal ends": {line(0.3, 0.3).YRange(0.3, math.Nextafter(0.3, 1)), blue, 2000},
		"huge":              {line(-math.MaxFloat64, math.MaxFloat64), blue, 2000},
		"tiny":              {line(1e-200, 2e-200), blue, 2000},
		"tiniest":           {line(0, 5e-324), blue, 2000},
		"one point":         {line(5), blue, 30},
		"beyond the range":  {line(0, 1e300, 0).YRange(-1, 1), blue, 500},
		"empty series":      {line().With(line(1, 2)).Legend("none", "some"), look.Palette[1], 2000},
		"only empty series": {line().LogY(), look.Border, 1000},
	} {
		img := picture(c.Figure)
		if dots, _ := find(img, exactly(c.ink)); dots < c.dots || clipped(img) {
			t.Errorf("%s: %d dots of its colour, want %d; clipped: %v", name, dots, c.dots, clipped(img))
		}
	}
	testkit.Contains(t, string(saved(t, line(1, 0).LogY(), "a.svg")), "1 value of 0 or below is left out")
}

func TestSymbolsHaveGlyphs(t *testing.T) {
	of := func(letter rune) []byte { return pngOf(sines().Title(string(letter)).Size(150, 150)) }
	blank, unknown := of(' '), of('\u0378')
	for _, letter := range "ηΔéő→↔−⁻⁷₀ᵢ✓∈" {
		if file := of(letter); bytes.Equal(file, blank) || bytes.Equal(file, unknown) {
			t.Errorf("%c is not drawn", letter)
		}
	}
}

func TestNoSampleIsClipped(t *testing.T) {
	for name, f := range samples() {
		if name != "mixed" && (clipped(picture(f)) || clipped(picture(f.Size(360, 300)))) {
			t.Errorf("%s touches the edge of its picture", name)
		}
	}
}

func TestAnyChartIsDrawnWithinItsPicture(t *testing.T) {
	words := rapid.SampledFrom([]string{"", "a", "two words", "a rather long name for anything on a chart", "unbroken_name_of_some_variable_in_a_file", "two\nlines"})
	testkit.Property(t, func(t *rapid.T) {
		n := rapid.IntRange(0, 6).Draw(t, "points")
		numbers := rapid.SliceOfN(rapid.OneOf(rapid.Float64(), rapid.Float64Range(-3, 3)), n, n)
		axis := func() figure.Axis {
			return figure.Axis{Label: words.Draw(t, "label"), Log: rapid.Bool().Draw(t, "log"), Reversed: rapid.Bool().Draw(t, "reversed"),
				Names: rapid.SliceOfN(words, 0, 3).Draw(t, "names")}
		}
		s := figure.Series{Style: figure.Style(rapid.IntRange(0, int(figure.StyleTicks)).Draw(t, "style")), Name: words.Draw(t, "name"),
			X: numbers.Draw(t, "x"), Y: numbers.Draw(t, "y"), Labels: rapid.SliceOfN(words, n, n).Draw(t, "labels")}
		if rapid.Bool().Draw(t, "band") {
			s.Low, s.High = numbers.Draw(t, "low"), numbers.Draw(t, "high")
		}
		f := figure.New(figure.Chart{X: axis(), Y: axis(), Series: []figure.Series{s}, Square: rapid.Bool().Draw(t, "square")}).
			LineAtX(1, words.Draw(t, "guide")).Title(words.Draw(t, "title"))
		if n > 0 && rapid.Bool().Draw(t, "heat map") {
			f = figure.HeatMap([][]float64{s.X, s.Y}).ColorLabel(s.Name).YLabel(f.Heading).ColumnNames(s.Labels...)
		}
		if clipped(picture(f)) {
			t.Fatal("the chart touches the edge of its picture")
		}
	})
}
