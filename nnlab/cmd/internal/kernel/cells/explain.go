package cells

import (
	"cmp"
	"fmt"
	"go/ast"
	"regexp"
	"slices"
	"strings"
)

// rewordings put the compiler's messages into a beginner's words. The first that matches
// counts. Each sentence holds for all code that can get that message.
var rewordings = []struct{ message, sentence string }{
	{`^cannot use nnlab\.Todo|nnlab\.todo\b`, "this variable still holds nnlab.Todo: put your answer in place of nnlab.Todo, on that line"},
	{`^invalid operation: .*(operator [-+*/] not defined on .*|mismatched types .*)matrix\.Matrix|^cannot convert .* to type matrix\.Matrix`,
		"matrices have .Plus(other), .Minus(other) and .Times(2) in place of +, - and *"},
	{`operator \^ not defined|^invalid operation: cannot indirect [\d.]+ `, "for a power, write math.Pow(x, 2)"},
	{`mismatched types (int and float64|float64 and int)`, "this line mixes a whole number with a decimal one: write float64(n) for the whole number n"},
	{`^(?:cannot use |cannot convert )?(.+) \(untyped float constant.*(?:truncated|to type int$)`,
		"$1 is a decimal number, where Go has a whole one: write 2.0 for 2, or float64(n) for a whole number n"},
	{`^cannot use (.+) \(.* of type int\) as float64 value`, "$1 is a whole number, where a decimal one is needed: write float64($1)"},
	{`^cannot use (.+) \(.* of type float64\) as int value`, "$1 is a decimal number, where a whole one is needed: int($1) drops what follows the point"},
	{`^cannot use (".*") \(untyped string constant\) as (?:int|float64) value`, "$1 is text, where a number is needed: a number has no quotes"},
	{`^cannot use (.+) \(.*\) as (\[\]\S+) value in argument to (\S+)`, "$3 needs a list of the kind $2 here, which $1 is not: such a list is written $2{…}"},
	{`^append\(.* is not used$`, "append gives a new list, which needs a name: write list = append(list, item)"},
	{`^(\S+) \(value of type func.* is not used$`, "to call $1, put brackets after it: $1(…)"},
	{`^(.+?) \((?:value|variable|constant|untyped|map index).* is not used$`, "this line does nothing with $1: to see it, write nnlab.Show($1)"},
	{` is not used$`, "this line makes a value and does nothing with it: to see it, put it inside nnlab.Show(…)"},
	{`^no required module provides package (\S+);`, "there is no package $1 here: check its spelling, or, to have it downloaded, add a line %autoget"},
	{`^(.+) \(no value\) used as value`, "$1 does something, but gives no value that could be used"},
	{`^no new variables on left side of :=`, "this name has been made already: write := to make a variable, and = to change it"},
	{`^(?s)(\w+) redeclared in this block`, "this cell makes $1 twice: remove one, or give it another name"},
	{`^initialization cycle: (\w+) refers to itself$`, "$1 is made from $1 itself: if you mean something else of that name, give the new variable another"},
	{`^(\S+)\.(\w+) undefined \(.*but does have (?:field|method) (\w+)\)`, "$1 has no $2, but it has $3: capitals count"},
	{`^undefined: (\w+)\.(\w+) \(but have (\w+)\)`, "$1 has no $2, but it has $3: capitals count"},
	{`^(.+)\.(\w+) undefined \(type (.+) has no field or method \w+\)`, "$1, which is a $3, has no $2"},
	{`^non-boolean condition in (\w+) statement`, "this $1 needs something that is true or false, such as x > 0"},
	{`^missing return`, "this function must give a value back, but it can reach its end without a return"},
	{`^missing function body`, "this function has no body: its { goes at the end of this line"},
}

var re = regexp.MustCompile

func (b *build) explainBuild(problems []problem) []problem {
	// Go reports in the order of the program, but the student reads their own cell from its top.
	slices.SortStableFunc(problems, func(p, q problem) int {
		if p.cell != q.cell {
			return 0
		}
		return p.line - q.line
	})
	problems = append(problems, problem{message: "the cell could not be built"})[:max(1, min(len(problems), mostProblems))]
	for i, p := range problems {
		if name, isUndefined := strings.CutPrefix(p.message, "undefined: "); isUndefined && p.cell != nil && !strings.Contains(name, " ") {
			problems[i].advice = b.adviceOnUndefined(name, p)
		} else {
			problems[i].message = b.reword(p)
		}
	}
	return problems
}

var (
	mismatch     = re(`^assignment mismatch: 1 variable but (\d+) values`)
	wrongCount   = re(`^(?:too many|not enough) arguments in call to (.+)\n\thave \((.*)\)\n\twant \((.*)\)`)
	listForItem  = re(`^cannot use (.+) \(.* of (?:\w+ )?type \[\]\S+\) as \S+ value in argument to (\S+)`)
	decimalComma = re(`(^|[^\w.])(\d+),(\d+)($|[^\w.])`)
)

