package mark

import (
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"maps"
	"math/rand/v2"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"github.com/nnlab-go/course/nnlab/cmd/internal/class/mark/lesson"
	"github.com/nnlab-go/course/nnlab/cmd/internal/kernel/builds"
	"github.com/nnlab-go/course/nnlab/cmd/internal/kernel/cells"
)

const (
	markedPackage = "github.com/nnlab-go/course/nnlab/exercise/marked"
	importMarked  = "import " + lesson.Reserved + ` "` + markedPackage + `"`
	turnVariable  = lesson.Reserved + "Turn"
	mainFile      = "package main\n" + importMarked + "\n" +
		"var " + lesson.ShowAt + " = " + lesson.Reserved + ".At\n" +
		"var " + turnVariable + " = " + lesson.Reserved + ".Turn\n" + cells.Main
)

// filesOf returns the files of a program as it is marked, which leaves nothing to chance.
func filesOf(source string) (builds.Files, error) {
	positions := token.NewFileSet()
	file, err := parser.ParseFile(positions, "", source, 0)
	if err != nil {
		return nil, builds.CompileError(err.Error())
	}
	changes := edits{}
	for _, spec := range file.Imports {
		switch path, _ := strconv.Unquote(spec.Path.Value); {
		case path == markedPackage || slices.Contains(strings.Split(path, "/"), "internal"):
			return nil, builds.CompileError(fmt.Sprintf("the package %s is not for notebooks", path))
		case path == "math/rand/v2":
			changes.seedDraws(file, spec)
		}
	}
	if strings.Contains(source, "map[") {
		changes.orderMaps(positions, file)
	}
	if len(changes) > 0 {
		changes[file.Name.End()] = edit{text: "; " + importMarked}
	}
	for _, at := range slices.Backward(slices.Sorted(maps.Keys(changes))) {
		offset := int(at - file.FileStart)
		source = source[:offset] + changes[at].text + source[offset+changes[at].length:]
	}
	return builds.Files{"cells.go": source, "main.go": mainFile}, nil
}

// An edit puts text in place of some bytes.
type edit struct {
	length int
	text   string
}

type edits map[token.Pos]edit

// seedDraws replaces the functions of math/rand/v2 by those of a generator with a seed.
func (e edits) seedDraws(file *ast.File, spec *ast.ImportSpec) {
	name := "rand"
	if spec.Name != nil {
		name = spec.Name.Name
	}
	for node := range ast.Preorder(file) {
		call, ok := node.(*ast.SelectorExpr)
		if !ok {
			continue
		}
		if from, ok := call.X.(*ast.Ident); !ok || from.Name != name || from.Obj != nil {
			continue
		}
		standIn := lesson.Reserved + ".Rand"
		if call.Sel.Name == "N" {
			standIn = lesson.Reserved
		} else if _, draws := reflect.TypeFor[*rand.Rand]().MethodByName(call.Sel.Name); !draws {
			continue
		}
		e[call.Pos()] = edit{len(name), standIn}
		e[file.FileEnd] = edit{text: "\nvar _ " + name + ".Source"} // Go wants the import used
	}
}

// orderMaps makes each loop over a map of the notebook's own take one order. Go would draw it anew.
func (e edits) orderMaps(positions *token.FileSet, file *ast.File) {
	// Without the imports there are errors, but the notebook's own maps are still known.
	info := types.Info{Types: map[ast.Expr]types.TypeAndValue{}}
	_, _ = (&types.Config{Error: func(error) {}}).Check("main", positions, []*ast.File{file}, &info)
	for node := range ast.Preorder(file) {
		if loop, ok := node.(*ast.RangeStmt); ok && info.TypeOf(loop.X) != nil {
			if _, isMap := info.TypeOf(loop.X).Underlying().(*types.Map); isMap {
				e[loop.X.Pos()], e[loop.X.End()] = edit{text: lesson.Reserved + ".InOrder("}, edit{text: ")"}
			}
		}
	}
}
