// Package manual follows docs/install.md on a machine that has nothing else.
package manual

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/nnlab-go/course/nnlab/cmd/internal/e2e"
	"github.com/nnlab-go/course/nnlab/cmd/internal/install"
	"github.com/nnlab-go/course/nnlab/internal/testkit"
)

// followThePage leaves a new home, a PATH with what the page installs, and micromamba
// where its installer puts it, which it returns.
func followThePage(t *testing.T) (micromamba string) {
	page, err := os.ReadFile(filepath.Join(e2e.Root(t), "docs", "install.md"))
	e2e.Must(t, err)
	apt := regexp.MustCompile(`sudo apt update\s+sudo apt install (.*)`).FindSubmatch(page)
	if apt == nil {
		t.Fatal("the page does not update apt and then install with it")
	}
	link := func(program, path string) {
		found, err := exec.LookPath(program)
		e2e.Must(t, err)
		e2e.Must(t, os.MkdirAll(filepath.Dir(path), 0o777))
		e2e.Must(t, os.Symlink(found, path))
	}
	home, bin := filepath.Join(t.TempDir(), "zoë"), t.TempDir()
	for program := range strings.FieldsSeq("go " + string(apt[1])) {
		link(program, filepath.Join(bin, program))
	}
	micromamba = filepath.Join(home, ".local", "bin", "micromamba")
	link("micromamba", micromamba)

	for _, name := range []string{"GOCACHE", "GOMODCACHE", "GOENV"} { // so that Go need not fetch and compile all again
		t.Setenv(name, e2e.Go(t, "env", name))
	}
	for _, name := range []string{"MAMBA_EXE", "CONDA_EXE", install.CondaEnv, install.GoEnv} {
		t.Setenv(name, "")
	}
	t.Setenv("HOME", home)
	t.Setenv("PATH", bin)
	return micromamba
}

func TestTheStepsEndInAHandInOfEachFormat(t *testing.T) {
	browser, work := e2e.StartBrowser(t), t.TempDir()
	e2e.StartKernel(t).Close() // provides what is linked to, while the PATH is the usual one
	e2e.NewCache(t, e2e.Compiled, "jupyter/downloads", "tools/go*", "tools/echarts*")
	micromamba := followThePage(t)

	starts := map[string]string{"pdf": "%PDF", "docx": "PK", "html": "<!DOCTYPE html>"}
	cells := []string{e2e.SetUp, "%%\nnnlab.Show(nnlab.Digit(3))", "!echo $NNLAB_CONDA > conda.txt"}
	for format := range starts {
		cells = append(cells, "%%\nnnlab.HandIn(\"Zoë\", \""+format+"\")")
	}
	e2e.WriteNotebook(t, filepath.Join(work, "lab.ipynb"), cells...)
	browser.Open(e2e.StartLab(t, work), "lab.ipynb")
	browser.RunAll()

	files := e2e.Contents(t, work)
	testkit.Equal(t, "the kernel's installer", strings.TrimSpace(files["conda.txt"]), micromamba)
	for format, start := range starts {
		if !strings.HasPrefix(files["Zoë - lab."+format], start) {
			t.Errorf("there is no report as %s, and the page says:\n%s", format, e2e.Evaluate[string](browser, "document.body.innerText"))
		}
	}
}
