package surface

import (
	"bytes"
	"image"
	"image/color"
	"image/png"
	"math"
	"strconv"
	"strings"

	"codeberg.org/go-pdf/fpdf"
	"gonum.org/v1/plot/font"
	"gonum.org/v1/plot/vg"

	"github.com/nnlab-go/course/nnlab/internal/lists"
)

// PDF draws d on one page of its own size, with the letters that it uses embedded.
func PDF(d Drawing) ([]byte, error) {
	width, height := float64(d.Width), float64(d.Height)
	doc := fpdf.NewCustom(&fpdf.InitType{UnitStr: "pt", Size: fpdf.SizeType{Wd: width * pointsPerPixel, Ht: height * pointsPerPixel}})
	doc.SetSubject(strings.Map(basicPlane, d.Description), true)
	doc.SetCatalogSort(true)
	doc.AddPage()
	doc.SetLineJoinStyle("round")
	page := &pdfCanvas{doc: doc, top: height * pointsPerPixel, fonts: map[string]bool{}}
	page.Push()
	page.Scale(pointsPerPixel, pointsPerPixel)
	d.Draw(page)
	page.Pop()
	var file bytes.Buffer
	err := doc.Output(&file)
	return file.Bytes(), err
}

// basicPlane replaces the characters that fpdf cannot encode, such as emoji.
func basicPlane(r rune) rune {
	if r > 0xffff {
		return '□'
	}
	return r
}

// pdfCanvas stands in for gonum/plot's own, which can write only Western European letters.
type pdfCanvas struct {
	doc    *fpdf.Fpdf
	top    float64 // fpdf measures down from here
	fonts  map[string]bool
	images int
}

func (c *pdfCanvas) xy(p vg.Point) (x, y float64) { return float64(p.X), c.top - float64(p.Y) }

func (c *pdfCanvas) Push()                    { c.doc.TransformBegin() }
func (c *pdfCanvas) SetLineWidth(w vg.Length) { c.doc.SetLineWidth(float64(w)) }
func (c *pdfCanvas) Scale(x, y float64)       { c.doc.Transform(fpdf.TransformMatrix{A: x, D: y}) }
func (c *pdfCanvas) Pop()                     { c.doc.TransformEnd() }
func (c *pdfCanvas) Stroke(p vg.Path)         { c.path(p, "D") }
func (c *pdfCanvas) Fill(p vg.Path)           { c.path(p, "F") }

func (c *pdfCanvas) Translate(p vg.Point) {
	c.doc.Transform(fpdf.TransformMatrix{A: 1, D: 1, E: float64(p.X), F: float64(p.Y)})
}

func (c *pdfCanvas) Rotate(radians float64) {
	sin, cos := math.Sincos(radians)
	c.doc.Transform(fpdf.TransformMatrix{A: cos, B: sin, C: -sin, D: cos})
}

func (c *pdfCanvas) SetLineDash(pattern []vg.Length, offset vg.Length) {
	c.doc.SetDashPattern(lists.Map(pattern, vg.Length.Points), offset.Points())
}

func (c *pdfCanvas) SetColor(ink color.Color) {
	n := color.NRGBAModel.Convert(ink).(color.NRGBA)
	c.doc.SetFillColor(int(n.R), int(n.G), int(n.B))
	c.doc.SetDrawColor(int(n.R), int(n.G), int(n.B))
	c.doc.SetTextColor(int(n.R), int(n.G), int(n.B))
	c.doc.SetAlpha(float64(n.A)/255, "Normal")
}

// path has no case for curves, which render draws as short lines.
func (c *pdfCanvas) path(p vg.Path, style string) {
	for _, step := range p {
		x, y := c.xy(step.Pos)
		switch step.Type {
		case vg.MoveComp:
			c.doc.MoveTo(x, y)
		case vg.LineComp:
			c.doc.LineTo(x, y)
		case vg.ArcComp:
			const degrees = 180 / math.Pi
			c.doc.ArcTo(x, y, float64(step.Radius), float64(step.Radius), 0, step.Start*degrees, (step.Start+step.Angle)*degrees)
		case vg.CloseComp:
			c.doc.ClosePath()
		}
	}
	c.doc.DrawPath(style)
}

func (c *pdfCanvas) FillString(face font.Face, at vg.Point, text string) {
	name := face.Name()
	if !c.fonts[name] {
		var source bytes.Buffer
		_, err := face.Face.WriteSourceTo(nil, &source)
		c.doc.SetError(err)
		c.doc.AddUTF8FontFromBytes(name, "", source.Bytes())
		c.fonts[name] = true
	}
	c.doc.SetFont(name, "", float64(face.Font.Size))
	x, y := c.xy(at)
	c.doc.Text(x, y, strings.Map(basicPlane, text))
}

func (c *pdfCanvas) DrawImage(to vg.Rectangle, img image.Image) {
	var file bytes.Buffer
	c.doc.SetError(png.Encode(&file, enlarged(img, to)))
	c.images++
	name, options := strconv.Itoa(c.images), fpdf.ImageOptions{ImageType: "png", AllowNegativePosition: true}
	c.doc.RegisterImageOptionsReader(name, options, &file)
	c.doc.SetAlpha(1, "Normal")
	x, y := c.xy(vg.Point{X: to.Min.X, Y: to.Max.Y})
	c.doc.ImageOptions(name, x, y, float64(to.Size().X), float64(to.Size().Y), false, options, 0, "")
}
