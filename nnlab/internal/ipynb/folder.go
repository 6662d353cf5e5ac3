package ipynb

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
)

// NamesIn returns the names of a folder's own notebooks, or nil. It leaves out those that
// start with a dot: Jupyter's backups, and the files that macOS leaves on shared drives.
func NamesIn(folder string) []string {
	names, _ := fs.Glob(os.DirFS(folder), "[^.]*.ipynb") // fails only on a bad pattern
	return names
}

// WriteStudentCopies writes a student copy of each notebook in the folder
// solutions to the folder students. A faulty notebook does not hold up the others.
func WriteStudentCopies(solutions, students string) error {
	from, fromErr := os.Stat(solutions)
	to, toErr := os.Stat(students)
	if err := errors.Join(fromErr, toErr); err != nil {
		return err
	}
	if os.SameFile(from, to) {
		return fmt.Errorf("the student copies would replace the solutions in %s: choose another folder", solutions)
	}
	var faults error
	for _, name := range NamesIn(solutions) {
		_, err := WriteStudentCopy(filepath.Join(solutions, name), filepath.Join(students, name))
		faults = errors.Join(faults, err)
	}
	return faults
}

// WriteStudentCopy does so for one notebook, and counts the cells that had a solution.
func WriteStudentCopy(from, to string) (answers int, err error) {
	nb, err := Read(from)
	if err != nil {
		return 0, err
	}
	student, err := nb.StudentCopy()
	if err != nil {
		return 0, fmt.Errorf("%s: %w", from, err)
	}
	for i, cell := range student.Cells {
		if cell.Source != nb.Cells[i].Source {
			answers++
		}
	}
	return answers, student.Write(to)
}
