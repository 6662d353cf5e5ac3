package class

import (
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/nnlab-go/course/nnlab/cmd/internal/e2e"
	"github.com/nnlab-go/course/nnlab/internal/testkit"
)

func TestFillNeverOverwritesAndKeepsSolutionsBack(t *testing.T) {
	const lab = "01-hopfield-lab.ipynb"
	course := os.DirFS(filepath.Join(e2e.Root(t), "notebooks"))
	student, _ := fs.Glob(course, "*.ipynb")
	answers, _ := fs.Glob(course, "solutions/*.ipynb")
	fill := func(dir string, withSolutions bool) error {
		_, _, err := Fill(dir, withSolutions)
		return err
	}
	dir := filepath.Join(t.TempDir(), "Zoë's work")
	e2e.Must(t, fill(dir, false))
	first := e2e.Contents(t, dir)
	testkit.Equal(t, "at first", slices.Sorted(maps.Keys(first)), student)

	e2e.Must(t, os.WriteFile(filepath.Join(dir, lab), []byte("mine"), 0o666))
	e2e.Must(t, os.Remove(filepath.Join(dir, Welcome)))
	e2e.Must(t, fill(dir, true))
	later := e2e.Contents(t, dir)
	testkit.Equal(t, "later", slices.Sorted(maps.Keys(later)), append(student, answers...))
	testkit.Equal(t, "kept and restored", []bool{later[lab] == "mine", later[Welcome] == first[Welcome]}, []bool{true, true})

	testkit.Contains(t, fill(filepath.Join(dir, lab), false).Error(), "cannot be the work folder")
}
