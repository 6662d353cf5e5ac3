// Package exif reads how a camera was held.
package exif

import (
	"io"

	"github.com/bep/imagemeta"
)

// Orientation returns the Exif tag of that name, for a format as package image names it.
// 1 is upright; 5 to 8 swap rows and columns. Like a viewer, it takes a picture whose
// tags cannot be read as it is stored.
func Orientation(file io.ReadSeeker, format string) int {
	found := 1
	kind, tagged := map[string]imagemeta.ImageFormat{"jpeg": imagemeta.JPEG, "png": imagemeta.PNG, "webp": imagemeta.WebP}[format]
	if !tagged {
		return found
	}
	_, _ = imagemeta.Decode(imagemeta.Options{
		R: file, ImageFormat: kind, Sources: imagemeta.EXIF,
		ShouldHandleTag: func(tag imagemeta.TagInfo) bool { return tag.Tag == "Orientation" },
		HandleTag: func(tag imagemeta.TagInfo) error {
			if value, ok := tag.Value.(uint16); ok && tag.Namespace == "IFD0" && value >= 1 && value <= 8 {
				found = int(value)
			}
			return nil
		},
	})
	return found
}
