package surface

import (
	"encoding/binary"
	"fmt"
	"hash/crc32"
	"image"
	"math"
	"slices"

	"git.sr.ht/~sbinet/gg"
	xfont "golang.org/x/image/font"
	"gonum.org/v1/plot/font"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/vgimg"
)

// maxDots bounds the memory that one picture takes, at 4 bytes a dot.
const maxDots = 64 << 20

// PNG draws d with zoom dots to a screen pixel, or fewer if it is very large.
func PNG(d Drawing, zoom int) ([]byte, error) {
	dots, zoom, err := rasterized(d, zoom)
	if err != nil {
		return nil, err
	}
	file, err := encode(indexed(dots))
	if err != nil {
		return nil, err
	}
	return withResolution(file, 96*zoom), nil
}

// rasterized also returns the zoom that it used.
func rasterized(d Drawing, zoom int) (*image.RGBA, int, error) {
	width, height := int(math.Ceil(float64(d.Width))), int(math.Ceil(float64(d.Height)))
	if zoom = min(zoom, int(math.Sqrt(maxDots/float64(width*height)))); zoom < 1 {
		return nil, 0, fmt.Errorf("a picture of %d × %d pixels is too large: show less at a time, or save it as .svg or .pdf", width, height)
	}
	dots := image.NewRGBA(image.Rect(0, 0, width*zoom, height*zoom))
	context := gg.NewContextForRGBA(dots)
	context.SetLineCapButt()
	context.InvertY()
	canvas := vgimg.NewWith(vgimg.UseImageWithContext(dots, context), vgimg.UseDPI(72*zoom))
	d.Draw(&raster{Canvas: canvas, context: context, dots: dots, zoom: vg.Length(zoom), faces: map[font.Face]xfont.Face{}})
	return dots, zoom, nil
}

// withResolution adds the chunk from which a word processor takes a picture's size.
func withResolution(file []byte, dotsPerInch int) []byte {
	const afterHeader = 33
	perMeter := uint32(float64(dotsPerInch)/0.0254 + 0.5)
	be := binary.BigEndian
	chunk := append(be.AppendUint32(be.AppendUint32([]byte("\x00\x00\x00\x09pHYs"), perMeter), perMeter), 1)
	return slices.Insert(file, afterHeader, be.AppendUint32(chunk, crc32.ChecksumIEEE(chunk[4:]))...)
}
