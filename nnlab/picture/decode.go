package picture

import (
	"bufio"
	"errors"
	"fmt"
	"image"
	"io"
	"path/filepath"
	"strings"

	"github.com/nnlab-go/course/nnlab/internal/disk"
	"github.com/nnlab-go/course/nnlab/internal/exif"
	"github.com/nnlab-go/course/nnlab/pattern"

	// The formats.
	_ "image/gif"
	_ "image/jpeg"
	_ "image/png"

	_ "golang.org/x/image/bmp" // as Paint saves
)

// The limits on a picture.
const (
	maxBytes  = 300_000_000
	maxPixels = pattern.MaxUnits
)

// IsPicture reports whether a file is a picture, by its content or failing that by its name.
func IsPicture(path string) bool {
	file, err := disk.Open(path, maxBytes)
	if err == nil {
		defer file.Close()
		_, _, err = image.DecodeConfig(file)
	}
	return err == nil || hasPictureName(path)
}

// decode reads a picture the right way up.
func decode(path string) (gray, error) {
	file, err := disk.Open(path, maxBytes)
	if err != nil {
		return gray{}, err
	}
	defer file.Close()
	g, err := decodeFrom(func() io.ReadSeeker { return io.NewSectionReader(file, 0, file.Size) })
	if err != nil {
		return gray{}, fmt.Errorf("%s: %w", filepath.Base(path), err)
	}
	return g, nil
}

func decodeFrom(file func() io.ReadSeeker) (gray, error) {
	// The header alone tells the size, before any memory is spent on pixels.
	size, format, err := image.DecodeConfig(file())
	switch {
	case errors.Is(err, image.ErrFormat):
		return gray{}, otherFormat(file())
	case err != nil:
		return gray{}, damaged(err)
	case size.Width < 1 || size.Height < 1:
		return gray{}, errors.New("the picture has no pixels")
	case size.Width > maxPixels/size.Height:
		return gray{}, fmt.Errorf("the picture is too large: it has %d × %d pixels, and the limit is %d megapixels", size.Width, size.Height, maxPixels/1_000_000)
	}
	decoded, _, err := image.Decode(bufio.NewReaderSize(file(), 1<<16))
	if err != nil {
		return gray{}, damaged(err)
	}
	return grayOf(decoded, size.Height, size.Width).upright(exif.Orientation(file(), format)), nil
}

func damaged(err error) error {
	return fmt.Errorf("the picture is damaged, cut short or of a rare kind (%w): save it again as PNG", err)
}

func otherFormat(file io.Reader) error {
	start, _ := io.ReadAll(io.LimitReader(file, 12))
	if strings.Contains(string(start), "ftyp") {
		return errors.New("it is a phone's HEIC or AVIF file, which cannot be read: open it in Photos or Preview and export it as JPEG, " +
			"or on an iPhone choose Settings > Camera > Formats > Most Compatible and take the photo again")
	}
	return errors.New("it is not a PNG, JPEG, GIF or BMP picture: open it in Paint or Preview and save it as PNG")
}
