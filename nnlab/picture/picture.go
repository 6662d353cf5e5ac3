// Package picture reads PNG, JPEG, GIF and BMP files as patterns. In a cell, call
// nnlab.Picture or nnlab.Drawing.
package picture

import (
	"fmt"
	"path/filepath"
	"strings"

	"github.com/nnlab-go/course/nnlab/pattern"
)

// Load reads a picture with a unit for each pixel: white is on and black is off,
// and transparency lies over white. The pattern is named after its file.
func Load(path string) (pattern.Pattern, error) {
	g, err := decode(path)
	if err != nil {
		return pattern.Pattern{}, err
	}
	return pattern.From(g.rows, g.cols, func(i int) bool { return g.levels[i] >= 128 }).Named(nameOf(path)), nil
}

// maxSide bounds the layer that a drawing is fitted to.
const maxSide = 1024

// LoadDrawing reads a drawing, or a photo of one, with its ink on, whether that
// is dark on light or light on dark. The ink is cropped and scaled to fill rows
// and columns, and thin strokes are made as heavy as those of the course's digits.
func LoadDrawing(path string, rows, columns int) (pattern.Pattern, error) {
	if min(rows, columns) < 1 || max(rows, columns) > maxSide {
		return pattern.Pattern{}, fmt.Errorf("a drawing cannot be fitted to %d × %d units: each side must be from 1 to %d", rows, columns, maxSide)
	}
	g, err := decode(path)
	if err != nil {
		return pattern.Pattern{}, err
	}
	ink := inkOf(g)
	if ink.Count() == 0 {
		return pattern.Pattern{}, fmt.Errorf("%s is blank: no figure stands out from its background; draw it large, with a dark pen (what is transparent counts as white)", filepath.Base(path))
	}
	return thickened(ink, min(rows, columns)).Fit(rows, columns).Named(nameOf(path)), nil
}

func nameOf(path string) string { return strings.TrimSuffix(filepath.Base(path), filepath.Ext(path)) }
