package main

import (
	"io/fs"
	"os"
	"path/filepath"
	"testing"
	"testing/fstest"

	"github.com/nnlab-go/course/nnlab/internal/labtest"
	"github.com/nnlab-go/course/nnlab/internal/testkit"
)

func contents(t *testing.T, dir string) map[string]string {
	t.Helper()
	files := map[string]string{}
	labtest.Must(t, fs.WalkDir(os.DirFS(dir), ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		data, err := os.ReadFile(filepath.Join(dir, name))
		files[name] = string(data)
		return err
	}))
	return files
}

func TestFillNeverOverwritesAndKeepsSolutionsBack(t *testing.T) {
	course := fstest.MapFS{
		"a.ipynb": {Data: []byte("a")}, "b.ipynb": {Data: []byte("b")},
		"solutions/a.ipynb": {Data: []byte("answer")}, "notebooks.go": {},
	}
	dir := filepath.Join(t.TempDir(), "Zoë's work")
	labtest.Must(t, fill(dir, course, false))
	testkit.Equal(t, "at first", contents(t, dir), map[string]string{"a.ipynb": "a", "b.ipynb": "b"})

	labtest.Must(t, os.WriteFile(filepath.Join(dir, "a.ipynb"), []byte("mine"), 0o666))
	labtest.Must(t, os.Remove(filepath.Join(dir, "b.ipynb")))
	labtest.Must(t, fill(dir, course, true))
	testkit.Equal(t, "later", contents(t, dir), map[string]string{"a.ipynb": "mine", "b.ipynb": "b", "solutions/a.ipynb": "answer"})

	testkit.Contains(t, fill(filepath.Join(dir, "a.ipynb"), course, false).Error(), "cannot be the work folder")
}
