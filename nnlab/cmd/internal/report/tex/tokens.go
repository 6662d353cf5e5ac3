// Package tex respells a formula that MathJax takes in the smaller TeX that pandoc takes.
//
// It does not parse. It expands macros, and moves braces round a few commands.
// Whether the result is a formula is for pandoc to say.
package tex

import (
	"regexp"
	"slices"
	"strings"
)

// tokens is TeX as commands and single characters. What opens or closes a group is one
// token with all that belongs to it, such as \left( or \begin{array}{cc}.
type tokens []string

var token = regexp.MustCompile(`%[^\n]*|\\begin\{(?:array|alignat\*?|alignedat)\}\s*\{[^{}]*\}|\\(?:begin|end)\s*\{[^{}]*\}|` +
	`\\(?:left|right|middle)\s*(?:\\[a-zA-Z]+|\\.|[^a-zA-Z\s])|\\[a-zA-Z]+|(?s:\\.|.)`)

func split(text string) tokens {
	return slices.DeleteFunc(token.FindAllString(text, -1), func(t string) bool { return t[0] == '%' })
}

func isLetter(b byte) bool { return 'a' <= b && b <= 'z' || 'A' <= b && b <= 'Z' }

func (ts tokens) String() string {
	var text strings.Builder
	inName := false
	for _, t := range ts {
		if inName && isLetter(t[0]) {
			text.WriteByte(' ')
		}
		text.WriteString(t)
		inName = t[0] == '\\' && isLetter(t[len(t)-1])
	}
	return text.String()
}

// nesting is 1 for a token that opens a group, and -1 for one that closes it.
func nesting(t string) int {
	is := func(command string) bool {
		rest, ok := strings.CutPrefix(t, command)
		return ok && rest != "" && !isLetter(rest[0])
	}
	switch {
	case t == "{" || is(`\begin`) || is(`\left`):
		return 1
	case t == "}" || is(`\end`) || is(`\right`):
		return -1
	}
	return 0
}

// reach returns where a walk from a position, by steps of 1 or -1, meets the edge of
// its group or one of the stops.
func (ts tokens) reach(from, step int, stops ...string) int {
	depth := 0
	for ; from >= 0 && from < len(ts); from += step {
		depth += step * nesting(ts[from])
		if depth < 0 || depth == 0 && slices.Contains(stops, ts[from]) {
			break
		}
	}
	return from
}

func (ts *tokens) skipSpaces() {
	for len(*ts) > 0 && strings.TrimSpace((*ts)[0]) == "" {
		*ts = (*ts)[1:]
	}
}

// take removes the next token if it is t.
func (ts *tokens) take(t string) bool {
	ts.skipSpaces()
	if len(*ts) == 0 || (*ts)[0] != t {
		return false
	}
	*ts = (*ts)[1:]
	return true
}

// takeUntil removes and returns what comes before a closing token that is not within braces.
func (ts *tokens) takeUntil(closing string) (taken tokens) {
	for depth := 0; len(*ts) > 0; {
		t := (*ts)[0]
		*ts = (*ts)[1:]
		switch {
		case depth == 0 && t == closing:
			return taken
		case t == "{":
			depth++
		case t == "}":
			depth--
		}
		taken = append(taken, t)
	}
	return taken
}

// takeArgument removes and returns one token, or what is within braces.
func (ts *tokens) takeArgument() tokens {
	if ts.take("{") {
		return ts.takeUntil("}")
	}
	n := min(1, len(*ts))
	first := (*ts)[:n:n]
	*ts = (*ts)[n:]
	return first
}

// takeOption removes and returns what is within square brackets, if those come next.
func (ts *tokens) takeOption() (option tokens, given bool) {
	if !ts.take("[") {
		return nil, false
	}
	return ts.takeUntil("]"), true
}

// fill puts arguments in the places of #1, #2 and so on.
func (ts tokens) fill(arguments ...tokens) (filled tokens) {
	for i := 0; i < len(ts); i++ {
		if ts[i] == "#" && i+1 < len(ts) {
			if n := int(ts[i+1][0]) - '1'; n >= 0 && n < len(arguments) {
				filled = append(filled, arguments[n]...)
				i++
				continue
			}
		}
		filled = append(filled, ts[i])
	}
	return filled
}
