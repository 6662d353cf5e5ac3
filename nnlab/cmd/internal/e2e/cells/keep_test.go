package cells

import (
	"context"
	"os"
	"path/filepath"
	"runtime"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/nnlab-go/course/nnlab/cmd/internal/e2e"
	"github.com/nnlab-go/course/nnlab/cmd/internal/kernel"
	"github.com/nnlab-go/course/nnlab/internal/testkit"
)

func declare(variable, rest string) string {
	return "var " + variable + " " + rest + "\nvar _ = nnlab.Keep(" + strconv.Quote(variable) + ", &" + variable + ")"
}

func TestKeep(t *testing.T) {
	t.Parallel()
	k := e2e.StartKernel(t)
	expect := func(t *testing.T, code, want string) {
		t.Helper()
		testkit.Equal(t, "output", k.Succeeds(t, code), want)
	}
	const add, show = "%%\nn += 10\nfmt.Println(n)", "%%\nfmt.Println(n)"

	t.Run("only a kept variable lasts", func(t *testing.T) {
		expect(t, declare("n", "= 3")+"\nvar lost = 3\n%%\nn, lost = 4, 4", "")
		expect(t, "%%\nfmt.Println(n, lost)", "4 3")
	})
	t.Run("declaring again starts afresh", func(t *testing.T) {
		expect(t, declare("n", "= 3"), "")
		expect(t, add, "13")
		expect(t, declare("n", "= 3"), "")
		expect(t, add, "13")
	})
	t.Run("an edit wins, even without its Keep", func(t *testing.T) {
		expect(t, declare("n", "= 5"), "")
		expect(t, add, "15")
		expect(t, "var n = 6", "")
		expect(t, add, "16")
	})
	t.Run("the set-up cell and other declarations leave it alone", func(t *testing.T) {
		expect(t, e2e.SetUp, "")
		expect(t, declare("other", `= "n"`), "")
		expect(t, show, "16")
	})
	t.Run("a failed cell leaves the old value", func(t *testing.T) {
		k.Fails(t, add+"\npanic(1)")
		k.Fails(t, declare("n", "= 7")+"\n%%\nmisspelt()")
		expect(t, show, "16\nNote: Cell [16] failed, so n is still as cell [10] made it.")
	})
	t.Run("an interrupted cell leaves the old value", func(t *testing.T) {
		got := interrupted(t, k, "n = 99")
		testkit.Equal(t, "output", got, "the cell was interrupted, so kept variables have their old values")
		expect(t, show, "16")
	})
	t.Run("a test sees it as declared, and leaves it alone", func(t *testing.T) {
		testkit.Contains(t, k.Succeeds(t, "%test\nfunc TestN(t *testing.T) { n++; t.Log(\"n is\", n) }"), "n is 7", "PASS")
		k.Succeeds(t, "%rm TestN")
		expect(t, show, "16")
	})
	t.Run("hiding a new kept variable with := is pointed out", func(t *testing.T) {
		const hide = "%%\nscores := []int{1}\nnnlab.Show(scores)"
		testkit.Contains(t, k.Fails(t, declare("scores", "[]int")+"\n"+hide), "write scores = to fill the one that is kept", "line 4:  scores := []int{1}")
		expect(t, declare("scores", "[]int"), "")
		expect(t, hide, "[1]")
	})
	t.Run("a long list is kept whether or not its end changes", func(t *testing.T) {
		const last = "%%\nfmt.Println(long[99_999])"
		expect(t, declare("long", "= make([]int, 100_000)"), "")
		expect(t, last+"\nlong[99_999]++", "0")
		expect(t, last, "1")
		expect(t, last, "1")
	})
	t.Run("a cell that needs goimports itself leaves it alone", func(t *testing.T) {
		expect(t, "%%\nfmt.Println(n, utf8.RuneLen('é'))", "16 2")
	})
	t.Run("a zero is kept", func(t *testing.T) {
		expect(t, "%%\nn = 0", "")
		expect(t, show, "0")
	})
	t.Run("a change of type starts afresh", func(t *testing.T) {
		expect(t, declare("n", "= []string{\"a\"}")+"\n"+show, "[a]")
		expect(t, "type pair struct{ a int }\n"+declare("p", "pair")+"\n%%\np.a = 1", "")
		expect(t, "%%\nfmt.Println(p)", "{1}")
		expect(t, "type pair struct{ a, b int }\n%%\nfmt.Println(p)", "{0 0}")
	})
	t.Run("a variable made from a kept one sees its value", func(t *testing.T) {
		expect(t, declare("base", "= 1")+"\n%%\nbase = 20", "")
		expect(t, declare("double", "= 2 * base")+"\n%%\nfmt.Println(double)", "40")
	})
	t.Run("so does one with a capital, and one that Go could work out beforehand", func(t *testing.T) {
		expect(t, declare("digits", "[]int")+"\n%%\ndigits = []int{0, 2, 4}", "")
		expect(t, "var small = len(digits)\nvar Big = len(digits)\nvar Base = base\n%%\nfmt.Println(small, Big, Base)", "3 3 20")
		expect(t, "var digits = []int{1}\n%%\ndigits = append(digits, 2)", "")
		expect(t, "%%\nfmt.Println(small, Big)", "2 2")
	})
	t.Run("declaring it again without its Keep starts it afresh", func(t *testing.T) {
		expect(t, "var total int", "")
		expect(t, "var _ = nnlab.Keep(\"total\", &total)\n%%\ntotal = 5", "")
		expect(t, "var total int", "")
		expect(t, "%%\nfmt.Println(total)", "0")
	})
	t.Run("a declaring cell that fails leaves the old value", func(t *testing.T) {
		k.Fails(t, declare("base", "= 1")+"\n%%\npanic(base)")
		expect(t, "%%\nfmt.Println(base)", "20\nNote: Cell [47] failed, so base is still as cell [37] made it.")
	})
	t.Run("os.Exit says that nothing was kept", func(t *testing.T) {
		testkit.Contains(t, k.Fails(t, "%%\nbase = 77; os.Exit(0)"), "kept variables have their old values")
		expect(t, "%%\nos.Exit(0)", "")
		expect(t, "%%\nbase++\nreturn", "")
		expect(t, "%%\nfmt.Println(base)", "21")
	})
	t.Run("a full disk leaves the old value and no file", func(t *testing.T) {
		if runtime.GOOS != "linux" {
			t.Skip("only Linux has /dev/full")
		}
		testkit.Contains(t, k.Fails(t, "!*ln -s /dev/full nnlab.kept.new\n%%\nbase++"), "could not be saved", "no space")
		expect(t, "%%\nbase += 2", "")
		expect(t, "%%\nfmt.Println(base)", "23")
	})
	t.Run("a Keep below %% is moved up with its variable", func(t *testing.T) {
		expect(t, "%%\n"+declare("pasted", "= 1")+"\n%%\npasted++", "")
		expect(t, "%%\nfmt.Println(pasted)", "2")
	})
	t.Run("what cannot be kept is refused", func(t *testing.T) {
		testkit.Contains(t, k.Fails(t, "%%\nnnlab.Keep(\"lost\", &lost)"), "Keep belongs above the %% line")
		testkit.Contains(t, k.Fails(t, declare("f", "= func() {}")), "f cannot be kept")
		expect(t, "%%\nfmt.Println(base)", "23")
	})
	t.Run("%reset forgets it", func(t *testing.T) {
		for range 2 {
			k.Succeeds(t, "%reset")
			k.Succeeds(t, e2e.SetUp)
			expect(t, declare("count", "= 0")+"\n%%\ncount += 5\nfmt.Println(count)", "5")
		}
	})
	t.Run("it needs no nnlab.Run", func(t *testing.T) {
		k.Succeeds(t, "%rm init_zz\n%%\ncount++")
		expect(t, "%%\nfmt.Println(count)", "6")
	})
}

