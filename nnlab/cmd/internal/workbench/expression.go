package workbench

import (
	"fmt"
	"path"
	"reflect"
	"runtime"
	"slices"
	"strconv"
	"strings"

	"github.com/nnlab-go/course/nnlab/internal/lists"
	"github.com/nnlab-go/course/nnlab/internal/mistake"
	"github.com/nnlab-go/course/nnlab/pattern"
	"github.com/nnlab-go/course/nnlab/workspace"
)

// An expression is a value together with the Go code that gives it. Calling a
// method does both at once, so what is written down cannot differ from what was done.
type expression struct {
	code  string
	value any
	uses  []string // the variables in the code
	again func()   // repeats a call
}

func variable(name string, value any) expression {
	return expression{code: name, value: value, uses: []string{name}}
}

// A method is a method expression, such as workspace.Nodes.Clamp. Looking methods
// up by name would make the linker keep them all, and double the download.
type method any

func nameOf(m method) string {
	return path.Ext(runtime.FuncForPC(reflect.ValueOf(m).Pointer()).Name())[1:]
}

// receiver finds what a method acts on: the value, or the first one that it embeds.
func (e expression) receiver(m method) (v reflect.Value, found bool) {
	v = reflect.ValueOf(e.value)
	for v.Type() != reflect.TypeOf(m).In(0) {
		v = reflect.Indirect(v)
		if !v.Type().Field(0).Anonymous {
			return v, false
		}
		v = v.Field(0)
	}
	return v, true
}

func (e expression) has(m method) bool {
	_, found := e.receiver(m)
	return found
}

// call calls a method. An argument is an expression, or a value that has a literal.
func (e expression) call(m method, arguments ...any) expression {
	receiver, found := e.receiver(m)
	if !found {
		mistake.Panicf("%s has no %s", e.code, nameOf(m))
	}
	result := expression{uses: slices.Clone(e.uses)}
	var codes []string
	values := []reflect.Value{receiver}
	for _, argument := range arguments {
		a := literal(argument)
		codes = append(codes, a.code)
		values = append(values, reflect.ValueOf(a.value))
		result.uses = append(result.uses, a.uses...)
	}
	result.code = e.code + "." + nameOf(m) + "(" + list(codes) + ")"
	result.again = func() { reflect.ValueOf(m).Call(values) }
	returned := reflect.ValueOf(m).Call(values)
	if len(returned) > 0 {
		result.value = returned[0].Interface()
	}
	return result
}

// A row is a line of a drawing. Several of them stand under each other in the code.
type row string

func literal(value any) expression {
	switch v := value.(type) {
	case expression:
		return v
	case string:
		return expression{code: strconv.Quote(v), value: v}
	case row:
		return expression{code: "\n" + strconv.Quote(string(v)), value: string(v)}
	case float64:
		return expression{code: strconv.FormatFloat(v, 'g', -1, 64), value: v}
	case workspace.Variable:
		return expression{code: "workspace." + string(v), value: v}
	}
	return expression{code: fmt.Sprint(value), value: value}
}

func rowsOf(p pattern.Pattern) []any {
	if p.Rows() == 1 {
		return []any{p.String()}
	}
	return lists.Map(strings.Split(p.String(), "\n"), func(r string) any { return row(r) })
}

func rowsCode(p pattern.Pattern) string {
	return list(lists.Map(rowsOf(p), func(r any) string { return literal(r).code }))
}

// list joins codes with commas. If they start on new lines, it lays them out as gofmt does.
func list(codes []string) string {
	if len(codes) == 0 || codes[0][0] != '\n' {
		return strings.Join(codes, ", ")
	}
	return indent(strings.Join(codes, ",")) + ",\n"
}

// indent moves every line but the first to the right.
func indent(code string) string { return strings.ReplaceAll(code, "\n", "\n\t") }
