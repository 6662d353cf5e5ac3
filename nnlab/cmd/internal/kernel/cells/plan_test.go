package cells

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"github.com/nnlab-go/course/nnlab/internal/lists"
	"github.com/nnlab-go/course/nnlab/internal/mistake"
	"github.com/nnlab-go/course/nnlab/internal/testkit"
)

func TestOnlyCellsWithTheSameTypesAndImportsAreBuiltAsOne(t *testing.T) {
	_, machine, _ := run(
		"fmt.Println(0)", "type T int", "fmt.Println(T(0))", "fmt.Println(math.Pi)", "fmt.Println(T(1))", "fmt.Println(0)",
		"%test\nfmt.Println(6)", `import math "math/big"`, "fmt.Println(math.NewInt(8))",
	)
	var plan Plan
	plan.Add(machine.programs...)
	sizes := func() []int { return lists.Map(machine.programs, func(p Program) int { return len(plan.BatchOf(p)) }) }
	testkit.Equal(t, "sizes", sizes(), []int{2, 3, 3, 2, 3, 2, 1, 2, 2})

	batch := plan.BatchOf(machine.programs[3])
	testkit.Equal(t, "turn", batch.TurnOf(machine.programs[3]), 1)
	testkit.Contains(t, batch.Source("turn"), "fmt.Println(0)", "fmt.Println(math.Pi)", `"math"`, "}[turn]()")
	testkit.Equal(t, "imports of fmt", strings.Count(batch.Source("turn"), `"fmt"`), 1)

	plan.Halve(batch)
	plan.Halve(batch)
	plan.Add(machine.programs...)
	testkit.Equal(t, "sizes after halving", sizes(), []int{1, 3, 3, 1, 3, 1, 1, 2, 2})
	testkit.Equal(t, "source of one", plan.BatchOf(batch[0]).Source("turn"), batch[0].Source)
}

// built returns a program whose variable turn is the length of its first argument.
func built(t *testing.T, source string) string {
	folder := t.TempDir()
	const turn = "package main\nimport \"os\"\nvar turn = len(os.Args[1])\n"
	mistake.Check(os.WriteFile(filepath.Join(folder, "cells.go"), []byte(source), 0o600))
	mistake.Check(os.WriteFile(filepath.Join(folder, "main.go"), []byte(turn+Main), 0o600))
	build := exec.CommandContext(t.Context(), "go", "build", "-o", "program.exe", "cells.go", "main.go")
	build.Dir = folder
	if said, err := build.CombinedOutput(); err != nil {
		t.Fatalf("%s\n%s", said, source)
	}
	return filepath.Join(folder, "program.exe")
}

func TestInABatchACellMakesOnlyItsOwnVariablesAndInGosOrder(t *testing.T) {
	session, _, _ := run("func say(s string) string { print(s); return s }\nfunc init_a() { print(`|`) }")
	cases := []struct{ code, printed string }{
		{"var a = say(`a`)\nprint(1)", "a|1"},
		{"print(2)", "|2"},
		{"var b = say(`b`) + d\nvar c = say(`c`)\nvar d, _ = say(`d`), 0\nprint(b)", "cdb|bd"},
		{"var count int\nvar next = func() int { count++; return count }\nprint(next(), next(), count)", "|122"},
		{"var a = len(say(`A`))\nb := a + 1\nprint(b)", "A|2"},
		{"var _ = say(`_`)\nvar math = 3\nprint(math, c)", "c_|3c"},
	}
	var programs []Program
	for i, c := range cases {
		machine := &recorder{}
		session.Run(Read(strconv.Itoa(i), i+2, c.code), machine)
		programs = append(programs, machine.programs...)
	}
	var plan Plan
	plan.Add(programs...)
	batch := plan.BatchOf(programs[0])
	testkit.Equal(t, "size", len(batch), len(cases))

	printedBy := func(binary string, turn int) string {
		return string(mistake.Must(exec.CommandContext(t.Context(), binary, strings.Repeat(".", turn)).CombinedOutput()))
	}
	together := built(t, batch.Source("turn"))
	for turn, c := range cases {
		testkit.Equal(t, "alone: "+c.code, printedBy(built(t, programs[turn].Source), 0), c.printed)
		testkit.Equal(t, "together: "+c.code, printedBy(together, turn), c.printed)
	}
}

func TestVariablesThatWouldDifferInAFunctionKeepTheirCellApart(t *testing.T) {
	for code, together := range map[string]bool{
		"var x, y = 1, 2":                         true,
		"var x = 1\nfunc get() int { return x }":  false,
		"var x [2]int\nconst size = len(x)":       false,
		"var x = 1\nfunc init_a() { println(x) }": false,
		"var x = y\nvar y = x":                    false, // Go refuses these last three
		"var max = max(1, 2)":                     false,
		"var init = 1":                            false,
	} {
		_, machine, _ := run("println()", code)
		var plan Plan
		plan.Add(machine.programs...)
		testkit.Equal(t, code, len(plan.BatchOf(machine.programs[0])) == 2, together)
	}
}

func TestCellsThatKeepVariablesAreBuiltWithTheRest(t *testing.T) {
	_, machine, _ := run("func init_zz() { nnlab.Run(main) }", "var x = 1\nvar _ = nnlab.Keep(`x`, &x)", "x++", "func twice() {}", "twice()")
	var plan Plan
	plan.Add(machine.programs...)
	testkit.Equal(t, "size", len(plan.BatchOf(machine.programs[0])), 5)
}

func TestAHelperIsBuiltWithOtherCellsOnlyIfItMeansNothingToThem(t *testing.T) {
	for _, c := range []struct {
		first, second string
		together      bool
	}{
		{"fmt.Println(1)", "func twice() {}\nconst limit = 2\ntwice()", true},
		{"twice()", "func twice() {}", false},                       // the first must fail
		{"fmt.Println(max(1, 2))", "func max(a, b int) int", false}, // the first means Go's own
		{"const limit = 1", "const limit = 2", false},
		{"fmt.Println(1)", "func init_a() {}", false},
		{"type T int\nfmt.Println(T(1))", "func (T) String() string { return `` }", false},
	} {
		_, machine, _ := run(c.first, c.second)
		var plan Plan
		plan.Add(machine.programs...)
		testkit.Equal(t, c.second, len(plan.BatchOf(machine.programs[0])) == 2, c.together)
	}
}

func TestABatchNamesEachCellAsItsProgramsDo(t *testing.T) {
	_, machine, _ := run("func first() {}", "func second() {}", "var x = 1", "second()\nx++", "first()\nsecond()\nx++")
	var plan Plan
	plan.Add(machine.programs[3:]...)
	batch := plan.BatchOf(machine.programs[3])
	testkit.Equal(t, "size", len(batch), 2)
	for _, program := range batch {
		for name, code := range program.Cells {
			if strings.HasPrefix(code, "func") { // a helper is shared, where each program has its own variables
				testkit.Equal(t, code, strings.Count(batch.Source("turn"), name+":"), 1)
			}
			firstLine, _, _ := strings.Cut(strings.TrimPrefix(code, "var "), "\n")
			if !regexp.MustCompile(name + `:1:\d+\*/` + regexp.QuoteMeta(firstLine)).MatchString(batch.Source("turn")) {
				t.Errorf("%q is not named %s in\n%s", code, name, batch.Source("turn"))
			}
		}
	}
}
