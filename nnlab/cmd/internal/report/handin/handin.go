// Package handin exports a notebook from one of its own cells.
//
// A kernel cannot see what has been typed, and is not told when its notebook is
// renamed. So the cell shows a random word and has the browser save. The file in
// which that word turns up is the right notebook, and holds all that was typed before.
package handin

import (
	"bytes"
	"crypto/rand"
	_ "embed"
	"errors"
	"fmt"
	"html"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/nnlab-go/course/nnlab/cmd/internal/ipynb"
	"github.com/nnlab-go/course/nnlab/figure"
	"github.com/nnlab-go/course/nnlab/internal/backend"
	"github.com/nnlab-go/course/nnlab/internal/display"
	"github.com/nnlab-go/course/nnlab/internal/jobs"
	"github.com/nnlab-go/course/nnlab/render"
)

// OutputKey marks, in its metadata, the output of the cell, which is no part of a report.
const OutputKey = "nnlab_hand_in"

// patience is longer than JupyterLab takes to save of its own accord.
const patience = 150 * time.Second

//go:embed save.js
var saveScript string

// Run has the nnlab program export the answers in the notebook of the running cell.
func Run(s jobs.Student) (jobs.Done, error) { return jobs.Done{}, run(s.Name, s.Format) }

func run(name, format string) error {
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
	report := reportPath(path, name, format)
	said, err := export(path, name, report)
	if err != nil {
		return errors.Join(out.show("No report was made.", ""), fmt.Errorf("the export failed (%w): %s", err, bytes.TrimPrefix(bytes.TrimSpace(said), []byte("nnlab: "))))
	}
	lines := []string{"Your report is ready. Read it before you hand it in, and run this cell again after any change."}
	for line := range strings.Lines(string(said)) {
		if note, isNote := strings.CutPrefix(line, "Note: "); isNote {
			lines = append(lines, "⚠ "+strings.TrimSpace(note))
		} else if checks, isCount := strings.CutPrefix(line, path+": "); isCount {
			lines = append(lines, strings.TrimSpace(checks)+".")
		}
	}
	return out.show(strings.Join(lines, "\n"), links(append([]string{filepath.Base(report)}, spreadsheets(nb, filepath.Dir(path))...))+saver())
}

// export makes the report, and returns all that nnlab export says.
func export(notebook, author, report string) ([]byte, error) {
	return exec.Command(os.Getenv(backend.ProgramEnv), "export", "--answers", "--author="+author, "--out="+report, notebook).CombinedOutput()
}

// An output is the cell's one display, by its random id.
type output string

func (o output) show(text, moreHTML string) error {
	words, err := render.HTML(figure.Say(text))
	return errors.Join(err, display.SendHTML(words+moreHTML, text, string(o), map[string]any{OutputKey: string(o)}))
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
