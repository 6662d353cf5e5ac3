// Package library knows the compiled packages that a published site holds.
package library

import (
	"fmt"
	"go/ast"
	"go/importer"
	"go/parser"
	"go/token"
	"go/types"
	"io"
	"maps"
	"os"
	"slices"
	"strconv"
	"strings"
	"sync"
)

// IndexFile holds an [Index] as JSON.
const IndexFile = "/site/packages.json"

// The files of a package are named after it, with these endings. They are
// apart since a cell needs the exports of few packages, and the docs of none.
const (
	Exports = ".exports" // what the compiler reads
	Object  = ".object"  // what the linker reads
	Docs    = ".docs"    // JSON: each comment, by the [Place] of the name that it is about
)

// FileOf returns the path of one of a package's files.
func FileOf(pkg, ending string) string { return "/site/packages/" + pkg + ending }

// Index holds the packages by their paths.
type Index map[string]Package

// Package is one of them.
type Package struct {
	Name    string
	Imports []string
}

// IsPublic reports whether Go lets a cell import a package.
func IsPublic(pkg string) bool {
	folders := strings.Split(pkg, "/")
	return !slices.Contains(folders, "internal") && !slices.Contains(folders, "vendor")
}

// Linked returns all that a program with these imports is made of.
func (index Index) Linked(imports ...string) []string {
	linked := map[string]bool{}
	for next := append([]string{"runtime"}, imports...); len(next) > 0; next = next[1:] {
		if pkg, has := index[next[0]]; has && !linked[next[0]] {
			linked[next[0]] = true
			next = append(next, pkg.Imports...)
		}
	}
	return slices.Sorted(maps.Keys(linked))
}

// Library reads the types and docs of packages as they are needed. Several goroutines may use it.
type Library struct {
	Index
	mutex sync.Mutex
	open  func(path string) (io.ReadCloser, error)
	files *token.FileSet
	types types.Importer
}

// New returns the library of the site.
func New(index Index) *Library {
	return newLibrary(index, func(path string) (io.ReadCloser, error) { return os.Open(path) })
}

func newLibrary(index Index, open func(string) (io.ReadCloser, error)) *Library {
	l := &Library{Index: index, open: open, files: token.NewFileSet()}
	l.types = importer.ForCompiler(l.files, "gc", func(pkg string) (io.ReadCloser, error) { return open(FileOf(pkg, Exports)) })
	return l
}

// ImportsIn returns the paths that a Go file imports.
func ImportsIn(file *ast.File) (paths []string) {
	for _, spec := range file.Imports {
		path, _ := strconv.Unquote(spec.Path.Value)
		paths = append(paths, path)
	}
	return paths
}

// MissingImports returns a line of Go for each package that a file uses without importing it.
func (l *Library) MissingImports(source string) string {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	file, _ := parser.ParseFile(token.NewFileSet(), "", source, 0)
	return l.missingIn(file)
}

func (l *Library) missingIn(file *ast.File) (lines string) {
	wanted := prefixesIn(file)
	for _, spec := range file.Imports {
		delete(wanted, l.nameOf(spec))
	}
	for _, name := range slices.Sorted(maps.Keys(wanted)) {
		candidates := l.named(name)
		if at := slices.IndexFunc(candidates, func(pkg string) bool { return l.exportsAll(pkg, wanted[name]) }); at >= 0 {
			lines += fmt.Sprintf("import %q\n", candidates[at])
		}
	}
	return lines
}

// prefixesIn returns the undeclared names that stand before a dot, each with those that follow it.
func prefixesIn(file *ast.File) map[string][]string {
	prefixes := map[string][]string{}
	for node := range ast.Preorder(file) {
		if selector, ok := node.(*ast.SelectorExpr); ok {
			if prefix, ok := selector.X.(*ast.Ident); ok && prefix.Obj == nil {
				name := strings.Replace(prefix.Name, cursorMark, "", 1)
				prefixes[name] = append(prefixes[name], selector.Sel.Name)
			}
		}
	}
	return prefixes
}

func (l *Library) nameOf(spec *ast.ImportSpec) string {
	if spec.Name != nil {
		return spec.Name.Name
	}
	path, _ := strconv.Unquote(spec.Path.Value)
	return l.Index[path].Name
}

// named returns the public packages of one name, those with the shortest paths first.
func (l *Library) named(name string) (paths []string) {
	for _, path := range slices.Sorted(maps.Keys(l.Index)) {
		if l.Index[path].Name == name && IsPublic(path) {
			paths = append(paths, path)
		}
	}
	slices.SortStableFunc(paths, func(a, b string) int { return len(a) - len(b) })
	return paths
}

func (l *Library) exportsAll(path string, names []string) bool {
	pkg, err := l.types.Import(path)
	isMissing := func(name string) bool { return !strings.Contains(name, cursorMark) && pkg.Scope().Lookup(name) == nil }
	return err == nil && !slices.ContainsFunc(names, isMissing)
}
