package report

import (
	"bytes"
	"cmp"
	"encoding/base64"
	"encoding/xml"
	"errors"
	"image"
	"image/jpeg"
	"image/png"
	"regexp"
	"strconv"
	"strings"

	"golang.org/x/image/draw"
	"golang.org/x/image/math/f64"
	"golang.org/x/net/html"
	"golang.org/x/net/html/charset"

	"github.com/nnlab-go/course/nnlab/internal/exif"
	"github.com/nnlab-go/course/nnlab/internal/web"

	// The other formats that a browser shows.
	_ "image/gif"

	_ "golang.org/x/image/bmp" // as Paint saves
	_ "golang.org/x/image/webp"
)

// A picture is the content of an image file.
type picture struct {
	content       []byte
	format        string  // as package image names it, or "svg"
	width, height float64 // in pixels
}

const mostPixels = 120_000_000

func pictureOf(content []byte) (picture, error) {
	size, format, err := image.DecodeConfig(bytes.NewReader(content))
	switch {
	case errors.Is(err, image.ErrFormat):
		return svgOf(content)
	case err == nil && (size.Width < 1 || size.Height < 1):
		err = errors.New("it has no pixels")
	}
	return picture{content, format, float64(size.Width), float64(size.Height)}, err
}

func (p picture) dataURL() string {
	return "data:image/" + strings.Replace(p.format, "svg", "svg+xml", 1) + ";base64," + base64.StdEncoding.EncodeToString(p.content)
}

func svgOf(content []byte) (picture, error) {
	var root struct {
		XMLName xml.Name `xml:"svg"`
		Width   string   `xml:"width,attr"`
		Height  string   `xml:"height,attr"`
		ViewBox string   `xml:"viewBox,attr"`
	}
	decoder := xml.NewDecoder(bytes.NewReader(content))
	decoder.Strict, decoder.CharsetReader = false, charset.NewReaderLabel // drawing programs define entities of their own
	err := decoder.Decode(&root)
	boxWidth, boxHeight := 300.0, 150.0 // a browser's choice
	if box := strings.Fields(strings.ReplaceAll(root.ViewBox, ",", " ")); len(box) == 4 {
		boxWidth, boxHeight = cmp.Or(pixelsOf(box[2]), boxWidth), cmp.Or(pixelsOf(box[3]), boxHeight)
	}
	width := cmp.Or(pixelsOf(root.Width), pixelsOf(root.Height)*boxWidth/boxHeight, max(boxWidth, 300))
	return picture{content, "svg", width, cmp.Or(pixelsOf(root.Height), width*boxHeight/boxWidth)}, err
}

// pixelsOf returns 0 for a length that is not absolute.
func pixelsOf(length string) float64 {
	digits := strings.TrimRight(length, "ptcmin")
	number, _ := strconv.ParseFloat(digits, 64)
	return max(number, 0) * map[string]float64{"": 1, "px": 1, "pt": 96.0 / 72, "pc": 16, "mm": 96 / 25.4, "cm": 96 / 2.54, "in": 96}[length[len(digits):]]
}

// forPaper returns the picture upright, in a format that every word processor shows.
func (p picture) forPaper() (picture, error) {
	orientation := exif.Orientation(bytes.NewReader(p.content), p.format)
	if orientation == 1 && p.format != "bmp" && p.format != "webp" {
		return p, nil
	} else if p.width*p.height > mostPixels {
		return p, errors.New("it is too large")
	}
	stored, _, err := image.Decode(bytes.NewReader(p.content))
	if err != nil {
		return p, err
	}
	var file bytes.Buffer
	if p.format == "jpeg" {
		err = jpeg.Encode(&file, upright(stored, orientation), &jpeg.Options{Quality: 90})
	} else {
		err = png.Encode(&file, upright(stored, orientation))
	}
	if err != nil {
		return p, err
	}
	return pictureOf(file.Bytes())
}

// upright undoes an Exif orientation.
func upright(stored image.Image, orientation int) image.Image {
	size := stored.Bounds().Size()
	w, h := float64(size.X), float64(size.Y)
	if orientation >= 5 {
		size = image.Pt(size.Y, size.X)
	}
	turn := []f64.Aff3{
		1: {1, 0, 0, 0, 1, 0}, 2: {-1, 0, w, 0, 1, 0}, 3: {-1, 0, w, 0, -1, h}, 4: {1, 0, 0, 0, -1, h},
		5: {0, 1, 0, 1, 0, 0}, 6: {0, -1, h, 1, 0, 0}, 7: {0, -1, h, -1, 0, w}, 8: {0, 1, 0, -1, 0, w},
	}[orientation]
	turned := image.NewRGBA(image.Rectangle{Max: size})
	draw.NearestNeighbor.Transform(turned, turn, stored, stored.Bounds(), draw.Src, nil)
	return turned
}

// vectorArtOf returns the SVG that a picture of nnlab's carries, or one of gonum/plot's.
func vectorArtOf(img *html.Node) (art picture, ok bool) {
	svg, err := web.Unpack(attribute(img, web.VectorKey))
	if err != nil {
		svg = contentOfURL(attribute(img, "srcset"))
	}
	art, err = svgOf(imageInSVG.ReplaceAllFunc(svg, withSharpCells))
	return art, err == nil
}

// imageInSVG also matches gonum/plot's, which are PNG although they say otherwise.
var imageInSVG = regexp.MustCompile(`data:image/(png|jpg);base64,[^"]+`)

// withSharpCells repeats the dots of a small image, such as a heat map, which some viewers would blur.
func withSharpCells(dataURL []byte) []byte {
	const dotsWanted = 600
	cells, err := pictureOf(contentOfURL(string(dataURL)))
	if err != nil || cells.width*cells.height > dotsWanted*dotsWanted {
		return []byte(cells.dataURL())
	}
	small, _, err := image.Decode(bytes.NewReader(cells.content))
	if err != nil {
		return dataURL
	}
	enlarged := func(side float64) int { return int(side) * min(max(dotsWanted/int(side), 1), 40) }
	large := image.NewRGBA(image.Rect(0, 0, enlarged(cells.width), enlarged(cells.height)))
	draw.NearestNeighbor.Scale(large, large.Rect, small, small.Bounds(), draw.Src, nil)
	var file bytes.Buffer
	_ = (&png.Encoder{CompressionLevel: png.BestSpeed}).Encode(&file, large) // writing to memory does not fail
	return []byte(picture{content: file.Bytes(), format: "png"}.dataURL())
}
