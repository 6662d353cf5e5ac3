package main

import (
	"fmt"
	"net"
	"net/http"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/nnlab-go/course/nnlab/internal/labtest"
	"github.com/nnlab-go/course/nnlab/internal/testkit"
)

func status(t *testing.T, address string) int {
	t.Helper()
	client := http.Client{CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse }}
	response, err := client.Get(address)
	labtest.Must(t, err)
	response.Body.Close()
	return response.StatusCode
}

func TestLabServesOnAFreePortWithAToken(t *testing.T) {
	busy, err := net.Listen("tcp", "127.0.0.1:0")
	labtest.Must(t, err)
	defer busy.Close()
	// The user's own settings would turn the token off.
	own := t.TempDir()
	labtest.Must(t, os.WriteFile(filepath.Join(own, "jupyter_server_config.json"), []byte(`{"IdentityProvider": {"token": ""}}`), 0o666))
	before := contents(t, own)
	for name := range strings.FieldsSeq("JUPYTER_CONFIG_DIR JUPYTER_CONFIG_PATH JUPYTER_DATA_DIR JUPYTER_RUNTIME_DIR") {
		t.Setenv(name, own)
	}

	lab := labtest.StartLab(t, t.TempDir(), fmt.Sprint("--port=", busy.Addr().(*net.TCPAddr).Port))
	testkit.Contains(t, lab.Printed, "is busy")
	testkit.Equal(t, "address", lab.URL.Hostname()+lab.URL.Path, "127.0.0.1/lab/tree/00-welcome.ipynb")
	testkit.Equal(t, "with the token", status(t, lab.Address("/api/contents")), http.StatusOK)
	testkit.Equal(t, "without it", status(t, "http://"+lab.URL.Host+"/api/contents"), http.StatusForbidden)
	labtest.Must(t, lab.Stop())
	testkit.Equal(t, "the user's own folder", contents(t, own), before)
}

func TestLabShowsAFigureAndCtrlCStopsAll(t *testing.T) {
	t.Parallel()
	browser := labtest.StartBrowser(t)
	work := filepath.Join(t.TempDir(), "Zoë's work")
	labtest.WriteNotebook(t, filepath.Join(work, "mine.ipynb"), labtest.SetUp,
		"!echo $PPID > kernel.pid; cat \"$JUPYTER_RUNTIME_DIR\"/kernel-*.json > connection",
		"%%\nnnlab.Show(nnlab.Lines([]int{1, 2, 3}, []int{1, 4, 9}).Title(\"Squares\"))",
		"%%\nnnlab.Show(pattern.Random(4, 4).Noisy(10))",
		"%%\nfmt.Println(misspelt)")
	lab := labtest.StartLab(t, work)
	browser.Open(lab, "mine.ipynb")
	browser.RunAll()
	browser.WaitFor(`[...document.querySelectorAll(".jp-OutputArea img")].some(i => i.naturalWidth > 300 && i.alt.includes("Squares"))`)
	browser.WaitFor(`document.querySelector(".jp-Notebook").textContent.includes("undefined: misspelt")`)
	labtest.Evaluate[bool](browser, `!document.querySelector(".jp-Notebook-footer").scrollIntoView(false)`)
	browser.Screenshot(filepath.Join(t.ArtifactDir(), "lab.png"))

	complaints := labtest.Evaluate[[]string](browser, `[...document.querySelectorAll('[data-mime-type="application/vnd.jupyter.stderr"]')].map(e => e.textContent)`)
	if len(complaints) != 2 || strings.Count(complaints[0], "\n") > 2 || strings.Contains(strings.Join(complaints, ""), "main.go") {
		t.Fatalf("want two short errors, got %q", complaints)
	}
	testkit.Contains(t, complaints[0], "must be from 0 to 1", "line 2:  nnlab.Show(pattern.Random(4, 4).Noisy(10))")
	testkit.Equal(t, "prompts", labtest.Evaluate[int](browser, `document.querySelectorAll(".Toastify__toast, .jp-Dialog").length`), 0)
	testkit.Equal(t, "errors in the console", browser.Errors(), nil)

	testkit.Contains(t, contents(t, work)["connection"], `"transport": "ipc"`)
	kernel, err := strconv.Atoi(strings.TrimSpace(contents(t, work)["kernel.pid"]))
	labtest.Must(t, err)
	labtest.Must(t, syscall.Kill(kernel, 0)) // signal 0 only asks whether it is there
	labtest.Must(t, lab.Stop())
	for deadline := time.Now().Add(time.Minute); syscall.Kill(kernel, 0) == nil; time.Sleep(50 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatal("the kernel is still running")
		}
	}
}

func TestTheBrowserGetsAnAddressThatWorksOnce(t *testing.T) {
	address, err := redirectOnce(t.Context(), "http://127.0.0.1/?token=secret")
	labtest.Must(t, err)
	testkit.Equal(t, "shows the token", strings.Contains(address, "secret"), false)
	testkit.Equal(t, "statuses", []int{status(t, address+"x"), status(t, address), status(t, address)}, []int{http.StatusGone, http.StatusFound, http.StatusGone})
}
