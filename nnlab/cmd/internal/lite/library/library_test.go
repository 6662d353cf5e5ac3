package library

import (
	"bytes"
	"encoding/json"
	"io"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/nnlab-go/course/nnlab/internal/lists"
	"github.com/nnlab-go/course/nnlab/internal/mistake"
	"github.com/nnlab-go/course/nnlab/internal/testkit"
)

// standard is a library of a few standard packages.
var standard = sync.OnceValue(func() *Library {
	listing := mistake.Must(exec.Command("go", "list", "-export", "-json", "fmt", "math/rand", "math/rand/v2", "strings", "image", "bufio", "net").Output())
	index, files := Index{}, map[string][]byte{}
	for decoder := json.NewDecoder(bytes.NewReader(listing)); decoder.More(); {
		var p struct {
			ImportPath, Name, Export, Dir string
			GoFiles                       []string
		}
		mistake.Check(decoder.Decode(&p))
		exports, _, err := Split(mistake.Must(os.ReadFile(p.Export)))
		mistake.Check(err)
		index[p.ImportPath], files[FileOf(p.ImportPath, Exports)] = Package{Name: p.Name}, exports
		files[FileOf(p.ImportPath, Docs)] = mistake.Must(DocsOf(lists.Map(p.GoFiles, func(name string) string { return filepath.Join(p.Dir, name) })...))
	}
	return newLibrary(index, func(path string) (io.ReadCloser, error) {
		if files[path] == nil {
			return nil, fs.ErrNotExist
		}
		return io.NopCloser(bytes.NewReader(files[path])), nil
	})
})

// at returns a cell without its |, and the place of that.
func at(cell string) (string, int) {
	return strings.Replace(cell, "|", "", 1), strings.Index(cell, "|")
}

func TestComplete(t *testing.T) {
	for cell, want := range map[string][]string{
		"%%\nstrings.toup|": {"ToUpper", "ToUpperSpecial"},
		"%%\nvar b strings.Builder\nb.Wr|\nfmt.Println(":                 {"Write", "WriteByte", "WriteRune", "WriteString"},
		"%%\np := image.Point{}\nif p.X > 0 { p.| }":                     {"Add", "Div", "Eq", "In", "Mod", "Mul", "String", "Sub", "X", "Y"},
		"%%\nr := image.Rectangle{Mi|}":                                  {"Min", "min"},
		"var zebra = 1\n%%\nzebu := 2\nzeb|":                             {"zebra", "zebu"},
		"import s \"strings\"\n%%\ns.Repe|":                              {"Repeat"},
		"type a struct{ *a; deep int }\ntype b struct{ a }\n%%\nb{}.de|": {"deep"},
		"%%\n// strings.|":                                               nil,
		"%%\nunknown.|":                                                  nil,
	} {
		got, _ := standard().Complete(at(cell))
		testkit.Equal(t, cell, got, want)
	}
}

func TestExplain(t *testing.T) {
	for cell, want := range map[string][]string{
		"%%\nstrings.Rep|eat(\"a\", 2)":           {"func strings.Repeat(s string, count int) string", "count copies of the string"},
		"%%\nfmt.Println(strings.Repeat(\"a\", |": {"func strings.Repeat"},
		"%%\nvar b strings.Builder\nb.Len|":       {"number of accumulated bytes"},
		"%%\nstri|ngs.Repeat()":                   {"Package strings implements"},
		"%%\nmine := 2.5\nmine|":                  {"var mine float64"},
	} {
		testkit.Contains(t, standard().Explain(at(cell)), want...)
	}
}

func TestNoPlaceInACellCrashes(t *testing.T) {
	const cell = "import \"fmt\"\ntype é struct{ x int }\nfunc (e é) f() {}\n%%\nfor i := range 3 {\n\tfmt.Println(é{x: i}.f, `a`, rand.IntN(2))\n}"
	for cursor := range cell {
		for _, code := range []string{cell, cell[:cursor]} {
			if names, typed := standard().Complete(code, cursor); slices.ContainsFunc(names, func(name string) bool { return len(name) < len(typed) }) {
				t.Errorf("%q gives %v", code[:cursor], names)
			}
			standard().Explain(code, cursor)
		}
	}
}

func TestMissingImportsAreThoseThatHaveTheNames(t *testing.T) {
	for code, want := range map[string]string{
		"rand.Intn(1)":                  "import \"math/rand\"\n",
		"rand.IntN(1); fmt.Println()":   "import \"math/rand/v2\"\n",
		"net.Train()":                   "",
		"image := 1; _ = image.Point{}": "",
	} {
		testkit.Equal(t, code, standard().MissingImports("package main\nimport \"fmt\"\nfunc f() { "+code+" }"), want)
	}
}
