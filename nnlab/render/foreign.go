package render

import (
	"bytes"
	"encoding/json"
	"image/png"

	"github.com/nnlab-go/course/nnlab/figure"
	"github.com/nnlab-go/course/nnlab/internal/web"
)

const notLive = "This go-echarts chart has no still picture. It gets one once JupyterLab has shown it, in a trusted notebook. It also shows in a page saved as .html."

func foreignBlock(c figure.Foreign, r room) block {
	picture, err := png.Decode(bytes.NewReader(c.Files["png"]))
	if err != nil {
		return textBlock(figure.Text{Body: notLive}, r)
	}
	size := pt(length(c.Width), length(c.Height))
	if r.fill || size.X > r.width {
		size = size.Scale(r.width / size.X)
	}
	return block{width: size.X, height: size.Y, draw: func(p pen) { p.image(box{Max: size}, picture) }}
}

func (p *page) foreign(c figure.Foreign, description string) {
	if len(c.Options) > 0 {
		p.widget("echarts", func(p *page) { p.text(figure.Text{Body: notLive}) }, func() any {
			return map[string]any{"options": json.RawMessage(c.Options), "width": c.Width, "height": c.Height, "alt": description}
		}, web.ECharts)
		return
	}
	// gonum/plot's PNG is blurred on a sharp screen, but it is what a word processor can take.
	const largestSVG = 500_000
	tag := imageTag(c.Files["png"], length(c.Width), description, cardStyle(length(c.Width)))
	if svg := c.Files["svg"]; len(svg) > 0 && len(svg) <= largestSVG {
		tag = `<img srcset="` + dataURL("svg+xml", svg) + `"` + tag[len("<img"):]
	}
	p.WriteString(tag)
}
