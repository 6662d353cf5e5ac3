package marking

import (
	"bufio"
	"encoding/json"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/nnlab-go/course/nnlab/cmd/internal/e2e"
	"github.com/nnlab-go/course/nnlab/cmd/internal/ipynb"
	"github.com/nnlab-go/course/nnlab/internal/testkit"
)

// startReview returns the address of the page, which lasts until the test ends.
func startReview(t *testing.T, dir string) string {
	t.Helper()
	cmd := exec.Command(e2e.Program(t), "review", "out", "--no-browser")
	cmd.Dir = dir
	said, err := cmd.StdoutPipe()
	e2e.Must(t, err)
	e2e.Must(t, cmd.Start())
	t.Cleanup(func() { _ = cmd.Process.Signal(os.Interrupt); _ = cmd.Wait() })
	line, err := bufio.NewReader(said).ReadString('\n')
	e2e.Must(t, err)
	return strings.TrimSpace(strings.TrimPrefix(line, "The answers are at "))
}

func TestAWrittenAnswerIsMarkedByKeyboard(t *testing.T) {
	t.Parallel()
	const (
		markup = `<img src=x onerror="window.ran=1"><script>window.ran=1</script>`
		dot    = "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mNk+M9QDwADhgGAWjR9awAAAABJRU5ErkJggg=="
	)
	dir := t.TempDir()
	solution := ownLesson(t, dir)
	handIn := func(name, answer string) {
		p := answered(t, solution, name)
		p.write(answer)
		html, _ := json.Marshal(markup + `<img src="data:image/png;base64,` + dot + `">`)
		p.Cells[p.at(count)].Outputs = []ipynb.Output{{Type: ipynb.Display, Data: ipynb.Bundle{"text/html": html}}}
		p.save(filepath.Join(dir, "in", name, "wiring.ipynb"))
	}
	handIn("Ada <b>Bold", "Because. "+markup)
	handIn("Ben Plain", "Each pair once.")
	handIn("Cas Silent", "")
	nnlab(t, dir, markOwn...)
	address, b := startReview(t, dir), e2e.StartBrowser(t)
	b.Visit(address)
	b.WaitFor(`document.activeElement.className == "points" && [...document.querySelectorAll("article img")].some(img => img.naturalWidth)`)
	page := e2e.Evaluate[string](b, "document.body.innerText")
	testkit.Contains(t, page, "Why so many?", model, markup, "Each pair once.", "Not answered.")
	testkit.Equal(t, "names are shown", strings.Contains(page, "Ada") || strings.Contains(page, "Ben"), false)

	// The first answer gets a comment, and the second the same one by its letter.
	first := e2e.Evaluate[string](b, `document.activeElement.closest("article").innerText`)
	b.Do(chromedp.KeyEvent("2,5" + kb.Tab + "Say why <i>" + kb.Enter + "1a" + kb.Enter))
	want := map[string]string{"Ada <b>Bold": "5.5/6", "Ben Plain": "4/6", "Cas Silent": "3/6"}
	if strings.Contains(first, "Each pair") {
		want["Ada <b>Bold"], want["Ben Plain"] = "4/6", "5.5/6"
	}
	b.WaitFor(`document.getElementById("status").textContent == "Saved" && !document.querySelector(".waiting")`)
	e2e.Must(t, e2e.Eventually("the gradebook and feedback", func() bool {
		got, feedback := totals(table(t, dir, "out", "grades.csv")), e2e.Contents(t, filepath.Join(dir, "out", "feedback"))
		return got["Ada <b>Bold"] == want["Ada <b>Bold"] && got["Ben Plain"] == want["Ben Plain"] &&
			strings.Contains(feedback["Ben Plain.html"], "Say why &lt;i&gt;") && strings.Contains(feedback["Ada _b_Bold.html"], "Say why &lt;i&gt;")
	}))
	b.Do(chromedp.Click(`//input[@id="names"]`))
	b.WaitFor(`document.body.innerText.includes("Ada <b>Bold")`)
	testkit.Equal(t, "a student's script ran", e2e.Evaluate[bool](b, "!!window.ran"), false)
	testkit.Equal(t, "errors", b.Errors(), nil)
	testkit.Equal(t, "without the secret", e2e.Status(t, address[:strings.LastIndex(address[:len(address)-1], "/")]+"/questions"), http.StatusNotFound)

	handIn("Dee Late", "Sorry.")
	handIn("Ben Plain", "Each pair only once.")
	nnlab(t, dir, markOwn...)
	want["Dee Late"] = "3/3"
	grades := table(t, dir, "out", "grades.csv")
	testkit.Equal(t, "after late hand-ins", totals(grades), want)
	testkit.Equal(t, "flags", grades["Ben Plain"]["flags"], "1 (written): changed since it was marked")
}
