package cells

import (
	"fmt"
	"go/ast"
	"go/token"
	"slices"
)

// checkKeeping finds a line by which a kept variable would not be in the next cell what it seems to be in this one.
func (b *build) checkKeeping() {
	for _, keep := range b.cell.declarations {
		name := keep.keptName()
		for _, p := range b.cell.statements {
			if _, assigns := p.node.(*ast.AssignStmt); assigns && p.makesName(name) {
				b.cell.fail(p.from, fmt.Sprintf("%[1]s := makes a second %[1]s, which is gone after this cell: write %[1]s = to fill the one that is kept", name))
			}
		}
	}
	for _, p := range slices.Concat(b.cell.declarations, b.cell.statements) {
		for node := range ast.Preorder(p.node) {
			if assignment, ok := node.(*ast.AssignStmt); ok && len(assignment.Lhs) == len(assignment.Rhs) {
				for i, value := range assignment.Rhs {
					b.checkPointer(p, p.outerName(assignment.Lhs[i]), value)
				}
			}
		}
		if p.value() != nil && slices.Contains(b.cell.declarations, p) {
			b.checkPointer(p, p.makes[0].Name, p.value())
		}
	}
}

// checkPointer refuses to give a kept variable the address of one that each cell makes anew.
func (b *build) checkPointer(p *piece, variable string, value ast.Expr) {
	address, ok := value.(*ast.UnaryExpr)
	if !ok || address.Op != token.AND {
		return
	}
	target := p.outerName(address.X)
	if b.isKept(variable) && b.declared[target] != nil && !b.isKept(target) {
		b.cell.fail(p.offset(address.Pos()), fmt.Sprintf("%s is kept but %s is not, so in the next cell %[1]s would point at a copy: keep %[2]s too", variable, target))
	}
}

func (b *build) isKept(name string) bool {
	for _, p := range b.declared {
		if name != "" && p.keptName() == name {
			return true
		}
	}
	return false
}

// outerName returns the x of an expression such as x.field[0], if x is declared outside the piece, or else "".
func (p *piece) outerName(e ast.Expr) string {
	switch e := e.(type) {
	case *ast.SelectorExpr:
		return p.outerName(e.X)
	case *ast.IndexExpr:
		return p.outerName(e.X)
	case *ast.Ident:
		if e.Obj == nil && p.uses[e.Name] {
			return e.Name
		}
	}
	return ""
}
