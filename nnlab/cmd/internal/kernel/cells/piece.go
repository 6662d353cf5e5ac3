package cells

import (
	"go/ast"
	"go/token"
	"path"
	"slices"
	"strconv"
	"strings"
)

// A piece is one declaration or statement at a cell's outermost level.
type piece struct {
	cell     *Cell
	from, to int      // offsets in the cell
	node     ast.Node // a *ast.FuncDecl, *ast.GenDecl, ast.Spec or ast.Stmt
	base     int      // turns the node's positions into offsets
	keyword  string   // "var" or "type", if the piece was cut from a group

	makes    []*ast.Ident
	uses     map[string]bool // the names that it takes from elsewhere
	prefixes map[string]bool // those of them that stand before a dot, as a package does
}

func (p *piece) offset(at token.Pos) int { return p.base + int(at) }

// typed returns the piece's code, without the comments before it.
func (p *piece) typed() string { return p.cell.code[p.offset(p.node.Pos()):p.to] }

// survey finds the names that the piece makes and uses.
func (p *piece) survey() {
	p.makes, p.uses, p.prefixes = namesMadeBy(p.node), map[string]bool{}, map[string]bool{}
	members := map[*ast.Ident]bool{}
	if function, ok := p.node.(*ast.FuncDecl); ok {
		members[function.Name] = true
	}
	for node := range ast.Preorder(p.node) {
		switch node := node.(type) {
		case *ast.SelectorExpr:
			members[node.Sel] = true
			if name, ok := node.X.(*ast.Ident); ok && name.Obj == nil {
				p.prefixes[name.Name] = true
			}
			if node.Sel.Name == "Keep" {
				p.uses[keptValues] = true
			}
		case *ast.Ident:
			if node.Obj == nil && !members[node] && node.Name != "_" {
				p.uses[node.Name] = true
			}
		}
	}
}

// keptValues stands, among the names that a piece uses, for the file of all kept values.
const keptValues = "kept values"

func namesMadeBy(node ast.Node) (names []*ast.Ident) {
	switch node := node.(type) {
	case *ast.FuncDecl:
		if node.Recv == nil {
			return []*ast.Ident{node.Name}
		}
	case *ast.GenDecl:
		for _, spec := range node.Specs {
			names = append(names, namesMadeBy(spec)...)
		}
	case *ast.ValueSpec:
		return node.Names
	case *ast.TypeSpec:
		return []*ast.Ident{node.Name}
	case *ast.AssignStmt:
		for _, left := range node.Lhs {
			if name, ok := left.(*ast.Ident); ok && node.Tok == token.DEFINE {
				names = append(names, name)
			}
		}
	}
	return names
}

func (p *piece) makesName(name string) bool {
	return slices.ContainsFunc(p.makes, func(made *ast.Ident) bool { return made.Name == name })
}

// keys are what a later declaration must have in common with this one, to replace it.
func (p *piece) keys() (keys []string) {
	if variable, _ := p.keeps(); variable != "" {
		return []string{keepKey(variable)}
	}
	if owner := p.methodOf(); owner != "" {
		return []string{owner + "." + p.node.(*ast.FuncDecl).Name.Name}
	}
	for _, name := range p.makes {
		if name.Name != "_" {
			keys = append(keys, name.Name)
		}
	}
	if len(keys) == 0 {
		return []string{"_ " + p.typed()}
	}
	return keys
}

func keepKey(variable string) string { return "Keep " + variable }

// value returns what a piece of the form "x := value" or "var x = value" gives its one name, or nil.
func (p *piece) value() ast.Expr {
	var values []ast.Expr
	switch node := p.node.(type) {
	case *ast.ValueSpec:
		values = node.Values
	case *ast.AssignStmt:
		values = node.Rhs
	}
	if len(values) != 1 || len(p.makes) != 1 {
		return nil
	}
	return values[0]
}

// keeps returns what follows the & in `var _ = nnlab.Keep("name", &variable)`, and the name.
func (p *piece) keeps() (variable, name string) {
	call, ok := p.value().(*ast.CallExpr)
	if !ok || p.keyword != "var" || !selects(call.Fun, "Keep") || len(call.Args) != 2 {
		return "", ""
	}
	address, ok := call.Args[1].(*ast.UnaryExpr)
	if !ok {
		return "", ""
	}
	if literal, ok := call.Args[0].(*ast.BasicLit); ok {
		name, _ = strconv.Unquote(literal.Value) // the compiler reports a name that is no text
	}
	return p.cell.code[p.offset(address.X.Pos()):p.offset(address.X.End())], name
}

// keptName returns the name of the variable that the piece keeps, or keeps a part of, or "".
func (p *piece) keptName() string {
	variable, _ := p.keeps()
	name, _, _ := strings.Cut(strings.ReplaceAll(variable, "[", "."), ".")
	return name
}

func selects(e ast.Expr, member string) bool {
	selector, ok := e.(*ast.SelectorExpr)
	return ok && selector.Sel.Name == member
}

// methodOf returns the type of which the piece is a method, or "".
func (p *piece) methodOf() string {
	function, ok := p.node.(*ast.FuncDecl)
	if !ok || function.Recv == nil || len(function.Recv.List) == 0 {
		return ""
	}
	for node := range ast.Preorder(function.Recv.List[0].Type) {
		if name, ok := node.(*ast.Ident); ok {
			return name.Name
		}
	}
	return ""
}

// functionName is "" for anything but a plain function.
func (p *piece) functionName() string {
	if function, ok := p.node.(*ast.FuncDecl); ok && function.Recv == nil {
		return function.Name.Name
	}
	return ""
}

// isInit reports whether the piece runs before each cell. GoNB gives such functions
// names like init_zz, so that one can replace another.
func (p *piece) isInit() bool {
	return p.functionName() == "init" || strings.HasPrefix(p.functionName(), "init_")
}

// isSetUp reports whether the piece hands each cell to nnlab, as that of the set-up cell does.
func (p *piece) isSetUp() bool {
	return p.isInit() && strings.Contains(p.typed(), "nnlab.Run(main)")
}

// isHelper reports whether the piece declares constants or an ordinary function.
func (p *piece) isHelper() bool {
	if group, ok := p.node.(*ast.GenDecl); ok {
		return group.Tok == token.CONST
	}
	return p.functionName() != "" && !p.isInit()
}

// isForItsEffect reports whether the piece is there to be run, since it has no name to be used by.
func (p *piece) isForItsEffect() bool {
	return p.isInit() || strings.HasPrefix(p.keys()[0], "_ ")
}

// An imported is one package, by the name that the code calls it.
type imported struct {
	name string
	spec string // as it stands after "import"
	cell *Cell
	at   int
}

func importOf(spec *ast.ImportSpec) imported {
	if spec.Name != nil {
		return imported{name: spec.Name.Name, spec: spec.Name.Name + " " + spec.Path.Value}
	}
	// After a wrong guess the name in use is unknown, and so it is looked up.
	name := path.Base(strings.TrimSuffix(strings.Trim(spec.Path.Value, "\"`"), "/v2"))
	return imported{name: name, spec: spec.Path.Value}
}
