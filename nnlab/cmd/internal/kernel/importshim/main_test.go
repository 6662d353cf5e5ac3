package main

import (
	"regexp"
	"strings"
	"testing"

	"github.com/nnlab-go/course/nnlab/internal/testkit"
)

func TestPlainImportsAreSettledAndTheRestLeft(t *testing.T) {
	const left = "left to goimports"
	for _, c := range []struct{ imports, body, want string }{
		{``, `flag.Parse(); fmt.Println()`, `"flag" "fmt"`},
		{`import ("math"; "a/hopfield"; "math/rand/v2")`, `rand.N(hopfield.Lab)`, `"a/hopfield" "math/rand/v2"`},
		{`import (check "a/b"; spare "a/c"; _ "a/d"; . "a/e")`, `check.X()`, `check "a/b" _ "a/d" . "a/e"`},
		{`import "a/time"`, `time.Now()`, `"a/time"`},
		{`import "a/net"`, `net := 1; net.Recall(); sort := 2; sort.X()`, ``},
		{``, `rand.N(3)`, left},
		{`import "a/go-chart"`, `chart.New()`, left},
		{`import "C"`, `C.abs(1)`, left},
		{``, `fmt.Println(`, left},
	} {
		got := left
		if settled, ok := settle("package main\n" + c.imports + "\nfunc main() { " + c.body + " }"); ok {
			got = strings.Join(strings.Fields(regexp.MustCompile(`(?s)import \((.*?)\)\s+func main`).FindStringSubmatch(string(settled))[1]), " ")
		}
		testkit.Equal(t, "the imports of "+c.body, got, c.want)
	}
}
