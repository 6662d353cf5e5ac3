package cells

import (
	"crypto/rand"
	"fmt"
	"runtime"
	"strings"
	"testing"

	"github.com/nnlab-go/course/nnlab/cmd/internal/e2e"
	"github.com/nnlab-go/course/nnlab/cmd/internal/kernel/output"
	"github.com/nnlab-go/course/nnlab/internal/testkit"
)

// neverBuilt returns a line that makes a cell's program a new one.
func neverBuilt() string { return fmt.Sprintf("\n_ = %q", rand.Text()) }

func TestOutputs(t *testing.T) {
	t.Parallel()
	k := e2e.StartKernel(t)
	t.Run("300 displays arrive, in order with what is printed", func(t *testing.T) {
		var want strings.Builder
		for i := range 300 {
			fmt.Fprintf(&want, "printed %d\nshown %d\n", i, i)
		}
		got := k.Succeeds(t, "%%\nfor i := range 300 {\nfmt.Println(\"printed\", i)\nnnlab.Show(\"shown\", i)\n}")
		testkit.Equal(t, "output", got+"\n", want.String())
	})
	t.Run("a screen is drawn in place, on every run", func(t *testing.T) {
		for range 2 {
			testkit.Equal(t, "output", k.Succeeds(t, "%%\nscreen := nnlab.NewScreen()\nfor i := range 5 { screen.Show(i) }\nnnlab.Show(\"end\")"), "4\nend")
		}
	})
	t.Run("a cell may use gonbui beside Show", func(t *testing.T) {
		outputs := k.Outputs(t, "import \"github.com/janpfeifer/gonb/gonbui\"\n%%\nnnlab.Show(1)\ngonbui.DisplayHtml(\"<b>2</b>\")\nnnlab.Show(3)\nfor range 50 { gonbui.DisplayHtml(\"4\") }")
		testkit.Equal(t, "output", len(outputs), 53)
		testkit.Equal(t, "output", outputs[1].Data.Text("text/html"), "<b>2</b>")
		testkit.Equal(t, "output", outputs[2].String(), "3\n")
	})
	t.Run("all that gonbui sends as the cell crashes arrives", func(t *testing.T) {
		outputs := k.Outputs(t, "%%\nfor range 50 { gonbui.DisplayHtml(\"4\") }\ngonbui.Sync()\nfor range 50 { gonbui.DisplayHtml(\"5\") }\nos.Exit(1)")
		testkit.Equal(t, "outputs", len(outputs), 101)
	})
	t.Run("a file of one's own may use gonbui, and the cells' declarations", func(t *testing.T) {
		k.Succeeds(t, "const tag = \"b\"\n!*echo 'package main; import \"github.com/janpfeifer/gonb/gonbui\"; func helper() { gonbui.DisplayHtml(tag) }' > helper.go")
		outputs := k.Outputs(t, "%%\nhelper()\nnnlab.Show(2)")
		k.Succeeds(t, "!*rm helper.go")
		testkit.Equal(t, "output", []string{outputs[0].Data.Text("text/html"), outputs[1].String()}, []string{"b", "2\n"})
	})
	t.Run("long text is whole", func(t *testing.T) {
		want := strings.Repeat("é→\x1e😀a", 20_000)
		if got := k.Succeeds(t, "%%\nfmt.Print(strings.Repeat(\"é→\\x1e😀a\", 20_000))"); got != want {
			t.Errorf("got %d bytes with %d broken letters, want %d", len(got), strings.Count(got, "\uFFFD"), len(want))
		}
	})
	t.Run("a flood of text keeps its start and its end", func(t *testing.T) {
		got := k.Succeeds(t, "%%\nfor i := range 200_000 { fmt.Println(\"step\", i) }\nnnlab.Show(\"after\")")
		testkit.Contains(t, got, "step 0\nstep 1\n", "at most 300 kB", "kB of text are left out", "step 199998\nstep 199999", "after")
		testkit.Equal(t, "bounded", len(got) < output.MostText+5000, true)
	})
	t.Run("an endless loop is stopped", func(t *testing.T) {
		for _, flood := range []string{`fmt.Println("step", i)`, "println(i)", "nnlab.Show(i)", `gonbui.DisplayHtml("x")`} {
			got := interrupted(t, k, "flooding := make(chan bool)\ngo func() { for i := 0; ; i++ { "+flood+"; if i == 600 { close(flooding) } } }()\n<-flooding")
			testkit.Contains(t, got, "the cell was interrupted")
			testkit.Equal(t, "bounded", len(got) < output.MostText+5000, true)
		}
	})
	t.Run("%capture writes to a file", func(t *testing.T) {
		k.Succeeds(t, "%capture seen.txt\n%%\nfmt.Println(1)")
		testkit.Equal(t, "the file", k.Succeeds(t, "!cat seen.txt"), "1")
	})
	t.Run("cells leave drawing to the nnlab program", func(t *testing.T) {
		const linksPlot = "%%\nself, _ := os.ReadFile(os.Args[0])\nnnlab.Show(strings.Contains(string(self), strings.ToLower(`V1/PLOT/VG`)))\n"
		testkit.Equal(t, "links plot", k.Succeeds(t, linksPlot), "false")
		// The toolkit does not use net/mail, so this one goes through go build.
		testkit.Contains(t, k.Succeeds(t, linksPlot+"info, _ := debug.ReadBuildInfo()\nfmt.Println(info, mail.Address{})"),
			"false", "-tags=nnlab_kernel", `-ldflags="-s -w"`)
	})
	t.Run("the program that draws is waiting, and takes on the cell's settings", func(t *testing.T) {
		const chart = "nnlab.Show(nnlab.Lines([]int{1, 2}, []int{1, 4}))\n"
		const hasChildren = "_, err := syscall.Wait4(-1, nil, syscall.WNOHANG, nil)\nfmt.Print(err != syscall.ECHILD)"
		for _, c := range []struct {
			first              string
			live, startsItself bool
		}{{"", true, false}, {`os.Setenv("NNLAB_LIVE", "off")`, false, false}, {`os.Unsetenv("NNLAB_STANDBY")`, true, true}, {"", true, false}} {
			outputs := k.Outputs(t, "%%\n"+c.first+"\n"+chart+hasChildren)
			testkit.Equal(t, "live after "+c.first, strings.Contains(outputs[0].Data.Text("text/html"), "data-nnlab-widget"), c.live)
			testkit.Equal(t, "started by the cell after "+c.first, outputs[1].String(), fmt.Sprint(c.startsItself))
		}
	})
	t.Run("an ordinary cell is soon built without go build", func(t *testing.T) {
		if runtime.GOOS != "linux" {
			t.Skip("that is done only on Linux")
		}
		const byGoBuild = "%%\n_, stamped := debug.ReadBuildInfo()\nnnlab.Show(stamped)"
		e2e.Must(t, e2e.Eventually("a cell that skips go build", func() bool { return k.Succeeds(t, byGoBuild+neverBuilt()) == "false" }))
		testkit.Contains(t, k.Fails(t, "import \"github.com/nnlab-go/course/nnlab/internal/random\"\n%%\nrandom.Fresh()"), "use of internal package")
	})
	t.Run("a program is built once, for all kernels", func(t *testing.T) {
		const whichBuild = "%%\nself, _ := os.Stat(os.Args[0])\nnnlab.Show(self.ModTime().UnixNano())"
		cell := whichBuild + neverBuilt()
		first := k.Succeeds(t, cell)
		testkit.Equal(t, "an edited cell has the same", k.Succeeds(t, whichBuild+neverBuilt()) == first, false)
		testkit.Equal(t, "run again", k.Succeeds(t, cell), first)
		testkit.Equal(t, "on another kernel", e2e.StartKernel(t).Succeeds(t, cell), first)
	})
	t.Run("stderr is passed on, even if it looks like a crash", func(t *testing.T) {
		testkit.Equal(t, "output", k.Succeeds(t, "%%\nprintln(\"fine\\npanic: not really\")"), "fine\npanic: not really")
	})
	t.Run("a test can show things, and can fail", func(t *testing.T) {
		testkit.Contains(t, k.Fails(t, "%test\nfunc TestIt(t *testing.T) { nnlab.Show(\"seen\"); t.Error(\"wrong\") }"), "seen", "wrong", "FAIL")
	})
}
