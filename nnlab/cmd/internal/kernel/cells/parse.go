package cells

import (
	"cmp"
	"errors"
	"go/ast"
	"go/parser"
	"go/scanner"
	"go/token"
	"strings"
)

// A slip is the first place at which some code is not Go.
type slip struct {
	offset  int
	message string
	isPlain bool // the message is already a sentence for the student
}

type lexeme struct {
	kind         token.Token
	offset, line int
	text         string
}

func scan(code string) (lexemes []lexeme, first *slip) {
	var s scanner.Scanner
	file := token.NewFileSet().AddFile("", -1, len(code))
	s.Init(file, []byte(code), func(at token.Position, message string) {
		first = cmp.Or(first, &slip{offset: at.Offset, message: message})
	}, 0)
	for {
		at, kind, text := s.Scan()
		if kind == token.EOF {
			return lexemes, first
		}
		lexemes = append(lexemes, lexeme{kind, file.Offset(at), file.Line(at), text})
	}
}

// parse cuts code into pieces. Each is parsed by itself, since a cell may mix
// declarations and statements in a way that no Go file can.
func parse(code string) ([]*piece, *slip) {
	lexemes, first := scan(code)
	if first := cmp.Or(first, percentage(lexemes), unpairedBracket(code, lexemes)); first != nil {
		return nil, first
	}
	var pieces []*piece
	from, opening, depth := 0, 0, 0
	for i, l := range lexemes {
		depth += nesting[l.kind]
		// A semicolon that is typed may be part of an if or a for.
		if l.kind != token.SEMICOLON || depth > 0 || l.text == ";" && !declares[lexemes[opening].kind] {
			continue
		}
		found, slip := parseOne(code, from, l.offset, lexemes[opening].kind)
		if slip != nil {
			return nil, slip
		}
		pieces, from, opening = append(pieces, found...), l.offset+strings.Count(l.text, ";"), i+1
	}
	if opening == len(lexemes) {
		return pieces, nil
	}
	found, slip := parseOne(code, from, len(code), lexemes[opening].kind)
	return append(pieces, found...), slip
}

var (
	nesting  = map[token.Token]int{token.LPAREN: 1, token.LBRACK: 1, token.LBRACE: 1, token.RPAREN: -1, token.RBRACK: -1, token.RBRACE: -1}
	declares = map[token.Token]bool{token.PACKAGE: true, token.IMPORT: true, token.CONST: true, token.TYPE: true, token.VAR: true, token.FUNC: true}
)

func parseOne(code string, from, to int, first token.Token) ([]*piece, *slip) {
	if first == token.PACKAGE {
		_, _, slip := parseBetween("", code, from, to, "")
		return nil, slip
	}
	var asDeclaration *slip
	if declares[first] {
		file, base, slip := parseBetween("package p;", code, from, to, "")
		if slip == nil {
			return declarationPieces(file.Decls[0], from, to, base), nil
		}
		asDeclaration = slip
	}
	file, base, slip := parseBetween("package p; func _() {", code, from, to, "\n}") // it may be func() { … }()
	if slip != nil {
		return nil, cmp.Or(asDeclaration, slip)
	}
	var pieces []*piece
	for _, statement := range file.Decls[0].(*ast.FuncDecl).Body.List {
		p := &piece{node: statement, base: base}
		if declared, ok := statement.(*ast.DeclStmt); ok {
			p.node = declared.Decl
		}
		p.from, p.to = min(p.offset(statement.Pos()), to), min(p.offset(statement.End()), to)
		p.survey()
		pieces = append(pieces, p)
	}
	return pieces, nil
}

// parseBetween parses a part of code, set between two other texts.
func parseBetween(before, code string, from, to int, after string) (file *ast.File, base int, first *slip) {
	file, err := parser.ParseFile(token.NewFileSet(), "", before+code[from:to]+after, 0)
	if list, ok := errors.AsType[scanner.ErrorList](err); ok {
		last := from + len(strings.TrimRight(code[from:to], " \t\r\n"))
		return nil, 0, &slip{offset: max(from, min(from+list[0].Pos.Offset-len(before), last)), message: list[0].Msg}
	}
	return file, from - len(before) - 1, nil
}

// declarationPieces gives each variable, type and import of a group its own piece.
// Constants stay together, since iota counts them.
func declarationPieces(declaration ast.Decl, from, to, base int) (pieces []*piece) {
	group, ok := declaration.(*ast.GenDecl)
	if !ok || group.Tok == token.CONST {
		pieces = []*piece{{node: declaration, from: from, to: to, base: base}}
	} else {
		for _, spec := range group.Specs {
			pieces = append(pieces, &piece{node: spec, from: base + int(spec.Pos()), to: base + int(spec.End()), base: base, keyword: group.Tok.String()})
		}
	}
	for _, p := range pieces {
		p.survey()
	}
	return pieces
}
