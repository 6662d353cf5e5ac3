package cells

import (
	"cmp"
	"fmt"
	"go/parser"
	"go/token"
	"hash/crc32"
	"maps"
	"slices"
	"strings"

	"github.com/nnlab-go/course/nnlab/internal/cell"
	"github.com/nnlab-go/course/nnlab/internal/lists"
)

// Program is a cell as a Go file, with what it needs of earlier cells.
type Program struct {
	// Source is all of package main but for Main. It depends on the code alone, and not on the
	// cells' counts or ids or on what else has run, so what is built from it can be used again.
	Source   string
	Commands []Command // how GoNB is to build and run it
	IsTest   bool
	// Cells holds the code of the cells, under the names of files that Source gives them.
	Cells map[string]string
	// Declared gives, for each kept variable, the count of the cell that declared it.
	Declared map[string]int

	parts parts
}

// Files returns what the running program needs in its folder, by their names.
func (p Program) Files() map[string]string {
	var declared strings.Builder
	for name, count := range p.Declared {
		fmt.Fprintln(&declared, count, name)
	}
	files := map[string]string{cell.DeclaredFile: declared.String()}
	maps.Copy(files, p.Cells)
	return files
}

// Main is the function that starts a [Program].
const Main = "func main() { nnlabCell() }"

// program composes the program, with some more edits to the cell.
func (b *build) program(edits ...edit) Program {
	chosen := b.included()
	var pieces []*piece
	program := Program{Cells: map[string]string{}, Declared: map[string]int{}}
	b.files = []*Cell{b.cell}
	for _, c := range b.cells {
		for _, p := range c.declarations {
			if chosen[p] {
				pieces = append(pieces, p)
			}
		}
	}
	slices.SortStableFunc(pieces, func(p, q *piece) int { return cmp.Compare(b.rank(p), b.rank(q)) })

	textOf := func(p *piece) string { return b.text(p, edits) + "\n" }
	var statements strings.Builder
	for _, p := range pieces {
		if variable := b.declared[p.keptName()]; variable != nil {
			_, name := p.keeps()
			program.Declared[name] = variable.cell.count
		}
	}
	prefixes := b.prefixes(slices.Concat(pieces, b.cell.statements))
	program.Commands, program.IsTest = b.cell.howToBuild()
	if _, hasArguments := b.cell.buildCommand("%args"); hasArguments || prefixes["flag"] {
		prefixes["flag"] = true
		statements.WriteString("flag.Parse()\n")
	}
	for _, p := range b.cell.statements {
		fmt.Fprintln(&statements, p.keyword, b.cell.text(b.fileOf(b.cell), p.from, p.to, edits...))
	}
	if b.cell.calls != "" {
		statements.WriteString(b.cell.calls + "()\n")
	}
	var start string // saves the kept variables if no set-up cell has run
	if len(program.Declared) > 0 && prefixes["nnlab"] && !slices.ContainsFunc(pieces, (*piece).isSetUp) {
		start = "func init() { nnlab.Run(nnlabCell) }\n"
	}
	code := strings.Join(lists.Map(pieces, textOf), "") + "func nnlabCell() {\n" + statements.String() + "}\n" + start
	program.parts = partsOf(pieces, textOf)
	program.parts.statements = statements.String()
	program.parts.common += start
	known, used := b.importsFor(code, prefixes)
	program.parts.known, program.parts.imports = known, lists.Map(used, func(i imported) string { return i.spec })
	program.Source = file(lists.Map(used, b.placed), code)
	for _, c := range b.files {
		program.Cells[b.fileOf(c)] = c.source
	}
	return program
}

// fileOf returns the name under which the compiler and the running program know a cell.
// It is numbered after the names that the cell declares, so alike in all programs.
func (b *build) fileOf(c *Cell) string {
	if !slices.Contains(b.files, c) {
		b.files = append(b.files, c)
	}
	specs := lists.Map(c.imports, func(i imported) string { return i.spec })
	names := fmt.Append(nil, specs, lists.Map(c.declarations, (*piece).keys))
	return fmt.Sprint("cell-", crc32.ChecksumIEEE(names))
}

// rank orders the declarations. Only those whose order can matter stay in the order in which
// they were run. Go initialises the first variable that it can, so each Keep runs before
// anything reads its variable.
func (b *build) rank(p *piece) string {
	variable, keptAs := p.keeps()
	switch {
	case variable != "":
		return "1" + keptAs
	case p.isInit():
		return "3" + p.functionName()
	case p.cell == b.cell || p.callsAtStart() || b.copiesVariable(p):
		return "2"
	}
	return "0" + p.keys()[0]
}

