package surface

import (
	"bytes"
	"compress/zlib"
	"encoding/binary"
	"fmt"
	"hash/crc32"
	"image"
	"image/color"
	"math"
	"slices"
	"sync"

	"git.sr.ht/~sbinet/gg"
	xfont "golang.org/x/image/font"
	"gonum.org/v1/plot/font"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/vgimg"

	"github.com/nnlab-go/course/nnlab/internal/mistake"
)

// maxDots bounds the memory that one picture takes, at 4 bytes a dot.
const maxDots = 64 << 20

// PNG draws d with zoom dots to a screen pixel, or fewer if it is very large.
func PNG(d Drawing, zoom int) ([]byte, error) {
	dots, zoom, err := rasterized(d, zoom)
	if err != nil {
		return nil, err
	}
	return pngOf(indexed(dots), 96*zoom), nil
}

// rasterized also returns the zoom that it used.
func rasterized(d Drawing, zoom int) (*image.RGBA, int, error) {
	width, height := int(math.Ceil(float64(d.Width))), int(math.Ceil(float64(d.Height)))
	zoom = min(zoom, int(math.Sqrt(maxDots/float64(width*height))))
	if zoom < 1 {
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

// compressors spares each of a table's many small pictures a compressor of its own.
var compressors = sync.Pool{New: func() any { return mistake.Must(zlib.NewWriterLevel(nil, 5)) }}

// pngOf writes the file itself. image/png cannot note the resolution, from which a word
// processor takes a picture's size. Nor does it mark a row as a repeat of the one above,
// so with it a figure takes a quarter longer, or at its quick setting a fifth more bytes.
func pngOf(img *image.Paletted, dotsPerInch int) []byte {
	const asItIs, asAbove = 0, 2 // PNG's filters
	var packed bytes.Buffer
	w := compressors.Get().(*zlib.Writer)
	defer compressors.Put(w)
	w.Reset(&packed)
	var above []byte
	line := make([]byte, 1+img.Stride)
	for row := range slices.Chunk(img.Pix, img.Stride) {
		if bytes.Equal(row, above) {
			clear(line)
			line[0] = asAbove
		} else {
			line = append(append(line[:0], asItIs), row...)
		}
		_, _ = w.Write(line) // a buffer cannot fail
		above = row
	}
	_ = w.Close()

	var palette []byte
	for _, c := range img.Palette {
		palette = append(palette, c.(color.RGBA).R, c.(color.RGBA).G, c.(color.RGBA).B)
	}
	be, file := binary.BigEndian, []byte("\x89PNG\r\n\x1a\n")
	pair := func(x, y int) []byte { return be.AppendUint32(be.AppendUint32(nil, uint32(x)), uint32(y)) }
	chunk := func(kind string, data []byte) {
		start := len(file) + 4
		file = append(append(be.AppendUint32(file, uint32(len(data))), kind...), data...)
		file = be.AppendUint32(file, crc32.ChecksumIEEE(file[start:]))
	}
	perMeter := int(float64(dotsPerInch)/0.0254 + 0.5)
	chunk("IHDR", append(pair(img.Rect.Dx(), img.Rect.Dy()), 8, 3, 0, 0, 0)) // 8 bits to a dot, from a palette
	chunk("pHYs", append(pair(perMeter, perMeter), 1))
	chunk("PLTE", palette)
	chunk("IDAT", packed.Bytes())
	chunk("IEND", nil)
	return file
}
