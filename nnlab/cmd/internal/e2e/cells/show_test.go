package cells

import (
	"fmt"
	"runtime"
	"strings"
	"testing"
	"time"

	"github.com/nnlab-go/course/nnlab/cmd/internal/e2e"
	"github.com/nnlab-go/course/nnlab/internal/testkit"
)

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
	t.Run("other cells leave drawing to the nnlab program", func(t *testing.T) {
		const linksPlot = "%%\nself, _ := os.ReadFile(os.Args[0])\nnnlab.Show(strings.Contains(string(self), strings.ToLower(`V1/PLOT/VG`)))\n"
		testkit.Equal(t, "links plot", k.Succeeds(t, linksPlot), "false")
		// The toolkit does not use net/mail, so this one goes through go build.
		testkit.Contains(t, k.Succeeds(t, linksPlot+"info, _ := debug.ReadBuildInfo()\nfmt.Println(info, mail.Address{})"),
			"false", "-tags=nnlab_kernel", `-ldflags="-s -w"`)
	})
	t.Run("an ordinary cell is soon built without go build", func(t *testing.T) {
		if runtime.GOOS != "linux" {
			t.Skip("that is done only on Linux")
		}
		const byGoBuild = "%%\n_, stamped := debug.ReadBuildInfo()\nnnlab.Show(stamped)"
		for start := time.Now(); k.Succeeds(t, byGoBuild) != "false"; time.Sleep(time.Second) {
			if time.Since(start) > e2e.Patience {
				t.Fatal("every cell went through go build")
			}
		}
		testkit.Contains(t, k.Fails(t, "import \"github.com/nnlab-go/course/nnlab/internal/random\"\n%%\nrandom.Fresh()"), "use of internal package")
	})
	t.Run("stderr is passed on, even if it looks like a crash", func(t *testing.T) {
		testkit.Equal(t, "output", k.Succeeds(t, "%%\nprintln(\"fine\\npanic: not really\")"), "fine\npanic: not really")
	})
	t.Run("a test can show things, and can fail", func(t *testing.T) {
		testkit.Contains(t, k.Fails(t, "%test\nfunc TestIt(t *testing.T) { nnlab.Show(\"seen\"); t.Error(\"wrong\") }"), "seen", "wrong", "FAIL")
	})
}
