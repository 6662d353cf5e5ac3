package work

import (
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/chromedp/cdproto/storage"
	"github.com/chromedp/chromedp"

	"github.com/nnlab-go/course/nnlab/cmd/internal/class/workzip"
	"github.com/nnlab-go/course/nnlab/cmd/internal/e2e"
	"github.com/nnlab-go/course/nnlab/internal/testkit"
)

const (
	drawing = "%%\nnnlab.Show(pattern.Random(3, 3, 1), \"drawn\")"
	first   = "lab.panel.model.cells.get(0).sharedModel"
)

// course is a site of two notebooks, whose first cell says which edition they are.
type course struct {
	*e2e.Host
	t         *testing.T
	notebooks string
}

func publishCourse(t *testing.T) course {
	t.Helper()
	c := course{e2e.StartHost(t), t, t.TempDir()}
	c.publish("first edition")
	return c
}

func (c course) publish(edition string) {
	for _, name := range []string{"a.ipynb", "b.ipynb"} {
		e2e.WriteNotebook(c.t, filepath.Join(c.notebooks, name), "// "+edition+" of "+name)
	}
	e2e.Publish(c.t, filepath.Join(c.Folder, "course"), "--notebooks", c.notebooks)
}

func (c course) open(tab e2e.Tab, notebook string) e2e.Lite {
	return e2e.OpenLite(tab, c.Address("course"), notebook)
}

func typed(lab e2e.Lite) string { return e2e.Evaluate[string](lab, first+".getSource()") }

func typeAndWait(lab e2e.Lite, text string) {
	lab.Do(first+".setSource(%s)", text)
	lab.WaitFor("!lab.panel.model.dirty")
}

func downloadAll(lab e2e.Lite) []byte {
	return e2e.Evaluate[[]byte](lab, `lab.download(() => lab.press("Download all my work"))`)
}

func TestWorkIsNotLost(t *testing.T) {
	c, b := publishCourse(t), e2e.StartBrowser(t)
	lab := c.open(b, "a.ipynb")
	typeAndWait(lab, "// my answer")
	lab.Upload("mine.csv", []byte("x\n\xff\n"))

	c.publish("second edition")
	testkit.Equal(t, "a notebook that was not opened", typed(c.open(b, "b.ipynb")), "// second edition of b.ipynb")
	testkit.Equal(t, "the student's notebook", typed(c.open(b, "a.ipynb")), "// my answer")

	e2e.Must(t, os.Symlink("course", filepath.Join(c.Folder, "other")))
	testkit.Equal(t, "another course on the host", typed(e2e.OpenLite(b, c.Address("other"), "a.ipynb")), "// second edition of a.ipynb")

	lab = c.open(b, "a.ipynb")
	secondTab := c.open(b.NewTab(), "a.ipynb")
	typeAndWait(secondTab, "// from the second tab")
	lab.Do(first + ".setSource('// from the first tab')")
	lab.WaitFor(`lab.dialog.includes("has changed")`)
	testkit.Contains(t, string(lab.File("a.ipynb")), "from the second tab")
	lab.Do(`lab.press("Overwrite")`)
	lab.WaitFor("!lab.panel.model.dirty")

	archive := downloadAll(lab)

	small := e2e.StartBrowser(t)
	limitStorage(t, small, c, 300_000)
	elsewhere := c.open(small, "a.ipynb")
	elsewhere.Do(first + ".setSource('// typed with no room\\n' + Array.from({ length: 30_000 }, () => crypto.randomUUID()).join('\\n'))")
	elsewhere.WaitFor(`lab.dialog.includes("storage is full")`)
	elsewhere.Do(`document.querySelector(".jp-Dialog-footer button").click()`)
	rescued := downloadAll(elsewhere)
	limitStorage(t, small, c, 1e10)
	typeAndWait(elsewhere, "// begun elsewhere")

	elsewhere.Do(`lab.choose(document.querySelector("#nnlab-bar input"), "work.zip", %s)`, archive)
	elsewhere.WaitFor(`lab.dialog.includes("now called a-old.ipynb")`)
	testkit.Equal(t, "the restored notebook", typed(elsewhere), "// from the first tab")
	testkit.Contains(t, string(elsewhere.File("a-old.ipynb")), "begun elsewhere")
	testkit.Equal(t, "the upload", string(elsewhere.File("mine.csv")), "x\n\xff\n")

	local, zip := t.TempDir(), filepath.Join(t.TempDir(), "work.zip")
	e2e.Must(t, os.WriteFile(zip, rescued, 0o666))
	_, err := workzip.Restore(zip, local)
	e2e.Must(t, err)
	testkit.Equal(t, "what could not be saved is there", strings.Contains(e2e.Contents(t, local)["a.ipynb"], "typed with no room"), true)
}

func TestOnATabletTheLessonGetsTheRoom(t *testing.T) {
	c, b := publishCourse(t), e2e.StartBrowser(t)
	b.Resize(768, 1024)
	lab := c.open(b, "a.ipynb")
	lab.WaitFor("lab.app.shell.leftCollapsed")
	typeAndWait(lab, "// "+strings.Repeat("a long line ", 20))
	testkit.Equal(t, "the cell scrolls sideways", e2e.Evaluate[bool](lab, `(e => e.scrollWidth > e.clientWidth)(document.querySelector(".jp-Cell .cm-scroller"))`), false)
}

func TestADoubleClickGivesATextCellTheCursor(t *testing.T) {
	b := e2e.StartBrowser(t)
	publishCourse(t).open(b, "a.ipynb")
	b.AnswersInATextCell()
}

