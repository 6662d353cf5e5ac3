package tex

import (
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/nnlab-go/course/nnlab/internal/testkit"
)

func TestRespelling(t *testing.T) {
	var n Notebook // shared, since some cases use what an earlier one defines
	marks := strings.NewReplacer("\\text{\uE0FF\uE000\uE000}", "<red>", "\\text{\uE100}", "</>")
	for _, c := range [][2]string{
		{`\alpha x \leftarrow \left( y \right) % why`, `\alpha x \leftarrow \left( y \right)`},
		{`{\rm net}_i`, `{\mathrm{ net}}_i`},
		{`\begin{matrix}\bf a&b\\\cal c\end{matrix}d`, `\begin{matrix}\mathbf{ a}&b\\\mathcal{ c}\end{matrix}d`},
		{`\left(1\over{a\over b}\right)`, `\left(\frac{1}{{\frac{a}{ b}}}\right)`},
		{`\begin{array}{cc}1\over2&3\end{array}`, `\begin{array}{cc}\frac{1}{2}&3\end{array}`},
		{`\textcolor{red}{w}x`, `{{<red>w</>}}x`},
		{`\color[rgb]{1,0,0}w`, `{<red>w</>}`},
		{`a\\b`, `\begin{gathered}a\\b\end{gathered}`},
		{`a&=1\\b&=2`, `\begin{aligned}a&=1\\b&=2\end{aligned}`},
		{`\label{e}\tag{7}1\over2`, `\frac{1}{2}\qquad \text{(7)}`},
		{`\eqref{e}\ref{nowhere}`, `(\text{7})\text{???}`},
		{`\newcommand{\act}[2][i]{a_#1^#2}`, ``},
		{`\act2\act[j]{3}`, `a_i^2a_j^3`},
		{`\def\f#1{\alpha#1}\f x`, `\alpha x`},
		{`\let\old\vec\renewcommand\vec[1]{\old{#1}'}\vec w`, `\vec {w}'`},
		{`\DeclareMathOperator*{\argmax}{arg\,max}\argmax`, `\operatorname*{arg\,max}`},
		{`a\kern5pt b\hspace{2em}`, `a\mspace{9mu} b\mspace{36mu}`},
	} {
		got, ok := n.Respell(c[0])
		testkit.Equal(t, c[0], []any{marks.Replace(got), ok}, []any{c[1], true})
	}
}

func TestAMacroWithoutEndIsRefused(t *testing.T) {
	for _, formula := range []string{`\def\a{\a}\a`, `\def\a#1{\a{#1#1}}\a x`} {
		_, ok := new(Notebook).Respell(formula)
		testkit.Equal(t, formula, ok, false)
	}
}

func TestAnyScrapsOfTeXKeepTheirLetters(t *testing.T) {
	scraps := strings.Fields(`{ } [ ] & \\ # 1 * \ \rm \over \tag \label \ref \color \def \let \newcommand \a \left( \right) \begin{matrix} \end{matrix}`)
	rapid.Check(t, func(t *rapid.T) {
		formula := "Q " + strings.Join(rapid.SliceOf(rapid.SampledFrom(scraps)).Draw(t, "scraps"), "")
		if got, ok := new(Notebook).Respell(formula); ok && !strings.Contains(got, "Q") {
			t.Fatalf("%s became %s", formula, got)
		}
	})
}
