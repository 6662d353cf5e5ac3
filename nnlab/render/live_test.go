package render_test

import (
	"image/gif"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/nnlab-go/course/nnlab/figure"
	"github.com/nnlab-go/course/nnlab/hopfield"
	"github.com/nnlab-go/course/nnlab/internal/mistake"
	"github.com/nnlab-go/course/nnlab/internal/testkit"
	"github.com/nnlab-go/course/nnlab/pattern"
	"github.com/nnlab-go/course/nnlab/render"
)

// longRun has 2,000 steps of a 16 × 16 net.
func longRun(t testing.TB) figure.Figure {
	var stored []pattern.Pattern
	for seed := range 60 {
		stored = append(stored, pattern.Random(16, 16, seed+1))
	}
	run := hopfield.Store(hopfield.Lab, stored...).Run(pattern.Random(16, 16, 99), hopfield.Seed(1), hopfield.Limit(2000))
	testkit.Equal(t, "steps", len(run.Steps), 2000)
	return run.Figure()
}

func TestLiveOutputIsSmallAndRepeatable(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 1))
	noise := func(n int) []float64 { return sequence(n, func(float64) float64 { return r.NormFloat64() }) }
	for name, c := range map[string]struct {
		figure figure.Figure
		most   int // bytes more than the picture
	}{
		"2,000 steps":  {longRun(t), 50_000},
		"three lines":  {sines(), 10_000},
		"a long line":  {figure.Lines(count(200_000), noise(200_000)), 60_000},
		"many lines":   {figure.Lines(count(1000), matrixOf(30, 1000, func(i, j float64) float64 { return math.Sin(i + j/50) })...), 150_000},
		"a cloud":      {figure.Scatter(noise(100_000), noise(100_000)), 150_000},
		"a large heat": {figure.HeatMap(matrixOf(800, 800, func(_, _ float64) float64 { return r.Float64() })), 300_000},
	} {
		live, still := mistake.Must(render.LiveHTML(c.figure)), mistake.Must(render.HTML(c.figure))
		if added := len(live) - len(still); added > c.most || !strings.Contains(live, still) || !strings.Contains(live, "<script>") {
			t.Errorf("%s: live output adds %d bytes, or lacks its picture or its loader", name, added)
		}
		if name == "2,000 steps" && (len(live) > 100_000 || live != mistake.Must(render.LiveHTML(c.figure))) {
			t.Errorf("the run takes %d bytes, or differs from one time to the next", len(live))
		}
	}
}

func TestOneSettingTurnsLiveOutputOff(t *testing.T) {
	t.Setenv("NNLAB_LIVE", "off")
	if html := mistake.Must(render.LiveHTML(figure.Stack(sines(), longRun(t)))); strings.Contains(html, "<script") || strings.Count(html, "<img") != 2 {
		t.Errorf("there are %d scripts and %d pictures", strings.Count(html, "<script"), strings.Count(html, "<img"))
	}
}

func TestGIFHasAFrameForEachChange(t *testing.T) {
	path := filepath.Join(t.TempDir(), "a.gif")
	a, b := pattern.Draw("#.", ".."), pattern.Draw("..", ".#")
	mistake.Check(render.Save(figure.Film(a, a, b, a).Figure(), path))
	file := mistake.Must(os.Open(path))
	defer file.Close()
	film := mistake.Must(gif.DecodeAll(file))
	testkit.Equal(t, "frames", len(film.Image), 3)
	for i, want := range []bool{true, false, true} {
		red, _, _, _ := film.Image[i].At(100, 100).RGBA()
		testkit.Equal(t, "the top left cell is light", red > 0x8000, want)
	}
	testkit.Contains(t, render.Save(sines(), path).Error(), "only something that plays")
}
