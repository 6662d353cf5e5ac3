package report

import (
	"cmp"
	"encoding/base64"
	"errors"
	"fmt"
	"io"
	"net/url"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"github.com/nnlab-go/course/nnlab/internal/disk"
	"github.com/nnlab-go/course/nnlab/internal/lists"
	"github.com/nnlab-go/course/nnlab/internal/web"
)

var onTheWeb = regexp.MustCompile(`(?i)^(https?:)?//`)

// placePictures puts each picture of a part into the report, or else says which is not there.
func (j *job) placePictures(root *html.Node, p part) (err error) {
	staysAlive := p.Kind == shown && j.Format == HTML
	for _, svg := range all(root, atom.Svg) {
		if !staysAlive && svg.Parent.Namespace == "" {
			replace(svg, imageOf(svg))
		}
	}
	for _, img := range all(root, atom.Img) {
		source := attribute(img, "src")
		switch {
		case staysAlive && (source == "" || strings.HasPrefix(source, "data:") || onTheWeb.MatchString(source)):
			img.Attr = slices.DeleteFunc(img.Attr, func(a html.Attribute) bool { return a.Key == web.VectorKey })
		case onTheWeb.MatchString(source):
			j.note("The picture at %s is on the web, so the report only links to it.", source)
			replace(img, wrapped(textNode("[picture: "+source+"]"), atom.A, "href", source))
		default:
			err = errors.Join(err, j.placePicture(img, p))
		}
	}
	return err
}

// imageOf returns an img that shows an svg element.
func imageOf(svg *html.Node) *html.Node {
	svg.Attr = slices.DeleteFunc(svg.Attr, func(a html.Attribute) bool { return strings.HasPrefix(a.Namespace+a.Key, "xmlns") })
	svg.Attr = append(svg.Attr, attributes("xmlns", "http://www.w3.org/2000/svg", "xmlns:xlink", "http://www.w3.org/1999/xlink")...)
	img := element(atom.Img)
	img.Attr = attributes("src", picture{content: []byte(markup(svg)), format: "svg"}.dataURL())
	return img
}

func (j *job) placePicture(img *html.Node, p part) error {
	source := attribute(img, "src")
	pic, err := pictureOf(j.contentAt(source, p.Pictures))
	if err == nil && j.Format != HTML {
		pic, err = pic.forPaper()
	}
	missing := fmt.Sprintf("A picture is missing or cannot be read: %s, %s.", nameOf(source), p.place)
	if err != nil {
		j.note("%s", missing)
		replace(img, wrapped(textNode("[missing picture: "+nameOf(source)+"]"), atom.Em))
		return nil
	}
	j.files++
	name := fmt.Sprint("nnlab-picture-", j.files)
	if j.Format == HTML {
		j.embedded = append(j.embedded, `"`+name+`"`, `"`+pic.dataURL()+`"`) // pandoc is spared megabytes of base64
		set(img, "src", name)
		return nil
	}
	width := widthOnPaper(img, pic, p.Kind == shown && strings.HasPrefix(source, "data:"))
	points := func(length float64) string { return fmt.Sprintf("%.2fpt", length) }
	if art, ok := vectorArtOf(img); ok && j.Format == PDF {
		pic = art
	}
	name += "." + pic.format
	img.Attr = attributes("src", name, "alt", attribute(img, "alt"), "width", points(width), "height", points(width*pic.height/pic.width), "data-note", missing)
	return j.put(name, pic.content)
}

// contentAt returns nothing if there is nothing to be had.
func (j *job) contentAt(source string, pasted map[string]string) []byte {
	const largest = 50_000_000
	source = cmp.Or(pasted[source], pasted[unescaped(source)], source)
	if strings.HasPrefix(source, "data:") {
		return contentOfURL(source)
	}
	file, _, _ := strings.Cut(strings.ReplaceAll(source, "#", "?"), "?")
	for _, name := range []string{unescaped(file), unescaped(source)} {
		if f, err := disk.Open(filepath.Join(j.Folder, name), largest); err == nil {
			content, _ := io.ReadAll(f) // a part is no picture
			f.Close()
			return content
		}
	}
	return nil
}

func contentOfURL(dataURL string) []byte {
	kind, data, _ := strings.Cut(dataURL, ",")
	if !strings.HasSuffix(kind, ";base64") {
		return []byte(unescaped(data))
	}
	content, _ := base64.RawStdEncoding.DecodeString(strings.TrimRight(strings.ReplaceAll(unescaped(data), " ", ""), "=\n")) // a part is no picture
	return content
}

func unescaped(address string) string {
	plain, _ := url.PathUnescape(address) // a lone % is meant as it stands
	return cmp.Or(plain, address)
}

func nameOf(source string) string {
	if strings.HasPrefix(source, "data:") {
		return "a pasted picture"
	}
	return path.Base(strings.ReplaceAll(unescaped(strings.TrimPrefix(source, "attachment:")), `\`, "/"))
}

// widthOnPaper is in points.
func widthOnPaper(img *html.Node, pic picture, isFigure bool) float64 {
	scale := 72.0 / 96
	if isFigure {
		scale = pointsPerPixel
	}
	width := pic.width * scale
	if number, unit := sizeAskedFor(img, "width"); unit == "%" {
		width = textWidth * number / 100
	} else if number > 0 {
		width = number * scale
	} else if number, unit := sizeAskedFor(img, "height"); number > 0 && unit != "%" {
		width = number * scale * pic.width / pic.height
	}
	if !isFigure { // whose table is cut into parts instead
		width = min(width, roomFor(img))
	}
	return min(max(width, 1), textWidth, textHeight*pic.width/pic.height)
}

// roomFor shares the page among the pictures of a table's row, and leaves some for its other cells.
func roomFor(img *html.Node) float64 {
	const indent, padding, wordsWidth = 12, 12, 60
	for row := range img.Ancestors() {
		if row.DataAtom == atom.Tr {
			cells := all(row, atom.Td, atom.Th)
			pictures := len(lists.Filter(cells, func(cell *html.Node) bool { return len(all(cell, atom.Img)) > 0 }))
			return max(float64(textWidth-indent-wordsWidth*(len(cells)-pictures))/float64(max(pictures, 1))-padding, wordsWidth)
		}
	}
	return textWidth - indent
}

var askedSize = regexp.MustCompile(`(?:^|;)\s*(width|height)\s*:\s*([\d.]+)(px|%|\s*(?:;|$))`)

// sizeAskedFor reads one side from an element's style, or else from its attribute.
func sizeAskedFor(n *html.Node, side string) (number float64, unit string) {
	for _, rules := range []string{attribute(n, "style"), side + ":" + attribute(n, side)} {
		for _, match := range askedSize.FindAllStringSubmatch(rules, -1) {
			if match[1] == side {
				number, _ = strconv.ParseFloat(match[2], 64) // or else none was asked for
				return number, match[3]
			}
		}
	}
	return 0, ""
}
