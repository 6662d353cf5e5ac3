// Package images holds the course's handwritten digits, so that they load from
// any folder. SOURCES.md gives their origin and terms.
package images

import "embed"

// Files holds 0.png to 9.png, and digits_32x32.csv, from which they are made.
//
//go:embed *.png digits_32x32.csv
var Files embed.FS
