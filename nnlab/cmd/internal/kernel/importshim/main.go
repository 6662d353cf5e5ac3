// Importshim is installed under the name "goimports", first on the kernel's PATH.
// A cell nearly always lacks one import and has others to spare, and then goimports
// surveys the modules, which takes a third of the cell's time. This settles the
// plain cases itself, and leaves the rest to goimports.
package main

import (
	"fmt"
	"go/ast"
	"go/format"
	"go/parser"
	"go/token"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
)

func main() {
	folder := os.Getenv("GONB_TMP_DIR")
	cell := filepath.Join(folder, "main.go")
	if files, _ := filepath.Glob(filepath.Join(folder, "*.go")); len(files) == 1 && slices.Equal(os.Args[1:], []string{"-w", cell}) {
		source, _ := os.ReadFile(cell) // goimports reports a missing file
		if settled, ok := settle(string(source)); ok && os.WriteFile(cell, settled, 0o666) == nil {
			return
		}
	}
	fmt.Fprintln(os.Stderr, syscall.Exec(os.Getenv("NNLAB_GOIMPORTS"), os.Args, os.Environ()))
	os.Exit(1)
}

// unmistakable are the standard packages that are added when a cell names them.
var unmistakable = []string{"flag", "fmt", "math", "os", "slices", "sort", "strconv", "strings", "time"}

// settle returns source with just the imports that it uses, if it is plain which those are.
func settle(source string) (settled []byte, ok bool) {
	file, err := parser.ParseFile(token.NewFileSet(), "", source, 0)
	if err != nil || strings.Contains(source, "//go:") || strings.Contains(source, `"C"`) && strings.Contains(source, "C.") {
		return nil, false
	}
	used := packagesNamedIn(file)
	imports, given := "", map[string]bool{}
	for _, spec := range file.Imports {
		if name := nameOf(spec); used[name] || name == "_" || name == "." {
			imports, given[name] = imports+source[spec.Pos()-1:spec.End()-1]+"\n", true
		}
	}
	for name := range used {
		if !given[name] {
			if !slices.Contains(unmistakable, name) {
				return nil, false
			}
			imports += `"` + name + "\"\n"
		}
	}
	rest := file.Name.End()
	for _, decl := range file.Decls {
		if group, ok := decl.(*ast.GenDecl); ok && group.Tok == token.IMPORT {
			rest = group.End()
		}
	}
	settled, err = format.Source([]byte("package main\n\nimport (\n" + imports + ")\n" + source[rest-1:]))
	return settled, err == nil
}

// packagesNamedIn finds the names before a dot that the file does not declare.
func packagesNamedIn(file *ast.File) map[string]bool {
	names := map[string]bool{}
	for node := range ast.Preorder(file) {
		if selector, ok := node.(*ast.SelectorExpr); ok {
			if name, ok := selector.X.(*ast.Ident); ok && name.Obj == nil {
				names[name.Name] = true
			}
		}
	}
	return names
}

// nameOf guesses the name of an import. After a wrong guess the name in use is unknown, so goimports takes over.
func nameOf(spec *ast.ImportSpec) string {
	if spec.Name != nil {
		return spec.Name.Name
	}
	return path.Base(strings.TrimSuffix(strings.Trim(spec.Path.Value, "\"`"), "/v2"))
}
