package surface

import (
	"encoding/xml"
	"image"
	"strings"

	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/vgsvg"
)

// SVG draws d as a scalable picture, whose words stay text.
func SVG(d Drawing) ([]byte, error) {
	return svgOf(d, func(c vg.Canvas) vg.Canvas { return crisp{c} })
}

func svgOf(d Drawing, through func(vg.Canvas) vg.Canvas) ([]byte, error) {
	canvas := vgsvg.New(d.Width*pointsPerPixel, d.Height*pointsPerPixel)
	canvas.Scale(pointsPerPixel, pointsPerPixel)
	d.Draw(through(canvas))
	var file, title strings.Builder
	if _, err := canvas.WriteTo(&file); err != nil {
		return nil, err
	}
	if err := xml.EscapeText(&title, []byte(d.Description)); err != nil {
		return nil, err
	}
	// Each of these holds a quote or an angle bracket, so none can match a user's
	// text, which is escaped. The other fonts have the same widths as Liberation.
	return []byte(strings.NewReplacer(
		`xlink">`, `xlink" role="img" stroke-linejoin="round"><title>`+title.String()+`</title>`,
		`"font-family:Liberation Sans;`, `"font-family:Liberation Sans,Arial,Helvetica,sans-serif;`,
		`"font-family:Liberation Mono;`, `"font-family:Liberation Mono,Courier New,monospace;`,
		`"font-family:DejaVu Sans;`, `"font-family:DejaVu Sans,sans-serif;`,
		`<text `, `<text xml:space="preserve" `,
		`<image `, `<image preserveAspectRatio="none" image-rendering="optimizeSpeed" style="image-rendering:pixelated" `,
		`"data:image/jpg;`, `"data:image/png;`,
	).Replace(file.String())), nil
}

// crisp is a canvas that enlarges images.
type crisp struct{ vg.Canvas }

func (c crisp) DrawImage(to vg.Rectangle, img image.Image) {
	c.Canvas.DrawImage(to, enlarged(img, to))
}
