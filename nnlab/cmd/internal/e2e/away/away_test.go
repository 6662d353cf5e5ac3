// Package away tests the program and the packages where there is no checkout.
package away

import (
	"encoding/json"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/nnlab-go/course/nnlab/cmd/internal/e2e"
	"github.com/nnlab-go/course/nnlab/cmd/internal/ipynb"
	"github.com/nnlab-go/course/nnlab/internal/testkit"
)

func TestAwayFromTheCheckout(t *testing.T) {
	e2e.Program(t)
	checkout, bin := copyCheckout(t), t.TempDir()
	version := publish(t, checkout)
	var runs []string

	t.Run("GoInstall", func(t *testing.T) {
		t.Setenv("GOBIN", t.TempDir())
		e2e.Succeed(t, bin, "go", "install", "-modcacherw", "-ldflags=-s -w", e2e.Module+"/nnlab/cmd/nnlab@"+version)
		runs = append(runs, runLab(t, filepath.Join(os.Getenv("GOBIN"), "nnlab"), "my course"))
	})
	t.Run("AnotherModule", func(t *testing.T) {
		module := t.TempDir()
		e2e.Must(t, os.WriteFile(filepath.Join(module, "main.go"), []byte(otherProgram), 0o666))
		e2e.Succeed(t, module, "go", "mod", "init", "other")
		e2e.Succeed(t, module, "go", "get", "-modcacherw", e2e.Module+"/nnlab@"+version, e2e.Module+"/nnlab/hopfield@"+version)
		testkit.Contains(t, e2e.Succeed(t, module, "go", "run", "."), "fixed point")
	})
	t.Run("GoBuild", func(t *testing.T) {
		// The copy that Go has downloaded serves as the checkout, since it is compiled already.
		var downloaded struct{ Dir string }
		e2e.Must(t, json.Unmarshal([]byte(e2e.Go(t, "mod", "download", "-json", "-modcacherw", e2e.Module+"@"+version)), &downloaded))
		e2e.Succeed(t, downloaded.Dir, "go", "build", "-ldflags=-s -w", "-o", bin, "./nnlab/cmd/nnlab")
		e2e.Must(t, errors.Join(os.RemoveAll(checkout), os.RemoveAll(downloaded.Dir)))
		runs = append(runs, runLab(t, filepath.Join(bin, "nnlab"), "Zoë's other folder"))
	})
	if len(runs) == 2 {
		testkit.Equal(t, "the outputs in another folder", strings.Split(runs[1], "\n"), strings.Split(runs[0], "\n"))
	}
}

const otherProgram = `package main

import (
	"` + e2e.Module + `/nnlab"
	"` + e2e.Module + `/nnlab/hopfield"
)

func main() {
	three := nnlab.Digits(3)
	nnlab.Show(hopfield.Store(hopfield.Lab, three...).Run(three[0], hopfield.Seed(1)))
}
`

func copyCheckout(t *testing.T) string {
	checkout := e2e.EmptyFolder(t, "course")
	e2e.Must(t, os.MkdirAll(filepath.Join(checkout, ".tools"), 0o777))
	// Not all of .tools, where CI installs its linters.
	for name := range strings.FieldsSeq(".tools/gopls.mod .tools/gopls.sum data images nnlab notebooks go.mod go.sum source.go LICENSE") {
		e2e.Succeed(t, e2e.Root(t), "cp", "-R", name, filepath.Join(checkout, name))
	}
	return checkout
}

// publish makes checkout a repository, which Go then takes for the module's own address.
func publish(t *testing.T, checkout string) (commit string) {
	settings := filepath.Join(t.TempDir(), "gitconfig")
	e2e.Must(t, os.WriteFile(settings, []byte("[user]\nname = Test\nemail = test@example.org\n"+
		"[url \"file://"+checkout+"\"]\ninsteadOf = https://"+e2e.Module+"\n"), 0o666))
	modules := e2e.Go(t, "env", "GOMODCACHE")
	for name, value := range map[string]string{
		"GIT_CONFIG_GLOBAL": settings, "GIT_ALLOW_PROTOCOL": "file", "GOPRIVATE": filepath.Dir(e2e.Module), "GOSUMDB": "off",
		"GOPROXY": "file://" + modules + "/cache/download," + e2e.Go(t, "env", "GOPROXY"),
	} {
		t.Setenv(name, value)
	}
	// With a fixed date the same source gets the same version in each run, and is compiled once.
	const date = "2026-01-01T00:00:00Z"
	e2e.Succeed(t, checkout, "sh", "-c", "git init -q && git add .")
	e2e.Succeed(t, checkout, "env", "GIT_COMMITTER_DATE="+date, "git", "commit", "-q", "--date", date, "-m", "Test of "+e2e.Root(t))
	commit = strings.TrimSpace(e2e.Succeed(t, checkout, "git", "rev-parse", "HEAD"))
	t.Cleanup(func() { forget(t, modules, commit) })
	return commit
}

// forget takes the commit out of the module cache, which is the user's own so that
// the libraries need not be compiled again.
func forget(t *testing.T, modules, commit string) {
	var made []string
	for _, pattern := range []string{e2e.Module + "@*", "cache/download/" + e2e.Module + "/@v/*"} {
		names, _ := fs.Glob(os.DirFS(modules), pattern+commit[:12]+"*")
		made = append(made, names...)
	}
	made = append(made, "cache/download/"+e2e.Module+"/@v/list") // Go writes it again
	clones, _ := fs.Glob(os.DirFS(modules), "cache/vcs/*.info")
	for _, info := range clones {
		if address, _ := os.ReadFile(filepath.Join(modules, info)); strings.HasSuffix(string(address), e2e.Module) {
			clone := strings.TrimSuffix(info, ".info")
			made = append(made, info, clone, clone+".lock")
		}
	}
	for _, name := range made {
		e2e.Must(t, os.RemoveAll(filepath.Join(modules, name)))
	}
}

// runLab runs the Hopfield lab in a new folder, from a new cache, and returns its outputs.
func runLab(t *testing.T, program, folder string) string {
	cache, home := e2e.NewCache(t, "tools/*"), t.TempDir()
	lab := filepath.Join(folder, "solutions", "01-hopfield-lab.ipynb")
	e2e.Succeed(t, home, program, "init", folder, "--solutions")
	summary := strings.Fields(strings.TrimPrefix(lastLine(e2e.Succeed(t, home, program, "run", lab, "-o", "run.ipynb")), lab+": "))
	testkit.Equal(t, "summary", summary, []string{summary[2], "of", summary[2], "checks", "passed"})

	nb, err := ipynb.Read(filepath.Join(home, "run.ipynb"))
	e2e.Must(t, err)
	saved, err := nb.Bytes()
	e2e.Must(t, err)
	for _, path := range []string{folder + "/", home, cache, e2e.Root(t), os.TempDir() + "/gonb_", e2e.Go(t, "env", "GOROOT")} {
		testkit.Equal(t, "the notebook holds "+path, strings.Contains(string(saved), path), false)
	}
	var outputs strings.Builder
	for _, cell := range nb.Cells {
		outputs.WriteString(e2e.Text(slices.DeleteFunc(cell.Outputs, e2e.IsProgress)) + "\n")
	}
	return outputs.String()
}

func lastLine(text string) string {
	text = strings.TrimSpace(text)
	return text[strings.LastIndex(text, "\n")+1:]
}
