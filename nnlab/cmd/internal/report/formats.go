package report

import (
	"archive/zip"
	"bytes"
	"errors"
	"slices"
	"strings"

	"github.com/nnlab-go/course/nnlab/internal/web"
)

// outputMark stands for an output while pandoc is at work.
const outputMark = "<!--output-->"

func (j *job) html() ([]byte, error) {
	var outputs []string
	for i, p := range j.Parts {
		if p.Kind == shown {
			outputs = append(outputs, markup(parse(p.Text))) // parsing closes the tags that an output left open
			j.Parts[i].Text = outputMark
		}
	}
	page := web.Page{Title: j.Title, Subtitle: j.Subtitle, Author: j.Author, Notes: j.Notes, Navigation: j.navigation}
	converted, err := j.pandoc("--defaults=html.json")
	if err != nil {
		return nil, err
	}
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
	return page.Bytes(), err
}

func (j *job) pdf() ([]byte, error) {
	if err := j.fitToPaper(); err != nil {
		return nil, err
	}
	file, err := j.typeset()
	if err != nil && j.ctx.Err() == nil { // typst does not know every formula that pandoc writes
		j.PlainFormulas = true
		j.note("A formula could not be typeset, so formulas are shown as they were typed.")
		return j.typeset()
	}
	return file, err
}

func (j *job) typeset() ([]byte, error) {
	body, err := j.pandoc("--to=typst-smart")
	if err != nil {
		return nil, err
	}
	style, _ := layout.ReadFile("layout/style.typ")
	attachment, err := j.parcelAttachment()
	if err := errors.Join(err, j.put("report.typ", slices.Concat(style, body, attachment))); err != nil {
		return nil, err
	}
	file, _, err := j.run(j.Typst, "compile", "--format=pdf", "report.typ", "-")
	return file, err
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
		file, err := archive.Create(folder + "/" + name)
		if err != nil {
			return err
		}
		_, _ = file.Write(content) // Close returns the error
	}
	return errors.Join(archive.Close(), j.put("styles.docx", packed.Bytes()))
}
