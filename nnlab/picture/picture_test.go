package picture

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"hash/crc32"
	"image"
	"image/color"
	"image/draw"
	"image/gif"
	"image/jpeg"
	"image/png"
	"io"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"golang.org/x/image/bmp"

	"github.com/nnlab-go/course/nnlab/internal/mistake"
	"github.com/nnlab-go/course/nnlab/internal/testkit"
	"github.com/nnlab-go/course/nnlab/pattern"
)

var lopsided = pattern.Draw("##.", "#..")

// painted draws p on a canvas, each unit a square of so many pixels.
func painted[T draw.Image](canvas T, p pattern.Pattern, zoom int, on, off color.Color) T {
	draw.Draw(canvas, canvas.Bounds(), image.NewUniform(off), image.Point{}, draw.Src)
	for unit := range p.Active() {
		at := placeOf(unit, p.Columns())
		draw.Draw(canvas, image.Rectangle{at.Min.Mul(zoom), at.Max.Mul(zoom)}, image.NewUniform(on), image.Point{}, draw.Src)
	}
	return canvas
}

func grayPicture(p pattern.Pattern, zoom int) *image.Gray {
	return painted(image.NewGray(image.Rect(0, 0, zoom*p.Columns(), zoom*p.Rows())), p, zoom, color.White, color.Black)
}

func encoded(encode func(io.Writer, image.Image) error, picture image.Image) []byte {
	var content bytes.Buffer
	mistake.Check(encode(&content, picture))
	return content.Bytes()
}

func asJPEG(w io.Writer, picture image.Image) error { return jpeg.Encode(w, picture, nil) }
func asGIF(w io.Writer, picture image.Image) error  { return gif.Encode(w, picture, nil) }

func fileIn(folder, name string, content []byte) string {
	path := filepath.Join(folder, name)
	mistake.Check(os.WriteFile(path, content, 0o666))
	return path
}

func TestWhiteIsOnInEveryFormat(t *testing.T) {
	r := image.Rect(0, 0, 3, 2)
	pale, navy := color.RGBA{255, 255, 160, 255}, color.RGBA{0, 0, 200, 255}
	for name, content := range map[string][]byte{
		"gray":            encoded(png.Encode, grayPicture(lopsided, 1)),
		"gray 16":         encoded(png.Encode, painted(image.NewGray16(r), lopsided, 1, color.Gray16{0x8100}, color.Gray16{0x7f00})),
		"1 bit":           encoded(png.Encode, painted(image.NewPaletted(r, color.Palette{color.White, color.Black}), lopsided, 1, color.White, color.Black)),
		"clear palette":   encoded(png.Encode, painted(image.NewPaletted(r, color.Palette{color.Transparent, navy}), lopsided, 1, color.Transparent, navy)),
		"colour":          encoded(png.Encode, painted(image.NewRGBA(r), lopsided, 1, pale, navy)),
		"alpha":           encoded(png.Encode, painted(image.NewNRGBA(r), lopsided, 1, color.NRGBA{A: 100}, color.NRGBA{A: 160})),
		"colour alpha 16": encoded(png.Encode, painted(image.NewNRGBA64(r), lopsided, 1, color.Transparent, navy)),
		"gif":             encoded(asGIF, grayPicture(lopsided, 1)),
		"bmp":             encoded(bmp.Encode, painted(image.NewRGBA(r), lopsided, 1, pale, navy)),
		"jpeg":            encoded(asJPEG, painted(image.NewRGBA(r), lopsided, 1, pale, navy)),
	} {
		p := mistake.Must(Load(fileIn(t.TempDir(), name+".png", content)))
		testkit.Equal(t, name, p.Name()+"\n"+p.String(), name+"\n"+lopsided.String())
	}
}

