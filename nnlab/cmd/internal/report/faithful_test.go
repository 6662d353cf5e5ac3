package report

import (
	"fmt"
	"math/rand/v2"
	"regexp"
	"strings"
	"testing"

	"golang.org/x/net/html"
	"golang.org/x/text/unicode/norm"

	"github.com/nnlab-go/course/nnlab/cmd/internal/e2e"
	"github.com/nnlab-go/course/nnlab/cmd/internal/ipynb"
	"github.com/nnlab-go/course/nnlab/figure"
	"github.com/nnlab-go/course/nnlab/internal/lists"
	"github.com/nnlab-go/course/nnlab/internal/testkit"
)

func inEachFormat(t *testing.T, source Source, check func(t *testing.T, format Format, report Report)) {
	t.Helper()
	e := exporter(t, Options{})
	for format := range writers {
		t.Run(string(format), func(t *testing.T) {
			t.Parallel()
			report, err := e.Report(t.Context(), source, format)
			e2e.Must(t, err)
			check(t, format, report)
		})
	}
}

var (
	annotation = regexp.MustCompile(`(?s)<annotation.*?</annotation>`)
	unseen     = regexp.MustCompile(`[\s\pZ\p{Cf}]`)
)

// signsOf returns what a report shows as plain letters and signs, without any space.
func signsOf(t *testing.T, report Report, format Format) string {
	t.Helper()
	if format == HTML {
		report.Content = annotation.ReplaceAll(report.Content, nil)
	}
	words, _ := readBack(t, report.Content, format)
	return unseen.ReplaceAllString(norm.NFKC.String(words), "")
}

