package e2e

import (
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"path"
	"regexp"
	"slices"
	"strings"
	"testing"
)

// A layer is some packages, by their paths in the module, and the other layers that they may import.
type layer struct{ name, packages, imports string }

// A package is in the first layer that matches, so a new one is held to a model's rules.
var layers = []layer{
	{"program", `|notebooks|nnlab/(cmd|bench)(/.*)?`, "checks showing tools models data ground"},
	{"checks", `nnlab/exercise(/.*)?`, "showing tools models data ground"},
	{"showing", `nnlab|nnlab/(render|internal/(jobs|display|web))(/.*)?`, "data ground"},
	{"tools", `nnlab/(workspace|experiment)(/.*)?`, "models data ground"},
	{"data", `data|images|nnlab/(pattern|matrix|dataset|picture|digits)(/.*)?`, "ground"},
	{"ground", `nnlab/(internal|figure|unit)(/.*)?`, ""},
	{"models", `.*`, "data ground"},
}

func layerOf(pkg string) layer {
	inModule := strings.TrimPrefix(strings.TrimPrefix(pkg, Module), "/")
	return layers[slices.IndexFunc(layers, func(l layer) bool { return regexp.MustCompile("^(" + l.packages + ")$").MatchString(inModule) })]
}

// listed returns a list of each package, such as its Imports, by its import path.
func listed(t *testing.T, list string) map[string][]string {
	t.Helper()
	lists := map[string][]string{}
	for line := range strings.Lines(Go(t, "list", "-C", Root(t), "-f", `{{.ImportPath}} {{join .`+list+` " "}}`, "./...")) {
		words := strings.Fields(line)
		lists[words[0]] = words[1:]
	}
	return lists
}

func TestImportsPointOneWay(t *testing.T) {
	for pkg, imports := range listed(t, "Imports") {
		from := layerOf(pkg)
		for _, imported := range imports {
			if !strings.HasPrefix(imported, Module) {
				continue
			}
			if to := layerOf(imported); to != from && !slices.Contains(strings.Fields(from.imports), to.name) {
				t.Errorf("%s (%s) may not import %s (%s)", pkg, from.name, imported, to.name)
			}
		}
	}
}

func TestNoPublicSignatureNamesAnInternalType(t *testing.T) {
	for pkg, files := range listed(t, "GoFiles") {
		if strings.Contains(pkg, "/internal") || layerOf(pkg).name == "program" {
			continue
		}
		for _, name := range files {
			file, err := parser.ParseFile(token.NewFileSet(), path.Join(Root(t), strings.TrimPrefix(pkg, Module), name), nil, 0)
			Must(t, err)
			for _, internal := range internalTypesIn(file) {
				t.Errorf("%s/%s shows %s", pkg, name, internal)
			}
		}
	}
}

func TestInternalTypesAreFound(t *testing.T) {
	file, err := parser.ParseFile(token.NewFileSet(), "", `package p
import ("m/internal/a"; b "m/internal/c"; "io")
type T struct { Shown a.Field; hidden a.Hidden; io.Reader }
type t struct{}
func (T) M(b.Argument) { a.Call() }
func (t) M(a.Hidden) {}
func F() []a.Result
var V, W = a.Value, 1`, 0)
	Must(t, err)
	if got, want := strings.Join(internalTypesIn(file), " "), "a.Field b.Argument a.Result"; got != want {
		t.Errorf("found %s, want %s", got, want)
	}
}

// internalTypesIn returns those that the exported declarations of a file name.
func internalTypesIn(file *ast.File) (found []string) {
	internal := map[string]bool{}
	for _, imported := range file.Imports {
		pkg := strings.Trim(imported.Path.Value, `"`)
		name := path.Base(pkg)
		if imported.Name != nil {
			name = imported.Name.Name
		}
		internal[name] = strings.Contains(pkg, "/internal/")
	}
	ast.FileExports(file)
	ast.Inspect(file, func(node ast.Node) bool {
		switch n := node.(type) {
		case *ast.FuncDecl:
			n.Body = nil
			return n.Recv == nil || token.IsExported(strings.TrimLeft(types.ExprString(n.Recv.List[0].Type), "*"))
		case *ast.TypeSpec:
			return !n.Assign.IsValid() // an alias gives the type a public name
		case *ast.ValueSpec:
			n.Values = nil
		case *ast.SelectorExpr:
			if internal[types.ExprString(n.X)] {
				found = append(found, types.ExprString(n))
			}
		}
		return true
	})
	return found
}
