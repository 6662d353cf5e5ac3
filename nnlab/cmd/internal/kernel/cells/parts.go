package cells

import (
	"go/ast"
	"slices"
)

// The parts of a program, from which a [Batch] is put together.
type parts struct {
	known, imports []string // all that the cells have imported, and what this program does
	helpers        helpers
	common         string // the declarations that must be the same in all programs of a batch
	variables      string // as statements, which only this program runs
	statements     string
}

// Helpers are declarations that mean nothing to code which does not name them. Each one's text leads to its names.
type helpers map[string][]*ast.Ident

// partsOf sorts a program's declarations into helpers, variables and the rest.
func partsOf(declarations []*piece, textOf func(*piece) string) parts {
	sorted := parts{helpers: helpers{}}
	locals := asLocals(declarations)
	for _, p := range locals {
		sorted.variables += textOf(p)
		for _, name := range p.makes {
			if name.Name != "_" {
				sorted.variables += "_ = " + name.Name + "\n" // Go wants a local used
			}
		}
	}
	for _, p := range declarations {
		switch {
		case p.isHelper():
			sorted.helpers[textOf(p)] = p.makes
		case !slices.Contains(locals, p):
			sorted.common += textOf(p)
		}
	}
	return sorted
}

// asLocals returns the variables in the order in which Go initialises them: always the first that uses none
// of those still waiting. It returns nil if they would mean something else inside a function.
func asLocals(declarations []*piece) (ordered []*piece) {
	waiting := slices.DeleteFunc(slices.Clone(declarations), func(p *piece) bool { return p.keyword != "var" })
	usesWaiting := func(p *piece) bool { return slices.ContainsFunc(waiting, p.usesNameOf) }
	needsThemOutside := func(p *piece) bool { return p.keyword != "var" && usesWaiting(p) }
	if slices.ContainsFunc(declarations, needsThemOutside) || slices.ContainsFunc(waiting, (*piece).isValidOnlyAsLocal) {
		return nil
	}
	for len(waiting) > 0 {
		next := slices.IndexFunc(waiting, func(p *piece) bool { return !usesWaiting(p) })
		if next < 0 { // they use each other, which the compiler must refuse
			return nil
		}
		ordered = append(ordered, waiting[next])
		waiting = slices.Delete(waiting, next, next+1)
	}
	return ordered
}

func (p *piece) usesNameOf(other *piece) bool {
	return slices.ContainsFunc(other.makes, func(name *ast.Ident) bool { return p.uses[name.Name] })
}

// isValidOnlyAsLocal finds slips such as var max = max(1, 2), which a batch must not let pass.
func (p *piece) isValidOnlyAsLocal() bool {
	for node := range ast.Preorder(p.node) {
		if name, ok := node.(*ast.Ident); ok && name.Obj != nil && name.Obj.Decl == p.node && !slices.Contains(p.makes, name) {
			return true
		}
	}
	return p.makesName("init") || p.makesName("main")
}
