// Package handin exports a notebook from one of its own cells.
//
// A kernel cannot see what has been typed, and is not told when its notebook is
// renamed. So the cell shows a random word and has the browser save. The file in
// which that word turns up is the right notebook, and holds all that was typed before.
package handin

import (
	"bytes"
	"context"
	"crypto/rand"
	_ "embed"
	"errors"
	"fmt"
	"html"
	"net/url"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/nnlab-go/course/nnlab/cmd/internal/ipynb"
	"github.com/nnlab-go/course/nnlab/cmd/internal/report"
	"github.com/nnlab-go/course/nnlab/figure"
	"github.com/nnlab-go/course/nnlab/internal/disk"
	"github.com/nnlab-go/course/nnlab/internal/display"
	"github.com/nnlab-go/course/nnlab/internal/jobs"
	"github.com/nnlab-go/course/nnlab/render"
)

// patience is longer than JupyterLab takes to save of its own accord.
const patience = 150 * time.Second

//go:embed save.js
var saveScript string

// An Exporters function provides the exporter for a format.
type Exporters func(report.Format) (report.Exporter, error)

// By returns the job that exports the answers in the notebook of the running cell.
func By(exporterFor Exporters) func(jobs.Student) (jobs.Done, error) {
	return func(s jobs.Student) (jobs.Done, error) { return jobs.Done{}, exporterFor.handIn(s.Name, s.Format) }
}

func (exporterFor Exporters) handIn(name, format string) error {
	out := output(rand.Text())
	if err := out.show("Saving the notebook. If this line stays, press Ctrl + S (⌘ S on a Mac).", saver()); err != nil {
		return err
	}
	path, nb := awaitSave(string(out), ".", filepath.Dir(os.Getenv("JPY_SESSION_NAME")))
	if nb == nil {
		return errors.Join(out.show("No report was made.", ""),
			errors.New("the notebook was not saved, so the report could lack answers: run this cell again and press Ctrl + S; if you have moved the notebook, close and shut it down, and open it again"))
	}
	if err := out.show("Making the report …", ""); err != nil {
		return err
	}
	file := reportPath(path, name, format)
	notes, err := exporterFor.export(report.Source{Notebook: nb, Path: path}, name, file)
	if err != nil {
		return errors.Join(out.show("No report was made.", ""), fmt.Errorf("the export failed: %w", err))
	}
	lines := []string{"Your report is ready. Read it before you hand it in, and run this cell again after any change."}
	if tally := nb.Tally(); tally.Total > 0 {
		lines = append(lines, tally.String()+".")
	}
	for _, note := range notes {
		lines = append(lines, "⚠ "+note)
	}
	return out.show(strings.Join(lines, "\n"), links(append([]string{filepath.Base(file)}, spreadsheets(nb, filepath.Dir(path))...))+saver())
}

// export writes the report, and returns its notes.
func (exporterFor Exporters) export(source report.Source, author, file string) ([]string, error) {
	format := report.Format(filepath.Ext(file))
	exporter, err := exporterFor(format)
	if err != nil {
		return nil, err
	}
	exporter.Options = report.Options{Author: author, Answers: true}
	made, err := exporter.Report(context.Background(), source, format)
	if err != nil {
		return nil, err
	}
	return made.Notes, disk.Write(file, made.Content)
}

// An output is the cell's one display, by its random id.
type output string

func (o output) show(text, moreHTML string) error {
	words, err := render.HTML(figure.Say(text))
	return errors.Join(err, display.SendHTML(words+moreHTML, text, string(o), map[string]any{report.HandInKey: string(o)}))
}

// saver returns a script that saves the notebook.
func saver() string {
	return fmt.Sprintf(`<script data-id="%s">%s</script>`, rand.Text(), saveScript)
}

func links(files []string) (list string) {
	for _, name := range files {
		list += fmt.Sprintf(`<div class="tex2jax_ignore mathjax_ignore" style="margin:6px 0;font-weight:bold"><a href="./%s" download="%s">Download %[2]s</a></div>`,
			html.EscapeString(url.PathEscape(name)), html.EscapeString(name))
	}
	return list
}

// awaitSave waits for a notebook in one of the folders to be saved with word in it.
func awaitSave(word string, folders ...string) (path string, nb *ipynb.Notebook) {
	seen := map[version]bool{}
	for start := time.Now(); nb == nil && time.Since(start) < patience; {
		time.Sleep(100 * time.Millisecond)
		path, nb = savedWith(word, seen, folders...)
	}
	return path, nb
}

// A version is a file as it was saved once.
type version struct {
	path           string
	size, modified int64
}

// savedWith reads the notebooks that it has not seen, and returns one that holds word and is whole.
func savedWith(word string, seen map[version]bool, folders ...string) (string, *ipynb.Notebook) {
	for _, folder := range folders {
		for _, name := range ipynb.NamesIn(folder) {
			path, _ := filepath.Abs(filepath.Join(folder, name))
			info, err := os.Stat(path)
			if err != nil {
				continue
			}
			v := version{path, info.Size(), info.ModTime().UnixNano()}
			if seen[v] {
				continue
			}
			seen[v] = true
			if content, _ := os.ReadFile(path); bytes.Contains(content, []byte(word)) {
				if nb, err := ipynb.Read(path); err == nil {
					return path, nb
				}
			}
		}
	}
	return "", nil
}

// unfitForNames matches what some system or address cannot have in a file's name.
var unfitForNames = regexp.MustCompile(`[\pC/\\:*?"<>|#%]|^\.+`)

// reportPath never names an existing DOCX file, in which the student may have gone on writing.
func reportPath(notebook, name, format string) string {
	folder, file := filepath.Split(notebook)
	stem := folder + unfitForNames.ReplaceAllString(fmt.Sprintf("%.80s - %s", name, strings.TrimSuffix(file, ".ipynb")), "_")
	path := stem + "." + format
	for n := 2; format == "docx" && exists(path); n++ {
		path = fmt.Sprintf("%s (%d).%s", stem, n, format)
	}
	return path
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}

var savedTable = regexp.MustCompile(`nnlab\.Save\(.*"([^"/]+\.(?:xlsx|csv))"\)`)

// spreadsheets returns those that the notebook has saved beside itself.
func spreadsheets(nb *ipynb.Notebook, folder string) (names []string) {
	for _, cell := range nb.Cells {
		for _, match := range savedTable.FindAllStringSubmatch(string(cell.Source), -1) {
			if exists(filepath.Join(folder, match[1])) && !slices.Contains(names, match[1]) {
				names = append(names, match[1])
			}
		}
	}
	return names
}
