package ipynb

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
)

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
	names, err := fs.Glob(os.DirFS(solutions), "*.ipynb")
	for _, name := range names {
		err = errors.Join(err, writeStudentCopy(filepath.Join(solutions, name), filepath.Join(students, name)))
	}
	return err
}

func writeStudentCopy(from, to string) error {
	nb, err := Read(from)
	if err != nil {
		return err
	}
	student, err := nb.StudentCopy()
	if err != nil {
		return fmt.Errorf("%s: %w", from, err)
	}
	return student.Write(to)
}
