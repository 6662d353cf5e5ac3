package report

import (
	"fmt"
	"iter"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"
)

// A formula is one that layout/formulas.lua sets, in the place of a span that has its number.
type formula struct {
	Typed   string // with its delimiters
	Inside  string // without
	TeX     string // for pandoc; "" if it cannot be typeset
	Display bool
	Note    string // if it cannot
}

// setFormulas replaces each formula below root with its span.
func (j *job) setFormulas(root *html.Node, place string) {
	replaceFormulas(root, func(f formula) *html.Node {
		respelled, ok := j.tex.Respell(f.Inside)
		if ok && respelled == "" {
			return textNode("")
		}
		f.TeX = respelled
		f.Note = fmt.Sprintf("The formula %s, %s, cannot be typeset, and is shown as it was typed.", shortened(f.Typed), place)
		j.Formulas = append(j.Formulas, f)
		// The span's text is about as wide as the formula, for the columns of a table.
		return wrapped(textNode(texSpelling.ReplaceAllString(f.Inside, "$1")), atom.Span, "data-formula", fmt.Sprint(len(j.Formulas)))
	})
}

var texSpelling = regexp.MustCompile(`\\([a-zA-Z])[a-zA-Z]*|[^\pL\pN()=+-]`)

func shortened(text string) string {
	const most = 60
	letters := []rune(strings.Join(strings.Fields(text), " "))
	if len(letters) > most {
		return string(letters[:most]) + "…"
	}
	return string(letters)
}

// learnMacros takes the definitions from Markdown that the report may leave out.
func (d *document) learnMacros(markdown string) {
	if definition.MatchString(markdown) {
		replaceFormulas(readMarkdown(markdown, false), func(f formula) *html.Node {
			d.tex.Respell(f.Inside)
			return textNode("")
		})
	}
}

var (
	definition   = regexp.MustCompile(`\\(\w+command|def|let|DeclareMathOperator|\w+environment|label)\b`)
	ignoresMaths = regexp.MustCompile(`\bmathjax_ignore\b`)
	withoutMaths = []atom.Atom{atom.Pre, atom.Code, atom.Script, atom.Style, atom.Textarea, atom.Noscript, atom.Svg, atom.Math}
)

// replaceFormulas finds formulas as MathJax does: in text that no tag but <br> interrupts.
func replaceFormulas(parent *html.Node, with func(formula) *html.Node) {
	if slices.Contains(withoutMaths, parent.DataAtom) || ignoresMaths.MatchString(attribute(parent, "class")) {
		return
	}
	const lineBreak = "\r" // which parsed HTML does not have
	var run strings.Builder
	endRun := func(before *html.Node) {
		for text, f := range textsAndFormulas(run.String()) {
			for i, line := range strings.Split(text, lineBreak) {
				if i > 0 {
					parent.InsertBefore(element(atom.Br), before)
				}
				parent.InsertBefore(textNode(line), before)
			}
			if f.Typed != "" {
				parent.InsertBefore(with(f), before)
			}
		}
		run.Reset()
	}
	for _, n := range slices.Collect(parent.ChildNodes()) {
		switch {
		case n.Type == html.TextNode:
			run.WriteString(n.Data)
			parent.RemoveChild(n)
		case n.DataAtom == atom.Br:
			run.WriteString(lineBreak)
			parent.RemoveChild(n)
		default:
			endRun(n)
			replaceFormulas(n, with)
		}
	}
	endRun(nil)
}

var formulaStart = regexp.MustCompile(`\$\$?|\\[([]|\\begin\s*\{[^}]*\}|\\[\\$]|\\(?:eq)?ref\s*\{[^}]*\}`)

// textsAndFormulas yields each stretch of text with the formula that follows it, if any.
func textsAndFormulas(text string) iter.Seq2[string, formula] {
	return func(yield func(string, formula) bool) {
		for text != "" {
			at := formulaStart.FindStringIndex(text)
			if at == nil {
				yield(text, formula{})
				return
			}
			before, opening := text[:at[0]], text[at[0]:at[1]]
			f := formulaAt(text[at[0]:], opening)
			if opening == `\$` || opening == `\\` {
				before += opening[1:]
			} else if f.Typed == "" {
				before += opening
			}
			text = text[at[0]+max(len(f.Typed), len(opening)):]
			if !yield(before, f) {
				return
			}
		}
	}
}

// formulaAt returns the formula with which text starts, or none if it has no end.
func formulaAt(text, opening string) formula {
	closing := map[string]string{"$": "$", "$$": "$$", `\(`: `\)`, `\[`: `\]`}[opening]
	_, name, hasName := strings.Cut(opening, "{")
	switch {
	case strings.HasPrefix(opening, `\begin`):
		closing = `\end{` + name
	case hasName: // a reference
		return formula{Typed: opening, Inside: opening}
	case closing == "":
		return formula{}
	}
	for at, braces := len(opening), 0; at < len(text); at++ {
		switch {
		case braces == 0 && strings.HasPrefix(text[at:], closing):
			f := formula{Typed: text[:at+len(closing)], Inside: text[len(opening):at], Display: opening != "$" && opening != `\(`}
			if hasName {
				f.Inside = f.Typed
			}
			return f
		case text[at] == '\\':
			at++
		case text[at] == '{':
			braces++
		case text[at] == '}':
			braces = max(braces-1, 0)
		}
	}
	return formula{}
}
