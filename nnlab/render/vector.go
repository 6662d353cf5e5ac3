package render

import (
	"github.com/nnlab-go/course/nnlab/internal/web"
	"github.com/nnlab-go/course/nnlab/render/internal/surface"
)

// vectorAttribute returns d as vector art for a PDF report, to go in the tag of its
// picture. It is "" where that would gain nothing, or swell the notebook.
func vectorAttribute(d surface.Drawing) string {
	svg, ok := surface.LineArt(d)
	if !ok {
		return ""
	}
	return " " + web.VectorKey + `="` + web.Pack(svg) + `"`
}
