// Package away tests the program and the packages where there is no checkout.
package away

import (
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/nnlab-go/course/nnlab/internal/ipynb"
	"github.com/nnlab-go/course/nnlab/internal/labtest"
	"github.com/nnlab-go/course/nnlab/internal/testkit"
)

func TestAwayFromTheCheckout(t *testing.T) {
	labtest.Program(t)
	checkout, bin := copyCheckout(t), t.TempDir()
	version := publish(t, checkout)
	var runs []string

	t.Run("GoInstall", func(t *testing.T) {
		t.Setenv("GOBIN", t.TempDir())
		labtest.Succeed(t, bin, "go", "install", "-modcacherw", "-ldflags=-s -w", labtest.Module+"/nnlab/cmd/nnlab@"+version)
		runs = append(runs, runLab(t, filepath.Join(os.Getenv("GOBIN"), "nnlab"), "my course"))
	})
	t.Run("AnotherModule", func(t *testing.T) {
		module := t.TempDir()
		labtest.Must(t, os.WriteFile(filepath.Join(module, "main.go"), []byte(otherProgram), 0o666))
		labtest.Succeed(t, module, "go", "mod", "init", "other")
		labtest.Succeed(t, module, "go", "get", "-modcacherw", labtest.Module+"/nnlab@"+version, labtest.Module+"/nnlab/hopfield@"+version)
		testkit.Contains(t, labtest.Succeed(t, module, "go", "run", "."), "fixed point")
	})
	t.Run("GoBuild", func(t *testing.T) {
		labtest.Succeed(t, checkout, "go", "build", "-ldflags=-s -w", "-o", bin, "./nnlab/cmd/nnlab")
		labtest.Must(t, os.RemoveAll(checkout))
		runs = append(runs, runLab(t, filepath.Join(bin, "nnlab"), "Zoë's other folder"))
	})
	if len(runs) == 2 {
		testkit.Equal(t, "the outputs in another folder", strings.Split(runs[1], "\n"), strings.Split(runs[0], "\n"))
	}
}

const otherProgram = `package main

import (
	"` + labtest.Module + `/nnlab"
	"` + labtest.Module + `/nnlab/hopfield"
)

func main() {
	three := nnlab.Digits(3)
	nnlab.Show(hopfield.Store(hopfield.Lab, three...).Run(three[0], hopfield.Seed(1)))
}
`

func copyCheckout(t *testing.T) string {
	checkout := filepath.Join(t.TempDir(), "course")
	labtest.Must(t, os.MkdirAll(filepath.Join(checkout, ".tools"), 0o777))
	// Not all of .tools, where CI installs its linters.
	for name := range strings.FieldsSeq(".tools/gopls.mod .tools/gopls.sum data hub images nnlab notebooks go.mod go.sum source.go") {
		labtest.Succeed(t, labtest.Root(t), "cp", "-R", name, filepath.Join(checkout, name))
	}
	return checkout
}

// publish makes checkout a repository, which Go then takes for the module's own address.
func publish(t *testing.T, checkout string) (commit string) {
	settings := filepath.Join(t.TempDir(), "gitconfig")
	labtest.Must(t, os.WriteFile(settings, []byte("[user]\nname = Test\nemail = test@example.org\n"+
		"[url \"file://"+checkout+"\"]\ninsteadOf = https://"+labtest.Module+"\n"), 0o666))
	modules := labtest.Go(t, "env", "GOMODCACHE")
	for name, value := range map[string]string{
		"GIT_CONFIG_GLOBAL": settings, "GIT_ALLOW_PROTOCOL": "file", "GOPRIVATE": filepath.Dir(labtest.Module), "GOSUMDB": "off",
		"GOPROXY": "file://" + modules + "/cache/download," + labtest.Go(t, "env", "GOPROXY"),
	} {
		t.Setenv(name, value)
	}
	labtest.Succeed(t, checkout, "sh", "-c", "git init -q && git add . && git commit -q -m Test")
	commit = strings.TrimSpace(labtest.Succeed(t, checkout, "git", "rev-parse", "HEAD"))
	t.Cleanup(func() { forget(t, modules, commit) })
	return commit
}

// forget takes the commit out of the module cache, which is the user's own so that
// the libraries need not be compiled again.
func forget(t *testing.T, modules, commit string) {
	var made []string
	for _, pattern := range []string{labtest.Module + "@*", "cache/download/" + labtest.Module + "/@v/*"} {
		names, _ := fs.Glob(os.DirFS(modules), pattern+commit[:12]+"*")
		made = append(made, names...)
	}
	made = append(made, "cache/download/"+labtest.Module+"/@v/list") // Go writes it again
	clones, _ := fs.Glob(os.DirFS(modules), "cache/vcs/*.info")
	for _, info := range clones {
		if address, _ := os.ReadFile(filepath.Join(modules, info)); strings.HasSuffix(string(address), labtest.Module) {
			clone := strings.TrimSuffix(info, ".info")
			made = append(made, info, clone, clone+".lock")
		}
	}
	for _, name := range made {
		labtest.Must(t, os.RemoveAll(filepath.Join(modules, name)))
	}
}

// runLab runs the Hopfield lab in a new folder, from a new cache, and returns its outputs.
func runLab(t *testing.T, program, folder string) string {
	cache, home := labtest.NewCache(t, "tools/*"), t.TempDir()
	lab := filepath.Join(folder, "solutions", "01-hopfield-lab.ipynb")
	labtest.Succeed(t, home, program, "init", folder, "--solutions")
	summary := strings.Fields(strings.TrimPrefix(lastLine(labtest.Succeed(t, home, program, "run", lab, "-o", "run.ipynb")), lab+": "))
	testkit.Equal(t, "summary", summary, []string{summary[2], "of", summary[2], "checks", "passed"})

	nb, err := ipynb.Read(filepath.Join(home, "run.ipynb"))
	labtest.Must(t, err)
	saved, err := nb.Bytes()
	labtest.Must(t, err)
	for _, path := range []string{folder + "/", home, cache, labtest.Root(t), os.TempDir() + "/gonb_", labtest.Go(t, "env", "GOROOT")} {
		testkit.Equal(t, "the notebook holds "+path, strings.Contains(string(saved), path), false)
	}
	var outputs strings.Builder
	for _, cell := range nb.Cells {
		outputs.WriteString(labtest.Text(slices.DeleteFunc(cell.Outputs, labtest.IsProgress)) + "\n")
	}
	return outputs.String()
}

func lastLine(text string) string {
	text = strings.TrimSpace(text)
	return text[strings.LastIndex(text, "\n")+1:]
}
