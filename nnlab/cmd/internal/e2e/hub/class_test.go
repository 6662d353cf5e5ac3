// Package hub tests a real JupyterHub, as its students.
package hub

import (
	"bytes"
	"fmt"
	"io/fs"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/nnlab-go/course/nnlab/cmd/internal/e2e"
	"github.com/nnlab-go/course/nnlab/cmd/internal/ipynb"
	"github.com/nnlab-go/course/nnlab/internal/handover"
	"github.com/nnlab-go/course/nnlab/internal/testkit"
)

func run(t *testing.T, s *e2e.Student, code string) string {
	t.Helper()
	outputs, err := s.Run(code)
	e2e.Must(t, err)
	return e2e.Text(outputs)
}

func get(t *testing.T, s *e2e.Student, address string) (status int, body string) {
	t.Helper()
	status, body, err := s.Request(http.MethodGet, address, "")
	e2e.Must(t, err)
	return status, body
}

func TestAClass(t *testing.T) {
	if os.Geteuid() != 0 || os.Getenv("CI") == "" || !e2e.Thorough {
		t.Skip("adds and removes Unix users and takes minutes, so it runs only as root with CI and NNLAB_THOROUGH set")
	}
	class := e2e.StartClass(t)
	ann, ben := class.Enroll(t, true), class.Enroll(t, true)
	for _, s := range []*e2e.Student{ann, ben} {
		e2e.Must(t, s.LogIn())
		e2e.Must(t, s.StartKernel())
	}
	t.Run("OnlyStudentsLogIn", func(t *testing.T) {
		outsider, forgetful := class.Enroll(t, false), class.Enroll(t, true)
		forgetful.Password = "wrong"
		testkit.Equal(t, "logins", []error{outsider.LogIn(), forgetful.LogIn()}, []error{e2e.ErrRefused, e2e.ErrRefused})
	})
	t.Run("FindsNotebooksWithoutSolutions", func(t *testing.T) { findsNotebooks(t, class, ann) })
	t.Run("GetsAFigureWithoutCompilingOrNetwork", func(t *testing.T) { getsAFigure(t, ann) })
	t.Run("InABrowser", func(t *testing.T) {
		s, b := class.Enroll(t, true), e2e.StartBrowser(t)
		hasLiveFigures(t, s, b)
		cannotBeUsedByAnothersPage(t, s, b, ben)
	})
	t.Run("MakesAReport", func(t *testing.T) {
		run(t, ann, "!nnlab export 00-welcome.ipynb -o report.pdf")
		_, report := get(t, ann, ann.Address("files/report.pdf"))
		testkit.Equal(t, "is a PDF", strings.HasPrefix(report, "%PDF"), true)
	})
	t.Run("CannotReadAnothersWork", func(t *testing.T) { cannotRead(t, class, ann, ben) })
	t.Run("CannotChangeWhatAnotherRuns", func(t *testing.T) { cannotChange(t, class, ann, ben) })
	t.Run("IsHeldToLimits", func(t *testing.T) { isHeldToLimits(t, ben, ann) })
	t.Run("NeedsSubdomainsToGoPublic", func(t *testing.T) { needsSubdomainsToGoPublic(t, class) })
	t.Run("ComesBackAfterASecondSetUp", func(t *testing.T) { comesBack(t, class, ann) })
}

func findsNotebooks(t *testing.T, class *e2e.Class, s *e2e.Student) {
	_, list := get(t, s, s.Address("api/contents"))
	testkit.Contains(t, list, "00-welcome.ipynb", "01-hopfield-lab.ipynb")
	_, lab := get(t, s, s.Address("api/contents/01-hopfield-lab.ipynb"))
	testkit.Contains(t, lab, "nnlab.Todo")
	testkit.Equal(t, "solutions", strings.Contains(list, "solutions") || strings.Contains(lab, "BEGIN SOLUTION"), false)
	testkit.Contains(t, run(t, s, "!nnlab init more --solutions"), "has no solutions")
	testkit.Equal(t, "other notebooks and tests", run(t, s, "!find "+class.Dir+"/cache -name '*.ipynb' -o -name '*_test.go'"), "")
	for _, asset := range []string{"nnlab.js", "echarts.js", handover.Engine + ".js"} {
		status, _ := get(t, s, s.Address("kernelspecs/nnlab/"+asset))
		testkit.Equal(t, asset, status, http.StatusOK)
	}
}

