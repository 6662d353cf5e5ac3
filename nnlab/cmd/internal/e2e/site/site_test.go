package site

import (
	"compress/gzip"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/nnlab-go/course/data"
	"github.com/nnlab-go/course/nnlab/cmd/internal/e2e"
	"github.com/nnlab-go/course/nnlab/cmd/internal/ipynb"
	"github.com/nnlab-go/course/nnlab/internal/lists"
	"github.com/nnlab-go/course/nnlab/internal/testkit"
)

// holders returns, for each text, the files of a site that hold it, packed or not.
func holders(t *testing.T, site string, texts ...string) map[string][]string {
	t.Helper()
	found := map[string][]string{}
	for name, content := range e2e.Contents(t, site) {
		if len(content) > 25_000_000 {
			t.Errorf("%s has %d bytes", name, len(content))
		}
		if packed, err := gzip.NewReader(strings.NewReader(content)); err == nil {
			unpacked, err := io.ReadAll(packed)
			e2e.Must(t, err)
			content = string(unpacked)
		}
		for _, text := range texts {
			if strings.Contains(content, text) {
				found[text] = append(found[text], name)
			}
		}
	}
	return found
}

func lastRow(t *testing.T, table string) string {
	t.Helper()
	content, err := data.Files.ReadFile(table)
	e2e.Must(t, err)
	rows := strings.Split(strings.TrimSpace(string(content)), "\n")
	return rows[len(rows)-1]
}

func TestTheCourseIsPublishedWithoutWhatMustNotBePassedOn(t *testing.T) {
	host := e2e.StartHost(t)
	site := filepath.Join(host.Folder, "psy", "course")
	e2e.Publish(t, site)

	solution, _ := e2e.Read(t, filepath.Join(e2e.Root(t), "notebooks/solutions/01-hopfield-lab.ipynb"))
	var answer string
	for _, cell := range solution.Cells {
		if _, written, found := strings.Cut(string(cell.Source), "<!-- BEGIN SOLUTION -->"); found {
			answer = regexp.MustCompile(`[a-z ]{40}`).FindString(written) + answer
		}
	}
	answer = answer[:40]
	twins, wages := lastRow(t, data.Unlicensed), lastRow(t, "wages_cps1985.csv")
	found := holders(t, site, answer, "END SOLUTION -->\\n", twins, wages, e2e.Root(t)+"/")
	if len(found[wages]) == 0 {
		t.Error("the search does not find a table that is there")
	}
	delete(found, wages)
	testkit.Equal(t, "leaks", found, map[string][]string{})

	licences, err := os.ReadFile(filepath.Join(site, "licences.txt"))
	e2e.Must(t, err)
	testkit.Contains(t, string(licences), "The Go Authors", "JupyterLite Contributors", "GNU GENERAL PUBLIC LICENSE", "Apache License",
		"gonum.org/v1/plot", "excelize", "Libertinus", "NewComputerModernMath", "pandoc-wasm")

	b := e2e.StartBrowser(t)
	b.Visit(host.Address("psy/course"))
	links := e2e.Evaluate[[]string](b, `[...document.querySelectorAll(".ways a")].map(a => a.textContent + " " + a.getAttribute("href"))`)
	var want []string
	for _, name := range e2e.Notebooks(t, "notebooks") {
		want = append(want, "Read ./"+strings.TrimSuffix(name, "ipynb")+"html", "Run ./lab/index.html?path="+name)
	}
	testkit.Equal(t, "the front page's links", links, want)
}

func TestPublishLeavesOtherFoldersAlone(t *testing.T) {
	folder := t.TempDir()
	e2e.Must(t, os.WriteFile(filepath.Join(folder, "index.html"), []byte("mine"), 0o666))
	for want, args := range map[string][]string{
		"holds other files":               {folder},
		"no folder that has notebooks in": {t.TempDir(), "--notebooks", folder},
		`there is no "absent"`:            {t.TempDir(), "--notebooks", filepath.Join(folder, "absent")},
	} {
		said, err := exec.Command(e2e.Program(t), append([]string{"publish"}, args...)...).CombinedOutput()
		testkit.Equal(t, "it failed", err != nil, true)
		testkit.Contains(t, string(said), want)
	}
	testkit.Equal(t, "the folder", e2e.Contents(t, folder), map[string]string{"index.html": "mine"})
}

