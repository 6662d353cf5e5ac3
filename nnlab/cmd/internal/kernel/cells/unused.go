package cells

import (
	"go/ast"
	"go/token"
	"regexp"
	"slices"
)

var unused = regexp.MustCompile(`^declared and not used: (\S+)$|^(\S+) declared and not used$`)

// allowUnused adds "_ = x" to a cell that never uses its variable x.
func (b *build) allowUnused(p problem) bool {
	match, within := unused.FindStringSubmatch(p.message), pieceOf(p)
	if match == nil || within == nil || !b.countMending(p) {
		return false
	}
	name := match[1] + match[2]
	p.cell.edits = append(p.cell.edits, within.useOf(name, p.offset()))
	p.cell.note(p.offset(), "makes %s, but nothing uses it.", name)
	return true
}

// useOf returns the edit that uses a variable, at the first place where it can be used.
func (p *piece) useOf(name string, offset int) edit {
	use := edit{p.to, 0, "; _ = " + name}
	holds := func(node ast.Node) bool {
		return node != nil && p.offset(node.Pos()) <= offset && offset < p.offset(node.End())
	}
	// The innermost node that holds the variable comes last, and so decides.
	for node := range ast.Preorder(p.node) {
		if !holds(node) {
			continue
		}
		var statements []ast.Stmt
		switch node := node.(type) {
		case *ast.BlockStmt:
			statements = node.List
		case *ast.CaseClause:
			statements = node.Body
		case *ast.CommClause:
			use, statements = edit{p.offset(node.Colon) + 1, 0, "_ = " + name + ";"}, node.Body
		}
		if at := slices.IndexFunc(statements, func(s ast.Stmt) bool { return holds(s) }); at >= 0 {
			use = edit{p.offset(statements[at].End()), 0, "; _ = " + name}
		}
		if opening := openingOf(node); opening.IsValid() {
			use = edit{p.offset(opening) + 1, 0, "_ = " + name + ";"}
		}
	}
	return use
}

// openingOf returns the { or : after which the variables of an if, a for or a switch can be used.
func openingOf(node ast.Node) token.Pos {
	var cases []ast.Stmt
	switch node := node.(type) {
	case *ast.IfStmt:
		return node.Body.Lbrace
	case *ast.ForStmt:
		return node.Body.Lbrace
	case *ast.RangeStmt:
		return node.Body.Lbrace
	case *ast.SwitchStmt:
		cases = node.Body.List
	case *ast.TypeSwitchStmt:
		cases = node.Body.List
	}
	if len(cases) == 0 {
		return token.NoPos
	}
	return cases[0].(*ast.CaseClause).Colon
}
