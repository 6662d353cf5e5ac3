package tex

import (
	_ "embed"
	"slices"
	"strconv"
	"strings"
)

//go:embed synonyms.tex
var synonyms string

// Notebook holds what the formulas of a notebook have defined so far. The zero value is ready to use.
type Notebook struct {
	macros map[string]macro
	tags   map[string]tokens // by label
}

type macro struct {
	arguments int
	optional  bool // the first argument is
	usual     tokens
	body      tokens
}

// expand learns definitions and applies them. It fails on a macro that has no end.
func (n *Notebook) expand(in tokens) (out tokens, ok bool) {
	const mostExpansions, mostTokens = 1000, 20_000
	for expansions := 0; len(in) > 0; {
		if expansions > mostExpansions || len(in)+len(out) > mostTokens {
			return nil, false
		}
		t := in[0]
		in = in[1:]
		if m, known := n.macros[t]; known {
			body := m.apply(&in)
			in = slices.Concat(body, in)
			expansions++
		} else if !n.define(t, &in) {
			out = append(out, t)
		}
	}
	return out, true
}

func (m macro) apply(in *tokens) tokens {
	var arguments []tokens
	if m.optional {
		first, given := in.takeOption()
		if !given {
			first = m.usual
		}
		arguments = append(arguments, first)
	}
	for len(arguments) < m.arguments {
		arguments = append(arguments, in.takeArgument())
	}
	return m.body.fill(arguments...)
}

// define takes a definition from the input, if the command starts one.
func (n *Notebook) define(command string, in *tokens) bool {
	takeName := func() string { return strings.TrimSpace(in.takeArgument().String()) }
	switch command {
	case `\newcommand`, `\renewcommand`, `\providecommand`:
		in.take("*")
		name := takeName()
		n.macros[name] = takeMacro(in)
	case `\newenvironment`, `\renewenvironment`:
		name := takeName()
		n.macros[`\begin{`+name+`}`] = takeMacro(in)
		n.macros[`\end{`+name+`}`] = macro{body: in.takeArgument()}
	case `\DeclareMathOperator`:
		form := `\operatorname{#1}`
		if in.take("*") {
			form = `\operatorname*{#1}`
		}
		name := takeName()
		n.macros[name] = macro{body: split(form).fill(in.takeArgument())}
	case `\def`:
		name := takeName()
		count := strings.Count(in.takeUntil("{").String(), "#")
		n.macros[name] = macro{arguments: min(count, 9), body: in.takeUntil("}")}
	case `\let`:
		name := takeName()
		in.take("=")
		meaning := takeName()
		m, known := n.macros[meaning]
		if !known {
			m.body = tokens{meaning + " "} // with the space, no later macro has this name
		}
		n.macros[name] = m
	default:
		return false
	}
	return true
}

// takeMacro reads [arguments][usual first argument]{body}.
func takeMacro(in *tokens) (m macro) {
	count, _ := in.takeOption()
	m.arguments, _ = strconv.Atoi(strings.TrimSpace(count.String())) // none, if it is not given
	m.arguments = min(m.arguments, 9)
	m.usual, m.optional = in.takeOption()
	m.body = in.takeArgument()
	return m
}
