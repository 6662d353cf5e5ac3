package cell

import (
	"go/token"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"sync"
)

// declaration returns something that changes each time that a kept variable is declared.
func declaration(name string) string {
	declared, err := os.ReadFile(filepath.Join(folder, DeclaredFile))
	if err != nil {
		return declarationOnGoNB(name)
	}
	for line := range strings.Lines(string(declared)) {
		if count, other, _ := strings.Cut(line, " "); other == name+"\n" {
			return count
		}
	}
	return ""
}

// declarationOnGoNB is for stock GoNB. It returns the source that declares and keeps a variable. GoNB never
// replaces a "var _", so each run of the declaring cell adds a call of Keep and
// changes the result, as does any edit.
func declarationOnGoNB(name string) string {
	var parts []string
	for _, entry := range variables() {
		keeps := entry[0].text == "_" && slices.Contains(entry, lexeme{token.STRING, strconv.Quote(name)})
		if keeps || entry[0].text == name {
			var text strings.Builder
			for _, l := range entry {
				text.WriteString(l.text + " ")
			}
			parts = append(parts, text.String())
		}
	}
	slices.Sort(parts)
	return strings.Join(parts, "\n")
}

// variables returns the entries of the one "var (…)" block in which GoNB gathers
// all top-level variables.
var variables = sync.OnceValue(func() [][]lexeme {
	program, _ := os.ReadFile(programPath()) // managed has seen it
	_, block, _ := strings.Cut(string(program), "\nvar (\n")
	var entries [][]lexeme
	var entry []lexeme
	depth := 0
	for _, l := range scan(block) {
		switch l.kind {
		case token.LPAREN, token.LBRACE, token.LBRACK:
			depth++
		case token.RPAREN, token.RBRACE, token.RBRACK:
			depth--
		}
		switch {
		case depth < 0:
			return entries
		case depth == 0 && l.kind == token.SEMICOLON:
			entries, entry = append(entries, entry), nil
		default:
			entry = append(entry, l)
		}
	}
	return entries
})
