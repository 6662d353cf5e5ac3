package cells

import (
	"fmt"
	"strings"
	"testing"

	"github.com/nnlab-go/course/nnlab/cmd/internal/e2e"
	"github.com/nnlab-go/course/nnlab/internal/testkit"
)

// Slips that the compiler need not see are tested with the package that reads a cell.
func TestSlipsThatTheCompilerFindsGetASentence(t *testing.T) {
	t.Parallel()
	k := e2e.StartKernel(t)
	k.Succeeds(t, `import ("`+e2e.Module+`/nnlab/hopfield"; "`+e2e.Module+`/nnlab/matrix")
func totalInput(weights, inputs []float64) float64 { return 0 }
var n, w, net = 3, 0.5, new(hopfield.Net)
%%
nnlab.Show(n)
earlier := 1`)
	for line, sentence := range map[string]string{
		"inputs := -3, 2, -3":                              "one name cannot hold 3 values, unless they are one list",
		"total := -0,5":                                    "with a point",
		"hopfield.Noise(0,1)":                              "with a point",
		"totalInput(0.5,2,-1)":                             "totalInput needs 2 things (a list of numbers, a list of numbers), but here it gets 3: a list is written",
		"totalInput([]float64{1})":                         "totalInput needs 2 things (a list of numbers, a list of numbers), but here it gets 1\n",
		"hopfield.Store()":                                 "hopfield.Store needs at least 1 thing",
		"totalInput(1, []float64{1})":                      "totalInput needs a list of the kind []float64 here",
		"hopfield.Store(hopfield.Lab, nnlab.Digits(0, 2))": "write three dots after the list, as in nnlab.Digits(0, 2)...",
		"net.Run(nnlab.Digits(0, 2))":                      "net.Run needs one item here",
		"nnlab.Show(2*matrix.Identity(100))":               ".Times(2)",
		"nnlab.Show(matrix.Identity(2) * w)":               ".Times(2)",
		"_ = matrix.Identity(2) + matrix.Identity(2)":      ".Plus",
		"nnlab.Show(n * w)":                                "mixes a whole number with a decimal one",
		"nnlab.Show(n * 0.5)":                              "0.5 is a decimal number, where Go has a whole one",
		"nnlab.Show(math.Sqrt(n))":                         "write float64(n)",
		"nnlab.Show(w ^ 2)":                                "math.Pow",
		"nnlab.Show(n ** 2)":                               "math.Pow",
		`nnlab.Digit("3")`:                                 "a number has no quotes",
		"nnlab.Show(True)":                                 "small letters",
		"nnlab.Show(c(1, 2))":                              "[]float64{1, 2, 3}",
		"nnlab.show(1)":                                    "it has Show: capitals count",
		"net.weight()":                                     "has no weight",
		"Totalinput()":                                     "There is a totalInput",
		"fresh = 3":                                        "write fresh :=",
		"fresh <- 3":                                       "write fresh :=",
		"nnlab.Show(earlier)":                              "Cell [2] made earlier, but",
		"nnlab.Show(late); late := 1":                      "must be made before it is used",
		"if true { inner := 1 }; nnlab.Show(inner)":        "lasts only until that }",
		"6*7":                    "write nnlab.Show(6 * 7)",
		"x := 1; x := 2":         "= to change it",
		"x := nnlab.Todo; x = 2": "in place of nnlab.Todo",
	} {
		got := k.Fails(t, "%%\n"+line)
		testkit.Contains(t, got, sentence, "line 2:  "+line)
		if strings.Contains(got, "point,") != strings.Contains(sentence, "point") || strings.Contains(got, "dots") != strings.Contains(sentence, "dots") {
			t.Errorf("%s gets advice that is not true of it:\n%s", line, got)
		}
	}
}

func TestAVariableThatIsMadeFromItselfGetsASentence(t *testing.T) {
	t.Parallel()
	testkit.Contains(t, e2e.StartKernel(t).Fails(t, "var max = max(1, 2)"), "max is made from max itself", "line 1:")
}

