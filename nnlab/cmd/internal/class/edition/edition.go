// Package edition copies the course without its answers.
package edition

import (
	"bytes"
	_ "embed"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"strings"

	"github.com/nnlab-go/course/data"
	"github.com/nnlab-go/course/nnlab/cmd/internal/ipynb"
)

const solutions = "notebooks/solutions"

// Only what is named here is handed out, so a list of marks left in the checkout is not.
var handedOut = regexp.MustCompile(`^(go\.mod|go\.sum|source\.go|LICENSE|\.gitignore|\.gitattributes|\.tools/gopls\.(mod|sum)|notebooks/notebooks\.go` +
	`|(\.binder|data|images|nnlab)/.*` +
	`|docs/(browser|cells|class|command|data|experiments|figures|install|reports|shortcuts|troubleshooting|workbench|workspace|your-own-files)\.md|docs/(images|models)/.*)$`)

// Tests hold answers: those of the checks, and those of the models, which expect what the exercises ask for.
var heldBack = regexp.MustCompile(`_test\.go$|\.ipynb$|/(testdata|bench|e2e|node_modules)/|/[._][^/]*(/|$)|~$`)

//go:embed readme.md
var readme []byte

//go:embed pages.yml
var pagesWorkflow []byte

// Checkout returns the teacher's copy of the project, in or above the current folder.
func Checkout() (string, error) {
	dir, err := os.Getwd()
	for ; err == nil && dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
		if _, err := os.Stat(filepath.Join(dir, "notebooks", "solutions.go")); err == nil {
			return dir, nil
		}
	}
	return "", errors.New("the student edition is made from the project's folder, with its solutions: go there first")
}

// Write makes the student edition of checkout in dir. A faulty notebook stops it before it writes.
// The twins table has no licence, so it is handed out only on request.
func Write(checkout, dir string, withTwins bool) error {
	dir, err := filepath.Abs(dir)
	if err != nil {
		return err
	}
	// A folder that has only a .git gets the edition as its next commit.
	if entries, _ := os.ReadDir(dir); len(entries) > 1 || len(entries) == 1 && entries[0].Name() != ".git" {
		return fmt.Errorf("%s holds other files: choose a new or empty folder", dir)
	}
	files, err := gather(checkout)
	if err != nil {
		return err
	}
	if !withTwins {
		delete(files, "data/"+data.Unlicensed)
	}
	dropUnusedPictures(files)
	for name, file := range files {
		if path.Dir(name) == "docs/models" {
			file.data = withoutResults(file.data)
		}
		if path.Ext(name) == ".md" {
			file.data = mendLinks(name, file.data, files)
		}
		target := filepath.Join(dir, name)
		if err := errors.Join(os.MkdirAll(filepath.Dir(target), 0o777), os.WriteFile(target, file.data, file.mode)); err != nil {
			return err
		}
	}
	return nil
}

type file struct {
	data []byte
	mode fs.FileMode
}

func gather(checkout string) (map[string]file, error) {
	files := map[string]file{"README.md": {readme, 0o666}, ".github/workflows/pages.yml": {pagesWorkflow, 0o666}}
	return files, fs.WalkDir(os.DirFS(checkout), ".", func(name string, entry fs.DirEntry, err error) error {
		switch source := filepath.Join(checkout, name); {
		case err != nil:
			return err
		case entry.IsDir() && entry.Name() == ".git":
			return fs.SkipDir
		case !entry.Type().IsRegular():
		case path.Dir(name) == solutions && path.Ext(name) == ".ipynb" && entry.Name()[0] != '.':
			content, err := studentCopy(source)
			files["notebooks/"+entry.Name()] = file{content, 0o666}
			return err
		case handedOut.MatchString(name) && !heldBack.MatchString(name):
			content, readErr := os.ReadFile(source)
			info, err := entry.Info()
			if err := errors.Join(err, readErr); err != nil {
				return err
			}
			files[name] = file{content, info.Mode() | 0o600}
		}
		return nil
	})
}

// A model's page keeps all that would answer an exercise in one section.
var results = regexp.MustCompile(`(?ms)^## What to expect\s.*?(^## |\z)`)

func withoutResults(page []byte) []byte { return results.ReplaceAll(page, []byte("$1")) }

// dropUnusedPictures drops those of the pages that are held back, which may show a solution.
func dropUnusedPictures(files map[string]file) {
	var pages []byte
	for name, file := range files {
		if path.Dir(name) == "docs" {
			pages = append(pages, file.data...)
		}
	}
	maps.DeleteFunc(files, func(name string, _ file) bool {
		return strings.HasPrefix(name, "docs/images/") && !bytes.Contains(pages, []byte("("+strings.TrimPrefix(name, "docs/")+")"))
	})
}

// studentCopy is made afresh, as the one in the checkout may have been worked in.
func studentCopy(solution string) ([]byte, error) {
	nb, err := ipynb.Read(solution)
	if err != nil {
		return nil, err
	}
	student, err := nb.StudentCopy()
	if err != nil {
		return nil, fmt.Errorf("%s: %w", solution, err)
	}
	return student.Bytes()
}

var link = regexp.MustCompile(`!?\[([^\[\]]*)\]\(([\w./-]+)(#[\w-]*)?\)`)

// mendLinks turns a link to a solution into one to the student copy, and one to
// anything else that is held back into plain text.
func mendLinks(page string, text []byte, files map[string]file) []byte {
	text = []byte(strings.ReplaceAll(string(text), "../"+solutions+"/", "../notebooks/"))
	return link.ReplaceAllFunc(text, func(whole []byte) []byte {
		parts := link.FindSubmatch(whole)
		target := path.Join(path.Dir(page), string(parts[2]))
		for name := range files {
			if strings.HasPrefix(name+"/", target+"/") {
				return whole
			}
		}
		if !strings.ContainsAny(string(parts[2]), "./") {
			return whole // code, such as list[i](x)
		}
		return parts[1]
	})
}
