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
			"undefined: a\nundefined: b\n    line 2:  fmt.Println(a, b)\nCheck the spelling, or run the cells above this one first. If it is a word and not a name, put it in \"quotes\".",
		},
		{"after stderr that looks like Go's", "%%\nprintln(\"runtime: 12 ms\\npanic: no\")\npanic(1)", "runtime: 12 ms\npanic: no\n1\n    line 3:  panic(1)"},
		{"in a drawing's cell", "%%\n_ = `\n%% !\n`\npanic(1)", "1\n    line 5:  panic(1)"},
		{"in a worker of an initialiser", "var bad = workers.Fail()", "the worker stops\n    line 1:  var bad = workers.Fail()"},
		{"a mistake in an initialiser", "var bad = nnlab.Keep[int](\"x\", nil)", noWay + "    line 1:  var bad = nnlab.Keep[int](\"x\", nil)"},
	} {
		t.Run(c.name, func(t *testing.T) { testkit.Equal(t, "output", k.Fails(t, c.code), c.want) })
	}
	// Nothing can recover from these, so the kernel shortens Go's own report.
	for _, c := range []struct{ name, code, sentence, line string }{
		{"in a goroutine", "%%\ngo third([]int{1})\ntime.Sleep(time.Hour)", noThird, "return xs[2]"},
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
