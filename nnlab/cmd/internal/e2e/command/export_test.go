package command

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"

	"github.com/nnlab-go/course/nnlab/cmd/internal/e2e"
	"github.com/nnlab-go/course/nnlab/internal/testkit"
)

func exportIn(t *testing.T, folder string, args ...string) (said string, succeeded bool) {
	t.Helper()
	cmd := exec.CommandContext(t.Context(), e2e.Program(t), append([]string{"export"}, args...)...)
	cmd.Dir = folder
	out, err := cmd.CombinedOutput()
	return string(out), err == nil
}

func TestExportRunsAndLeavesTheNotebook(t *testing.T) {
	t.Parallel()
	folder := t.TempDir()
	path := filepath.Join(folder, "lab.ipynb")
	e2e.WriteNotebook(t, path, e2e.SetUp, "%%\nfmt.Println(6 * 7000)", "%%\nnnlab.Load(\"gone.csv\")", "%%\nfmt.Println(1)")
	e2e.Must(t, os.Symlink(path, filepath.Join(folder, "link.html")))
	before, _ := os.ReadFile(path)
	for out, want := range map[string]string{"lab.ipynb": "the notebook itself", "link.html": "the notebook itself", "lab.txt": "must end in .html, .pdf or .docx"} {
		if said, ok := exportIn(t, folder, "lab.ipynb", "-o", out); ok || !strings.Contains(said, want) {
			t.Errorf("to %s it said %q, want a failure with %q", out, said, want)
		}
	}
	said, ok := exportIn(t, folder, "lab.ipynb", "-o", "lab.html")
	testkit.Equal(t, "success without --run", ok, true)
	testkit.Contains(t, said, "never run")

	said, ok = exportIn(t, folder, "lab.ipynb", "--run", "-o", "lab.html")
	testkit.Equal(t, "success with a cell that fails", ok, false)
	testkit.Contains(t, said, "1 cell failed", "1 cell was never run")
	report, _ := os.ReadFile(filepath.Join(folder, "lab.html"))
	testkit.Contains(t, string(report), "42000", "in the folder .")
	after, _ := os.ReadFile(path)
	testkit.Equal(t, "the notebook", string(after), string(before))
}

func TestSolutionsExportCleanAndLive(t *testing.T) {
	t.Parallel()
	solutions, out := filepath.Join(e2e.Root(t), "notebooks", "solutions"), t.TempDir()
	jobs := [][]string{{".", "-o", out}}
	files, err := os.ReadDir(solutions)
	e2e.Must(t, err)
	for _, file := range files {
		jobs = append(jobs, []string{file.Name(), "-o", filepath.Join(out, "a.pdf")})
	}
	for _, args := range jobs {
		if said, ok := exportIn(t, solutions, args...); !ok || strings.Contains(said, "Note:") {
			t.Errorf("export %v said:\n%s", args, said)
		}
	}
	pages, _ := filepath.Glob(filepath.Join(out, "*.html"))
	testkit.Equal(t, "pages", len(pages), len(files)+1)

	// This browser has no network.
	b := e2e.StartBrowser(t)
	b.Do(chromedp.Navigate("file://"+filepath.Join(out, "index.html")), chromedp.Click(`a[href$="01-hopfield-lab.html"]`))
	b.WaitFor(`document.readyState == "complete" && document.querySelector("math")`)
	widgets := e2e.Evaluate[[]string](b, `[...document.querySelectorAll("[data-nnlab-widget]")].map(w => w.dataset.nnlabWidget + " " + w.dataset.nnlabNeeds)`)
	testkit.Contains(t, strings.Join(widgets, " "), "picture echarts", "player", "workbench")
	b.WaitFor(`!document.querySelector("[data-nnlab-widget]:not([data-nnlab-ready])")`)
	testkit.Equal(t, "errors in the page", b.Errors(), nil)
}