// interrupted runs statements, interrupts the cell once they are done, and returns its output.
func interrupted(t *testing.T, k e2e.Kernel, statements string) string {
	t.Helper()
	sign := filepath.Join(t.TempDir(), "running")
	ctx, interrupt := context.WithDeadline(t.Context(), e2e.Deadline())
	go func() {
		defer interrupt()
		for _, err := os.Stat(sign); err != nil && ctx.Err() == nil; _, err = os.Stat(sign) {
			time.Sleep(10 * time.Millisecond)
		}
	}()
	outputs, _ := k.Execute(ctx, strings.Join([]string{"%%", statements, "os.Create(" + strconv.Quote(sign) + ")", "time.Sleep(time.Hour)"}, "\n"))
	return e2e.Text(outputs)
}

// A restarted kernel is a new one, with a folder of its own.
func TestAfterRestart(t *testing.T) {
	t.Parallel()
	const use = "%%\nfmt.Println(cues[0])"
	before, after := e2e.StartKernel(t), e2e.StartKernel(t)
	before.Succeeds(t, declare("cues", "[]int")+"\n%%\ncues = []int{4}")
	testkit.Equal(t, "output", before.Succeeds(t, use), "4")

	testkit.Contains(t, after.Fails(t, use), "undefined: cues", "run the cells above")
	after.Succeeds(t, declare("cues", "[]int"))
	testkit.Equal(t, "output", after.Fails(t, use), "cues has no value yet: run the cells above this one first\n    line 2:  fmt.Println(cues[0])")
}

func TestKeepAndShowOnStockGoNB(t *testing.T) {
	t.Parallel()
	e2e.Program(t)
	started, err := kernel.Start(t.Context(), t.TempDir(), e2e.Go(t, "tool", "-n", "gonb"), "--raw_error", "--go_work", e2e.Root(t), "--kernel")
	e2e.Must(t, err)
	defer started.Close()
	k := e2e.Kernel{Kernel: started}
	k.Succeeds(t, "%env PATH "+strconv.Quote(filepath.Dir(e2e.Go(t, "tool", "-n", "goimports"))+":"+os.Getenv("PATH")))
	// Each cell takes seconds here, so each does several things.
	k.Succeeds(t, e2e.SetUp+"\n"+declare("n", "= 3")+"\n%%\nn++")
	testkit.Equal(t, "the kept value", k.Succeeds(t, "%%\nnnlab.Show(n)"), "4")
	// GoNB never replaces a var _, which is how Keep can tell that its cell has run again.
	testkit.Contains(t, k.Fails(t, declare("n", "= 3")+"\n%%\nnnlab.Digit(n + 9)"), "there is no digit 12", "Line 4", "nnlab.Digit(n + 9)")
}