func withOrientation(photo []byte, orientation byte) []byte {
	exif := "Exif\x00\x00MM\x00\x2a\x00\x00\x00\x08\x00\x01\x01\x12\x00\x03\x00\x00\x00\x01\x00" + string(orientation) + "\x00\x00\x00\x00\x00\x00"
	return slices.Concat(photo[:2], []byte{0xff, 0xe1, 0, byte(len(exif) + 2)}, []byte(exif), photo[2:])
}

func TestAPhotoIsTurnedUpright(t *testing.T) {
	photo := encoded(asJPEG, grayPicture(lopsided, 1))
	for i, want := range []string{"##.\n#..", ".##\n..#", "..#\n.##", "#..\n##.", "##\n#.\n..", "##\n.#\n..", "..\n.#\n##", "..\n#.\n##"} {
		p := mistake.Must(Load(fileIn(t.TempDir(), "p.jpg", withOrientation(photo, byte(i+1)))))
		testkit.Equal(t, fmt.Sprint("orientation ", i+1), p.String(), want)
	}
}

func TestAFolderLoadsInNaturalOrder(t *testing.T) {
	folder := t.TempDir()
	_, err := LoadFolder(folder)
	testkit.Contains(t, fmt.Sprint(err), "has no PNG")
	for _, name := range []string{"b.png", "A10.png", "a2.PNG", "a.png", "10.png", "9.png", "._9.png", "notes.txt"} {
		fileIn(folder, name, encoded(png.Encode, grayPicture(lopsided, 1)))
	}
	testkit.Equal(t, "names", pattern.Names(mistake.Must(LoadFolder(folder))), []string{"9", "10", "a", "a2", "A10", "b"})

	fileIn(folder, "c.png", encoded(png.Encode, grayPicture(lopsided, 2)))
	_, err = LoadFolder(folder)
	testkit.Contains(t, fmt.Sprint(err), "c.png has 4 rows of 6 pixels but 9.png has 2 of 3", "nnlab.Drawings(")
	testkit.Equal(t, "fitted", len(mistake.Must(LoadDrawings(folder, 5, 5))), 7)
}

func TestWhatIsNoPictureIsRefused(t *testing.T) {
	whole := encoded(png.Encode, grayPicture(lopsided, 50))
	vast := slices.Clone(whole)
	binary.BigEndian.PutUint64(vast[16:], 60_000<<32|60_000)
	binary.BigEndian.PutUint32(vast[29:], crc32.ChecksumIEEE(vast[12:29]))
	photo := encoded(asJPEG, grayPicture(lopsided, 50))
	for _, c := range []struct {
		content []byte
		want    string
	}{
		{whole[:len(whole)-30], "cut short"},
		{photo[:len(photo)-100], "cut short"},
		{vast, "60000 × 60000 pixels, and the limit is 67 megapixels"},
		{[]byte("\x00\x00\x00\x18ftypheic\x00\x00"), "export it as JPEG"},
		{[]byte("a,b\n1,2\n"), "not a PNG"},
	} {
		_, err := Load(fileIn(t.TempDir(), "p.png", c.content))
		testkit.Contains(t, fmt.Sprint(err), "p.png: ", c.want)
	}
}

func FuzzPicture(f *testing.F) {
	for _, encode := range []func(io.Writer, image.Image) error{png.Encode, asGIF, bmp.Encode} {
		f.Add(encoded(encode, grayPicture(lopsided, 2)))
	}
	f.Add(withOrientation(encoded(asJPEG, grayPicture(lopsided, 30)), 6))
	f.Fuzz(func(t *testing.T, content []byte) {
		if size, _, _ := image.DecodeConfig(bytes.NewReader(content)); size.Width*size.Height > 1<<16 {
			return // only slow
		}
		g, err := decodeFrom(func() io.ReadSeeker { return bytes.NewReader(content) })
		if err != nil {
			return
		}
		if ink := inkOf(g); ink.Count() > 0 && thickened(ink, 16).Count() == 0 {
			t.Fatal("thickening lost the ink")
		}
	})
}
