package cells

import (
	"fmt"
	"slices"
	"strings"
)

// The parts of a program's source.
type parts struct {
	known, imports []string // all that the cells have imported, and what this program does
	declarations   string
	statements     string
	start          string
}

func (p parts) code() string {
	return p.declarations + "func nnlabCell() {\n" + p.statements + "}\n" + p.start
}

// Resembles reports whether two programs differ only in their cells' statements.
func (p Program) Resembles(other Program) bool {
	return p.parts.declarations == other.parts.declarations && p.parts.start == other.parts.start && slices.Equal(p.parts.known, other.parts.known)
}

// Together returns one source for programs that resemble each other, so that one build serves them all.
// It runs the one whose index the Go expression choice gives.
func Together(programs []Program, choice string) string {
	all := programs[0].parts
	var imports []string
	var functions strings.Builder
	for _, p := range programs {
		imports = append(imports, p.parts.imports...)
		fmt.Fprintf(&functions, "func() {\n%s},\n", p.parts.statements)
	}
	slices.Sort(imports)
	all.statements = fmt.Sprintf("[]func(){\n%s}[%s]()\n", functions.String(), choice)
	return file(slices.Compact(imports), all.code())
}
