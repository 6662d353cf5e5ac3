package report

import (
	"archive/zip"
	"bytes"
	"encoding/base64"
	"encoding/json"
	"encoding/xml"
	"errors"
	"fmt"
	"image"
	"image/png"
	"io"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/nnlab-go/course"
	"github.com/nnlab-go/course/nnlab/cmd/internal/e2e"
	"github.com/nnlab-go/course/nnlab/cmd/internal/install"
	"github.com/nnlab-go/course/nnlab/cmd/internal/ipynb"
	"github.com/nnlab-go/course/nnlab/figure"
	"github.com/nnlab-go/course/nnlab/internal/testkit"
	"github.com/nnlab-go/course/nnlab/internal/web"
	"github.com/nnlab-go/course/nnlab/render"
)

func exporter(t *testing.T, o Options) Exporter {
	t.Helper()
	if testing.Short() {
		t.Skip("needs pandoc and typst, which -short leaves out")
	}
	s, err := install.New(course.Source, io.Discard)
	e2e.Must(t, err)
	pandoc, pandocErr := s.Provide(t.Context(), install.Pandoc)
	typst, typstErr := s.Provide(t.Context(), install.Typst)
	e2e.Must(t, errors.Join(pandocErr, typstErr))
	return Exporter{Options: o, Pandoc: pandoc, Typst: typst, Scripts: func(html string) (string, []string) {
		tags, _ := web.Assets{}.Inline(html)
		return tags, nil
	}}
}

func markdown(text string) ipynb.Cell {
	return ipynb.Cell{Type: ipynb.Markdown, Source: ipynb.Text(text)}
}

func ran(code string, outputs ...ipynb.Output) ipynb.Cell {
	return ipynb.Cell{Type: ipynb.Code, Source: ipynb.Text(code), Count: []byte("1"), Outputs: outputs}
}

func prints(text string) ipynb.Output {
	return ipynb.Output{Type: ipynb.Stream, Name: "stdout", Text: (*ipynb.Text)(&text)}
}

func shows(t *testing.T, f figure.Figure) ipynb.Output {
	t.Helper()
	html, err := render.HTML(f)
	e2e.Must(t, err)
	form, _ := json.Marshal(html)
	return ipynb.Output{Type: ipynb.Display, Data: ipynb.Bundle{"text/html": form}}
}

func notebook(path string, cells ...ipynb.Cell) Source {
	for i := range cells {
		cells[i].ID = fmt.Sprint("c", i)
	}
	return Source{Notebook: &ipynb.Notebook{Cells: cells}, Path: path}
}

func lacks(t *testing.T, text string, unwanted ...string) {
	t.Helper()
	for _, piece := range unwanted {
		if strings.Contains(text, piece) {
			t.Errorf("found %q in:\n%.3000s", piece, text)
		}
	}
}

// readBack returns the words that a reader sees in a report, and the markup behind them.
func readBack(t *testing.T, file []byte, format Format) (words, inside string) {
	t.Helper()
	switch format {
	case HTML:
		_, inside, _ = strings.Cut(string(file), "<body>")
		words = textOf(parse(inside))
	case PDF:
		cmd := exec.Command("pdftotext", "-raw", "-", "-")
		if cmd.Stdin = bytes.NewReader(file); cmd.Err != nil {
			t.Skip("reading a PDF needs pdftotext")
		}
		text, err := cmd.Output()
		e2e.Must(t, err)
		words, inside = string(text), string(file)
	case DOCX:
		archive, err := zip.NewReader(bytes.NewReader(file), int64(len(file)))
		e2e.Must(t, err)
		body, err := fs.ReadFile(archive, "word/document.xml")
		e2e.Must(t, errors.Join(err, xml.Unmarshal(body, new(any))))
		words, inside = textOf(parse(strings.NewReplacer("</w:p>", " ", "<w:br />", " ").Replace(string(body)))), string(body)
	}
	return strings.Join(strings.Fields(words), " "), inside
}

