package e2e

import (
	_ "embed"
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httptest"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"github.com/nnlab-go/course/nnlab/cmd/internal/ipynb"
)

//go:embed site.js
var siteFile string

// SiteScript is an expression that gives the lab of a published site window.lab, by which it is driven.
var SiteScript = strings.TrimSuffix(siteFile, ";\n")

// Publish runs "nnlab publish" into a folder, and returns what that says.
func Publish(t testing.TB, folder string, flags ...string) string {
	t.Helper()
	return Succeed(t, "", append([]string{Program(t), "publish", folder}, flags...)...)
}

// Host is a plain file server. Each of its folders is a site.
type Host struct {
	Folder string
	server *httptest.Server

	mutex     sync.Mutex
	sent      []string
	interfere func(http.ResponseWriter, *http.Request) (answered bool)
}

// StartHost serves an empty folder until the test ends.
func StartHost(t testing.TB) *Host {
	t.Helper()
	h := &Host{Folder: t.TempDir()}
	h.server = httptest.NewServer(http.HandlerFunc(h.serve))
	t.Cleanup(func() { h.server.CloseClientConnections(); h.server.Close() })
	return h
}

func (h *Host) serve(w http.ResponseWriter, r *http.Request) {
	h.mutex.Lock()
	interfere := h.interfere
	h.mutex.Unlock()
	if interfere != nil && interfere(w, r) {
		return
	}
	path := filepath.Join(h.Folder, r.URL.Path)
	if strings.HasSuffix(r.URL.Path, "/") {
		path = filepath.Join(path, "index.html")
	}
	file, err := os.Open(path)
	if err != nil {
		http.NotFound(w, r)
		return
	}
	defer file.Close()
	info, _ := file.Stat() // it is open
	http.ServeContent(w, r, path, info.ModTime(), file)
	if w.Header().Get("Content-Length") != "" {
		h.mutex.Lock()
		defer h.mutex.Unlock()
		h.sent = append(h.sent, r.URL.Path)
	}
}

// Interfere has a function see each request first, or with nil none.
func (h *Host) Interfere(f func(http.ResponseWriter, *http.Request) (answered bool)) {
	h.mutex.Lock()
	defer h.mutex.Unlock()
	h.interfere = f
}

// Sent returns the paths of the files whose content was sent since the last call.
func (h *Host) Sent() (paths []string) {
	h.mutex.Lock()
	defer h.mutex.Unlock()
	paths, h.sent = h.sent, nil
	return paths
}

// Address returns that of a site.
func (h *Host) Address(site string) string { return h.server.URL + "/" + site + "/" }

// Lite is the lab of a published site, in a tab.
type Lite struct{ Tab }

// OpenLite opens a notebook of the site at an address, and waits for its kernel.
func OpenLite(tab Tab, site, notebook string) Lite {
	tab.test().Helper()
	tab.Visit(site + "lab/index.html?path=" + url.QueryEscape(url.PathEscape(notebook)))
	Evaluate[string](tab, SiteScript)
	tab.WaitFor(Script("lab.isReady(%s)", notebook))
	return Lite{tab}
}

// Script fills in a JavaScript expression, with each value as JSON.
func Script(format string, values ...any) string {
	for i, value := range values {
		quoted, _ := json.Marshal(value)
		values[i] = quoted
	}
	return fmt.Sprintf(format, values...)
}

// Do evaluates a [Script], and waits for it.
func (l Lite) Do(format string, values ...any) {
	l.test().Helper()
	Evaluate[bool](l, "Promise.resolve("+Script(format, values...)+").then(() => true)")
}

// Run runs code, and returns the text of its outputs and errors.
func (l Lite) Run(code string) string {
	l.test().Helper()
	return Text(Evaluate[[]ipynb.Output](l, Script("lab.execute(%s)", code)))
}

// Upload puts a file in the list on the left, by its button.
func (l Lite) Upload(name string, content []byte) {
	l.test().Helper()
	l.Do(`(() => {
		const { click } = HTMLInputElement.prototype;
		HTMLInputElement.prototype.click = function () { HTMLInputElement.prototype.click = click; lab.choose(this, %s, %s) };
		document.querySelector(".jp-id-upload [title], .jp-id-upload[title]").click();
	})()`, name, content)
	l.WaitForFile(name)
}

// WaitForFile waits until the list on the left shows a name.
func (l Lite) WaitForFile(name string) {
	l.test().Helper()
	l.WaitFor(Script(`[...document.querySelectorAll(".jp-DirListing-itemText")].some(item => item.textContent == %s)`, name))
}

// File returns one of the student's files, as a download gives it.
func (l Lite) File(name string) []byte {
	l.test().Helper()
	return Evaluate[[]byte](l, Script("lab.app.serviceManager.contents.getDownloadUrl(%s).then(lab.fetch)", name))
}
