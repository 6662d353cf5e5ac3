package mark

import (
	"crypto/sha256"
	"encoding/base64"
	"encoding/json"
	"fmt"
	"maps"
	"net/http"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/nnlab-go/course/nnlab/cmd/internal/class/mark/book"
	"github.com/nnlab-go/course/nnlab/cmd/internal/ipynb"
	"github.com/nnlab-go/course/nnlab/cmd/internal/report/parcel"
)

// A picturedCell is a cell whose pictures may be shown with a written answer.
type picturedCell struct {
	ipynb.Cell
	own bool
}

// picturesFor saves the pictures that go with the written answer at a step: its own, and
// those under the same heading since the written answer before it.
func (m *Marker) picturesFor(at int, cellsAt func(at int) []picturedCell, files parcel.Files) (pictures []book.Picture, err error) {
	const mostPictures = 12
	steps, from := m.Lesson.Steps, at
	for from > 0 && !steps[from-1].IsWritten() && steps[from-1].Heading == steps[at].Heading {
		from--
	}
	for i := at; i >= from; i-- { // the nearest, if there are too many
		for _, c := range slices.Backward(cellsAt(i)) {
			for _, content := range slices.Backward(picturesIn(c.Cell, files)) {
				kind, isPicture := strings.CutPrefix(http.DetectContentType(content), "image/")
				if !isPicture || len(pictures) == mostPictures {
					continue
				}
				name := fmt.Sprintf("%.16x.%s", sha256.Sum256(content), kind)
				if err := writeOnce(filepath.Join(book.PictureFolder(m.Out), name), content); err != nil {
					return nil, err
				}
				pictures = slices.Insert(pictures, 0, book.Picture{File: name, Own: c.own})
			}
		}
	}
	return pictures, nil
}

// withoutTables drops tables, whose small pictures mean nothing by themselves.
func withoutTables(html string) string {
	pieces := strings.Split(html, "<table")
	for i := 1; i < len(pieces); i++ {
		_, pieces[i], _ = strings.Cut(pieces[i], "</table>")
	}
	return strings.Join(pieces, "")
}

// sourceIn returns the base64 of a picture that is in its tag.
func sourceIn(tag string) string {
	_, address, _ := strings.Cut(tag, `src="data:image/`)
	address, _, _ = strings.Cut(address, `"`)
	_, encoded, _ := strings.Cut(address, ";base64,")
	return encoded
}

// picturesIn takes only the pictures out of a cell, so nothing else of its outputs reaches the page.
func picturesIn(c ipynb.Cell, files parcel.Files) (pictures [][]byte) {
	add := func(encoded string) {
		if content, err := base64.StdEncoding.DecodeString(encoded); err == nil && len(content) > 0 {
			pictures = append(pictures, content)
		}
	}
	var attachments map[string]ipynb.Bundle
	_ = json.Unmarshal(c.Attachments, &attachments) // most cells have none
	var bundles []ipynb.Bundle
	for _, name := range slices.Sorted(maps.Keys(attachments)) {
		bundles = append(bundles, attachments[name])
	}
	for _, o := range c.Outputs {
		bundles = append(bundles, o.Data)
	}
	for _, forms := range bundles {
		for _, tag := range strings.Split(withoutTables(forms.Text("text/html")), "<img ")[1:] {
			tag, _, _ = strings.Cut(tag, ">")
			add(sourceIn(tag))
		}
		for _, kind := range []string{"image/png", "image/jpeg", "image/gif", "image/webp"} {
			add(forms.Text(kind))
		}
	}
	for _, name := range parcel.PicturesIn(c) {
		pictures = append(pictures, files[path.Clean(name)])
	}
	return pictures
}
