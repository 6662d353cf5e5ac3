package library

import (
	"encoding/json"
	"errors"
	"go/ast"
	"go/doc/comment"
	"go/parser"
	"go/token"
	"slices"
	"strconv"
	"strings"
)

// Split parts a compiled package into its [Exports] and its [Object]. It is an
// archive whose first entry holds the exports, and so is each of the two.
func Split(archive []byte) (exports, object []byte, err error) {
	const signature, header, sizeAt, sizeDigits = len("!<arch>\n"), 60, 48, 10
	if len(archive) < signature+header {
		return nil, nil, errors.New("it is no archive")
	}
	size, err := strconv.Atoi(strings.TrimSpace(string(archive[signature+sizeAt:][:sizeDigits])))
	end := min(signature+header+size+size%2, len(archive))
	return archive[:end], slices.Concat(archive[:signature], archive[end:]), err
}

// DocsOf returns the [Docs] of a package that has these source files.
func DocsOf(paths ...string) ([]byte, error) {
	docs, files := map[string]string{}, token.NewFileSet()
	add := func(names []*ast.Ident, comments ...*ast.CommentGroup) {
		for _, name := range names {
			if text := markdown(comments...); name.IsExported() && text != "" {
				docs[Place(name.Name, files.Position(name.Pos()))] = text
			}
		}
	}
	for _, path := range paths {
		file, err := parser.ParseFile(files, path, nil, parser.ParseComments|parser.SkipObjectResolution)
		if err != nil {
			return nil, err
		}
		docs[""] += markdown(file.Doc)
		var group *ast.GenDecl
		ast.Inspect(file, func(node ast.Node) bool {
			switch n := node.(type) {
			case *ast.FuncDecl:
				add([]*ast.Ident{n.Name}, n.Doc)
				return false
			case *ast.GenDecl:
				group = n
			case *ast.TypeSpec:
				add([]*ast.Ident{n.Name}, n.Doc, group.Doc)
			case *ast.ValueSpec:
				add(n.Names, n.Doc, n.Comment, group.Doc)
			case *ast.Field:
				add(n.Names, n.Doc, n.Comment)
			}
			return true
		})
	}
	return json.Marshal(docs)
}

// markdown returns the first of the comments that is there.
func markdown(comments ...*ast.CommentGroup) string {
	for _, c := range comments {
		if c != nil {
			printer := comment.Printer{HeadingID: func(*comment.Heading) string { return "" }, DocLinkBaseURL: "https://pkg.go.dev"}
			return string(printer.Markdown(new(comment.Parser).Parse(c.Text())))
		}
	}
	return ""
}
