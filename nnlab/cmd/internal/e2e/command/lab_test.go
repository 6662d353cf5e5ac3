package command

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

	"github.com/nnlab-go/course/nnlab/cmd/internal/e2e"
	"github.com/nnlab-go/course/nnlab/internal/testkit"
)

func TestLabServesOnAFreePortWithAToken(t *testing.T) {
	busy, err := net.Listen("tcp", "127.0.0.1:0")
	e2e.Must(t, err)
	defer busy.Close()
	// The user's own settings would turn the token off.
	own := t.TempDir()
	e2e.Must(t, os.WriteFile(filepath.Join(own, "jupyter_server_config.json"), []byte(`{"IdentityProvider": {"token": ""}}`), 0o666))
	before := e2e.Contents(t, own)
	for name := range strings.FieldsSeq("JUPYTER_CONFIG_DIR JUPYTER_CONFIG_PATH JUPYTER_DATA_DIR JUPYTER_RUNTIME_DIR") {
		t.Setenv(name, own)
	}

	lab := e2e.StartLab(t, t.TempDir(), fmt.Sprint("--port=", busy.Addr().(*net.TCPAddr).Port))
	testkit.Contains(t, lab.Printed, "is busy")
	testkit.Equal(t, "address", lab.URL.Hostname()+lab.URL.Path, "127.0.0.1/lab/tree/00-welcome.ipynb")
	testkit.Equal(t, "with the token", e2e.Status(t, lab.Address("/api/contents")), http.StatusOK)
	testkit.Equal(t, "without it", e2e.Status(t, "http://"+lab.URL.Host+"/api/contents"), http.StatusForbidden)
	e2e.Must(t, lab.Stop())
	testkit.Equal(t, "the user's own folder", e2e.Contents(t, own), before)
}

func TestLabShowsAFigureAndCtrlCStopsAll(t *testing.T) {
	t.Parallel()
	browser := e2e.StartBrowser(t)
	work := filepath.Join(t.TempDir(), "Zoë's work")
	e2e.WriteNotebook(t, filepath.Join(work, "mine.ipynb"), e2e.SetUp,
		"!echo $PPID > kernel.pid; cat \"$JUPYTER_RUNTIME_DIR\"/kernel-*.json > connection",
		"%%\nnnlab.Show(nnlab.Lines([]int{1, 2, 3}, []int{1, 4, 9}).Title(\"Squares\"))",
		"%%\nnnlab.Show(pattern.Random(4, 4).Noisy(10))",
		"%%\nfmt.Println(misspelt)")
	lab := e2e.StartLab(t, work)
	browser.Open(lab, "mine.ipynb")
	browser.RunAll()
	browser.WaitFor(`[...document.querySelectorAll(".jp-OutputArea img")].some(i => i.naturalWidth > 300 && i.alt.includes("Squares"))`)
	browser.WaitFor(`document.querySelector(".jp-Notebook").textContent.includes("undefined: misspelt")`)
	e2e.Evaluate[bool](browser, `!document.querySelector(".jp-Notebook-footer").scrollIntoView(false)`)
	browser.Screenshot(filepath.Join(t.ArtifactDir(), "lab.png"))

	complaints := e2e.Evaluate[[]string](browser, `[...document.querySelectorAll('[data-mime-type="application/vnd.jupyter.stderr"]')].map(e => e.textContent)`)
	if len(complaints) != 2 || strings.Count(complaints[0], "\n") > 2 || strings.Contains(strings.Join(complaints, ""), "main.go") {
		t.Fatalf("want two short errors, got %q", complaints)
	}
	testkit.Contains(t, complaints[0], "must be from 0 to 1", "line 2:  nnlab.Show(pattern.Random(4, 4).Noisy(10))")
	testkit.Equal(t, "prompts", e2e.Evaluate[int](browser, `document.querySelectorAll(".Toastify__toast, .jp-Dialog").length`), 0)
	testkit.Equal(t, "errors in the console", browser.Errors(), nil)

	testkit.Contains(t, e2e.Contents(t, work)["connection"], `"transport": "ipc"`)
	kernel, err := strconv.Atoi(strings.TrimSpace(e2e.Contents(t, work)["kernel.pid"]))
	e2e.Must(t, err)
	e2e.Must(t, syscall.Kill(kernel, 0)) // signal 0 only asks whether it is there
	e2e.Must(t, lab.Stop())
	e2e.Must(t, e2e.Eventually("the kernel to end", func() bool { return syscall.Kill(kernel, 0) != nil }))
}
