package lesson

import (
	"cmp"
	"go/ast"
	"go/scanner"
	"go/token"
	"go/types"
	"maps"
	"slices"
	"strings"

	"github.com/nnlab-go/course/nnlab/cmd/internal/kernel/cells"
)

var withoutLastCommas = strings.NewReplacer(" , )", " )", " , }", " }")

// wordsOf returns code without what changes nothing: comments, layout and last commas.
func wordsOf(code string) string {
	var s scanner.Scanner
	s.Init(token.NewFileSet().AddFile("", -1, len(code)), []byte(code), nil, 0)
	var words strings.Builder
	for _, kind, text := s.Scan(); kind != token.EOF; _, kind, text = s.Scan() {
		if kind != token.SEMICOLON && kind != token.ILLEGAL {
			words.WriteString(" " + cmp.Or(text, kind.String()))
		}
	}
	return withoutLastCommas.Replace(words.String()) + " "
}

// likeness is the share of their words that two pieces of code have in common.
func likeness(a, b string) float64 {
	first, second := strings.Fields(a), strings.Fields(b)
	left, shared := map[string]int{}, 0
	for _, word := range first {
		left[word]++
	}
	for _, word := range second {
		if left[word] > 0 {
			left[word]--
			shared++
		}
	}
	return 2 * float64(shared) / float64(len(first)+len(second))
}

func nodesOf(p cells.Piece) []ast.Node {
	if p.Node == nil {
		return nil
	}
	return slices.Collect(ast.Preorder(p.Node))
}

// showsIn returns a piece's calls of nnlab.Show.
func showsIn(p cells.Piece) (calls []*ast.CallExpr) {
	for _, node := range nodesOf(p) {
		if call, ok := node.(*ast.CallExpr); ok && types.ExprString(call.Fun) == "nnlab.Show" {
			calls = append(calls, call)
		}
	}
	return calls
}

// assignedIn returns the variables from outside a piece to which, or to a part of which, it gives a value.
func assignedIn(p cells.Piece) (names []string) {
	for _, node := range nodesOf(p) {
		if assignment, ok := node.(*ast.AssignStmt); ok && assignment.Tok != token.DEFINE {
			for _, left := range assignment.Lhs {
				if name := firstName(left); name != nil && name.Obj == nil && name.Name != "_" {
					names = append(names, name.Name)
				}
			}
		}
	}
	return names
}

func firstName(e ast.Expr) *ast.Ident {
	for node := range ast.Preorder(e) {
		if name, ok := node.(*ast.Ident); ok {
			return name
		}
	}
	return nil
}

// isBuiltInOrPackage is for a name that no cell declares, which could also be a struct's field.
func isBuiltInOrPackage(name string, p cells.Piece) bool {
	return types.Universe.Lookup(name) != nil || strings.Contains(wordsOf(p.Text), " "+name+" . ")
}

// renamings puts a prefix before some names throughout a piece, but not before fields and methods.
func renamings(p cells.Piece, names map[string]bool, prefix string) map[ast.Node]string {
	changes, members := map[ast.Node]string{}, map[ast.Node]bool{}
	for _, node := range nodesOf(p) {
		switch node := node.(type) {
		case *ast.SelectorExpr:
			members[node.Sel] = true
		case *ast.KeyValueExpr:
			members[node.Key] = true
		case *ast.FuncDecl:
			members[node.Name] = node.Recv != nil
		case *ast.StructType:
			for _, field := range node.Fields.List {
				for _, name := range field.Names {
					members[name] = true
				}
			}
		case *ast.Ident:
			if names[node.Name] && !members[node] {
				changes[node] = prefix + node.Name
			}
		}
	}
	return changes
}

// rewritten returns a piece's text with some of its nodes replaced.
func rewritten(p cells.Piece, changes map[ast.Node]string) string {
	text := p.Text
	for _, node := range slices.SortedFunc(maps.Keys(changes), func(a, b ast.Node) int { return int(b.Pos() - a.Pos()) }) {
		text = text[:int(node.Pos())-p.Start] + changes[node] + text[int(node.End())-p.Start:]
	}
	return text
}