func getsAFigure(t *testing.T, s *e2e.Student) {
	testkit.Equal(t, "Go's network", run(t, s, "!go env GOPROXY"), "off")
	nb, err := ipynb.Read(filepath.Join(s.Home, "nnlab-work", "01-hopfield-lab.ipynb"))
	e2e.Must(t, err)
	cells := 0
	for figure := false; !figure; nb.Cells = nb.Cells[1:] {
		if nb.Cells[0].Type == ipynb.Code {
			outputs, err := s.Run(string(nb.Cells[0].Source))
			e2e.Must(t, err)
			figure = slices.ContainsFunc(outputs, e2e.IsFigure)
			cells++
		}
	}
	packages := map[fs.FileMode]int{} // by the type of file
	e2e.Must(t, filepath.WalkDir(filepath.Join(s.Home, ".cache", "go-build"), func(path string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		data, err := os.ReadFile(path)
		if bytes.HasPrefix(data, []byte("!<arch>")) {
			packages[entry.Type()]++
		}
		return err
	}))
	if own, shared := packages[0], packages[fs.ModeSymlink]; own > cells || shared == 0 {
		t.Errorf("%d cells compiled %d packages and have links to %d, want at most their own compiled", cells, own, shared)
	}
}

func hasLiveFigures(t *testing.T, s *e2e.Student, b *e2e.Browser) {
	e2e.Must(t, s.LogIn())
	e2e.WriteNotebook(t, filepath.Join(s.Home, "nnlab-work", "live.ipynb"), e2e.SetUp, `import "`+e2e.Module+`/nnlab/workspace"
import "`+e2e.Module+`/nnlab/hopfield"
%%
ws := workspace.NewHopfield(hopfield.Syllabus)
ws.InsertLayer("picture", 3, 3)
nnlab.Show(nnlab.Lines([]int{1, 2}, []int{1, 4}), ws.Workbench())`)
	e2e.Succeed(t, s.Home, "chown", s.Name, "nnlab-work/live.ipynb")
	b.Do(chromedp.Navigate(s.Address("lab/tree/live.ipynb")),
		chromedp.SendKeys(`//input[@name="username"]`, s.Name), chromedp.SendKeys(`//input[@name="password"]`, s.Password+kb.Enter),
		chromedp.WaitVisible(`//div[contains(@class, "jp-CodeCell")]`))
	b.WaitFor(`!document.querySelector("#jupyterlab-splash") && document.querySelector(".jp-Toolbar-kernelName")?.textContent.includes("Go (nnlab)")`)
	e2e.Must(t, e2e.Eventually("the page to join its kernel", func() bool {
		_, kernels := get(t, s, s.Address("api/kernels"))
		return strings.Contains(kernels, `"connections": 1`)
	}))
	b.RunAll()
	b.WaitFor(`document.querySelectorAll("[data-nnlab-ready]").length == 2`)
	b.Screenshot(filepath.Join(t.ArtifactDir(), "hub.png"))
}

// cannotBeUsedByAnothersPage takes the browser of a student who has logged in.
func cannotBeUsedByAnothersPage(t *testing.T, s *e2e.Student, b *e2e.Browser, other *e2e.Student) {
	tab, closeTab := chromedp.NewContext(b.Context) // the lab's tab would ask before it is left
	defer closeTab()
	b.Context = tab
	// JupyterHub lets a request of this mode through, so only the browser can keep the answer from the page.
	reads := func(address, text string) bool {
		b.WaitFor(`(window.answer = null, fetch("` + address + `", {credentials: "include", mode: "no-cors"}).then(r => r.text()).catch(String).then(text => window.answer = {text}))`)
		b.WaitFor(`window.answer`)
		return strings.Contains(e2e.Evaluate[string](b, `window.answer.text`), text)
	}
	// JupyterLab's page holds a token for all of the student's work.
	const token, script = "jupyter-config-data", "static/lab/bootstrap.js"
	b.Do(chromedp.Navigate(s.Address(script)))
	testkit.Equal(t, "the student's own page reads the work", reads(s.Address("lab"), token), true)

	b.Do(chromedp.Navigate(other.Address(script)))
	testkit.Equal(t, "origin", e2e.Evaluate[string](b, "origin"), other.Origin())
	testkit.Equal(t, "the other's page can make requests", reads(other.Address(script), "function"), true)
	for _, origin := range []string{s.Origin(), other.Origin()} {
		server := origin + "/user/" + s.Name
		testkit.Equal(t, "the other's page reads "+server, reads(server+"/lab", token), false)
	}
}

