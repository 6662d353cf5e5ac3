package surface_test

import (
	"bytes"
	"image"
	"image/color"
	"image/png"
	"math"
	"testing"

	"gonum.org/v1/plot/vg"

	"github.com/nnlab-go/course/nnlab/internal/mistake"
	"github.com/nnlab-go/course/nnlab/internal/testkit"
	"github.com/nnlab-go/course/nnlab/render/internal/surface"
)

func dots(width, height vg.Length, draw func(vg.Canvas)) image.Image {
	file := mistake.Must(surface.PNG(surface.Drawing{Width: width, Height: height, Draw: draw}, 2))
	return mistake.Must(png.Decode(bytes.NewReader(file)))
}

func grey(c color.Color) float64 { return float64(color.GrayModel.Convert(c).(color.Gray).Y) }

var checks = &image.Paletted{Pix: []uint8{0, 1, 1, 1}, Stride: 2, Rect: image.Rect(0, 0, 2, 2), Palette: color.Palette{color.Black, color.White}}

func drawChecks(c vg.Canvas) { c.DrawImage(vg.Rectangle{Max: vg.Point{X: 10, Y: 10}}, checks) }

func TestImagesAreNotBlurred(t *testing.T) {
	img := dots(10, 10, drawChecks)
	for i := range 400 {
		testkit.Equal(t, "a dot", grey(img.At(i%20, i/20)), grey(checks.At(i%20/10, i/20/10)))
	}
	d := surface.Drawing{Width: 10, Height: 10, Draw: drawChecks}
	testkit.Contains(t, string(mistake.Must(surface.SVG(d))), "image-rendering:pixelated", "data:image/png;")
	testkit.Contains(t, string(mistake.Must(surface.PDF(d))), "/Width 30", "/Height 30")
}

func TestALongLineKeepsItsDashesEven(t *testing.T) {
	dashed := func(steps int) image.Image {
		return dots(300, 4, func(c vg.Canvas) {
			var p vg.Path
			p.Move(vg.Point{Y: 2})
			for i := range steps {
				p.Line(vg.Point{X: 300 * vg.Length(i+1) / vg.Length(steps), Y: 2})
			}
			c.SetLineWidth(2)
			c.SetLineDash([]vg.Length{7, 4}, 0)
			c.Stroke(p)
		})
	}
	short, long := dashed(3), dashed(1200)
	for x := range 600 {
		if math.Abs(grey(short.At(x, 4))-grey(long.At(x, 4))) > 128 {
			t.Fatalf("the dashes differ at dot %d", x)
		}
	}
}

func TestFlatColoursSurviveAmongManyOthers(t *testing.T) {
	blend := func(i int) color.RGBA { return color.RGBA{uint8(i / 4), uint8(i % 4 * 3), 90, 255} }
	flat := color.RGBA{7, 1, 91, 255}
	img := dots(1000, 20, func(c vg.Canvas) {
		for i := range 1000 {
			c.SetColor(blend(i))
			c.Fill(vg.Rectangle{Min: vg.Point{X: vg.Length(i)}, Max: vg.Point{X: vg.Length(i + 1), Y: 1}}.Path())
		}
		c.SetColor(flat)
		c.Fill(vg.Rectangle{Min: vg.Point{Y: 10}, Max: vg.Point{X: 100, Y: 20}}.Path())
	})
	testkit.Equal(t, "the flat colour", img.At(0, 0), color.Color(flat))
	for i := range 1000 {
		testkit.Near(t, "a blend", grey(img.At(2*i, 39)), grey(blend(i)), 4)
	}
}
