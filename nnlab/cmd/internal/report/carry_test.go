package report

import (
	"archive/zip"
	"bytes"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/nnlab-go/course/nnlab/cmd/internal/e2e"
	"github.com/nnlab-go/course/nnlab/cmd/internal/ipynb"
	"github.com/nnlab-go/course/nnlab/cmd/internal/report/parcel"
	"github.com/nnlab-go/course/nnlab/figure"
	"github.com/nnlab-go/course/nnlab/internal/testkit"
)

func TestAHandInCarriesItsNotebookAndFiles(t *testing.T) {
	e, source := exporter(t, Options{Author: "Zoë & Sam", Answers: true}), handedOut(t)
	source.Major, source.Path = 4, filepath.Join(t.TempDir(), "lab.ipynb")
	source.Cells[5].Source = `nnlab.Load("my data.csv")`
	e2e.Must(t, os.WriteFile(filepath.Join(filepath.Dir(source.Path), "my data.csv"), []byte("a\n1\n"), 0o666))
	fromDOCX := func(file []byte) (*parcel.Parcel, error) {
		p, edited, err := parcel.FromDOCX(file)
		testkit.Equal(t, "edited", edited, false)
		_, edited, _ = parcel.FromDOCX(withTextReplaced(t, file, "answered", "answered, but now it is"))
		testkit.Equal(t, "edited in a word processor", edited, true)
		return p, err
	}
	for format, open := range map[Format]func([]byte) (*parcel.Parcel, error){PDF: parcel.FromPDF, HTML: parcel.FromHTML, DOCX: fromDOCX} {
		report, err := e.Report(t.Context(), source, format)
		e2e.Must(t, err)
		words, _ := readBack(t, report.Content, format)
		testkit.Contains(t, words, "carries the notebook lab.ipynb", "my data.csv (up to 10 MB)")
		p, err := open(report.Content)
		e2e.Must(t, err)
		testkit.Equal(t, "author", p.Author, "Zoë & Sam")
		testkit.Equal(t, "files", p.Files, parcel.Files{"my data.csv": []byte("a\n1\n")})
		testkit.Equal(t, "the answer", p.Notebook.Cells[5].Source, source.Cells[5].Source)
	}
	report, err := e.Report(t.Context(), solution(), HTML)
	e2e.Must(t, err)
	_, err = parcel.FromHTML(report.Content)
	testkit.Equal(t, "model answers carry nothing", errors.Is(err, parcel.ErrNone), true)
}

func withTextReplaced(t *testing.T, docx []byte, old, replacement string) []byte {
	t.Helper()
	archive, err := zip.NewReader(bytes.NewReader(docx), int64(len(docx)))
	e2e.Must(t, err)
	parts := parcel.Files{}
	for _, part := range archive.File {
		content, err := fs.ReadFile(archive, part.Name)
		e2e.Must(t, err)
		parts[part.Name] = bytes.ReplaceAll(content, []byte(old), []byte(replacement))
	}
	file, err := parts.Zip()
	e2e.Must(t, err)
	return file
}

func TestAnOutdatedVerdictIsNeitherShownNorCounted(t *testing.T) {
	verdict := shows(t, figure.Verdict{Exercise: "1.2", Outcome: figure.Passed}.Figure())
	verdict.Metadata = map[string]any{"nnlab_check": "correct", "nnlab_ran": "other code"}
	source := handedOut(t)
	source.Metadata["nnlab_checks"], source.Cells[5].Outputs = 2, []ipynb.Output{verdict}
	d := documentOf(source, Options{Answers: true})
	testkit.Equal(t, "count", d.Subtitle, "0 of 2 checks passed, 2 without a verdict")
	testkit.Contains(t, strings.Join(d.Notes, "\n"), "1 answer was changed after its check ran, under “1.2 Try”")
	lacks(t, strings.Join(texts(source, Options{Answers: true}), "\n"), "correct")
}

func TestFiguresSayWhoseTheyAre(t *testing.T) {
	source, table := handedOut(t), shows(t, figure.New(figure.Table{Rows: [][]any{{1}}}))
	source.Cells[3].Outputs, source.Cells[5].Outputs = []ipynb.Output{table}, []ipynb.Output{table}
	before, after, _ := strings.Cut(strings.Join(texts(source, Options{Answers: true}), "\n"), "1.2 Try")
	testkit.Contains(t, before, "From the lesson:")
	testkit.Contains(t, after, "From the student's own code:")
}

func TestNoPageEndsWithWhoseTheNextFigureIs(t *testing.T) {
	source := handedOut(t)
	for i := range 60 {
		answer := source.Cells[5]
		answer.Outputs = []ipynb.Output{shows(t, figure.New(figure.Table{Rows: slices.Repeat([][]any{{"row"}}, 1+i%7)}))}
		source.Cells = append(source.Cells, answer)
	}
	report, err := exporter(t, Options{Author: "Sam", Answers: true}).Report(t.Context(), source, PDF)
	e2e.Must(t, err)
	words, _ := readBack(t, report.Content, PDF)
	testkit.Contains(t, words, "own code: row", "row Sam ·")
	lacks(t, words, "own code: Sam ·")
}