func TestFormulasAsStudentsTypeThem(t *testing.T) {
	cases := [][2]string{
		{"|event|p|\n|-|-|\n|$P(A|B)$|0.3|\n|$P(A)$|0.5|", "P(A|B)0.3P(A)0.5"},
		{"$$\nw = a\n- b\n$$", "w=a−b"},
		{"$$\nE\n=\nw\n$$", "E=w"},
		{"The rule is:\n\\begin{equation}\nu = 3\n\\end{equation}\nwhere", "is:u=3where"},
		{`${\rm net}_i$ ${\bf w}$ ${1 \over n}$ $\textcolor{blue}{v}$`, "netiw1nv"},
		{`$$a = 1 \\ b = 2$$`, "a=1b=2"},
		{`$\newcommand{\act}{\mathbf{a}}$`, ""},
		{`Later: $\act_i$`, "Later:ai"},
		{`$$E = -w \tag{7}$$`, "E=−w(7)"},
		{`<table><tr><td>$\mu_1$</td></tr></table>`, "μ1"},
		{`Inline \\(a^2\\)`, "Inlinea2"},
		{`<span style="color:red">In red.</span>`, "Inred."},
		{`$\begin{vmatrix} a & b \\ c & d \end{vmatrix}$ $\begin{Vmatrix} a & b \end{Vmatrix}$`, "ab"},
		{`$\Large \Bbb{R} \cfrac12 \kern3pt \mathop{\rm arg} \bra a \text{5\% of}$`, "5%of"},
		{`\begin{eqnarray} x &=& {n \choose k} \nonumber \\ y &=& {a \atop b} \end{eqnarray}`, "y="},
	}
	cells := lists.Map(cases, func(c [2]string) ipynb.Cell { return markdown(c[0]) })
	inEachFormat(t, notebook("a.ipynb", cells...), func(t *testing.T, format Format, report Report) {
		testkit.Equal(t, "notes", report.Notes, nil)
		signs := signsOf(t, report, format)
		testkit.Contains(t, signs, lists.Map(cases, func(c [2]string) string { return c[1] })...)
		lacks(t, signs, `\`, "$", "\uE100")
		_, inside := readBack(t, report.Content, format)
		testkit.Contains(t, inside, map[Format][]string{
			HTML: {`mathcolor="#0000ff"`, "color:#ff0000"},
			DOCX: {`<w:color w:val="0000ff"`, `<w:rStyle w:val="Colour-ff0000-"`},
		}[format]...)
	})
}

func TestABadFormulaAffectsOnlyItself(t *testing.T) {
	// Pandoc refuses the first, and only typst the other two.
	source := notebook("a.ipynb", markdown("## One\n$\\nosuch{x}$ $\\alpha$ $\\sqrt{}$"), markdown("## Two\n$\\beta$ $\\frac{}{}$"))
	inEachFormat(t, source, func(t *testing.T, format Format, report Report) {
		const rest = ", cannot be typeset, and is shown as it was typed."
		want := []string{`The formula $\nosuch{x}$, under “One”` + rest}
		if format == PDF {
			want = append(want, `The formula $\sqrt{}$, under “One”`+rest, `The formula $\frac{}{}$, under “Two”`+rest)
		}
		testkit.Equal(t, "notes", report.Notes, want)
		testkit.Contains(t, signsOf(t, report, format), unseen.ReplaceAllString(strings.Join(want, ""), ""), `$\nosuch{x}$α`, "Twoβ")
	})
}

func TestAnAnswerMayUseTheLessonsMacro(t *testing.T) {
	source := solution()
	source.Cells = append(source.Cells, markdown(`$\newcommand{\act}{a}$`))
	d := documentOf(source, Options{Answers: true})
	lacks(t, fmt.Sprint(d.Parts), "newcommand")
	respelled, _ := d.tex.Respell(`\act`)
	testkit.Equal(t, "the answer's formula", respelled, "a")
}

func TestTextIsNeverMarkup(t *testing.T) {
	scraps := strings.Fields(`- -- --- + = == / // /* */ 3. 1) ... # #x $ * _ @a <a> [ ] ( ) ; : , . ~ \ \u{41} " ' -? -1 http://a.b drug é` + " ` ```")
	random := rand.New(rand.NewPCG(1, 2))
	texts := []string{"--", "+ drug", "= 5", "2. Klasse", "/ week", "/ a: b", "- none"}
	for range 150 {
		texts = append(texts, strings.Join(lists.Make(1+random.IntN(4), func(int) string {
			return scraps[random.IntN(len(scraps))] + strings.Repeat(" ", random.IntN(2))
		}), ""))
	}
	asHTML := func(text string) string { // which is no Markdown and no formula either
		return strings.Join(lists.Map([]rune(text), func(r rune) string { return fmt.Sprintf("<span>&#%d;</span>", r) }), "")
	}
	for name, cell := range map[string]ipynb.Cell{
		"table": ran("", shows(t, figure.New(figure.Table{Rows: lists.Map(texts, func(text string) []any { return []any{text} })}))),
		"said":  ran("", shows(t, figure.Say(strings.Join(texts, "\n")))),
		"print": ran("", prints(strings.Join(texts, "\n"))),
		"prose": markdown(strings.Join(lists.Map(texts, func(text string) string { return "<p><b>" + asHTML(text) + "</b></p>" }), "")),
		"code":  markdown(strings.Join(lists.Map(texts, func(text string) string { return "<p><code>" + html.EscapeString(text) + "</code></p>" }), "")),
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			report, err := exporter(t, Options{Title: "Ω"}).Report(t.Context(), notebook("a.ipynb", cell), PDF)
			e2e.Must(t, err)
			got := regexp.MustCompile(`Ω(\d/\d)?`).ReplaceAllString(signsOf(t, report, PDF), "") // the title and the footers
			testkit.Equal(t, "text", got, unseen.ReplaceAllString(strings.Join(texts, ""), ""))
		})
	}
}

func TestCarelessHTMLLosesNoWord(t *testing.T) {
	cells := lists.Map([]string{
		"<ul>w1<li>w2</li><ul><li>w3</ul></ul><dl><dd>w4<dt>w5</dl>",
		"<table></table>w6<table><tr></tr></table>\n\n|w7|\n|-|",
		`<table><caption>w8</caption><tr><td rowspan=2 typst:fill="(">w9<tr><td>w10<td><table><tr><td>w11</table></table>`,
		"<b lang=what id='a b'>w12\n\n<details><summary>w13</summary>\n\n- [x] w14\n\n```{r}\nw15",
	}, markdown)
	inEachFormat(t, notebook("a.ipynb", cells...), func(t *testing.T, format Format, report Report) {
		testkit.Contains(t, signsOf(t, report, format), lists.Make(15, func(i int) string { return fmt.Sprint("w", i+1) })...)
	})
}