// awkward is a notebook with all that tends to get lost or cut off.
func awkward(t *testing.T) Source {
	t.Helper()
	folder := t.TempDir()
	var picture bytes.Buffer
	e2e.Must(t, png.Encode(&picture, image.NewGray(image.Rect(0, 0, 300, 3000))))
	e2e.Must(t, os.WriteFile(filepath.Join(folder, "my drawing.png"), picture.Bytes(), 0o666))
	pasted := markdown("![](attachment:a.png) ![](my%20drawing.png) ![](gone.png) <img src='my drawing.png' width=20>")
	pasted.Attachments = fmt.Appendf(nil, `{"a.png": {"image/png": %q}}`, base64.StdEncoding.EncodeToString(picture.Bytes()))
	wide := figure.Table{Rows: [][]any{make([]any, 60)}}
	for i := range 60 {
		wide.Header, wide.Rows[0][i] = append(wide.Header, fmt.Sprint("col", i)), 1000+i
	}
	mistake := "there is no x.csv in the folder " + folder + " or /home/zoe/data"
	return notebook(filepath.Join(folder, "lab.ipynb"),
		markdown("# The lab\n\nSo $E = -\\frac{1}{2}\\sum_i a_i$ and ```\n\n```go\nnever closed"),
		markdown("## Łukasz’s part\n\nif a<b and b>c then <my answer> is ##...## #tag @you\n\n<table><tr><td>typed in a table</td></tr></table>\n\n$\\nosuch{x}$\n\n---\n\n> [next](02.ipynb) [up](#Nowhere)"),
		pasted,
		ran("x := 1 // "+strings.Repeat("long ", 40)+"tail\ny := \""+strings.Repeat("z", 300)+"\"",
			prints("\x1b[31mcosts $1 <i> $2\x1b[0m\n"), prints(strings.Repeat("0 ", 70)+"edge\n"+strings.Repeat("w", 400)+"\n"),
			shows(t, figure.New(wide).Title("a $wide$ <table>")),
			shows(t, figure.Verdict{Exercise: "1.1", Outcome: figure.Passed, Message: "one\ntwo"}.Figure()),
			shows(t, figure.Verdict{Exercise: "1.2", Outcome: figure.Failed}.Figure())),
		ran("load()", ipynb.Output{Type: ipynb.Error, ErrorText: &mistake}),
		ipynb.Cell{Type: ipynb.Code, Source: "forgotten()"})
}

func TestNothingIsLostInAnyFormat(t *testing.T) {
	const author = `Zoë $a$ <b> #x "Ö" \n *y*`
	e, source := exporter(t, Options{Author: author}), awkward(t)
	for format, marks := range map[Format][]string{
		HTML: {"<mfrac>", `src="data:image/png`},
		PDF:  {"NewCMMath", "/Image"},
		DOCX: {"<m:f>", "<pic:pic>", `"Passed"`, `"Failed"`, `"Legend"`},
	} {
		t.Run(string(format), func(t *testing.T) {
			t.Parallel()
			report, err := e.Report(t.Context(), source, format)
			e2e.Must(t, err)
			words, inside := readBack(t, report.Content, format)
			testkit.Contains(t, words, "The lab", author, "Łukasz’s part", "if a<b and b>c then <my answer> is ##...## #tag @you", "typed in a table",
				"never closed", "nosuch", "tail", "costs $1 <i> $2", "0 edge", "a $wide$ <table>", "col59", "1031", "1059", "1.1: correct. one two",
				"no x.csv in the folder . or ~/data", "missing picture: gone.png", "1 cell failed, under “Łukasz’s part”", "1 cell was never run")
			testkit.Equal(t, "letters of long words", strings.Count(words, "zzzzzzzzzz") > 25 && strings.Count(words, "wwwwwwwwww") > 35, true)
			testkit.Contains(t, inside, marks...)
			lacks(t, inside, filepath.Dir(source.Path), "02.ipynb")
			testkit.Equal(t, "notes", report.Notes, []string{
				"1 cell was never run, under “Łukasz’s part”.", "1 cell failed, under “Łukasz’s part”.",
				"A picture is missing or cannot be read: gone.png, under “Łukasz’s part”.",
				`The formula $\nosuch{x}$, under “Łukasz’s part”, cannot be typeset, and is shown as it was typed.`,
			})
		})
	}
}

func TestLongPrintKeepsItsLinesAndTabs(t *testing.T) {
	source := notebook("a.ipynb", ran("x", prints(strings.Repeat("line\n", 1001)+"a\tbé\tc")))
	report, err := exporter(t, Options{}).Report(t.Context(), source, DOCX)
	e2e.Must(t, err)
	words, inside := readBack(t, report.Content, DOCX)
	testkit.Equal(t, "lines", strings.Count(words, "line "), 1001)
	testkit.Contains(t, inside, "a       bé      c")
}

func TestASiteLinksItsPages(t *testing.T) {
	pages, err := exporter(t, Options{Title: "Our <course>"}).Site(t.Context(), []Source{
		notebook("one.ipynb", markdown("# First\n\nIt opens so.\n\nSee [there](./two%20%C3%A9.ipynb#The-end) and [away](three.ipynb).")),
		notebook("two é.ipynb", markdown("# Second\n\n## The end")),
	})
	e2e.Must(t, err)
	testkit.Equal(t, "pages", len(pages), 3)
	testkit.Contains(t, string(pages["index.html"].Content), "Our &lt;course&gt;", `href="./one.html">First`, "It opens so.", `href="./two%20%C3%A9.html">Second`)
	testkit.Contains(t, string(pages["one.html"].Content), `href="./two%20%C3%A9.html#The-end">there`, "and away.", `href="./index.html"`)
	testkit.Contains(t, string(pages["two é.html"].Content), `id="The-end"`)
}
