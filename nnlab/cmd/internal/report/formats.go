package report

import (
	"archive/zip"
	"bytes"
	"errors"
	"strings"

	"github.com/nnlab-go/course/nnlab/internal/lists"
	"github.com/nnlab-go/course/nnlab/internal/web"
)

// outputMark stands for an output while pandoc is at work.
const outputMark = "<!--output-->"

func (j *job) html() ([]byte, error) {
	var outputs []string
	for i, p := range j.Parts {
		if p.Kind != prose && p.Kind != shown {
			continue
		}
		before := len(j.Formulas)
		root, err := j.read(p) // which also closes the tags that an output left open
		if err != nil {
			return nil, err
		}
		j.Parts[i].Text = markup(root)
		if p.Kind == shown && len(j.Formulas) == before {
			outputs = append(outputs, j.Parts[i].Text)
			j.Parts[i].Text = outputMark
		}
	}
	converted, err := j.pandoc("--defaults=html.json")
	if err != nil {
		return nil, err
	}
	page := web.Page{Title: j.Title, Subtitle: j.Subtitle, Author: j.Author, Notes: j.Notes, Navigation: j.navigation}
	var body strings.Builder
	for i, text := range strings.SplitN(string(converted), outputMark, len(outputs)+1) {
		body.WriteString(text)
		if i < len(outputs) {
			body.WriteString(outputs[i])
		}
	}
	scripts, missing := j.Scripts(body.String())
	if len(missing) > 0 {
		j.note("Some figures are still pictures, since %s could not be had. Export again with the network on.", strings.Join(missing, " and "))
	}
	link, err := j.parcelLink()
	page.Body, page.Scripts = link+body.String(), scripts
	if len(j.embedded) > 0 {
		page.Body = strings.NewReplacer(j.embedded...).Replace(page.Body)
	}
	return page.Bytes(), err
}

func (j *job) docx() ([]byte, error) {
	if err := errors.Join(j.fitToPaper(), j.putWordStyles()); err != nil {
		return nil, err
	}
	file, err := j.pandoc("--to=docx", "--reference-doc=styles.docx")
	if err != nil || j.parcel == nil {
		return file, err
	}
	return j.parcel.InDOCX(file)
}

// putWordStyles packs the document from which pandoc takes its styles and page layout.
func (j *job) putWordStyles() error {
	var packed bytes.Buffer
	archive := zip.NewWriter(&packed)
	for name, folder := range map[string]string{"styles.xml": "word", "document.xml": "word", "footer1.xml": "word", "document.xml.rels": "word/_rels"} {
		content, _ := layout.ReadFile("layout/docx/" + name)
		content = bytes.Replace(content, []byte("</w:styles>"), []byte(strings.Join(lists.Map(j.paints, paint.wordStyle), "")+"</w:styles>"), 1)
		file, err := archive.Create(folder + "/" + name)
		if err != nil {
			return err
		}
		_, _ = file.Write(content) // Close returns the error
	}
	return errors.Join(archive.Close(), j.put("styles.docx", packed.Bytes()))
}
