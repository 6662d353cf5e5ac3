package report

import (
	"strings"
	"testing"

	"golang.org/x/net/html"

	"github.com/nnlab-go/course/nnlab/internal/testkit"
)

// A test in e2e/command compares many more cells with what JupyterLab shows.
func TestMarkdownIsReadAsInTheNotebook(t *testing.T) {
	for typed, want := range map[string]string{
		"|a|b|\n|-|-|\n|$P(A|B)$|0.3|":                 "<table><thead><tr><th>a</th><th>b</th></tr></thead><tbody><tr><td>‹P(A|B)›</td><td>0.3</td></tr></tbody></table>",
		"$$\nw = a\n- b\n=\nc$$":                       "<p>«w = a- b=c»</p>",
		"So:\n\\begin{equation}u\\end{equation} or":    `<p>So:«\begin{equation}u\end{equation}» or</p>`,
		`\\(a*b*c\\) \\[d\\] $ x $ $\text{$y$}$`:       `<p>‹a*b*c› «d» ‹ x › ‹\text{$y$}›</p>`,
		"`$a` and $b$ @@0@@\n```\n$c\n```\n$d$ \\\\$5": "<p><code>$a</code> and ‹b› @@0@@</p><pre><code>$c</code></pre><p>‹d› $5</p>",
		"$5\n\n*or* $6":                                "<p>$5</p><p><em>or</em> $6</p>",
		`<p onclick="x()">a<script>b()</script></p>`:   "<p>a</p>",

		// Here JupyterLab loses what was typed.
		"4*3 + 3*2, w*x*y + (a+b)*(c) - 2**3 - 3**2": "<p>4*3 + 3*2, w*x*y + (a+b)*(c) - 2**3 - 3**2</p>",
		"*n*th, **4*3*2**":                           "<p><em>n</em>th, <strong>4*3*2</strong></p>",
		"a<b and b>c <my answer> <title> <b>d</b>":   "<p>a&lt;b and b&gt;c &lt;my answer&gt; &lt;title&gt; <b>d</b></p>",
	} {
		root := readMarkdown(typed, false)
		replaceFormulas(root, func(f formula) *html.Node {
			if f.Display {
				return textNode("«" + f.Inside + "»")
			}
			return textNode("‹" + f.Inside + "›")
		})
		testkit.Equal(t, typed, strings.ReplaceAll(markup(root), "\n", ""), "<div>"+want+"</div>")
	}
}

func TestATitleIsPlainText(t *testing.T) {
	for heading, want := range map[string]string{
		"# The `net` *of* 4*3 &amp; <b>more</b> #": "The net of 4*3 & more",
		`# The $\delta$ rule`:                      "lab", // and the heading stays, to be typeset
	} {
		d := documentOf(notebook("lab.ipynb", markdown(heading)), Options{})
		testkit.Equal(t, heading, []any{d.Title, len(d.Parts) == 1}, []any{want, want == "lab"})
	}
}