// copiesVariable reports whether p is a variable whose first value may come from another.
func (b *build) copiesVariable(p *piece) bool {
	for name := range p.uses {
		if other := b.declared[name]; other != nil && other.keyword == "var" {
			return p.keyword == "var"
		}
	}
	return false
}

// text returns a declaration as the compiler gets it.
func (b *build) text(p *piece, cellEdits []edit) string {
	var edits []edit
	if p.cell == b.cell {
		edits = slices.Clone(cellEdits)
	}
	for _, name := range p.makes {
		switch other := b.declared[name.Name]; {
		case p.isInit():
			edits = append(edits, edit{p.offset(name.Pos()), len(name.Name), "init"})
		case other != nil && other.cell != p.cell: // a later cell has taken one of its names
			edits = append(edits, edit{p.offset(name.Pos()), len(name.Name), "_"})
		}
	}
	return p.keyword + " " + p.cell.text(b.fileOf(p.cell), p.from, p.to, edits...)
}

// howToBuild returns the build commands. A bare %test runs only the cell's own tests.
func (c *Cell) howToBuild() (commands []Command, isTest bool) {
	test, isTest := c.buildCommand("%test")
	if !isTest || test.Arguments != "" {
		return c.buildCommands, isTest
	}
	test.Arguments = "-test.v"
	var names []string
	for _, p := range c.declarations {
		if name := p.functionName(); strings.HasPrefix(name, "Test") && name != "TestMain" || strings.HasPrefix(name, "Benchmark") {
			names = append(names, name)
		}
	}
	if len(names) > 0 {
		test.Arguments += fmt.Sprintf(" -test.run=^(%s)$ -test.bench=^(%[1]s)$", strings.Join(names, "|"))
	}
	return append(slices.Clone(c.buildCommands), test), true
}

// prefixes returns the names that stand before a dot in pieces, and can only be packages.
func (b *build) prefixes(pieces []*piece) map[string]bool {
	prefixes := map[string]bool{}
	for _, p := range pieces {
		for name := range p.prefixes {
			if b.declared[name] == nil {
				prefixes[name] = true
			}
		}
	}
	return prefixes
}

// unmistakable are the standard packages that need no looking up when a cell names them.
var unmistakable = []string{"flag", "fmt", "math", "os", "slices", "sort", "strconv", "strings", "testing", "time"}

// importsOf returns the imports that count, by their names.
func importsOf(cells []*Cell) map[string]imported {
	imports := map[string]imported{}
	for _, name := range unmistakable {
		imports[name] = imported{name: name, spec: `"` + name + `"`}
	}
	for _, c := range cells {
		for _, i := range c.imports {
			if i.name == "_" || i.name == "." {
				imports[i.spec] = i
			} else {
				imports[i.name] = i
			}
		}
	}
	return imports
}

// importsFor returns the imports that the cells have made, and those that code needs if it names these packages.
func (b *build) importsFor(code string, packages map[string]bool) (known []string, used []imported) {
	imports := importsOf(b.cells)
	missing := maps.Clone(packages)
	for _, key := range slices.Sorted(maps.Keys(imports)) {
		i := imports[key]
		known = append(known, i.spec)
		if packages[key] || key != i.name {
			used = append(used, i)
			delete(missing, key)
		}
	}
	if len(missing) == 0 {
		return known, used
	}
	// Only the imports are taken from the answer, since its lines have moved.
	answer, err := b.machine.AddImports(file(known, code))
	found, parseErr := parser.ParseFile(token.NewFileSet(), "", answer, parser.ImportsOnly)
	if err != nil || parseErr != nil {
		return known, used // the compiler says which names are unknown
	}
	for _, spec := range found.Imports {
		if i := importOf(spec); !packages[i.name] || missing[i.name] {
			if i.name != "_" && i.name != "." {
				used = append(used, i)
			}
		}
	}
	return known, used
}

// placed returns the import with the place at which it was typed.
func (b *build) placed(i imported) string {
	if i.cell == nil {
		return i.spec
	}
	return i.cell.text(b.fileOf(i.cell), i.at, i.at) + i.spec
}

func file(imports []string, code string) string {
	return "package main\n\nimport (\n" + strings.Join(imports, "\n") + "\n)\n\n" + code
}
