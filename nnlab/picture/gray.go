package picture

import (
	"image"
	"image/draw"
	"slices"

	"github.com/nnlab-go/course/nnlab/internal/lists"
	"github.com/nnlab-go/course/nnlab/internal/parallel"
)

// gray is a picture's lightness, row by row, from 0 (black) to 255 (white).
type gray struct {
	rows, cols int
	levels     []uint8
}

func newGray(rows, cols int) gray { return gray{rows, cols, make([]uint8, rows*cols)} }

func (g gray) row(y int) []uint8 { return g.levels[y*g.cols:][:g.cols] }

// grayOf lays a picture over a white sheet of the size that its file states.
func grayOf(picture image.Image, rows, cols int) gray {
	g := newGray(rows, cols)
	if photo, ok := picture.(*image.YCbCr); ok { // which stores lightness as it is
		for y := range rows {
			copy(g.row(y), photo.Y[photo.YOffset(0, y):])
		}
		return g
	}
	const band = 16 // rows at a time, so that no second picture in colour is needed
	parallel.For(lists.Blocks(rows, band), func(i int) {
		strip := image.NewRGBA(image.Rect(0, i*band, cols, min(rows, (i+1)*band)))
		draw.Draw(strip, strip.Rect, picture, strip.Rect.Min, draw.Src)
		levels := g.levels[i*band*cols:][:len(strip.Pix)/4]
		for j := range levels {
			rgba := strip.Pix[4*j:][:4] // multiplied by alpha already
			levels[j] = uint8((299*int(rgba[0])+587*int(rgba[1])+114*int(rgba[2])+500)/1000) + (255 - rgba[3])
		}
	})
	return g
}

// upright undoes an Exif orientation: 5 to 8 swap rows and columns, and each
// mirrors in its own way.
func (g gray) upright(orientation int) gray {
	if orientation == 1 {
		return g
	}
	start, across, down := 0, 1, g.cols
	if orientation == 2 || orientation == 3 || orientation == 7 || orientation == 8 {
		start, across = g.cols-1, -1
	}
	if orientation == 3 || orientation == 4 || orientation == 6 || orientation == 7 {
		start, down = start+(g.rows-1)*g.cols, -g.cols
	}
	if orientation >= 5 {
		return g.walked(g.cols, g.rows, start, across, down)
	}
	return g.walked(g.rows, g.cols, start, down, across)
}

func (g gray) bounds() image.Rectangle { return image.Rect(0, 0, g.cols, g.rows) }

func (g gray) cropped(r image.Rectangle) gray {
	return g.walked(r.Dy(), r.Dx(), r.Min.Y*g.cols+r.Min.X, g.cols, 1)
}

// walked reads a new picture off this one, with a step for each row and for each column.
func (g gray) walked(rows, cols, start, rowStep, colStep int) gray {
	out := newGray(rows, cols)
	for y := range rows {
		for x := range cols {
			out.levels[y*cols+x] = g.levels[start+y*rowStep+x*colStep]
		}
	}
	return out
}

// shrunk averages blocks of pixels, so that neither side is longer than most.
func (g gray) shrunk(most int) gray {
	block := lists.Blocks(max(g.rows, g.cols), most)
	if block == 1 {
		return g
	}
	out := newGray(lists.Blocks(g.rows, block), lists.Blocks(g.cols, block))
	parallel.For(out.rows, func(y int) {
		top, bottom := y*block, min(g.rows, (y+1)*block)
		for x := range out.cols {
			left, right, sum := x*block, min(g.cols, (x+1)*block), 0
			for row := top; row < bottom; row++ {
				for _, level := range g.row(row)[left:right] {
					sum += int(level)
				}
			}
			out.levels[y*out.cols+x] = uint8(sum / ((bottom - top) * (right - left)))
		}
	})
	return out
}

// pooled keeps the highest level in each block of pixels.
func (g gray) pooled(block int) gray {
	out := newGray(lists.Blocks(g.rows, block), lists.Blocks(g.cols, block))
	for y := range g.rows {
		to := out.row(y / block)
		for x := range to {
			to[x] = max(to[x], slices.Max(g.row(y)[x*block:min(g.cols, (x+1)*block)]))
		}
	}
	return out
}

// smoothed blurs a little, against a camera's noise and the grain of a pencil.
func (g gray) smoothed() gray {
	wide, out := padded(g, 1), newGray(g.rows, g.cols)
	for y := range g.rows {
		above, row, below, to := wide.row(y), wide.row(y+1), wide.row(y+2), out.row(y)
		for x := range to {
			to[x] = uint8((int(above[x+1]) + int(row[x]) + 2*int(row[x+1]) + int(row[x+2]) + int(below[x+1])) / 6)
		}
	}
	return out
}

// distanceFrom gives how far each pixel is from a level.
func (g gray) distanceFrom(level int) gray {
	return gray{g.rows, g.cols, lists.Map(g.levels, func(own uint8) uint8 { return uint8(abs(int(own) - level)) })}
}

func (g gray) inverted() gray { return g.distanceFrom(255) }

// histogram counts the pixels of each level.
type histogram [256]int

func (g gray) histogram() (h histogram) {
	for _, level := range g.levels {
		h[level]++
	}
	return h
}

// quantile returns the level that a share of the pixels stays under.
func (g gray) quantile(share float64) int {
	levels := g.histogram()
	return levels.top(int((1 - share) * float64(len(g.levels))))
}

// top returns the highest level that at least count pixels reach.
func (h *histogram) top(count int) int {
	for level := 255; level > 0; level-- {
		count -= h[level]
		if count <= 0 {
			return level
		}
	}
	return 0
}
