package cell

import (
	"go/scanner"
	"go/token"
	"os"
	"slices"
	"strconv"
	"strings"
	"sync"
)

// program is the source that GoNB composed from this cell and the declarations
// of earlier ones. If it cannot be read, a report only lacks its quoted line.
var program = sync.OnceValue(func() string {
	source, _ := os.ReadFile(programPath())
	return string(source)
})

// programLine returns a line of the program, counted from 1, or "".
func programLine(number int) string {
	if lines := strings.Split(program(), "\n"); number >= 1 && number <= len(lines) {
		return strings.TrimSpace(lines[number-1])
	}
	return ""
}

type lexeme struct {
	kind token.Token
	text string
}

func scan(source string) []lexeme {
	var s scanner.Scanner
	s.Init(token.NewFileSet().AddFile("", -1, len(source)), []byte(source), nil, 0)
	var lexemes []lexeme
	for {
		_, kind, text := s.Scan()
		if kind == token.EOF {
			return lexemes
		}
		if text == "" {
			text = kind.String()
		}
		lexemes = append(lexemes, lexeme{kind, text})
	}
}

// variables returns the entries of the one "var (…)" block in which GoNB gathers
// all top-level variables.
var variables = sync.OnceValue(func() [][]lexeme {
	_, block, _ := strings.Cut(program(), "\nvar (\n")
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

// declaration returns the source that declares and keeps a variable. GoNB never
// replaces a "var _", so each run of the declaring cell adds a call of Keep and
// changes the result, as does any edit.
func declaration(name string) string {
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
