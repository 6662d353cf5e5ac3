package cells

import (
	"fmt"
	"go/ast"
	"go/token"
	"slices"
	"strconv"
	"strings"
)

// sort parts the pieces into imports, declarations and statements. Marker is where %% stands.
func (c *Cell) sort(pieces []*piece, marker int) {
	start := marker
	mustLast := map[string]bool{}
	for _, p := range pieces {
		mustLast[p.keptName()], mustLast[p.methodOf()] = true, true
	}
	locals := map[string]bool{}
	for _, p := range pieces {
		at := p.offset(p.node.Pos())
		if _, ok := p.node.(ast.Stmt); ok {
			start = min(start, at)
		}
		function, isFunction := p.node.(*ast.FuncDecl)
		switch spec, isImport := p.node.(*ast.ImportSpec); {
		case isImport:
			imported := importOf(spec)
			imported.cell, imported.at = c, at
			c.imports = append(c.imports, imported)
		case p.functionName() == "main":
			c.edits = append(c.edits, edit{p.offset(function.Name.Pos()), len("main"), ""}, edit{p.to, 0, "()"})
			c.statements = append(c.statements, p)
		case at < start || p.keptName() != "" || p.keyword != "" && mustLast[p.makes[0].Name]:
			c.declarations = append(c.declarations, p)
		case isFunction && (function.Recv != nil || function.Type.TypeParams != nil || !usesAny(p, locals)):
			if at > marker {
				c.note(at, "makes a function, which belongs above the %%%% line. It was read as if it stood there.")
			}
			c.declarations = append(c.declarations, p)
		default:
			if isFunction {
				c.makeLocal(p, function)
			} else if p.keyword != "" && at < marker && marker < len(c.source) {
				c.note(at, "stands below a statement, so what it makes lasts only for this cell. To make it last, move it to the top.")
			}
			p.settleLocals(locals)
			c.statements = append(c.statements, p)
		}
	}
}

// settleLocals strikes the names that earlier statements have made from those that the
// piece takes from elsewhere, and adds its own to them.
func (p *piece) settleLocals(locals map[string]bool) {
	for name := range locals {
		delete(p.uses, name)
		delete(p.prefixes, name)
	}
	for _, name := range p.makes {
		locals[name.Name] = true
	}
}

func usesAny(p *piece, names map[string]bool) bool {
	for name := range p.uses {
		if names[name] {
			return true
		}
	}
	return false
}

// makeLocal turns a function into a variable of the cell, so that it sees the cell's others.
func (c *Cell) makeLocal(p *piece, function *ast.FuncDecl) {
	at, name := p.offset(function.Pos()), function.Name.Name
	signature := c.code[p.offset(function.Name.End()):p.offset(function.Type.End())]
	c.edits = append(c.edits, edit{at, p.offset(function.Name.End()) - at, fmt.Sprintf("var %s func%s; _ = %[1]s; %[1]s = func", name, signature)})
	c.note(at, "makes a function that uses a variable of this cell, so %s lasts only for this cell.", name)
}

// withoutAnsweredTodos drops a line "x := nnlab.Todo" if the student has made their own x.
func withoutAnsweredTodos(pieces []*piece) []*piece {
	return slices.DeleteFunc(slices.Clone(pieces), func(todo *piece) bool {
		return selects(todo.value(), "Todo") && slices.ContainsFunc(pieces, func(answer *piece) bool {
			return answer.makesName(todo.makes[0].Name) && !selects(answer.value(), "Todo")
		})
	})
}

// noteArithmetic points out what Go works out in silence, but not as a student expects: x^2 and 1/3.
func (c *Cell) noteArithmetic(pieces []*piece) {
	for _, p := range pieces {
		for node := range ast.Preorder(p.node) {
			operation, ok := node.(*ast.BinaryExpr)
			if !ok {
				continue
			}
			x, y := wholeNumberIn(operation.X), wholeNumberIn(operation.Y)
			switch {
			case operation.Op == token.XOR && (isDecimalNumber(operation.X) || isDecimalNumber(operation.Y)):
				c.note(p.offset(operation.OpPos), "has ^, which in Go compares bits. For a power, write math.Pow(2, 3).")
			case operation.Op == token.QUO && 0 < x && x < y:
				c.note(p.offset(operation.OpPos), "has %d/%d, which in Go is 0, since both are whole numbers. Write %[1]d.0/%[2]d.", x, y)
			}
		}
	}
}

// wholeNumberIn returns 0 for any expression but a whole number.
func wholeNumberIn(e ast.Expr) (n int) {
	if number, ok := e.(*ast.BasicLit); ok {
		n, _ = strconv.Atoi(number.Value)
	}
	return n
}

// isDecimalNumber is false for 1, which flips a bit, and for numbers such as 0xff.
func isDecimalNumber(e ast.Expr) bool {
	number, ok := e.(*ast.BasicLit)
	return ok && number.Kind == token.INT && number.Value != "1" && !strings.HasPrefix(number.Value, "0")
}
