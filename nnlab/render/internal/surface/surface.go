// Package surface turns a drawing on a gonum/plot canvas into a PNG, SVG or PDF
// file. One unit of the canvas is one screen pixel, 96 to the inch. Unlike
// gonum/plot's own formats, all three keep the pixels of an image crisp and can
// write any letter that the font has.
package surface

import (
	"image"

	xdraw "golang.org/x/image/draw"
	"gonum.org/v1/plot/vg"
)

// Drawing is something to draw on white paper.
type Drawing struct {
	Width, Height vg.Length
	Description   string
	Draw          func(vg.Canvas)
}

// pointsPerPixel converts screen pixels to the unit of SVG and PDF files.
const pointsPerPixel = 72.0 / 96

// enlarged repeats each pixel of img until there are about three to a screen pixel,
// so that a viewer that smooths images has little left to blur.
func enlarged(img image.Image, to vg.Rectangle) image.Image {
	size := img.Bounds().Size()
	times := func(length vg.Length, pixels int) int { return pixels * max(1, int(3*length)/pixels) }
	bounds := image.Rect(0, 0, times(to.Size().X, size.X), times(to.Size().Y, size.Y))
	if cells, ok := img.(*image.Paletted); ok && cells.Opaque() {
		large := image.NewPaletted(bounds, cells.Palette)
		for y := range bounds.Dy() {
			from, row := cells.Pix[y*size.Y/bounds.Dy()*cells.Stride:], large.Pix[y*large.Stride:][:bounds.Dx()]
			for x := range row {
				row[x] = from[x*size.X/len(row)]
			}
		}
		return large
	}
	large := image.NewNRGBA(bounds)
	xdraw.NearestNeighbor.Scale(large, bounds, img, img.Bounds(), xdraw.Src, nil)
	return large
}
