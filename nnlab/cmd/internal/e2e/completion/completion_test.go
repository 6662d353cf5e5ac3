// Package completion tests a student's first minutes in JupyterLab.
package completion

import (
	"fmt"
	"path/filepath"
	"regexp"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
	"github.com/gofrs/flock"

	"github.com/nnlab-go/course/nnlab/cmd/internal/e2e"
)

// holdUpGopls takes the lock under which gopls is built, as another nnlab would that was building it.
func holdUpGopls(t *testing.T) (release func() error) {
	e2e.Must(t, e2e.StartLab(t, t.TempDir()).Stop()) // provides JupyterLab
	cache := e2e.NewCache(t, e2e.Compiled, "jupyter", "tools/go-*", "tools/gonb-*", "tools/goimports-*", "tools/echarts*", "tools/*-from-*")
	version := regexp.MustCompile(`source (\w+)`).FindStringSubmatch(e2e.Succeed(t, "", e2e.Program(t), "--version"))[1]
	script := e2e.Succeed(t, cache, "cat", "versions/"+version+"/completion/gopls")
	lock := flock.New(filepath.Join(cache, "locks", "tools-"+regexp.MustCompile(`gopls-\w+`).FindString(script)+"-gopls"))
	e2e.Must(t, lock.Lock())
	return lock.Close
}

const idle = `document.querySelector('.jp-Notebook-ExecutionIndicator[data-status="idle"]')`

// countReplies counts the kernel's answers to Tab and Shift+Tab.
const countReplies = `window.replies = 0;
window.WebSocket = class extends WebSocket {
	constructor(...address) {
		super(...address);
		this.addEventListener("message", ({data}) => {
			const text = typeof data == "string" ? data : new TextDecoder().decode(data);
			if (/"(complete|inspect)_reply"/.test(text)) replies++;
		});
	}
}`

func startBrowser(t *testing.T) *e2e.Browser {
	browser := e2e.StartBrowser(t)
	browser.OnEveryPage(countReplies)
	return browser
}

func TestStatusCompletionAndHelp(t *testing.T) {
	browser := startBrowser(t)
	release := holdUpGopls(t)
	work := t.TempDir()
	cells := []string{e2e.SetUp, "%%\nnnlab.Show(pattern.Random(2, 2))"}
	e2e.WriteNotebook(t, filepath.Join(work, "mine.ipynb"), cells...)
	lab := e2e.StartLab(t, work)
	browser.Open(lab, "mine.ipynb")
	browser.WaitFor(idle)
	browser.RunAll()

	// press puts the cursor so many places before the end of the last cell, and presses Tab.
	press := func(back int, modifiers ...chromedp.KeyOption) {
		browser.Do(chromedp.KeyEvent(kb.Escape), chromedp.Click(`(//div[@class="cm-line"])[last()]`), chromedp.KeyEvent(kb.End))
		for range back {
			browser.Do(chromedp.KeyEvent(kb.ArrowLeft))
		}
		browser.Do(chromedp.KeyEvent(kb.Tab, modifiers...))
	}
	askAndWait := func(ask func()) {
		before := e2e.Evaluate[int](browser, "replies")
		browser.Insist(ask, fmt.Sprintf("replies > %d", before))
		browser.WaitFor(idle)
	}
	// Until gopls is ready the answers are empty, so ask again now and then.
	shows := func(selector, text string, ask func()) {
		t.Helper()
		browser.Insist(func() { askAndWait(ask) }, `document.querySelector("`+selector+`")?.textContent.includes("`+text+`")`)
	}
	help := func() { press(len("dom(2, 2))"), chromedp.KeyModifiers(chromedp.ModifierShift)) }
	complete := func() { press(len("Random(2, 2))")) }

	// Without gopls there is no help, and the kernel goes on working.
	askAndWait(help)
	browser.RunAll()
	e2e.Must(t, release())
	shows(".jp-Tooltip", "func pattern.Random(", help)
	shows(".jp-Completer", "Draw", complete)
	browser.Screenshot(filepath.Join(t.ArtifactDir(), "completion.png"))

	// A kernel that starts now has gopls from the beginning.
	e2e.Must(t, lab.Stop())
	browser, work = startBrowser(t), t.TempDir()
	e2e.WriteNotebook(t, filepath.Join(work, "next.ipynb"), cells...)
	browser.Open(e2e.StartLab(t, work), "next.ipynb")
	browser.RunAll()
	shows(".jp-Completer", "Draw", complete)
}
