package e2e

import (
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/nnlab-go/course"
	"github.com/nnlab-go/course/nnlab/internal/testkit"
)

func TestTheProgramCarriesEveryPackageFile(t *testing.T) {
	const format = `{{.ImportPath}} {{join .GoFiles " "}} {{join .IgnoredGoFiles " "}} {{join .SFiles " "}} ` +
		`{{join .HFiles " "}} {{join .IgnoredOtherFiles " "}} {{join .EmbedFiles " "}}`
	for line := range strings.Lines(Go(t, "list", "-C", Root(t), "-f", format, "./...")) {
		files := strings.Fields(line)
		folder, inside := strings.CutPrefix(files[0], Module+"/")
		if !inside || folder == "notebooks" {
			continue
		}
		for _, file := range files[1:] {
			if _, err := fs.Stat(course.Source, path.Join(folder, file)); err != nil || strings.Contains(file, "testdata/") {
				t.Errorf("cells would be compiled without %s/%s: see source.go", folder, file)
			}
		}
	}
}

func linkedBy(t *testing.T, packages ...string) []string {
	t.Helper()
	return strings.Fields(Go(t, append([]string{"list", "-C", Root(t), "-deps", "-tags=nnlab_kernel"}, packages...)...))
}

// Linking is most of a cell's time, so each of these would cost every student on every run.
var heavy = regexp.MustCompile(`^(net|net/http|text/template|html/template|encoding/gob|runtime/cgo|regexp|testing)$|gonum.org/v1/plot|gonbui|excelize|go-echarts|/nnlab/render$`)

func TestCellsLinkNothingHeavy(t *testing.T) {
	for pkg := range strings.FieldsSeq(Go(t, "list", "-C", Root(t), "./nnlab", "./nnlab/hopfield", "./nnlab/exercise/...")) {
		if found := slices.DeleteFunc(linkedBy(t, pkg), func(dep string) bool { return !heavy.MatchString(dep) }); len(found) > 0 {
			t.Errorf("a cell that imports %s links %v", pkg, found)
		}
	}
}

// Go compiles the methods of a generic type again in each cell that names a type which leads to it,
// even through a private method's signature. That can be most of the compiler's time.
func TestCellsCompileNoneOfAModelAgain(t *testing.T) {
	source := "package main\n"
	models := []string{"hopfield", "willshaw", "backprop", "macgregor", "calm", "tracelink", "iac"}
	for _, model := range models {
		source += fmt.Sprintf("import %q\n", Module+"/nnlab/"+model)
	}
	source += "func main() { println(new(" + strings.Join(models, ".Net), new(") + ".Net)) }"
	cell := filepath.Join(t.TempDir(), "cell.go")
	Must(t, os.WriteFile(cell, []byte(source), 0o666))
	assembly := Succeed(t, Root(t), "go", "build", "-gcflags=-S -l", "-o", os.DevNull, cell)
	testkit.Contains(t, assembly, "main.main STEXT")
	testkit.Equal(t, "compiled again", regexp.MustCompile(`(?m)^\S*nnlab\S*go\.shape\S* STEXT`).FindAllString(assembly, 5), nil)
}

func TestTheShortcutsLinkNoOtherModule(t *testing.T) {
	others := slices.DeleteFunc(linkedBy(t, "./nnlab"), func(dep string) bool {
		host, _, _ := strings.Cut(dep, "/")
		return !strings.Contains(host, ".") || strings.HasPrefix(dep, Module)
	})
	testkit.Equal(t, "packages of other modules", others, []string{})
}
