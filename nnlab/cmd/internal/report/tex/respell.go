package tex

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/mazznoer/csscolorparser"
)

// Respell returns a formula for pandoc, and learns its definitions. The result is blank
// if the formula only defines. It fails on a macro that has no end.
func (n *Notebook) Respell(formula string) (respelled string, ok bool) {
	if n.macros == nil {
		n.macros, n.tags = map[string]macro{}, map[string]tokens{}
		n.expand(split(synonyms))
	}
	ts, ok := n.expand(split(formula))
	if !ok {
		return "", false
	}
	ts = withSwitchesClosed(withFractions(n.withTags(ts)))
	if ts.reach(0, 1, `\\`) < len(ts) {
		form := `\begin{gathered}#1\end{gathered}`
		if ts.reach(0, 1, "&") < len(ts) {
			form = `\begin{aligned}#1\end{aligned}`
		}
		ts = split(form).fill(ts)
	}
	text := space.ReplaceAllStringFunc(ts.String(), spaceInEms)
	return strings.TrimSpace(escapedSign.ReplaceAllString(text, "$1{} ")), true
}

// escapedSign is one after which pandoc would swallow the space, in \text.
var escapedSign = regexp.MustCompile(`(\\[%&#$_]) `)

// tagStart is the room before a tag. With its space, it is no token that was typed.
const tagStart = `\qquad `

// withTags puts each \tag at the end of its line, and in the place of each reference to it.
func (n *Notebook) withTags(ts tokens) tokens {
	var tag tokens
	for i := 0; i < len(ts); i++ {
		switch rest := ts[i+1:]; ts[i] {
		case `\tag`:
			form := `\text{(#1)}`
			if rest.take("*") {
				form = `\text{#1}`
			}
			tag = rest.takeArgument()
			end := rest.reach(0, 1, `\\`)
			ts = slices.Concat(ts[:i], rest[:end], tokens{tagStart}, split(form).fill(tag), rest[end:])
			i--
		case `\label`:
			label := rest.takeArgument().String()
			if next := rest.reach(0, 1, `\\`, `\tag`); next < len(rest) && rest[next] == `\tag` {
				after := rest[next+1:]
				after.take("*")
				tag = after.takeArgument()
			}
			n.tags[label] = tag
			ts = slices.Concat(ts[:i], rest)
			i--
		case `\ref`:
			known := n.tags[rest.takeArgument().String()]
			if known == nil {
				known = split("???") // as MathJax has it
			}
			ts = slices.Concat(ts[:i], split(`\text{#1}`).fill(known), rest)
		}
	}
	return ts
}

// cellEnds are where a switch or an old-style fraction stops within its group.
var cellEnds = []string{"&", `\\`, tagStart}

var fractions = map[string]string{
	`\over`:   `\frac{#1}{#2}`,
	`\choose`: `\binom{#1}{#2}`,
	`\atop`:   `\begin{matrix}#1\\#2\end{matrix}`,
	`\brace`:  `\begin{Bmatrix}#1\\#2\end{Bmatrix}`,
	`\brack`:  `\begin{bmatrix}#1\\#2\end{bmatrix}`,
}

// withFractions turns {a \over b} into {\frac{a}{b}}.
func withFractions(ts tokens) tokens {
	for i := 0; i < len(ts); i++ {
		if form, ok := fractions[ts[i]]; ok {
			start, end := ts.reach(i, -1, cellEnds...)+1, ts.reach(i, 1, cellEnds...)
			ts = slices.Concat(ts[:start], split(form).fill(ts[start:i], ts[i+1:end]), ts[end:])
			i = start
		}
	}
	return ts
}

var fonts = map[string]string{
	`\rm`: `\mathrm`, `\bf`: `\mathbf`, `\it`: `\mathit`, `\mit`: `\mathit`, `\sf`: `\mathsf`, `\tt`: `\mathtt`,
	`\cal`: `\mathcal`, `\scr`: `\mathscr`, `\frak`: `\mathfrak`,
}

// withSwitchesClosed turns {\rm a} into {\mathrm{a}}, and likewise marks the reach of a \color.
func withSwitchesClosed(ts tokens) tokens {
	for i, t := range slices.Backward(ts) {
		rest, form := ts[i+1:], ""
		if font, ok := fonts[t]; ok {
			form = font + "{#1}"
		} else if t == `\color` {
			form = takeColor(&rest)
		} else {
			continue
		}
		end := rest.reach(0, 1, cellEnds...)
		ts = slices.Concat(ts[:i], split(form).fill(rest[:end]), rest[end:])
	}
	return ts
}

// Pandoc drops colours. So what is coloured stands between two texts of private-use
// characters, which layout/formulas.lua finds in what pandoc has written: first red, green
// and blue, each added to firstShade, and then colorEnd.
const (
	firstShade = '\uE000'
	colorEnd   = '\uE100'
)

// takeColor returns a form that gives #1 the colour that comes next.
func takeColor(ts *tokens) (form string) {
	model, _ := ts.takeOption()
	name := ts.takeArgument().String()
	switch model.String() {
	case "RGB":
		name = "rgb(" + name + ")"
	case "rgb":
		name = "rgb(" + strings.ReplaceAll(name, ",", "e2%,") + "e2%)"
	}
	color, err := csscolorparser.Parse(name)
	if err != nil {
		return "{#1}"
	}
	r, g, b, _ := color.RGBA255()
	return fmt.Sprintf(`{\text{%c%c%c}#1\text{%c}}`, firstShade+rune(r), firstShade+rune(g), firstShade+rune(b), colorEnd)
}

var (
	length = `\s*(-?\d*\.?\d+)\s*(em|ex|mu|pt|px|mm|cm|in)`
	space  = regexp.MustCompile(`\\(?:m?kern|[hm]skip|[hm]space\*?)(?:\s*\{` + length + `\s*\}|` + length + `)`)
	ems    = map[string]float64{"em": 1, "ex": 0.43, "mu": 1.0 / 18, "pt": 0.1, "px": 1.0 / 16, "mm": 0.28, "cm": 2.8, "in": 7.2}
)

func spaceInEms(command string) string {
	match := space.FindStringSubmatch(command)
	size, _ := strconv.ParseFloat(match[1]+match[3], 64) // the pattern admits only numbers
	if size < 0 {
		return `\!`
	}
	return fmt.Sprintf(`\mspace{%.0fmu}`, 18*size*ems[match[2]+match[4]])
}
