// Package report turns notebooks into reports: HTML, PDF and DOCX, and static sites.
//
// A notebook becomes a document, a flat list of parts. Its Markdown becomes the HTML that
// JupyterLab would show, with formulas and pictures set apart. Pandoc reads the parts with
// layout/reader.lua and writes the format; for a PDF it writes typst. In HTML the
// outputs go round pandoc, so they stay alive. For paper they are first simplified.
package report

import (
	"bytes"
	"context"
	"embed"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"github.com/nnlab-go/course/nnlab/cmd/internal/ipynb"
)

//go:embed layout
var layout embed.FS

// Format is the ending of a report's name.
type Format string

// The formats.
const (
	HTML Format = ".html"
	PDF  Format = ".pdf"
	DOCX Format = ".docx"
)

var writers = map[Format]func(*job) ([]byte, error){HTML: (*job).html, PDF: (*job).pdf, DOCX: (*job).docx}

// FormatOf returns the format that a file's name asks for.
func FormatOf(path string) (Format, error) {
	format := Format(strings.ToLower(filepath.Ext(path)))
	if writers[format] == nil {
		return "", fmt.Errorf("cannot export to %q: the name must end in .html, .pdf or .docx", path)
	}
	return format, nil
}

// Options says what goes into a report.
type Options struct {
	Title, Author   string
	NoCode, Answers bool
}

// Source is a notebook and its path, beside which its pictures are.
type Source struct {
	*ipynb.Notebook
	Path string
}

// Exporter makes reports.
type Exporter struct {
	Options
	Pandoc, Typst string // the programs; only a PDF needs Typst
	// Scripts returns the tags that bring the outputs in a page to life.
	Scripts func(html string) (tags string, missing []string)
	// Run, if it is set, runs those programs in a folder, where there are no processes.
	Run func(ctx context.Context, folder, program string, args ...string) (out []byte, remarks string, err error)
	// RunAddress, if it is set, says where a site's notebook can be run.
	RunAddress func(notebook string) string
}

// Report is a finished file, and what its author should know before handing it in.
type Report struct {
	Content []byte
	Notes   []string
}

// Report makes a report of one notebook.
func (e Exporter) Report(ctx context.Context, source Source, format Format) (Report, error) {
	return e.write(ctx, documentOf(source, e.Options), format)
}

// A job is the making of one report, in a temporary folder.
type job struct {
	Exporter
	*document
	ctx      context.Context
	scratch  string
	files    int      // the pictures so far
	embedded []string // for HTML: what stands for a picture, its data URL, and so on in pairs
	paints   []paint
}

func (e Exporter) write(ctx context.Context, d *document, format Format) (Report, error) {
	scratch, err := os.MkdirTemp("", "nnlab-export-")
	if err != nil {
		return Report{}, err
	}
	defer os.RemoveAll(scratch)
	files, _ := fs.Sub(layout, "layout") // fails only on a bad name
	if err := os.CopyFS(scratch, files); err != nil {
		return Report{}, err
	}
	d.Format, d.Refused = format, map[string]bool{}
	content, err := writers[format](&job{Exporter: e, document: d, ctx: ctx, scratch: scratch})
	return Report{content, d.Notes}, err
}

func (j *job) put(name string, content []byte) error {
	return os.WriteFile(filepath.Join(j.scratch, name), content, 0o600)
}

// read returns prose or an output as HTML whose formulas and pictures are ready for the format.
func (j *job) read(p part) (*html.Node, error) {
	var root *html.Node
	if p.Kind == prose {
		root = readMarkdown(p.Text, p.Lesson) // a student's quotes may be code
	} else {
		root = parse(p.Text)
	}
	if p.Kind == shown && j.Format != HTML {
		j.noteWhatOnlyABrowserDraws(root, p.place)
	}
	err := j.placePictures(root, p)
	j.setFormulas(root, p.place)
	if p.Kind == prose || j.Format != HTML && !ignoresMaths.MatchString(p.Text) { // nnlab's own outputs need neither
		j.spellOutLooks(root, look{})
		for _, table := range all(root, atom.Table) {
			padFirstRow(table)
		}
	}
	return root, err
}

// pandoc converts the document, and notes what it could not.
func (j *job) pandoc(args ...string) ([]byte, error) {
	input, err := json.Marshal(j.document)
	if err := errors.Join(err, j.put("document.json", input)); err != nil {
		return nil, err
	}
	// With a data folder of its own, pandoc ignores the user's templates.
	out, remarks, err := j.run(j.Pandoc, append(args, "--data-dir=.", "--from=reader.lua", "--wrap=none", "--output=-", "document.json")...)
	for line := range strings.Lines(remarks) {
		if note, ours := strings.CutPrefix(strings.TrimSpace(line), "note: "); ours {
			j.note("%s", note)
		}
	}
	return out, err
}

func (j *job) run(program string, args ...string) (out []byte, remarks string, err error) {
	run := j.Run
	if run == nil {
		run = runProcess
	}
	out, remarks, err = run(j.ctx, j.scratch, program, args...)
	if err != nil {
		err = fmt.Errorf("%s failed (%w):\n%.1000s", filepath.Base(program), err, strings.TrimSpace(remarks))
	}
	return out, remarks, err
}

func runProcess(ctx context.Context, folder, program string, args ...string) (out []byte, remarks string, err error) {
	cmd := exec.CommandContext(ctx, program, args...)
	var stderr bytes.Buffer
	cmd.Dir, cmd.Stderr = folder, &stderr
	out, err = cmd.Output()
	return out, stderr.String(), err
}
