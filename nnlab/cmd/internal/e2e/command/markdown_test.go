package command

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"path/filepath"
	"strings"
	"testing"

	"github.com/nnlab-go/course/nnlab/cmd/internal/e2e"
	"github.com/nnlab-go/course/nnlab/cmd/internal/ipynb"
	"github.com/nnlab-go/course/nnlab/internal/lists"
	"github.com/nnlab-go/course/nnlab/internal/testkit"
)

var (
	markdownSeed  = flag.Uint64("markdown-seed", 1, "of the cells that are compared with JupyterLab")
	markdownCells = flag.Int("markdown-cells", 80, "how many")
)

// A typist makes up Markdown as students type it.
type typist struct{ *rand.Rand }

func (ty typist) pick(choices ...string) string { return choices[ty.IntN(len(choices))] }

func (ty typist) some(most int, between string, part func() string) string {
	return strings.Join(lists.Make(1+ty.IntN(most), func(int) string { return part() }), between)
}

func (ty typist) tex() string {
	return ty.some(3, " ", func() string {
		return ty.pick(`w_i`, `a_j^2`, `P(A|B)`, `a<b`, `x>0`, `- b`, `+ c`, `=`, `\{ k \}`, `\alpha`, `\frac{1}{n}`, `{1 \over m}`, `{\rm net}_i`,
			`{\bf w}`, `\textcolor{red}{v}`, `\text{if so}`, `\sum_{i=1}^n`, `[a](b)`, `\act`, `\sqrt{y}`, `a \, b`, `\begin{matrix} p & q \\ r & s \end{matrix}`)
	})
}

func (ty typist) line() string {
	return ty.some(4, " ", func() string {
		word := ty.pick("net", "unit", "0.5", "Zoë", "snake_case_name", "a < b", "R&D", "&amp;", `"so"`, "it's", "--", "...", "#3", "2 * 3", `\*`, "(a)", "50%", "~5", "@@0@@")
		switch form := ty.pick("%s", "%s", "%s", "*%s*", "**%s**", "_%s_", "~~%s~~", "`%s`", "`$k$`", "<b>%s</b>", `<span style="color:red">%s</span>`,
			"[%s](https://example.org/a_b)", "%s<br>", "<sub>%s</sub>", `%s \\$5`, "%s <!-- no -->", "$", "$", "$", "(", "$$"); form {
		case "$", "$$":
			return form + ty.tex() + form
		case "(":
			return `\\(` + ty.tex() + `\\)`
		default:
			return strings.Replace(form, "%s", word, 1)
		}
	})
}

func (ty typist) block() string {
	lines := func(start string) string { return start + ty.some(3, "\n"+start, ty.line) }
	switch ty.IntN(11) {
	case 0:
		return ty.pick("## ", "### ") + ty.line()
	case 1:
		return lines(ty.pick("- ", "* ", "1. ")) + ty.pick("", "\n"+lines("    - "))
	case 2:
		return lines("> ")
	case 3, 4:
		edge := ty.pick("|", "| ", "")
		row := func() string { return edge + "x " + ty.line() + " | " + ty.some(2, " | ", ty.line) + edge }
		// Right under a list, JupyterLab's reader ends a table at a row of its own choosing.
		return "\n" + edge + "name | " + ty.line() + edge + "\n" + edge + ty.pick("---|---", ":-:|--:") + edge + "\n" + ty.some(3, "\n", row)
	case 5:
		return "<table><tr><th>" + ty.line() + "</th></tr><tr><td>" + ty.line() + "</td></tr></table>"
	case 6:
		signs := strings.Split(ty.pick("$$ $$", `\\[ \\]`, `\begin{equation} \end{equation}`, `\begin{align*} \end{align*}`), " ")
		return signs[0] + "\n" + ty.some(3, "\n", ty.tex) + "\n" + signs[1]
	case 7:
		return "```\n" + ty.line() + "\n```"
	case 8:
		return "<div>" + ty.pick("", "\n\n") + ty.line() + "\n</div>"
	}
	return lines("")
}

// reading is what a reader gets from a cell. A formula counts as its signs, in their order.
type reading struct{ Words, Cells, Formulas []string }

const readCells = `((selector) => [...document.querySelectorAll(selector)].map((shown) => {
	const cell = shown.cloneNode(true);
	for (const unseen of cell.querySelectorAll("annotation, mjx-math, .jp-InternalAnchorLink")) unseen.remove();
	const Formulas = [...cell.querySelectorAll("math")].map((math) => {
		const signs = math.textContent.normalize("NFKC").replaceAll("∗", "*").replace(/[\s\p{Cf}]/gu, "");
		math.replaceWith(signs && " ƒ ");
		return signs && (math.getAttribute("display") == "block" ? "block " : "") + signs;
	}).filter(Boolean);
	for (const block of cell.querySelectorAll("p, div, li, td, th, br, pre, ul, ol, table, blockquote, h2, h3")) {
		block.before(" ");
		block.after(" ");
	}
	const wordsOf = (node) => node.textContent.split(/\s+/).filter(Boolean);
	return { Words: wordsOf(cell), Formulas, Cells: [...cell.querySelectorAll("td, th")].map((td) => wordsOf(td).join(" ")) };
}))`

func TestAReportReadsMarkdownAsJupyterLabDoes(t *testing.T) {
	t.Parallel()
	b, work := e2e.StartBrowser(t), t.TempDir()
	ty := typist{rand.New(rand.NewPCG(*markdownSeed, 0))}
	nb := ipynb.Notebook{Major: 4, Minor: 4, Metadata: map[string]any{"kernelspec": map[string]any{"name": "none", "display_name": "none"}}}
	add := func(text string) {
		nb.Cells = append(nb.Cells, ipynb.Cell{Type: ipynb.Markdown, Metadata: map[string]any{}, Source: ipynb.Text(text)})
	}
	add(`First $\newcommand{\act}{\mathbf{a}}$`)
	for range *markdownCells {
		// The first formula tells when MathJax has done the cell.
		add("Start $z$\n\n" + ty.some(4, ty.pick("\n", "\n\n", "\n\n"), ty.block))
	}
	e2e.Must(t, nb.Write(filepath.Join(work, "a.ipynb")))
	if said, ok := exportIn(t, work, "a.ipynb", "-o", "a.html"); !ok || strings.Contains(said, "Note:") {
		t.Errorf("export said:\n%s", said)
	}
	b.Visit("file://" + filepath.Join(work, "a.html"))
	got := e2e.Evaluate[[]reading](b, readCells+`(".prose")`)

	const rendered = ".jp-MarkdownCell .jp-RenderedMarkdown:has(mjx-container)"
	b.Visit(e2e.StartLab(t, work).Address("/lab/tree/a.ipynb"))
	b.WaitFor(fmt.Sprintf("document.querySelectorAll(%q).length == %d", rendered, len(nb.Cells)))
	want := e2e.Evaluate[[]reading](b, fmt.Sprintf("%s(%q)", readCells, rendered))

	testkit.Equal(t, "cells", len(got), len(want))
	for i := range min(len(got), len(want)) {
		testkit.Equal(t, string(nb.Cells[i].Source), fmt.Sprintf("%q", got[i]), fmt.Sprintf("%q", want[i]))
	}
}
