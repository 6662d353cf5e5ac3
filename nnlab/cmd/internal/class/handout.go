package class

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"reflect"

	"github.com/nnlab-go/course/nnlab/cmd/internal/ipynb"
)

// A Handout is a student copy, and the number of cells from which solutions were taken.
type Handout struct {
	Path    string
	Answers int
}

// HandOut writes into dir the student copies of a notebook, or of a folder of them.
// A faulty notebook does not hold up the others.
func HandOut(solutions, dir string) (written []Handout, faults error) {
	info, err := os.Stat(solutions)
	if err != nil {
		return nil, err
	}
	folder, names := filepath.Dir(solutions), []string{filepath.Base(solutions)}
	if info.IsDir() {
		folder, names = solutions, ipynb.NamesIn(solutions)
	}
	if names == nil {
		return nil, fmt.Errorf("there are no notebooks in %s", folder)
	}
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return nil, err
	}
	for _, name := range names {
		path := filepath.Join(dir, name)
		answers, err := writeCopy(filepath.Join(folder, name), path)
		if err == nil {
			written = append(written, Handout{path, answers})
		}
		faults = errors.Join(faults, err)
	}
	return written, faults
}

// writeCopy replaces only an earlier student copy, so swapped arguments lose no solutions.
func writeCopy(from, to string) (answers int, err error) {
	if old, err := ipynb.Read(to); err == nil {
		if blank, err := old.StudentCopy(); err != nil || !reflect.DeepEqual(blank.Cells, old.Cells) {
			return 0, fmt.Errorf("%s has solutions or outputs, so it is left as it is: choose another folder, or remove it", to)
		}
	} else if !errors.Is(err, fs.ErrNotExist) {
		return 0, err
	}
	return ipynb.WriteStudentCopy(from, to)
}
