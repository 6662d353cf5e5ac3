package inbox

import (
	"bytes"
	"cmp"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"path"
	"regexp"
	"strconv"
	"strings"
	"time"

	"github.com/nnlab-go/course/nnlab/cmd/internal/class/mark/book"
	"github.com/nnlab-go/course/nnlab/cmd/internal/ipynb"
	"github.com/nnlab-go/course/nnlab/cmd/internal/report/parcel"
	"github.com/nnlab-go/course/nnlab/internal/disk"
)

// HandIn is a file that is a student's work, or was meant to be.
type HandIn struct {
	*file
	names    []string // as the student typed them
	made     time.Time
	cells    [sha256.Size]byte // the same for one notebook in two formats
	answered bool
	edited   bool             // its text was changed in a word processor
	beside   map[string]*file // the student's other files, by the name that a cell would use
}

var (
	// meantAsHandIn matches the names of documents, whatever is in them.
	meantAsHandIn = regexp.MustCompile(`(?i)\.(ipynb|pdf|docx?|html?|odt|pages|rtf|zip|eml|rar|7z|tar|t?gz|msg|mbox)$`)
	notebookStart = regexp.MustCompile(`^\x{FEFF}?\s*\{\s*"(cells|metadata|nbformat\w*)"`)
)

// open goes by what is in a file, since browsers and students change names.
func (f *file) open() (p *parcel.Parcel, edited bool, err error) {
	if f.problem != "" {
		return nil, false, errors.New(f.problem)
	}
	opened, err := disk.Open(f.onDisk, largestFile)
	if err != nil {
		return nil, false, errors.New(strings.ReplaceAll(err.Error(), strconv.Quote(f.onDisk), "it"))
	}
	defer opened.Close()
	content := make([]byte, opened.Size)
	if _, err := io.ReadFull(opened, content); err != nil {
		return nil, false, err
	}
	start, ending := content[:min(len(content), 1024)], strings.ToLower(path.Ext(f.Path))
	switch {
	case bytes.Contains(start, []byte("%PDF-")):
		p, err = parcel.FromPDF(content)
	case bytes.HasPrefix(start, []byte("PK")) && bytes.Contains(content, []byte("word/document.xml")):
		return parcel.FromDOCX(content)
	case bytes.Contains(bytes.ToLower(start), []byte("<html")), ending == ".html", ending == ".htm":
		p, err = parcel.FromHTML(content)
	case ending == ".ipynb", notebookStart.Match(start) && bytes.Contains(content, []byte(`"nbformat"`)):
		p = &parcel.Parcel{}
		p.Notebook, err = ipynb.Parse("it", content)
	default:
		err = errors.New("it is not a notebook, nor a PDF, DOCX or HTML file")
	}
	return p, false, err
}

// read returns nil for a stray file.
func (f *file) read(judge func(*ipynb.Notebook) (string, bool)) *HandIn {
	p, edited, err := f.open()
	if err != nil && !meantAsHandIn.MatchString(f.Path) && !errors.Is(err, parcel.ErrNone) {
		return nil
	}
	h := &HandIn{file: f, edited: edited}
	switch {
	case errors.Is(err, parcel.ErrNone):
		f.problem = "the report carries no notebook"
		return h
	case err != nil:
		f.problem = fmt.Sprintf("cannot be marked: %.200s", err)
		return h
	}
	f.problem, h.answered = judge(p.Notebook)
	h.made, h.names = p.Made, splitNames(cmp.Or(p.Author, signatureIn(p.Notebook)))
	sum := sha256.New()
	for _, c := range p.Notebook.Cells {
		fmt.Fprintln(sum, c.Source)
	}
	sum.Sum(h.cells[:0])
	return h
}

// Open reads the hand-in again, with the student's files that came beside it.
func (h *HandIn) Open() (p *parcel.Parcel, beside parcel.Files, err error) {
	p, _, err = h.open()
	beside = parcel.Files{}
	room := int64(parcel.MostFiles)
	for _, name := range sortedKeys(h.beside) {
		if opened, err := disk.Open(h.beside[name].onDisk, room); err == nil { // if it is left out, the cell that loads it says so
			beside[name], _ = io.ReadAll(opened)
			room -= opened.Size
			opened.Close()
		}
	}
	return p, beside, err
}

var (
	handInCall = regexp.MustCompile(`(?m)^[^/\n]*nnlab\.HandIn\(((?:\s*"(?:\\.|[^"\\\n])*"\s*,)+)\s*"`)
	quoted     = regexp.MustCompile(`"(?:\\.|[^"\\\n])*"`)
	and        = regexp.MustCompile(`\s+(?:&|and|\+|/)\s+|;`)
)

// signatureIn returns the names in the last call of HandIn.
func signatureIn(nb *ipynb.Notebook) (signature string) {
	for _, c := range nb.Cells {
		if call := handInCall.FindStringSubmatch(string(c.Source)); call != nil && c.Type == ipynb.Code {
			var names []string
			for _, text := range quoted.FindAllString(call[1], -1) {
				name, _ := strconv.Unquote(text) // what Go cannot read is no name
				names = append(names, name)
			}
			signature = strings.Join(names, " & ")
		}
	}
	return signature
}

// twoFullNames matches "Ann Lee, Bob Ray", and not "de Vries, Zoë".
var twoFullNames = regexp.MustCompile(`^(\p{Lu}\S* [^,]*[^,\s]), *(\p{Lu}\S* [^,]+)$`)

func splitNames(signature string) (names []string) {
	const mostNames = 6
	for _, part := range and.Split(signature, mostNames) {
		part = strings.Join(strings.Fields(fmt.Sprintf("%.100s", part)), " ")
		if two := twoFullNames.FindStringSubmatch(part); two != nil {
			names = append(names, two[1], two[2])
		} else if part != "" && !book.SameName(part, "Your Name") {
			names = append(names, part)
		}
	}
	return names
}
