package pages

import (
	"path/filepath"
	"strconv"
	"testing"
	"time"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/nnlab-go/course/nnlab/cmd/internal/e2e"
)

func TestSlipsInJupyterLab(t *testing.T) {
	b, work := openTab(t), t.TempDir()
	e2e.WriteNotebook(t, filepath.Join(work, "slips.ipynb"), e2e.SetUp, "%%")
	b.Open(e2e.StartLab(t, work), "slips.ipynb")
	b.RunAll()

	// run types over the second cell, and runs it.
	run := func(code string) {
		b.Do(chromedp.Focus(`(//div[contains(@class, "cm-content")])[2]`))
		b.Do(chromedp.KeyEvent("a", chromedp.KeyModifiers(chromedp.ModifierCtrl)))
		b.expect(`document.execCommand("insertText", false, ` + strconv.Quote(code) + `)`)
		b.Do(chromedp.KeyEvent(kb.Enter, chromedp.KeyModifiers(chromedp.ModifierCtrl)))
	}
	shows := func(text string) {
		t.Helper()
		b.WaitFor(nth(".jp-OutputArea", 1) + `.textContent.includes(` + strconv.Quote(text) + `)`)
	}

	run("var mine = 6\n%%\nvar start = 7\n\n%%\nnnlab.Show(\"it is\", mine*start)\nspare := 1")
	shows("it is 42")
	shows("Line 7 makes spare, but nothing uses it.")
	b.Screenshot(filepath.Join(t.ArtifactDir(), "note.png"))

	// JupyterLab says which cell this is, so its earlier declaration is gone.
	run("nnlab.Show(mine)")
	shows("mine was made by lines that this cell no longer has")
	b.expect(`getComputedStyle(document.querySelector(".jp-OutputArea-output pre")).wordBreak == "normal"`)
	b.Screenshot(filepath.Join(t.ArtifactDir(), "error.png"))

	for _, flood := range []struct{ statement, notice string }{
		{`fmt.Println("step", i)`, "This cell has printed as much as the page will show"},
		{`nnlab.Show(pattern.Random(2, 2))`, "This cell has shown as much as the page will hold"},
	} {
		run("%%\ni := 0\nfor i < 10 {\n" + flood.statement + "\n}")
		shows(flood.notice)
		pressed := time.Now()
		b.click(`document.querySelector('[data-command="notebook:interrupt-kernel"]')`)
		shows("the cell was interrupted")
		t.Logf("%s stopped after %v", flood.statement, time.Since(pressed))
		b.expect(nth(".jp-OutputArea", 1) + `.querySelectorAll(".jp-OutputArea-child").length <= 506`) // 500, the last 3, two notes and the error
	}
	run("%%\nnnlab.Show(\"still here\")")
	shows("still here")
}
