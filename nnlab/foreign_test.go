package nnlab_test

import (
	"bytes"
	"image/png"
	"math"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/go-echarts/go-echarts/v2/charts"
	"github.com/go-echarts/go-echarts/v2/opts"
	"gonum.org/v1/plot"
	"gonum.org/v1/plot/plotter"

	"github.com/nnlab-go/course/nnlab"
	"github.com/nnlab-go/course/nnlab/internal/mistake"
	"github.com/nnlab-go/course/nnlab/internal/testkit"
	"github.com/nnlab-go/course/nnlab/render"
)

func TestOwnGonumPlotSavesInEachFormat(t *testing.T) {
	own := plot.New()
	own.Title.Text = "Mine"
	for _, p := range []*plot.Plot{own, mistake.Must(render.Plot(nnlab.Histogram([]int{1, 2}).Title("Mine")))} {
		for name, want := range map[string]string{"a.png": "\x89PNG", "a.svg": ">Mine<", "a.pdf": "/Font", "a.html": `srcset="data:image/svg+xml`} {
			path := filepath.Join(t.TempDir(), name)
			nnlab.Save(p, path)
			if !strings.Contains(string(mistake.Must(os.ReadFile(path))), want) {
				t.Errorf("%s lacks %q", name, want)
			}
		}
	}
}

func TestOwnGonumPlotSavesFitForPrint(t *testing.T) {
	p := plot.New()
	p.HideAxes()
	p.Title.Text = "█"
	p.Add(mistake.Must(plotter.NewLine(plotter.XYs{{X: 0, Y: 0}, {X: 1, Y: 1}})))
	path := filepath.Join(t.TempDir(), "a.png")
	nnlab.Save(p, path)
	file := mistake.Must(os.ReadFile(path))
	testkit.Equal(t, "says 15,118 dots to the metre", bytes.Contains(file, []byte("pHYs\x00\x00\x3b\x0e")), true)
	picture := mistake.Must(png.Decode(bytes.NewReader(file)))
	testkit.Equal(t, "8 × 5.5 inches", picture.Bounds().Size().String(), "(3072,2112)")
	title, _, _, _ := picture.At(1536, 40).RGBA()
	testkit.Equal(t, "the title is in its place", title < 0x1000, true)
	black, grey := 0, 0
	for y := 200; y < 2112; y++ {
		if red, _, _, _ := picture.At(1536, y).RGBA(); red < 0x1000 {
			black++
		} else if red < 0xf000 {
			grey++
		}
	}
	if black < 4 || black > 7 || grey > 4 {
		t.Errorf("a line of one point crosses %d black and %d grey dots, so it is thin or blurred", black, grey)
	}
}

func TestOwnEChartsChartSaysWhatItCannotDo(t *testing.T) {
	line := func(y float64) *charts.Line { return charts.NewLine().AddSeries("a", []opts.LineData{{Value: y}}) }
	testkit.Stops(t, "look for NaN", func() { nnlab.Show(line(math.NaN())) })
	testkit.Stops(t, "save it as .html", func() { nnlab.Save(line(1), filepath.Join(t.TempDir(), "a.png")) })
}
