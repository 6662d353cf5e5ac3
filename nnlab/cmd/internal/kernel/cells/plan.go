package cells

import (
	"fmt"
	"go/ast"
	"maps"
	"slices"
	"strings"
)

// A Plan holds programs that are expected to run, in batches. Its zero value is ready.
type Plan struct{ batches []Batch }

// A Batch is programs that differ only in their statements, variables and helpers, so that one build
// serves them all. Each still runs by itself.
type Batch []Program

// Add makes new batches of the programs that are in none yet.
func (plan *Plan) Add(programs ...Program) {
	const mostOldBatches = 100
	plan.batches = plan.batches[max(0, len(plan.batches)-mostOldBatches):]
	old := len(plan.batches)
	for _, program := range programs {
		if plan.indexOf(program) >= 0 {
			continue
		}
		if at := slices.IndexFunc(plan.batches[old:], func(b Batch) bool { return b.admits(program) }); at >= 0 {
			plan.batches[old+at] = append(plan.batches[old+at], program)
		} else {
			plan.batches = append(plan.batches, Batch{program})
		}
	}
}

func (plan *Plan) indexOf(program Program) int {
	return slices.IndexFunc(plan.batches, func(b Batch) bool { return b.TurnOf(program) >= 0 })
}

// BatchOf returns a program's batch. One that was not expected is alone in it.
func (plan *Plan) BatchOf(program Program) Batch {
	if at := plan.indexOf(program); at >= 0 {
		return plan.batches[at]
	}
	return Batch{program}
}

// Halve is for a batch that could not be built. Only of a program that is alone is an error known to be its own.
func (plan *Plan) Halve(b Batch) {
	if at := plan.indexOf(b[0]); at >= 0 && len(plan.batches[at]) == len(b) {
		plan.batches = slices.Replace(plan.batches, at, at+1, b[:len(b)/2], b[len(b)/2:])
	}
}

func (b Batch) admits(program Program) bool {
	ours, its := b[0].parts, program.parts
	isAlike := its.common == ours.common && slices.Equal(its.known, ours.known)
	return isAlike && !program.IsTest && !b[0].IsTest && !slices.ContainsFunc(b, func(member Program) bool {
		return member.isChangedBy(its.helpers) || program.isChangedBy(member.parts.helpers)
	})
}

// isChangedBy reports whether the code may name one of these helpers that it does not have.
func (p Program) isChangedBy(others helpers) bool {
	for text, names := range others {
		if p.parts.helpers[text] == nil && slices.ContainsFunc(names, func(name *ast.Ident) bool { return strings.Contains(p.Source, name.Name) }) {
			return true
		}
	}
	return false
}

// TurnOf returns a program's index in the batch, or -1.
func (b Batch) TurnOf(program Program) int {
	return slices.IndexFunc(b, func(p Program) bool { return p.Source == program.Source && p.IsTest == program.IsTest })
}

// Source is like that of a [Program]. It runs the one whose index the Go expression turn gives.
func (b Batch) Source(turn string) string {
	if len(b) == 1 {
		return b[0].Source
	}
	var imports []string
	all := helpers{}
	var turns strings.Builder
	for _, p := range b {
		imports = append(imports, p.parts.imports...)
		maps.Copy(all, p.parts.helpers)
		fmt.Fprintf(&turns, "func() func() {\n%sreturn func() {\n%s}\n},\n", p.parts.variables, p.parts.statements)
	}
	slices.Sort(imports)
	declarations := strings.Join(slices.Sorted(maps.Keys(all)), "") + b[0].parts.common
	// Only the chosen program makes its variables, and does so before any init function runs, as it would alone.
	chosen := fmt.Sprintf("var nnlabCell = []func() func(){\n%s}[%s]()\n", turns.String(), turn)
	return file(slices.Compact(imports), declarations+chosen)
}
