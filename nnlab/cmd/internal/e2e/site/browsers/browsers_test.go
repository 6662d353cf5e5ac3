package browsers

import (
	"archive/zip"
	"bytes"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/nnlab-go/course/nnlab/cmd/internal/e2e"
	"github.com/nnlab-go/course/nnlab/cmd/internal/ipynb"
	"github.com/nnlab-go/course/nnlab/dataset"
	"github.com/nnlab-go/course/nnlab/dataset/tablefile"
	"github.com/nnlab-go/course/nnlab/figure"
	"github.com/nnlab-go/course/nnlab/internal/testkit"
)

const lesson = "solutions/01-hopfield-lab.ipynb"

func TestTheHopfieldLabFromUploadToHandIn(t *testing.T) {
	host := e2e.StartHost(t)
	e2e.Publish(t, filepath.Join(host.Folder, "course"), "--solutions")
	e2e.EachBrowser(t, func(t *testing.T, tab e2e.Tab) {
		_, isChromium := tab.(*e2e.Browser)
		if !isChromium && !e2e.Thorough {
			t.Skip("takes minutes, so it runs only with NNLAB_THOROUGH set")
		}
		lab := e2e.OpenLite(tab, host.Address("course"), lesson)
		e2e.RequireClean(t, e2e.Evaluate[*ipynb.Notebook](lab, "lab.runAll()"), figure.Passed)
		if t.Failed() {
			return // the figure that is waited for may never come
		}
		lab.Do("lab.panel.content.scrollToItem(3)")
		lab.WaitFor(`document.querySelector("[data-nnlab-ready]")`)

		// This is as Excel saves it on Windows: not UTF-8, which JupyterLite's own drive would spoil.
		lab.Upload("mine.csv", []byte("name;score\r\nZo\xeb;1,5\r\nAndr\xe9;2,5\r\n"))
		shown := addAndRun(lab, `mine := nnlab.Load("mine.csv", nnlab.Encoding("windows-1252")); nnlab.Show(mine); nnlab.Save(mine, "mine.xlsx")`)
		testkit.Contains(t, shown, "Zoë", "2.5")
		lab.WaitForFile("mine.xlsx")
		workbook, err := tablefile.Load(saved(t, "mine.xlsx", lab.File("solutions/mine.xlsx")), dataset.Options{})
		e2e.Must(t, err)
		testkit.Contains(t, workbook.String(), "André")

		pdf := e2e.Succeed(t, "", "pdftotext", saved(t, "report.pdf", handIn(t, lab, "pdf")), "-")
		testkit.Contains(t, pdf, "Zoë Test", "The Hopfield lab", "17 of 17 checks passed")
		if isChromium {
			testkit.Contains(t, string(handIn(t, lab, "html")), "Zoë Test", "<math", "nnlabLive.define(\"echarts\"")
			docx := handIn(t, lab, "docx")
			parts, err := zip.NewReader(bytes.NewReader(docx), int64(len(docx)))
			e2e.Must(t, err)
			text, err := fs.ReadFile(parts, "word/document.xml")
			e2e.Must(t, err)
			testkit.Contains(t, string(text), "Zoë Test", "<m:oMath", "<w:drawing")
		}

		for _, address := range e2e.Evaluate[[]string](lab, `performance.getEntriesByType("resource").map(entry => entry.name)`) {
			if strings.HasPrefix(address, "http") && !strings.HasPrefix(address, host.Address("course")) {
				t.Errorf("the page asked for %s", address)
			}
		}
		testkit.Equal(t, "the console's errors", lab.Errors(), nil)
	})
}

func addAndRun(lab e2e.Lite, code string) string {
	return e2e.Text(e2e.Evaluate[[]ipynb.Output](lab, e2e.Script("lab.addAndRun(%s)", "%%\n"+code)))
}

// handIn returns the file that the cell's link gives.
func handIn(t *testing.T, lab e2e.Lite, format string) []byte {
	t.Helper()
	// Its one note says that these are model answers.
	if said := addAndRun(lab, `nnlab.HandIn("Zoë Test", "`+format+`")`); !strings.Contains(said, "Your report is ready") || strings.Count(said, "⚠") != 1 {
		t.Fatal(said)
	}
	link := `document.querySelector('a[download$=".` + format + `"][href^="blob:"]')`
	lab.WaitFor(link)
	return e2e.Evaluate[[]byte](lab, "lab.fetch("+link+".href)")
}

func saved(t *testing.T, name string, content []byte) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), name)
	e2e.Must(t, os.WriteFile(path, content, 0o666))
	return path
}