func (b *build) reword(p problem) string {
	if p.cell == nil {
		return p.message
	}
	if match := mismatch.FindStringSubmatch(p.message); match != nil {
		if match[1] == "2" && decimalComma.MatchString(p.cell.line(p.line)) {
			return "a comma parts two numbers: write a decimal number with a point, as in 0.5, or a list as []int{1, 2}"
		}
		return fmt.Sprintf("one name cannot hold %s values, unless they are one list: %s", match[1], list)
	}
	if match := wrongCount.FindStringSubmatch(p.message); match != nil {
		return b.explainCount(p, match[1], match[2], match[3])
	}
	if match := listForItem.FindStringSubmatch(p.message); match != nil {
		if end, ok := endOfArgument(p); ok && b.fixes(p, edit{end, 0, "..."}) {
			return fmt.Sprintf("%s takes the items of a list one by one: write three dots after the list, as in %s...", match[2], match[1])
		}
		if !strings.Contains(p.message, ") as []") {
			return fmt.Sprintf("%[2]s needs one item here, but %[1]s is a list: its first item is %[1]s[0]", match[1], match[2])
		}
	}
	for _, r := range rewordings {
		message := re(r.message)
		if match := message.FindStringSubmatchIndex(p.message); match != nil {
			return string(message.ExpandString(nil, r.sentence, p.message, match))
		}
	}
	return p.message
}

// explainCount is for a call with too many or too few arguments.
func (b *build) explainCount(p problem, function, have, want string) string {
	var points []edit
	line := p.cell.offsetOf(p.line, 1)
	text, _, _ := strings.Cut(p.cell.code[line:], "\n")
	for _, match := range decimalComma.FindAllStringSubmatchIndex(text, -1) {
		points = append(points, edit{line + match[4], match[7] - match[4], text[match[4]:match[5]] + "." + text[match[6]:match[7]]})
	}
	if len(points) > 0 && b.fixes(p, points...) {
		return "a comma parts two numbers: write a decimal number with a point, as in 0.5"
	}
	wanted, given := kindsIn(want), kindsIn(have)
	needs := "nothing between its brackets"
	if last := len(wanted) - 1; last >= 0 && strings.HasPrefix(wanted[last], "...") {
		needs = "at least " + things(wanted[:last])
	} else if last >= 0 {
		needs = things(wanted)
	}
	sentence := fmt.Sprintf("%s needs %s, but here it gets %d", function, needs, len(given))
	if strings.Contains(want, "[]") && len(given) > len(wanted) {
		sentence += ": " + list
	}
	return sentence
}

var bracketed = re(`\([^()]*\)`)

// kindsIn splits a list of types.
func kindsIn(types string) []string {
	for bracketed.MatchString(types) {
		types = bracketed.ReplaceAllString(types, "")
	}
	if types == "" {
		return nil
	}
	return strings.Split(types, ", ")
}

var plainKinds = map[string]string{
	"int": "a whole number", "float64": "a number", "string": "a text", "bool": "true or false", "any": "anything",
	"[]int": "a list of whole numbers", "[]float64": "a list of numbers", "[][]float64": "a matrix", "matrix.Matrix": "a matrix",
	"pattern.Pattern": "a pattern", "[]pattern.Pattern": "a list of patterns",
}

func things(kinds []string) string {
	words := make([]string, len(kinds))
	for i, kind := range kinds {
		words[i] = cmp.Or(plainKinds[kind], "a "+strings.TrimPrefix(kind, "*"))
	}
	if len(kinds) == 1 {
		return "1 thing (" + words[0] + ")"
	}
	return fmt.Sprintf("%d things (%s)", len(kinds), strings.Join(words, ", "))
}

// endOfArgument returns the offset after the argument that a problem is about.
func endOfArgument(p problem) (offset int, found bool) {
	within := pieceOf(p)
	if within == nil {
		return 0, false
	}
	for node := range ast.Preorder(within.node) {
		if call, ok := node.(*ast.CallExpr); ok && len(call.Args) > 0 {
			if last := call.Args[len(call.Args)-1]; within.offset(last.Pos()) == p.offset() {
				return within.offset(last.End()), true
			}
		}
	}
	return 0, false
}

// fixes asks the compiler whether edits leave the problem's line right. The program
// gets an error of its own, so that it never runs.
func (b *build) fixes(p problem, edits ...edit) bool {
	if p.cell != b.cell {
		return false
	}
	const neverRun = "nnlabNeverRun"
	program := b.program(edits...)
	program.Source += "\n//line cells.go:1:1\nvar _ = " + neverRun + "\n"
	errors := b.machine.Run(program).BuildErrors
	return strings.Contains(errors, neverRun) && !slices.ContainsFunc(b.problemsIn(errors), func(other problem) bool {
		return other.cell == p.cell && other.line == p.line && !unused.MatchString(other.message)
	})
}
