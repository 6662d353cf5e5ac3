// Package class hands notebooks to students: the course's own, and copies of a teacher's.
package class

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/nnlab-go/course/notebooks"
)

// Welcome is the notebook with which a student begins.
const Welcome = "00-welcome.ipynb"

// Fill copies into a work folder the notebooks that are not there yet, and counts them and the others.
func Fill(dir string, withSolutions bool) (added, left int, err error) {
	if withSolutions && !HasSolutions() {
		return 0, 0, errors.New("this is the student edition, which has no solutions")
	}
	files := map[string]fs.FS{}
	student, _ := fs.Glob(notebooks.Student, "*.ipynb") // fails only on a bad pattern
	for _, name := range student {
		files[name] = notebooks.Student
	}
	if withSolutions {
		for _, name := range solutions() {
			files[name] = notebooks.Solutions
		}
	}
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return 0, 0, fmt.Errorf("%s cannot be the work folder: %w", dir, err)
	}
	for name, from := range files {
		switch err := copyNew(from, name, filepath.Join(dir, name)); {
		case err == nil:
			added++
		case !errors.Is(err, fs.ErrExist):
			return 0, 0, err
		}
	}
	return added, len(files) - added, nil
}

// HasSolutions reports whether this program holds the model answers.
func HasSolutions() bool { return len(solutions()) > 0 }

func solutions() []string {
	names, _ := fs.Glob(notebooks.Solutions, "solutions/*.ipynb")
	return names
}

// copyNew never replaces a file, and leaves none half written.
func copyNew(from fs.FS, name, path string) error {
	data, err := fs.ReadFile(from, name)
	if err := errors.Join(err, os.MkdirAll(filepath.Dir(path), 0o777)); err != nil {
		return err
	}
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err != nil {
		return err
	}
	_, err = file.Write(data)
	err = errors.Join(err, file.Close())
	if err != nil {
		os.Remove(path)
	}
	return err
}
