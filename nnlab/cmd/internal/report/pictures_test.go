package report

import (
	"archive/zip"
	"bytes"
	"encoding/base64"
	"encoding/json"
	"fmt"
	"image"
	"image/color"
	"image/jpeg"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"golang.org/x/image/bmp"
	"golang.org/x/net/html/atom"

	"github.com/nnlab-go/course/nnlab/cmd/internal/e2e"
	"github.com/nnlab-go/course/nnlab/cmd/internal/ipynb"
	"github.com/nnlab-go/course/nnlab/figure"
	"github.com/nnlab-go/course/nnlab/internal/mistake"
	"github.com/nnlab-go/course/nnlab/internal/testkit"
	"github.com/nnlab-go/course/nnlab/render"
)

// photo is stored 32 wide and 16 high, white only in its first corner.
func photo(t *testing.T, orientation byte) []byte {
	t.Helper()
	stored := image.NewGray(image.Rect(0, 0, 32, 16))
	for i := range 64 {
		stored.SetGray(i%8, i/8, color.Gray{Y: 255})
	}
	var file bytes.Buffer
	e2e.Must(t, jpeg.Encode(&file, stored, nil))
	tag := "\xff\xe1\x00\x22Exif\x00\x00MM\x00*\x00\x00\x00\x08\x00\x01\x01\x12\x00\x03\x00\x00\x00\x01\x00" + string(orientation) + "\x00\x00\x00\x00\x00\x00"
	return slices.Insert(file.Bytes(), 2, []byte(tag)...)
}

func TestAPhotoIsUprightOnPaper(t *testing.T) {
	whiteCorner := []image.Point{1: {0, 0}, {31, 0}, {31, 15}, {0, 15}, {0, 0}, {15, 0}, {15, 31}, {0, 31}}
	for orientation := byte(1); orientation <= 8; orientation++ {
		pic := mistake.Must(mistake.Must(pictureOf(photo(t, orientation))).forPaper())
		corner := whiteCorner[orientation]
		light, _, _, _ := mistake.Must(jpeg.Decode(bytes.NewReader(pic.content))).At(corner.X, corner.Y).RGBA()
		testkit.Equal(t, fmt.Sprint("orientation ", orientation), []bool{light > 0xe000, pic.height > pic.width}, []bool{true, orientation >= 5})
	}
}

func showsHTML(fragment string) ipynb.Output {
	return ipynb.Output{Type: ipynb.Display, Data: ipynb.Bundle{"text/html": mistake.Must(json.Marshal(fragment))}}
}

func TestEveryPictureIsInEveryFormat(t *testing.T) {
	svg := func(word string) string {
		return `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 90 30"><text y="20">` + word + `</text></svg>`
	}
	var painted bytes.Buffer
	e2e.Must(t, bmp.Encode(&painted, image.NewGray(image.Rect(0, 0, 7, 5))))
	folder := t.TempDir()
	for name, content := range map[string][]byte{"é 1.svg": []byte(svg("local")), "photo.jpg": photo(t, 6), "paint.bmp": painted.Bytes()} {
		e2e.Must(t, os.WriteFile(filepath.Join(folder, name), content, 0o666))
	}
	cell := markdown("![](<é 1.svg>) ![](attachment:p.svg) " + svg("typed") + " ![](photo.jpg?2)\n\n|a|\n|-|\n|![](./paint.bmp)|")
	cell.Attachments = fmt.Appendf(nil, `{"p.svg": {"image/svg+xml": %q}}`, base64.StdEncoding.EncodeToString([]byte(svg("pasted"))))
	source := notebook(filepath.Join(folder, "a.ipynb"), cell, ran("x", showsHTML(`<img src="photo.jpg">`)))
	inEachFormat(t, source, func(t *testing.T, format Format, report Report) {
		testkit.Equal(t, "notes", report.Notes, nil)
		words, inside := readBack(t, report.Content, format)
		switch format {
		case HTML:
			testkit.Equal(t, "pictures", strings.Count(inside, `src="data:image/`), 6)
		case PDF:
			testkit.Contains(t, words, "local", "pasted", "typed")
			testkit.Contains(t, inside, "/Width 16", "/Width 7")
		case DOCX:
			testkit.Equal(t, "pictures that LibreOffice finds", strings.Count(inside, "<a:blip r:embed"), 6)
			archive := mistake.Must(zip.NewReader(bytes.NewReader(report.Content), int64(len(report.Content))))
			photos := mistake.Must(fs.Glob(archive, "word/media/*.jp*"))
			testkit.Equal(t, "the photo's width", mistake.Must(pictureOf(mistake.Must(fs.ReadFile(archive, photos[0])))).width, 16.0)
		}
	})
}

func TestADamagedPictureAffectsOnlyItself(t *testing.T) {
	cut := picture{content: photo(t, 1)[:640], format: "jpeg"}.dataURL()
	odd := picture{content: []byte(`<svg xmlns="http://www.w3.org/2000/svg">&odd;</svg>`), format: "svg"}.dataURL()
	source := notebook("a.ipynb", markdown("## One\n![]("+cut[:len(cut)/8*4]+")"), markdown("## Two\n![]("+odd+") and the rest"))
	report, err := exporter(t, Options{}).Report(t.Context(), source, PDF)
	e2e.Must(t, err)
	words, _ := readBack(t, report.Content, PDF)
	testkit.Contains(t, words, "a pasted picture, under “One”", "a pasted picture, under “Two”", "[missing picture] and the rest")
}

func TestChartsOnPaper(t *testing.T) {
	own := figure.New(figure.Foreign{Options: []byte(`{"title": {"text": "My bars"}}`), Width: 900, Height: 500})
	source := notebook("a.ipynb", markdown("## Charts"), ran("x",
		shows(t, figure.Lines([]float64{1, 2}, []float64{3, 4}).XLabel("épochs ✓")),
		showsHTML(mistake.Must(render.LiveHTML(own))),
		showsHTML(`<div id="d3"></div><script>draw()</script>`)))
	inEachFormat(t, source, func(t *testing.T, format Format, report Report) {
		words, inside := readBack(t, report.Content, format)
		if format == HTML {
			testkit.Equal(t, "notes", report.Notes, nil)
			lacks(t, inside, "data-vector")
			return
		}
		testkit.Contains(t, words[:strings.LastIndex(words, " Charts ")], "The go-echarts chart “My bars” under “Charts” is not in", "An output under “Charts” is not in")
		if format == PDF {
			testkit.Contains(t, words, "épochs")
			lacks(t, inside, "/Subtype /Image", "/Subtype/Image")
		}
	})
}

func TestPicturesSideBySideShareThePage(t *testing.T) {
	sum := 0.0
	for _, img := range all(readMarkdown("|a|b|c|\n|-|-|-|\n|![](x)|![](y)|words|", false), atom.Img) {
		sum += widthOnPaper(img, picture{width: 4000, height: 3000}, false)
	}
	testkit.Near(t, "their width in points", sum, 0.8*textWidth, 0.05*textWidth)
}
