package surface

import (
	"bytes"
	"image"
	"image/gif"
	"time"
)

// GIF plays drawings of one size in a loop, and rests on the last.
func GIF(frames []Drawing, each time.Duration) ([]byte, error) {
	const zoom, tick, rest = 2, 10 * time.Millisecond, 2 * time.Second
	var film gif.GIF
	var before *image.RGBA
	for _, d := range frames {
		dots, _, err := rasterized(d, zoom)
		if err != nil {
			return nil, err
		}
		film.Image = append(film.Image, changedPart(before, dots))
		film.Delay = append(film.Delay, int(each/tick))
		before = dots
	}
	film.Delay[len(frames)-1] = int(rest / tick)
	var file bytes.Buffer
	err := gif.EncodeAll(&file, &film)
	return file.Bytes(), err
}

// changedPart is the least rectangle of now that holds all that differs from before.
func changedPart(before, now *image.RGBA) *image.Paletted {
	if before == nil {
		return indexed(now)
	}
	var changed image.Rectangle
	for i, channel := range now.Pix {
		if channel != before.Pix[i] {
			x, y := i%before.Stride/4, i/before.Stride
			changed = changed.Union(image.Rect(x, y, x+1, y+1))
		}
	}
	if changed.Empty() {
		changed = image.Rect(0, 0, 1, 1)
	}
	return indexed(now).SubImage(changed).(*image.Paletted)
}
