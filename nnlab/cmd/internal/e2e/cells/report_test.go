package cells

import (
	"strings"
	"testing"

	"github.com/nnlab-go/course/nnlab/cmd/internal/e2e"
	"github.com/nnlab-go/course/nnlab/internal/testkit"
)

func TestErrorsAreOneSentenceAndTheStudentsLine(t *testing.T) {
	t.Parallel()
	k := e2e.StartKernel(t)
	k.Succeeds(t, "func third(xs []int) int {\n\treturn xs[2]\n}") // cell [2]
	k.Succeeds(t, workers)
	const noThird = "there is no position 2 in a list of 1: positions are counted from 0\n"
	const noWay = "Keep needs & before the variable's name: nnlab.Keep(\"x\", &x)\n"
	for _, c := range []struct{ name, code, want string }{
		{"a mistake", "%%\nnnlab.Show(1)\n  nnlab.Keep[int](\"x\",nil)", "1\n" + noWay + "    line 3:  nnlab.Keep[int](\"x\",nil)"},
		{"in an earlier cell's function", "%%\nthird([]int{1})", noThird + "    cell [2], line 2:  return xs[2]"},
		{"in a parallel worker", "%%\nworkers.Fail()", "the worker stops\n    line 2:  workers.Fail()"},
		{"a panic", "%%\npanic(\"two\\nlines\")", "two; lines\n    line 2:  panic(\"two\\nlines\")"},
		{"after the student's own stderr", "%%\nprintln(\"mine\")\npanic(1)", "mine\n1\n    line 3:  panic(1)"},
		{"an exit", "%%\nos.Exit(3)", "the cell stopped with exit status 3"},
		{
			"an undefined name", "%%\nfmt.Println(a, b)",
			"undefined: a\nundefined: b\n    line 2:  fmt.Println(a, b)\nCheck the spelling, or run the cells above this one first. If it is a word and not a name, put it in \"quotes\".\nA name made below a %% line lasts only for its own cell.",
		},
		{"an unused variable", "%%\nx := 1", "declared and not used: x\n    line 2:  x := 1\nGo wants every variable to be used: show it with nnlab.Show, or remove it."},
		{
			"a forgotten %%", "println(1)",
			"expected declaration, found println\n    line 1:  println(1)\nStatements go below a line that holds only %%. If that line is there, look for one } too many.",
		},
		{"a missing bracket", "%%\nprintln(1\nprintln(2)", "missing ',' before newline in argument list\n    line 2:  println(1\nLook for a bracket that is not closed. In a list of several lines, the last line needs a comma too."},
		{"wrong arguments", "%%\nthird()", "not enough arguments in call to third\n    have ()\n    want ([]int)\n    line 2:  third()"},
		{"in a worker of an initialiser", "var bad = workers.Fail()", "the worker stops\n    line 1:  var bad = workers.Fail()"},
		{"a mistake in an initialiser", "var bad = nnlab.Keep[int](\"x\", nil)", noWay + "    line 1:  var bad = nnlab.Keep[int](\"x\", nil)"},
	} {
		t.Run(c.name, func(t *testing.T) { testkit.Equal(t, "output", k.Fails(t, c.code), c.want) })
	}
	// Nothing can recover from these, so the kernel shortens Go's own report.
	for _, c := range []struct{ name, code, sentence, line string }{
		{"in a goroutine", "var bad = 0\n%%\ngo third([]int{1})\ntime.Sleep(time.Hour)", noThird, "return xs[2]"},
		{"without end", "func again() { again() }\n%%\ndebug.SetMaxStack(1 << 20)\nagain()", "a function calls itself without end\n", "func again() { again() }"},
		{"in an initialiser", "var bad = third([]int{1})", noThird, "return xs[2]"},
	} {
		t.Run(c.name, func(t *testing.T) {
			got := k.Fails(t, c.code)
			if !strings.HasPrefix(got, c.sentence) || !strings.HasSuffix(got, c.line) || strings.Count(got, "\n") != 1 {
				t.Errorf("got\n%s\nwant\n%s    %s", got, c.sentence, c.line)
			}
		})
	}
}

// workers adds a package whose Fail meets a mistake on a goroutine other than its caller's.
const workers = `!*mkdir workers && cd workers && go mod init ` + e2e.Module + `/nnlab/workers && go work use .
!*echo 'package workers; import ("runtime"; "runtime/debug"; "strings"; "sync"; "` + e2e.Module + `/nnlab/internal/mistake"; "` + e2e.Module + `/nnlab/internal/parallel"); \
func Fail() int { runtime.GOMAXPROCS(2); var both sync.WaitGroup; both.Add(2); parallel.For(2, func(int) { both.Done(); both.Wait(); \
if !strings.Contains(string(debug.Stack()), "workers.Fail()") { mistake.Panicf("the worker stops") } }); return 0 }' > workers/workers.go
import "` + e2e.Module + `/nnlab/workers"`

func TestBeginnersSlipsGetAdvice(t *testing.T) {
	t.Parallel()
	k := e2e.StartKernel(t)
	k.Succeeds(t, `import "github.com/nnlab-go/course/nnlab/matrix"`)
	for code, advice := range map[string]string{
		"total := -0,5":                               "with a point",
		"nnlab.Show(−1)":                              "typeset minus",
		`nnlab.Load("C:\Users\a.csv")`:                "with / in place",
		"nnlab.Show('Hello')":                         "double quotes",
		"nnlab.Show(“Hello”)":                         "double quotes",
		"nnlab.Show([]int{0 2})":                      "Put commas",
		"nnlab.Show(True)":                            "small letters",
		"_ = matrix.Identity(2) + matrix.Identity(2)": ".Plus",
		"x := 1.5\nx := nnlab.Todo\n_ = x":            "Remove the line",
	} {
		testkit.Contains(t, k.Fails(t, "%%\n"+code), advice)
	}
}
