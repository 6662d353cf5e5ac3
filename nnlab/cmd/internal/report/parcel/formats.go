package parcel

import (
	"bytes"
	"compress/zlib"
	"crypto/sha256"
	"encoding/base64"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"regexp"
	"strings"
)

// ErrNone says that a report has no parcel.
var ErrNone = errors.New("it carries no notebook")

// mostUnpacked bounds what is unpacked from a report, in bytes.
const mostUnpacked = 200e6

// Typst is the line that puts the file Name into a PDF, as an attachment.
const Typst = `#pdf.attach("` + Name + `", relationship: "source", mime-type: "application/zip", description: "The notebook and its files")` + "\n"

var pdfAttachment = regexp.MustCompile(`(?s)/EmbeddedFile\b.{0,1000}?stream\r?\n`)

// FromPDF returns the parcel in a PDF. An attachment is always a stream at the file's outermost
// level, so it is found without the file's index, also after a reader has saved it again.
func FromPDF(file []byte) (*Parcel, error) {
	const mostAttachments = 20
	for _, at := range pdfAttachment.FindAllIndex(file, mostAttachments) {
		stream, _, _ := bytes.Cut(file[at[1]:], []byte("endstream"))
		if inflated, err := zlib.NewReader(bytes.NewReader(stream)); err == nil {
			stream, _ = io.ReadAll(io.LimitReader(inflated, MostFiles+MostNotebook)) // Open notices damage
		}
		if bytes.Contains(stream, []byte(contentsName)) {
			return Open(stream)
		}
	}
	return nil, ErrNone
}

const htmlStart = `<a id="nnlab-hand-in" download="` + Name + `" href="data:application/zip;base64,`

// Link returns HTML that holds the parcel, and offers it for download.
func (p *Parcel) Link() (string, error) {
	packed, err := p.Zip()
	return `<p>` + htmlStart + base64.StdEncoding.EncodeToString(packed) + `">Download the notebook and its files</a></p>`, err
}

// FromHTML returns the parcel of the last Link in a page.
func FromHTML(file []byte) (*Parcel, error) {
	at := bytes.LastIndex(file, []byte(htmlStart))
	if at < 0 {
		return nil, ErrNone
	}
	encoded, _, _ := bytes.Cut(file[at+len(htmlStart):], []byte(`"`))
	return openBase64(encoded)
}

func openBase64(encoded []byte) (*Parcel, error) {
	packed, err := base64.StdEncoding.AppendDecode(nil, bytes.TrimSpace(encoded))
	if err != nil {
		return nil, err
	}
	return Open(packed)
}

// In a DOCX the parcel is custom XML, which a word processor keeps when it saves. Other parts it drops.
const (
	docxNamespace = "urn:nnlab:hand-in"
	docxSchema    = "http://schemas.openxmlformats.org/officeDocument/2006/"
	docxText      = "word/document.xml"
)

// InDOCX returns a DOCX file with the parcel added.
func (p *Parcel) InDOCX(file []byte) ([]byte, error) {
	parts, err := unzip(file, 1<<40)
	if err != nil {
		return nil, err
	}
	p.Words = wordsOf(parts[docxText])
	packed, err := p.Zip()
	if err != nil {
		return nil, err
	}
	relation := func(kind, target string) string {
		return `<Relationship Id="nnlabHandIn" Type="` + docxSchema + `relationships/` + kind + `" Target="` + target + `"/>`
	}
	addTo := func(part, end, element string) {
		parts[part] = bytes.Replace(parts[part], []byte(end), []byte(element+end), 1)
	}
	parts["customXml/item1.xml"] = []byte(xml.Header + `<handIn xmlns="` + docxNamespace + `">` + base64.StdEncoding.EncodeToString(packed) + `</handIn>`)
	parts["customXml/itemProps1.xml"] = []byte(xml.Header + `<ds:datastoreItem ds:itemID="{6E6E6C61-6268-416E-8469-6E0000000001}" xmlns:ds="` + docxSchema + `customXml"/>`)
	parts["customXml/_rels/item1.xml.rels"] = []byte(xml.Header +
		`<Relationships xmlns="http://schemas.openxmlformats.org/package/2006/relationships">` + relation("customXmlProps", "itemProps1.xml") + `</Relationships>`)
	addTo("word/_rels/document.xml.rels", "</Relationships>", relation("customXml", "../customXml/item1.xml"))
	addTo("[Content_Types].xml", "</Types>",
		`<Override PartName="/customXml/itemProps1.xml" ContentType="application/vnd.openxmlformats-officedocument.customXmlProperties+xml"/>`)
	return parts.Zip()
}

// FromDOCX returns the parcel in a DOCX file, and whether the text has been edited since it was made.
func FromDOCX(file []byte) (p *Parcel, edited bool, err error) {
	parts, err := unzip(file, mostUnpacked)
	if err != nil {
		return nil, false, err
	}
	for name, content := range parts {
		var item struct {
			XMLName xml.Name
			Encoded []byte `xml:",chardata"`
		}
		if strings.HasPrefix(name, "customXml/") && xml.Unmarshal(content, &item) == nil && item.XMLName.Space == docxNamespace {
			p, err := openBase64(item.Encoded)
			return p, err == nil && p.Words != wordsOf(parts[docxText]), err
		}
	}
	return nil, false, ErrNone
}

var (
	docxRun    = regexp.MustCompile(`<w:t(?: [^>]*)?>([^<]*)`)
	notInWords = regexp.MustCompile(`&#?\w+;|[^\pL\pN]`)
)

// wordsOf hashes only letters and digits, which stay the same when a file is merely saved again.
func wordsOf(document []byte) string {
	sum := sha256.New()
	for _, run := range docxRun.FindAllSubmatch(document, -1) {
		sum.Write(notInWords.ReplaceAll(run[1], nil))
	}
	return fmt.Sprintf("%.8x", sum.Sum(nil))
}