func TestACellDoesWhatItLooksLike(t *testing.T) {
	t.Parallel()
	k := e2e.StartKernel(t)
	unused := func(line int, name string) string {
		return fmt.Sprintf("\nNote: Line %d makes %s, but nothing uses it.", line, name)
	}
	for _, c := range []struct{ name, code, want string }{
		{"no %%", "x := 2\nvar y = x + 1\nnnlab.Show(y)", "3"},
		{"two %%", "%%\nvar start = 1\n\n%%\nnnlab.Show(start)", "1"},
		{"on the line of %%", ` %% nnlab.Show("hi")`, "hi"},
		{"a no-break space", "%%\nnnlab.Show(1,\u00a0\"\u00a0\" == \" \")", "1 false\nNote: Line 2 has a no-break space, which often comes with pasted text. It was read as an ordinary space."},
		{"a name like a keyword", "%%\npackages := 3\nnnlab.Show(packages)", "3"},
		{"a whole program", "package main\nimport \"fmt\"\nfunc main() { fmt.Println(one) }\nvar one = 1", "1"},
		{"flags", "var size = flag.Int(\"size\", 0, \"\")\n%% --size=4\nfmt.Println(*size)", "4"},
		{"%exec", "func hello() { fmt.Println(os.Args[1:]) }\n%exec hello you", "[you]"},
		{"an answer beside its Todo", "var mine = 2\n%%\nmine := nnlab.Todo\nnnlab.Show(mine)", "2"},
		{
			"functions below %%", "%%\nfunc twice(x int) int { return 2 * x }\nk := 3\nfunc timesK(x int) int { return k * x }\nfmt.Println(timesK(twice(1)))",
			"6\nNote: Line 2 makes a function, which belongs above the %% line. It was read as if it stood there." +
				"\nNote: Line 4 makes a function that uses a variable of this cell, so timesK lasts only for this cell.",
		},
		{"a fraction", "%%\nfmt.Println(1/3, 1.0/4, 7/2)", "0 0.25 3\nNote: Line 2 has 1/3, which in Go is 0, since both are whole numbers. Write 1.0/3."},
		{"a power", "%%\nfmt.Println(2^3)", "1\nNote: Line 2 has ^, which in Go compares bits. For a power, write math.Pow(2, 3)."},
		{
			"unused variables",
			"func spare() { a := 1 }\n%%\nfor b := range 2 {}\nif c := 1; true { d := 2 } else { e := 3 }\nswitch f := any(1).(type) { case int: }\n" +
				"var g int\nselect { case h := <-time.After(0): }\ni := 1; i = 2\nfmt.Println(\"ran\")",
			"ran" + unused(1, "a") + unused(3, "b") + unused(4, "c") + unused(4, "d") + unused(4, "e") + unused(5, "f") + unused(6, "g") + unused(7, "h") + unused(8, "i"),
		},
		{"and no note in a later cell", "%%\nspare()", ""},
	} {
		t.Run(c.name, func(t *testing.T) { testkit.Equal(t, "output", k.Succeeds(t, c.code), c.want) })
	}
}

func TestRunningACellAgainReplacesWhatItDeclared(t *testing.T) {
	t.Parallel()
	k := e2e.StartKernel(t)
	run := func(id, code string, wants ...string) {
		t.Helper()
		outputs, err := k.ExecuteCell(t.Context(), id, code)
		e2e.Must(t, err)
		if got := e2e.Text(outputs); len(wants) == 0 {
			testkit.Equal(t, "output", got, "")
		} else {
			testkit.Contains(t, got, wants...)
		}
	}
	const show = "%%\nfmt.Println(\"start is\", start)"
	run("lesson", "var start, end = 1, 9")
	run("mine", "var start = 2\nvar _, _ = fmt.Print(\"\")", "Line 1 makes start anew", "cell [2]")
	run("use", "%%\nfmt.Println(start, end)", "2 9")
	run("mine", "var other = 3")
	run("use", show, "start is 1")
	run("mine", "%%")
	run("use", "%%\nfmt.Println(other)", "undefined: other", "no longer has")

	// A cell that fails changes nothing, and that is said.
	run("mine", "var start = nnlab.Digit(12).Count()\nvar _ = nnlab.Digit(13)\nvar bad = 0", "there is no digit 12")
	run("use", show, "start is 1", "Cell [9] failed, so start is still as cell [2] made it.")
	run("use", "%%\nfmt.Println(bad)", "undefined: bad", "Cell [9] makes bad, but it did not run to its end")

	// A declaration that another has broken stops only the cells that use it.
	run("mine", "func size() int { return 1 }")
	run("kept", "var a = size()\nvar _ = nnlab.Keep(\"a\", &a)\nvar b = 5\nvar _ = nnlab.Keep(\"b\", &b)\nfunc double() int { return 2 * size() }")
	run("mine", "func size(n int) int { return n }\n%%\nfmt.Println(size(b))", "5\n", "a, of cell [13], no longer fits")
	run("use", "%%\ndouble()", "size needs 1 thing", "cell [13], line 5:")

	// So does an initialiser that has come to fail.
	run("mine", "var list = []int{1}\nvar first = list[0]")
	run("other", "var list = []int{}", "makes list anew")
	run("use", show, "start is 1")
	run("mine", "var digit = 3")
	run("other", "var picture = nnlab.Digit(digit)")
	run("mine", "var digit = 12\n%%\nfmt.Println(digit)", "12\n", "picture, of cell [20], no longer fits")
}

func TestAnInitialiserThatChangesAnotherVariableRunsWithIt(t *testing.T) {
	t.Parallel()
	k := e2e.StartKernel(t)
	k.Succeeds(t, `import "`+e2e.Module+`/nnlab/workspace"
var ws = workspace.NewBackprop(1)
var in = ws.InsertLayer("in", 1, 2)
func grow() workspace.Layer { return ws.InsertLayer("out", 1, 1) }`)
	k.Succeeds(t, "var out = grow()")
	testkit.Equal(t, "layers", k.Succeeds(t, "%%\nfmt.Println(len(ws.Layers()))"), "2")

	// One that only reads a kept variable does not stand in the way of filling that anew.
	fill := declare("cues", "[]int") + "\n%%\ncues = []int{4}"
	k.Succeeds(t, fill)
	k.Succeeds(t, "var highest = slices.Max(cues)")
	testkit.Equal(t, "output", k.Succeeds(t, fill), "")
}
