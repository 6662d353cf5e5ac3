package cells

import (
	"go/ast"
	"maps"
	"slices"
)

// A selection is a set of declarations.
type selection map[*piece]bool

// add takes in a piece and all that it uses.
func (chosen selection) add(p *piece, declared scope) {
	if p == nil || chosen[p] {
		return
	}
	chosen[p] = true
	for name := range p.uses {
		chosen.add(declared[name], declared)
	}
}

func (chosen selection) has(wanted func(*piece) bool) bool {
	return slices.ContainsFunc(slices.Collect(maps.Keys(chosen)), wanted)
}

// needed returns the declarations that the cell itself leads to.
func (b *build) needed() selection {
	chosen := selection{}
	chosen.add(b.declared[b.cell.calls], b.declared)
	for _, p := range slices.Concat(b.cell.declarations, b.cell.statements) {
		chosen.add(p, b.declared)
	}
	return chosen
}

// included returns the declarations that go into the program. It leaves out those that
// cannot matter, so that a slow or broken one costs only the cells that use it.
func (b *build) included() selection {
	chosen, hasOtherFiles := b.needed(), b.machine.HasOtherFiles()
	for size := -1; size != len(chosen); {
		size = len(chosen)
		// Kept variables may point to each other, so they are restored and saved together.
		keeps := chosen.has(func(p *piece) bool { return p.uses[keptValues] })
		for _, p := range b.declared {
			var matters bool
			if name := p.keptName(); name != "" {
				matters = b.declared[name] != nil && (keeps || chosen[b.declared[name]])
			} else {
				matters = hasOtherFiles || p.isForItsEffect() || chosen[b.declared[p.methodOf()]] || b.mayChange(p, chosen)
			}
			if matters {
				chosen.add(p, b.declared)
			}
		}
	}
	return chosen
}

// mayChange reports whether a variable's initialiser may change one of the chosen, as
// var layer = ws.InsertLayer(…) does. A kept variable has had that change already.
func (b *build) mayChange(p *piece, chosen selection) bool {
	if chosen[p] || !p.callsAtStart() {
		return false
	}
	reached := selection{}
	reached.add(p, b.declared)
	return reached.has(func(other *piece) bool {
		return chosen[other] && other.keyword == "var" && !b.isKept(other.makes[0].Name)
	})
}

// callsAtStart reports whether the piece is a variable whose first value takes a call to make.
func (p *piece) callsAtStart() (calls bool) {
	ast.Inspect(p.node, func(node ast.Node) bool {
		_, isCall := node.(*ast.CallExpr)
		_, isFunction := node.(*ast.FuncLit)
		calls = calls || isCall
		return !isFunction
	})
	return calls && p.keyword == "var"
}