func TestCells(t *testing.T) {
	host, own := e2e.StartHost(t), t.TempDir()
	e2e.WriteNotebook(t, filepath.Join(own, "100% mine.ipynb"), e2e.SetUp, "%%\n// BEGIN SOLUTION\nfmt.Println(\"the answer\")\n// END SOLUTION")
	e2e.Must(t, os.WriteFile(filepath.Join(own, "scores.csv"), []byte("a,b\n1,2\n3,4\n"), 0o666))
	e2e.Must(t, os.WriteFile(filepath.Join(own, ".secret"), nil, 0o666))
	testkit.Contains(t, e2e.Publish(t, filepath.Join(host.Folder, "own"), "--notebooks", own), "its student copy is published", "2 files")
	lab := e2e.OpenLite(e2e.StartBrowser(t), host.Address("own"), "100% mine.ipynb")
	testkit.Equal(t, "the answer is there", strings.Contains(string(lab.File("100% mine.ipynb")), "the answer"), false)

	lab.Run(e2e.SetUp + "\nvar count = 1\nvar _ = nnlab.Keep(\"count\", &count)")
	for _, c := range [][]string{
		{"count++\nspare := 3\nfmt.Println(count, rand.IntN(1))", "2 0\n", "makes spare, but nothing uses it"},
		{"list := []int{1}\nfmt.Println(list[count])", "no position 2 in a list of 1", "line 2:  fmt.Println(list[count])"},
		{"fmt.Println(Count)", "There is a count: capitals count"},
		{"go func() { panic(\"no\") }()\nselect {}", "no\n    line 1:"},
		{"select {}", "waits for something that can never happen"},
		{"func f(n int) int { return f(n+1) + 1 }\n%%\nf(1)", "calls itself without end"},
		{"count = 9\nfmt.Println(len(make([]byte, 1500_000_000)))", "needs more memory"},
		{"import \"net/smtp\"\n%%\nsmtp.Dial(\"\")", "no package net/smtp", "line 1:"},
		{"!go get example.com/x", "command for the terminal, which cannot work in the browser"},
		{"%%bash\nls", "%%bash cannot work in the browser"},
		{"%test\nfunc TestIt(t *testing.T) { t.Log(count) }", "--- PASS: TestIt"},
		{"%%writefile note.txt\nwritten", ""},
		{"%env WORD set\n%args \"a b\"\nnote, _ := os.ReadFile(\"note.txt\")\nfmt.Print(os.Getenv(\"WORD\"), os.Args[1:], string(note))", "set[a b]written"},
		{"nnlab.Show(nnlab.Load(\"scores.csv\"))\nnnlab.Load(\"score.csv\")", "3  4", `did you mean "scores.csv"`},
		{"for range 400 { fmt.Println(strings.Repeat(\"x\", 999)) }\nfmt.Println(\"last\")", "at most 300 kB", "x\nlast"},
	} {
		testkit.Contains(t, lab.Run(c[0]), c[1:]...)
	}

	for code, stopAt := range map[string]string{
		"count = 9\nfmt.Println(\"started\")\nfor {}":            "started",
		"count = 9\nfor i := 0; ; i++ { fmt.Println(i) }":        "999",
		"count = 9\nfor { nnlab.Show(pattern.Random(9, 9, 1)) }": "<img",
		// This one stops at its progress bar.
		"import \"" + e2e.Module + "/nnlab/experiment\"\n%%\ncount = 9\n" +
			"experiment.Vary(\"x\", experiment.Steps(1, 1000, 1)).Run(func(experiment.Trial) { for start := time.Now(); time.Since(start) < time.Second/4; {} })": "░",
	} {
		outputs := e2e.Evaluate[[]ipynb.Output](lab, e2e.Script("lab.execute(%s, { stopAt: %s })", code, stopAt))
		testkit.Contains(t, e2e.Text(outputs), "the cell was interrupted")
	}
	testkit.Equal(t, "the kept value", lab.Run("nnlab.Show(count)"), "2")

	// Cells that wait together are built as one.
	waiting := []string{"fmt.Print(0)", "fmt.Print(1)", "fmt.Print(2)\nfmt.Print(nothing)", "fmt.Print(math.Sqrt(9))", "fmt.Print(4)\npanic(`own`)", "fmt.Print(5)"}
	said := lists.Map(e2e.Evaluate[[][]ipynb.Output](lab, e2e.Script("Promise.all(%s.map(code => lab.execute(code)))", waiting)), e2e.Text)
	testkit.Equal(t, "cells that waited", []string{said[0], said[1], said[3], said[5]}, []string{"0", "1", "3", "5"})
	testkit.Contains(t, said[2], "line 2:  fmt.Print(nothing)")
	testkit.Contains(t, said[4], "line 2:  panic(`own`)")

	matches := e2e.Evaluate[[]string](lab, `lab.kernel.requestComplete({ code: "nnlab.Kee", cursor_pos: 9 }).then(r => r.content.matches)`)
	testkit.Equal(t, "Tab", matches, []string{"Keep"})
	help := e2e.Evaluate[string](lab, `lab.kernel.requestInspect({ code: "nnlab.Keep(", cursor_pos: 11 }).then(r => r.content.data["text/markdown"])`)
	testkit.Contains(t, help, "func nnlab.Keep", "carries a variable from cell to cell")
	testkit.Equal(t, "the console's errors", lab.Errors(), nil)
}

// A new worker has to unpack every package again, and a student pauses before nearly every cell.
func TestTheBuilderOutlastsAPause(t *testing.T) {
	host, own := e2e.StartHost(t), t.TempDir()
	e2e.WriteNotebook(t, filepath.Join(own, "mine.ipynb"), e2e.SetUp)
	e2e.Publish(t, filepath.Join(host.Folder, "own"), "--notebooks", own)
	lab := e2e.OpenLite(e2e.StartBrowser(t), host.Address("own"), "mine.ipynb")
	e2e.Evaluate[bool](lab, `((post) => {
		window.linkers = [];
		Worker.prototype.postMessage = function (message, ...rest) {
			if (message.start?.program === "/site/link") linkers.push(this);
			post.call(this, message, ...rest);
		};
		return true;
	})(Worker.prototype.postMessage)`)
	lab.Run(e2e.SetUp + "\nimport \"" + e2e.Module + "/nnlab/hopfield\"")
	const recall = "nnlab.Show(hopfield.Store(hopfield.Lab, nnlab.Digits(0, 2)...).Run(nnlab.Digit(%d), hopfield.Seed(1)))"
	testkit.Contains(t, lab.Run(fmt.Sprintf(recall, 0)), "stored pattern “0”")
	time.Sleep(7 * time.Second) // after three, the page frees what it can
	testkit.Contains(t, lab.Run(fmt.Sprintf(recall, 2)), "stored pattern “2”")
	testkit.Equal(t, "the last linker has linked before", e2e.Evaluate[bool](lab, "linkers.slice(0, -1).includes(linkers.at(-1))"), true)
}