func needsSubdomainsToGoPublic(t *testing.T, class *e2e.Class) {
	settings := filepath.Join(class.Dir, "settings.py")
	usual, err := os.ReadFile(settings)
	e2e.Must(t, err)
	defer func() { e2e.Must(t, os.WriteFile(settings, usual, 0o600)) }()
	configured := func(lines string) string {
		e2e.Must(t, os.WriteFile(settings, []byte("c = get_config()\n"+lines), 0o600))
		said, err := exec.Command(filepath.Join(class.Dir, "start"), "--show-config").CombinedOutput() // it listens nowhere
		return fmt.Sprint(string(said), err)
	}
	const public = "c.JupyterHub.bind_url = 'https://:443'\n"
	testkit.Contains(t, configured(public), "an address of their own", "subdomain_host", "exit status 1")
	testkit.Contains(t, configured(public+"c.JupyterHub.subdomain_host = 'https://class.localhost'"), "cookie_host_prefix_enabled = True", "<nil>")
}

func cannotRead(t *testing.T, class *e2e.Class, owner, other *e2e.Student) {
	run(t, owner, "var mine string\nvar _ = nnlab.Keep(\"mine\", &mine)\n%%\nmine = \"my answer\"")
	run(t, owner, "!echo my answer > answer.txt")
	status, body := get(t, owner, owner.Address("api/contents/answer.txt"))
	testkit.Equal(t, "the owner's own request", status == http.StatusOK && strings.Contains(body, "my answer"), true)
	for _, path := range []string{"api/contents/answer.txt", "files/answer.txt", "api/kernels"} {
		status, body := get(t, other, owner.Address(path))
		testkit.Equal(t, path, []any{status, strings.Contains(body, "my answer")}, []any{http.StatusForbidden, false})
	}

	// On a TCP port, anyone could subscribe to a kernel's outputs.
	testkit.Contains(t, run(t, owner, `!cat "$JUPYTER_RUNTIME_DIR"/kernel-*.json`), `"transport": "ipc"`)
	private := strings.Fields(run(t, owner, `!ls -d "$PWD/answer.txt" "$GONB_TMP_DIR"/nnlab.kept "$GONB_TMP_DIR"/main.go "$HOME/.cache/go-build" "$HOME/.cache/nnlab/builds" "$JUPYTER_RUNTIME_DIR"/kernel-*`))
	if len(private) < 11 {
		t.Fatalf("want five paths, a connection file and its sockets, got %q", private)
	}
	for _, path := range append(private, filepath.Join(class.Dir, "state", "jupyterhub.sqlite")) {
		_, err := os.Stat(path)
		e2e.Must(t, err)
		testkit.Contains(t, run(t, other, "!ls -d "+path), "Permission denied")
	}
}

func cannotChange(t *testing.T, class *e2e.Class, owner, other *e2e.Student) {
	// Whatever the student may write to or owns, outside the student's own folders.
	const changeable = `!find %s -path "$HOME" -prune -o -path "$TMPDIR" -prune -o ! -type l \( -writable -o -user "$USER" \) -print 2>/dev/null; true`
	testkit.Equal(t, "changeable", run(t, other, strings.Replace(changeable, "%s", filepath.Dir(class.Dir)+` "$(go env GOROOT)"`, 1)), "")
	testkit.Contains(t, run(t, other, strings.Replace(changeable, "%s", `"$HOME/nnlab-work"`, 1)), "00-welcome.ipynb")

	// A student who writes through the links, or empties the cache, touches nobody else's.
	testkit.Contains(t, run(t, other, `!echo spoilt >> "$(find ~/.cache/go-build -type l -print -quit)"`), "Permission denied")
	before := run(t, owner, `!find ~/.cache/go-build -type l -xtype f | wc -l`)
	run(t, other, "!go clean -cache")
	testkit.Equal(t, "the other's cache", run(t, owner, `!find ~/.cache/go-build -type l -xtype f | wc -l`), before)
	testkit.Equal(t, "kept value", run(t, owner, "%%\nfmt.Println(mine)"), "my answer")
}

func comesBack(t *testing.T, class *e2e.Class, s *e2e.Student) {
	run(t, s, "!echo mine > 00-welcome.ipynb")
	program, temporary := run(t, s, "!which nnlab"), run(t, s, "!echo $TMPDIR")
	s.StopServer()
	e2e.Must(t, e2e.Eventually("the private folder to go", func() bool {
		_, err := os.Stat(temporary)
		return err != nil
	}))
	e2e.Succeed(t, "", program, "hub", class.Dir)
	testkit.Contains(t, e2e.Succeed(t, class.Dir, "cat", "settings.py"), "allowed_groups")
	e2e.Must(t, s.LogIn())
	e2e.Must(t, s.StartKernel())
	testkit.Equal(t, "the student's notebook", run(t, s, "!cat 00-welcome.ipynb"), "mine")
	testkit.Equal(t, "a cell", run(t, s, "%%\nfmt.Println(6 * 7)"), "42")
}
