package library

import (
	"encoding/json"
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"path"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/tools/go/types/typeutil"
)

// cursorMark is put into the name at the cursor, so that even an empty one can be parsed and found.
const cursorMark = "nnlabCursor"

var (
	nameAtEnd   = regexp.MustCompile(`[\pL\pN_]*$`)
	nameAtStart = regexp.MustCompile(`^[\pL\pN_]*`)
)

// Complete returns the names that can stand at a byte of a cell, and what has been typed of them.
func (l *Library) Complete(cell string, cursor int) (names []string, typed string) {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	typed = nameAtEnd.FindString(cell[:cursor])
	for _, object := range l.check(cell, cursor).candidates() {
		if name := object.Name(); strings.HasPrefix(strings.ToLower(name), strings.ToLower(typed)) && !strings.Contains(name, cursorMark) && name != "_" {
			names = append(names, name)
		}
	}
	slices.Sort(names)
	return slices.Compact(names), typed
}

// Explain returns Markdown about the name at a byte of a cell, or else about the function in whose brackets that is.
func (l *Library) Explain(cell string, cursor int) string {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	c := l.check(cell, cursor)
	object := c.named(nameAtEnd.FindString(cell[:cursor]) + nameAtStart.FindString(cell[cursor:]))
	if object == nil {
		object = c.called()
	}
	if object == nil {
		return ""
	}
	declaration := types.ObjectString(object, func(pkg *types.Package) string { return strings.TrimPrefix(pkg.Name(), cellPackage) })
	return fmt.Sprintf("```go\n%s\n```\n\n%s", declaration, l.docOf(object))
}

// Place is the key of a name's comment among its package's docs.
func Place(name string, at token.Position) string {
	return fmt.Sprint(path.Base(at.Filename), ":", at.Line, ":", name)
}

func (l *Library) docOf(object types.Object) string {
	pkg, place := object.Pkg(), Place(object.Name(), l.files.Position(object.Pos()))
	if imported, isPackage := object.(*types.PkgName); isPackage {
		pkg, place = imported.Imported(), ""
	}
	if pkg == nil {
		return ""
	}
	file, err := l.open(FileOf(pkg.Path(), Docs))
	if err != nil {
		return "" // the name is the student's own
	}
	defer file.Close()
	var docs map[string]string
	_ = json.NewDecoder(file).Decode(&docs) // without them there is still the declaration
	return docs[place]
}

const cellPackage = "main"

// A checked cell has its types worked out, as far as its mistakes allow.
type checked struct {
	file   *ast.File
	pkg    *types.Package
	info   *types.Info
	cursor *ast.Ident // nil inside a comment or a text
}

func (l *Library) check(cell string, cursor int) checked {
	above, below, _ := strings.Cut("\n"+cell[:cursor]+cursorMark+cell[cursor:], "\n%%\n")
	code := above + "\nfunc _() {\n" + below + "\n}\n"
	parse := func(imports string) *ast.File {
		file, _ := parser.ParseFile(l.files, "", "package "+cellPackage+"\n"+imports+code, parser.AllErrors)
		return file
	}
	file := parse(l.missingIn(parse("")))

	c := checked{file: file, info: &types.Info{Types: map[ast.Expr]types.TypeAndValue{}, Uses: map[*ast.Ident]types.Object{}}}
	config := types.Config{Importer: onlyNamed{l, strings.ReplaceAll(code, cursorMark, "")}, Error: func(error) {}}
	c.pkg, _ = config.Check(cellPackage, l.files, []*ast.File{file}, c.info)
	for node := range ast.Preorder(file) {
		if name, ok := node.(*ast.Ident); ok && strings.Contains(name.Name, cursorMark) {
			c.cursor = name
		}
	}
	return c
}

// onlyNamed spares the download of packages that earlier cells offer but this one does not use.
type onlyNamed struct {
	*Library
	code string
}

func (o onlyNamed) Import(path string) (*types.Package, error) {
	if strings.Contains(o.code, `import ("`+path+`")`) && !strings.Contains(o.code, o.Index[path].Name+".") {
		empty := types.NewPackage(path, o.Index[path].Name)
		empty.MarkComplete()
		return empty, nil
	}
	return o.types.Import(path)
}

// candidates returns all that could stand at the cursor, the nearest first.
func (c checked) candidates() (objects []types.Object) {
	if c.cursor == nil {
		return nil
	}
	for node := range ast.Preorder(c.file) {
		switch n := node.(type) {
		case *ast.SelectorExpr:
			if n.Sel == c.cursor {
				return slices.DeleteFunc(c.after(n.X), func(o types.Object) bool { return !o.Exported() && o.Pkg() != c.pkg })
			}
		case *ast.CompositeLit:
			if slices.ContainsFunc(n.Elts, c.isKey) {
				objects = slices.DeleteFunc(fieldsOf(c.info.TypeOf(n)), func(o types.Object) bool { return !o.Exported() && o.Pkg() != c.pkg })
			}
		}
	}
	for scope := c.pkg.Scope().Innermost(c.cursor.Pos()); scope != nil; scope = scope.Parent() {
		objects = append(objects, objectsIn(scope)...)
	}
	return objects
}

func (c checked) isKey(element ast.Expr) bool {
	pair, isPair := element.(*ast.KeyValueExpr)
	return element == c.cursor || isPair && pair.Key == c.cursor
}

// after returns what can follow an expression and a dot.
func (c checked) after(x ast.Expr) []types.Object {
	name, _ := x.(*ast.Ident)
	if imported, isPackage := c.info.Uses[name].(*types.PkgName); isPackage {
		return objectsIn(imported.Imported().Scope())
	}
	t := c.info.TypeOf(x)
	if t == nil {
		return nil
	}
	objects := fieldsOf(t)
	for _, method := range typeutil.IntuitiveMethodSet(t, nil) {
		objects = append(objects, method.Obj())
	}
	return objects
}

func objectsIn(scope *types.Scope) (objects []types.Object) {
	for _, name := range scope.Names() {
		objects = append(objects, scope.Lookup(name))
	}
	return objects
}

// fieldsOf returns those of a struct, or of one that t points to, with those of the structs that it embeds.
func fieldsOf(t types.Type) (fields []types.Object) {
	for next := []types.Type{t}; len(next) > 0 && t != nil; next = next[1:] {
		holder := next[0].Underlying()
		if pointer, ok := holder.(*types.Pointer); ok {
			holder = pointer.Elem().Underlying()
		}
		structure, ok := holder.(*types.Struct)
		if !ok {
			continue
		}
		for field := range structure.Fields() {
			if field.Embedded() && !slices.Contains(fields, types.Object(field)) {
				next = append(next, field.Type())
			}
			fields = append(fields, field)
		}
	}
	return fields
}

func (c checked) named(name string) types.Object {
	candidates := c.candidates()
	if at := slices.IndexFunc(candidates, func(o types.Object) bool { return o.Name() == name }); at >= 0 {
		return candidates[at]
	}
	return nil
}

// called returns the innermost function that has the cursor between its brackets, or nil.
func (c checked) called() (function types.Object) {
	for node := range ast.Preorder(c.file) {
		if call, ok := node.(*ast.CallExpr); ok && c.cursor != nil && call.Lparen < c.cursor.Pos() && c.cursor.Pos() < call.Rparen {
			name, _ := call.Fun.(*ast.Ident)
			if selector, ok := call.Fun.(*ast.SelectorExpr); ok {
				name = selector.Sel
			}
			function = c.info.Uses[name]
		}
	}
	return function
}
