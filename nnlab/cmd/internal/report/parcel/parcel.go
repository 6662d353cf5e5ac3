// Package parcel is what a hand-in carries, so that it can be marked: the notebook, and
// the files that it names. They travel as a zip file inside the PDF, DOCX or HTML.
package parcel

import (
	"archive/zip"
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"maps"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/nnlab-go/course/nnlab/cmd/internal/ipynb"
)

// The limits on what is carried, in bytes.
const (
	MostFiles    = 10e6 // all of the student's files together
	MostNotebook = 30e6 // a larger one goes without its outputs
)

// Name is the name of the zip file.
const Name = "nnlab-hand-in.zip"

// Parcel is a student's work.
type Parcel struct {
	Notebook *ipynb.Notebook
	Files    Files
	Label
}

// Files holds contents by the path that the notebook uses, which may be absolute or lead out of its folder.
type Files map[string][]byte

// Label is what a parcel says of itself.
type Label struct {
	Author       string
	Made         time.Time
	NotebookName string
	LeftOut      []string `json:",omitempty"` // the files that did not fit
	Words        string   `json:",omitempty"` // a hash of a DOCX's text, as it was made
}

// contents is the zip file's list.
type contents struct {
	Version int
	Label
	Entries map[string]string // the entry of each file
}

const contentsName = "nnlab-hand-in.json"

// Of packs the notebook that is saved at a path.
func Of(nb *ipynb.Notebook, notebookPath, author string) *Parcel {
	p := &Parcel{Notebook: nb, Label: Label{Author: author, Made: time.Now().UTC(), NotebookName: filepath.Base(notebookPath)}}
	p.Files, p.LeftOut = FilesNamedIn(nb.Cells, filepath.Dir(notebookPath))
	return p
}

// Zip returns the parcel as a file. Unpacked by hand, it is a folder in which the notebook runs.
func (p *Parcel) Zip() ([]byte, error) {
	notebook, err := p.notebookFile()
	if err != nil {
		return nil, err
	}
	list, entries := contents{1, p.Label, map[string]string{}}, Files{p.NotebookName: notebook}
	for i, name := range slices.Sorted(maps.Keys(p.Files)) {
		list.Entries[name] = name
		if !filepath.IsLocal(name) {
			list.Entries[name] = fmt.Sprintf("elsewhere/%d/%s", i, path.Base(name))
		}
		entries[list.Entries[name]] = p.Files[name]
	}
	entries[contentsName], err = json.MarshalIndent(list, "", " ")
	if err != nil {
		return nil, err
	}
	return entries.Zip()
}

func (p *Parcel) notebookFile() ([]byte, error) {
	file, err := p.Notebook.Bytes()
	if len(file) <= MostNotebook {
		return file, err
	}
	bare := *p.Notebook
	bare.Cells = slices.Clone(bare.Cells)
	for i := range bare.Cells {
		bare.Cells[i].Outputs = bare.Cells[i].Outputs[:0]
	}
	return bare.Bytes()
}

// Zip returns a zip file of the files.
func (f Files) Zip() ([]byte, error) {
	var packed bytes.Buffer
	archive := zip.NewWriter(&packed)
	for _, name := range slices.Sorted(maps.Keys(f)) {
		entry, err := archive.Create(name)
		if err != nil {
			return nil, err
		}
		_, _ = entry.Write(f[name]) // Close returns the error
	}
	err := archive.Close()
	return packed.Bytes(), err
}

var errTooLarge = errors.New("it holds more than a hand-in may")

// unzip reads at most limit bytes, whatever the file says of its own size.
func unzip(file []byte, limit int64) (Files, error) {
	archive, err := zip.NewReader(bytes.NewReader(file), int64(len(file)))
	if err != nil {
		return nil, err
	}
	files := Files{}
	for _, entry := range archive.File {
		opened, err := entry.Open()
		if err != nil {
			return nil, err
		}
		files[entry.Name], err = io.ReadAll(io.LimitReader(opened, limit+1))
		limit -= int64(len(files[entry.Name]))
		if err != nil {
			return nil, err
		} else if limit < 0 {
			return nil, errTooLarge
		}
	}
	return files, nil
}

// Open reads what Zip wrote.
func Open(file []byte) (*Parcel, error) {
	entries, err := unzip(file, 2*(MostFiles+MostNotebook))
	if err != nil {
		return nil, err
	}
	var list contents
	if json.Unmarshal(entries[contentsName], &list) != nil {
		return nil, ErrNone
	} else if list.Version != 1 {
		return nil, errors.New("it was made by a newer nnlab")
	}
	p := &Parcel{Label: list.Label, Files: Files{}}
	size := 0
	for name, entry := range list.Entries {
		p.Files[name] = entries[entry]
		size += len(entries[entry])
	}
	if size > MostFiles {
		return nil, errTooLarge
	}
	p.Notebook, err = ipynb.Parse(list.NotebookName, entries[list.NotebookName])
	return p, err
}

// Says returns the sentence with which a report tells what it carries.
func (p *Parcel) Says() string {
	const mostNames = 12
	names := slices.Sorted(maps.Keys(p.Files))
	for i, name := range names {
		if path.IsAbs(name) {
			names[i] = path.Base(name)
		}
	}
	if len(names) > mostNames {
		names = append(names[:mostNames], fmt.Sprintf("%d more", len(names)-mostNames))
	}
	files := "any files that it loads"
	if len(names) > 0 {
		files = "the files that it loads: " + strings.Join(names, ", ")
	}
	return fmt.Sprintf("For marking, this file carries the notebook %s, and %s (up to %d MB). A printed or converted copy carries nothing.",
		p.NotebookName, files, int(MostFiles/1e6))
}