func TestALessonThatWasLeftGivesUpItsMemory(t *testing.T) {
	c, b := publishCourse(t), e2e.StartBrowser(t)
	left := c.open(b, "a.ipynb")
	testkit.Contains(t, left.Run(drawing), "drawn")
	left.Do(`window.visit = "first"`)
	place := e2e.Evaluate[string](b, "String(history.length)")

	next := c.open(b, "b.ipynb")
	next.Do(`window.visit = "second"`)
	next.Do("setTimeout(() => history.go(%s - history.length))", place)

	// A page that the browser has kept comes back with its variables.
	var visit string
	e2e.Must(t, e2e.Eventually("the first lesson", func() bool {
		var err error // there is no page to ask while it changes
		visit, err = chromedp.Run(b.Context, chromedp.Evaluate[string](`window.visit ?? "new"`))
		return err == nil && visit != "second"
	}))
	testkit.Equal(t, "the visit that Back leads to", visit, "new")
}

func TestALinkOpensItsLessonAloneAndAReloadKeepsIt(t *testing.T) {
	c, b := publishCourse(t), e2e.StartBrowser(t)
	const openFiles = `lab.app.restored.then(() => [...lab.app.shell.widgets("main")].map(tab => tab.context?.path).join())`
	for _, name := range []string{"a.ipynb", "b.ipynb"} {
		lab := c.open(b, name)
		testkit.Equal(t, "what the link opens", e2e.Evaluate[string](lab, openFiles), name)
		isRemembered := e2e.Script(`lab.app.serviceManager.workspaces.fetch("default").then(({ data }) => ("notebook:" + %s) in data)`, name)
		e2e.Must(t, e2e.Eventually("the saving of the layout", func() bool { return e2e.Evaluate[bool](lab, isRemembered) }))
	}
	b.Visit(e2e.Evaluate[string](b, "location.href"))
	e2e.Evaluate[string](b, e2e.SiteScript)
	b.WaitFor(e2e.Script("lab.isReady(%s)", "b.ipynb"))
	testkit.Equal(t, "what a reload opens", e2e.Evaluate[string](b, openFiles), "b.ipynb")
}

func limitStorage(t *testing.T, b *e2e.Browser, c course, bytes float64) {
	t.Helper()
	limit := storage.OverrideQuotaForOriginParams{Origin: strings.TrimSuffix(c.Address(""), "//"), QuotaSize: &bytes}
	_, err := chromedp.Call(b.Context, storage.OverrideQuotaForOrigin, limit)
	e2e.Must(t, err)
}

func breakOff(w http.ResponseWriter, _ *http.Request) bool {
	w.Header().Set("Content-Length", "1000")
	panic(http.ErrAbortHandler)
}

func TestDownloads(t *testing.T) {
	c, b := publishCourse(t), e2e.StartBrowser(t)
	lab := c.open(b, "a.ipynb")
	testkit.Equal(t, "the set-up", lab.Run(e2e.SetUp), "")

	const needsMore = "fmt.Println(big.NewInt(42))"
	for want, fault := range map[string]func(http.ResponseWriter, *http.Request) bool{
		"could not be downloaded: check your connection": breakOff,
		"published anew: reload this page":               func(w http.ResponseWriter, r *http.Request) bool { http.NotFound(w, r); return true },
	} {
		c.Interfere(fault)
		testkit.Contains(t, lab.Run("import \"math/big\"\n%%\n"+needsMore), want)
	}
	c.Interfere(nil)
	testkit.Equal(t, "a retry", lab.Run(needsMore), "42")
	testkit.Contains(t, lab.Run(drawing), "drawn")

	// The page now fetches the rest of what lessons need.
	lab.WaitFor(`document.body.innerText.includes("Works offline")`)
	c.Sent()
	lab = c.open(b, "b.ipynb")
	lab.Run(e2e.SetUp)
	testkit.Contains(t, lab.Run(drawing), "drawn")
	testkit.Equal(t, "fetched on a later visit", slices.Compact(c.Sent()), nil)

	c.Interfere(breakOff)
	lab = c.open(b, "a.ipynb")
	lab.Run(e2e.SetUp)
	testkit.Contains(t, lab.Run("import \""+e2e.Module+"/nnlab/kohonen\"\n%%\nvar _ kohonen.Config\nnnlab.Show(nnlab.Dataset(\"wages\"))"), "534")
}

func TestPlainHTTPAndScriptsInUploads(t *testing.T) {
	c, b := publishCourse(t), e2e.StartBrowser(t)
	lab := e2e.OpenLite(b, strings.Replace(c.Address("course"), "127.0.0.1", e2e.InsecureHost, 1), "a.ipynb")
	testkit.Equal(t, "the page is secure", e2e.Evaluate[bool](lab, "isSecureContext"), false)
	lab.Run(e2e.SetUp)
	testkit.Contains(t, lab.Run(drawing), "drawn")

	lab.Upload("theirs.ipynb", []byte(`{"nbformat": 4, "nbformat_minor": 5, "metadata": {"kernelspec": {"name": "nnlab", "display_name": "Go"}},
		"cells": [{"id": "a", "cell_type": "code", "source": "", "execution_count": 1, "metadata": {"trusted": true}, "outputs": [{"output_type": "display_data",
		"metadata": {}, "data": {"text/html": "<b>their output</b><script>window.itRan = true</script>"}}]}]}`))
	lab.Do(`lab.app.commands.execute("docmanager:open", { path: "theirs.ipynb" })`)
	lab.WaitFor(`document.body.innerText.includes("their output")`)
	testkit.Equal(t, "their script ran", e2e.Evaluate[bool](lab, "!!window.itRan"), false)
}
