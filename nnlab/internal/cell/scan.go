package cell

import (
	"go/scanner"
	"go/token"
)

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
