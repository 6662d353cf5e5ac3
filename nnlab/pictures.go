package nnlab

import (
	"github.com/nnlab-go/course/nnlab/internal/jobs"
	"github.com/nnlab-go/course/nnlab/internal/mistake"
	"github.com/nnlab-go/course/nnlab/pattern"
)

// Picture reads a PNG, JPEG, GIF or BMP file with a unit for each pixel. White is
// on and black is off; what is transparent counts as white.
func Picture(path string) pattern.Pattern { return mistake.Must(jobs.Picture.Do(path)) }

// Pictures reads the pictures in a folder, which must all have the same size. Each
// is named after its file, and 2.png comes before 10.png.
func Pictures(folder string) []pattern.Pattern { return mistake.Must(jobs.Pictures.Do(folder)) }

// Drawing reads a drawing, or a photo of one, with its ink on, and crops and scales
// it to fill rows and columns. At 16 × 16 a digit is comparable with [Digits].
func Drawing(path string, rows, columns int) pattern.Pattern {
	return mistake.Must(jobs.Drawing.Do(jobs.Fitted{Path: path, Rows: rows, Columns: columns}))
}

// Drawings is [Drawing] for each picture in a folder, whatever its size.
func Drawings(folder string, rows, columns int) []pattern.Pattern {
	return mistake.Must(jobs.Drawings.Do(jobs.Fitted{Path: folder, Rows: rows, Columns: columns}))
}
