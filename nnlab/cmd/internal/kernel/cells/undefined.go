package cells

import (
	"fmt"
	"go/ast"
	"maps"
	"regexp"
	"slices"
	"strings"
)

// otherLanguages holds words that students bring from R and Python.
var otherLanguages = map[string]string{
	"True": "Write true and false in small letters.", "TRUE": "Write true and false in small letters.",
	"False": "Write true and false in small letters.", "FALSE": "Write true and false in small letters.",
	"c(": "A list is written with its kind and braces, as in []float64{1, 2, 3}.",
}

// adviceOnUndefined says what is known about a name that is not there.
func (b *build) adviceOnUndefined(name string, p problem) string {
	rest := strings.TrimPrefix(p.cell.code[p.offset():], name)
	if strings.HasPrefix(rest, "(") && otherLanguages[name+"("] != "" {
		return otherLanguages[name+"("]
	}
	known := slices.Concat(b.declared.sortedKeys(), slices.Sorted(maps.Keys(importsOf(b.cells))))
	for _, made := range localsOf(p.cell) {
		switch line := p.cell.lineAt(made.offset); {
		case made.name != name:
			known = append(known, made.name)
		case !slices.Contains(p.cell.statements, pieceOf(p)):
			return fmt.Sprintf("Line %d makes %s, but what stands above %%%% cannot use a name that is made with := or below %%%%.", line, name)
		case made.offset > p.offset():
			return fmt.Sprintf("%s is made only in line %d. A name must be made before it is used.", name, line)
		default:
			return fmt.Sprintf("Line %d makes %s, but a name that is made between { and } lasts only until that }.", line, name)
		}
	}
	alike := slices.IndexFunc(known, func(other string) bool { return strings.EqualFold(other, name) })
	switch {
	case otherLanguages[name] != "":
		return otherLanguages[name]
	case alike >= 0:
		return fmt.Sprintf("There is a %s: capitals count.", known[alike])
	case assignment.MatchString(rest):
		return fmt.Sprintf("To make a new variable, write %s := in place of this. If another cell makes it, run that cell first.", name)
	case scopeOf(b.session.cells)[name] != nil:
		return fmt.Sprintf("%s was made by lines that this cell no longer has.", name)
	case b.session.whyAbsent(name) != "":
		return b.session.whyAbsent(name)
	case strings.Contains(name, "."):
		prefix, _, _ := strings.Cut(name, ".")
		return fmt.Sprintf("Check the spelling. Type %s. and press Tab to see what can follow.", prefix)
	case len(b.session.cells) == 0:
		return "Check the spelling, or run the cells above this one first, from the set-up cell on. " +
			"After a restart, or a reload of the course's site, they must run again, though they still show their output."
	}
	return `Check the spelling, or run the cells above this one first. If it is a word and not a name, put it in "quotes".`
}

var assignment = regexp.MustCompile(`^[ \t]*(=[^=]|<-)`)

type local struct {
	name   string
	offset int
}

// localsOf lists the variables that a cell's statements make, at any depth.
func localsOf(c *Cell) (locals []local) {
	for _, p := range c.statements {
		for node := range ast.Preorder(p.node) {
			if name, ok := node.(*ast.Ident); ok && name.Obj != nil && name.Obj.Pos() == name.Pos() {
				locals = append(locals, local{name.Name, p.offset(name.Pos())})
			}
		}
	}
	return locals
}
