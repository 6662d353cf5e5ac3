package nnlab_test

import (
	"math"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/go-echarts/go-echarts/v2/charts"
	"github.com/go-echarts/go-echarts/v2/opts"
	"gonum.org/v1/plot"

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

func TestOwnEChartsChartSaysWhatItCannotDo(t *testing.T) {
	line := func(y float64) *charts.Line { return charts.NewLine().AddSeries("a", []opts.LineData{{Value: y}}) }
	testkit.Stops(t, "look for NaN", func() { nnlab.Show(line(math.NaN())) })
	testkit.Stops(t, "save it as .html", func() { nnlab.Save(line(1), filepath.Join(t.TempDir(), "a.png")) })
}
