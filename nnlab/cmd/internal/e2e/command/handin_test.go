package command

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/nnlab-go/course/nnlab/cmd/internal/e2e"
	"github.com/nnlab-go/course/nnlab/internal/testkit"
)

const handIn = "%%\nnnlab.HandIn(\"Zoë d'Ávila\", \"html\")"

// withoutAutosave drops JupyterLab's two-minute timer, so that only the cell can have saved the notebook.
const withoutAutosave = `{
	const wait = setTimeout;
	window.setTimeout = (f, delay, ...rest) => delay >= 120_000 ? 0 : wait(f, delay, ...rest);
}`

func TestAnUnsavedAnswerReachesTheReport(t *testing.T) {
	work := t.TempDir()
	e2e.WriteNotebook(t, filepath.Join(work, "my lab.ipynb"), e2e.SetUp, "%%\nnnlab.Show(nnlab.Digit(3), exercise.Hint(\"\"))\nnnlab.Save([]int{1}, \"mine.csv\")\n// answer:", handIn)
	b := e2e.StartBrowser(t)
	b.OnEveryPage(withoutAutosave)
	lab := e2e.StartLab(t, work)
	b.Open(lab, "my lab.ipynb")
	control := chromedp.KeyModifiers(chromedp.ModifierCtrl)
	typeInto := func(cell, keys string) {
		b.Do(chromedp.Click(`(//div[contains(@class,"jp-CodeCell")])[`+cell+`]//div[contains(@class,"cm-line")]`),
			chromedp.KeyEvent(kb.End, control), chromedp.KeyEvent(keys))
	}
	const shown = `document.querySelectorAll(".jp-CodeCell .jp-OutputArea")[2]`
	// The browser's cache tells files apart by their second, and here two reports can be made in one.
	madeAt := time.Now()
	download := func() string {
		b.WaitFor(shown + `.querySelector("a[download]")?.href.includes("/files/") && !document.querySelector(".lm-TabBar-tab.jp-mod-dirty")`)
		madeAt = madeAt.Add(time.Second)
		e2e.Must(t, os.Chtimes(filepath.Join(work, "Zoë d'Ávila - my lab.html"), madeAt, madeAt))
		return e2e.Evaluate[string](b, `(r => (r.open("GET", `+shown+`.querySelector("a").href, false), r.send(), r.response))(new XMLHttpRequest())`)
	}

	typeInto("2", " first thought")
	b.RunAll()
	report := download()
	testkit.Contains(t, report, "answer: first thought", "Zoë d&#39;Ávila", "data:image/png")
	testkit.Equal(t, "the report mentions its own making", strings.Contains(report, "Saving") || strings.Contains(report, "never run"), false)
	testkit.Contains(t, e2e.Evaluate[string](b, shown+".innerText"), "Download Zoë d'Ávila - my lab.html", "Download mine.csv", "0 of 1 checks passed")

	// Now with no Run All between the typing and the handing in.
	typeInto("2", " and second")
	typeInto("3", "")
	b.Do(chromedp.KeyEvent(kb.Enter, control))
	b.WaitFor(shown + `.innerText.includes("ready") && ` + shown + `.innerText.includes("whose outputs are old: 1")`)
	testkit.Contains(t, download(), "answer: first thought and second")

	b.Do(chromedp.Navigate(lab.Address("/nbconvert/html/my lab.ipynb")))
	b.WaitFor(`document.querySelector(".jp-OutputArea img")?.naturalWidth > 0`) // JupyterLab's own export shows figures too
}

func TestNothingIsMadeWithNoOneThere(t *testing.T) {
	work := t.TempDir()
	path := filepath.Join(work, "lab.ipynb")
	e2e.WriteNotebook(t, path, e2e.SetUp, handIn)
	out, err := exec.Command(e2e.Program(t), "run", path, "-o", path).CombinedOutput()
	saved, _ := os.ReadFile(path)
	if files, _ := os.ReadDir(work); err != nil || len(files) != 1 || strings.Contains(string(saved), "stderr") {
		t.Errorf("%v: %s\nleft %v and\n%s", err, out, files, saved)
	}
	testkit.Contains(t, string(saved), "No report was made")
}
