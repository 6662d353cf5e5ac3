package main

const nnlabSetUp = `%noautoget
import (
	"fmt"
	"math"
	"math/rand/v2"
	"github.com/nnlab-go/course/nnlab"
	"github.com/nnlab-go/course/nnlab/experiment"
	"github.com/nnlab-go/course/nnlab/hopfield"
	"github.com/nnlab-go/course/nnlab/pattern"
)
func init_zz() { nnlab.Run(main) }`

const stockSetUp = `import (
	"bytes"
	"encoding/base64"
	"encoding/json"
	"fmt"
	"image"
	"math"
	"math/rand/v2"
	"github.com/janpfeifer/gonb/gonbui"
	"gonum.org/v1/plot"
	"gonum.org/v1/plot/palette/moreland"
	"gonum.org/v1/plot/plotter"
	"gonum.org/v1/plot/plotutil"
	"gonum.org/v1/plot/vg/draw"
	"gonum.org/v1/plot/vg/vgimg"
)`

const stockDisplay = `
var png bytes.Buffer
vgimg.PngCanvas{Canvas: canvas}.WriteTo(&png)
gonbui.DisplayPng(png.Bytes())
gonbui.Sync()`

const (
	sines = `xs, ys := make([]float64, 200), make([][]float64, 3)
for i := range xs {
	xs[i] = 10 * float64(i) / 199
	for j := range ys { ys[j] = append(ys[j], math.Sin(float64(j+1)*xs[i]+k)) }
}
`
	noise = `random, rows := rand.New(rand.NewPCG(k, 0)), make([][]float64, 256)
for i := range 256 * 256 { rows[i/256] = append(rows[i/256], random.Float64()) }
`
)

// cells holds each figure twice: as a student writes it, and by hand with gonum/plot.
var cells = []struct{ name, nnlab, gonb string }{
	{"cell-print", `fmt.Println(k)`, `fmt.Println(k)`},
	{
		"cell-line-plot",
		sines + `nnlab.Show(nnlab.Lines(xs, ys...).Legend("sin x", "sin 2x", "sin 3x").XLabel("x").YLabel("y"))`,
		sines + `p := plot.New()
p.X.Label.Text, p.Y.Label.Text = "x", "y"
for j, name := range []string{"sin x", "sin 2x", "sin 3x"} {
	points := make(plotter.XYs, len(xs))
	for i := range points { points[i] = plotter.XY{X: xs[i], Y: ys[j][i]} }
	line, _ := plotter.NewLine(points)
	line.Color = plotutil.Color(j)
	p.Add(line)
	p.Legend.Add(name, line)
}
canvas := vgimg.New(442, 322)
p.Draw(draw.New(canvas))` + stockDisplay,
	},
	{
		"cell-digit-grid",
		`rows := make([][]pattern.Pattern, 3)
for i := range 30 { rows[i/10] = append(rows[i/10], pattern.Random(16, 16, k+i)) }
nnlab.Show(pattern.Grid(rows...))`,
		`random, canvas := rand.New(rand.NewPCG(k, 0)), vgimg.New(600, 188)
for i := range 30 {
	picture := image.NewGray(image.Rect(0, 0, 16, 16))
	for j := range picture.Pix { picture.Pix[j] = uint8(255 * random.IntN(2)) }
	p := plot.New()
	p.HideAxes()
	p.Add(plotter.NewImage(picture, 0, 0, 16, 16))
	p.Draw(draw.Tiles{Rows: 3, Cols: 10}.At(draw.New(canvas), i%10, i/10))
}` + stockDisplay,
	},
	{
		"cell-heatmap",
		noise + `nnlab.Show(nnlab.HeatMap(rows))`,
		`random := rand.New(rand.NewPCG(k, 0))
colors, picture := moreland.Kindlmann(), image.NewRGBA(image.Rect(0, 0, 256, 256))
colors.SetMax(1)
palette := colors.Palette(256).Colors()
for i := range 256 * 256 { picture.Set(i%256, i/256, palette[int(256*random.Float64())]) }
p, bar, canvas := plot.New(), plot.New(), vgimg.New(375, 315)
p.Add(plotter.NewImage(picture, 0, 0, 256, 256))
bar.Add(&plotter.ColorBar{ColorMap: colors, Vertical: true})
bar.HideX()
p.Draw(draw.Crop(draw.New(canvas), 0, -60, 0, 0))
bar.Draw(draw.Crop(draw.New(canvas), 325, 0, 0, 0))` + stockDisplay,
	},
	{
		"cell-animation",
		`frames := make([]pattern.Pattern, 100)
for i := range frames { frames[i] = pattern.Random(16, 16, k+i) }
nnlab.Show(nnlab.Play(frames))`,
		`random := rand.New(rand.NewPCG(k, 0))
var frames []string
for range 100 {
	picture := image.NewGray(image.Rect(0, 0, 16, 16))
	for j := range picture.Pix { picture.Pix[j] = uint8(255 * random.IntN(2)) }
	p, canvas := plot.New(), vgimg.New(225, 225)
	p.HideAxes()
	p.Add(plotter.NewImage(picture, 0, 0, 16, 16))
	p.Draw(draw.New(canvas))
	var png bytes.Buffer
	vgimg.PngCanvas{Canvas: canvas}.WriteTo(&png)
	frames = append(frames, "data:image/png;base64,"+base64.StdEncoding.EncodeToString(png.Bytes()))
}
list, _ := json.Marshal(frames)
gonbui.DisplayHtml(fmt.Sprintf("<img src=%q><input type=range max=99 value=0 oninput='this.previousSibling.src=%s[this.value]'>", frames[0], list))
gonbui.Sync()`,
	},
}

// modelCell is the workload hopfield-noise as a student edits and runs it. Its peer
// is Numba's first run of that workload, which has to compile too.
const modelCell = `var patterns []pattern.Pattern
for i := range 5 { patterns = append(patterns, pattern.Random(1, 256, k+i)) }
net := hopfield.Store(hopfield.Lab, patterns...)
nnlab.Show(experiment.Vary("noise", experiment.Steps(0, 1, 0.05)).Seed(k).Run(func(t experiment.Trial) {
	test := net.Test(patterns, hopfield.Noise(t.Number("noise")), hopfield.Repeats(60), hopfield.WithoutReplacement(), hopfield.Seed(t.Seed))
	t.Record("came back", test.Share())
}).Mean())`
