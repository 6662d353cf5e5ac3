package main

import (
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"testing"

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
	const lab = "01-hopfield-lab.ipynb"
	course := os.DirFS(filepath.Join(labtest.Root(t), "notebooks"))
	student, _ := fs.Glob(course, "*.ipynb")
	answers, _ := fs.Glob(course, "solutions/*.ipynb")
	dir := filepath.Join(t.TempDir(), "Zoë's work")
	labtest.Must(t, fill(dir, false))
	first := contents(t, dir)
	testkit.Equal(t, "at first", slices.Sorted(maps.Keys(first)), student)

	labtest.Must(t, os.WriteFile(filepath.Join(dir, lab), []byte("mine"), 0o666))
	labtest.Must(t, os.Remove(filepath.Join(dir, welcome)))
	labtest.Must(t, fill(dir, true))
	later := contents(t, dir)
	testkit.Equal(t, "later", slices.Sorted(maps.Keys(later)), append(student, answers...))
	testkit.Equal(t, "kept and restored", []bool{later[lab] == "mine", later[welcome] == first[welcome]}, []bool{true, true})

	testkit.Contains(t, fill(filepath.Join(dir, lab), false).Error(), "cannot be the work folder")
}
