package ipynb

import (
	"fmt"
	"io/fs"
	"os"
)

// NamesIn returns the names of a folder's own notebooks, or nil. It leaves out those that
// start with a dot: Jupyter's backups, and the files that macOS leaves on shared drives.
func NamesIn(folder string) []string {
	names, _ := fs.Glob(os.DirFS(folder), "[^.]*.ipynb") // fails only on a bad pattern
	return names
}

// WriteStudentCopy writes the student copy of a notebook, and counts the cells that had a solution.
func WriteStudentCopy(from, to string) (answers int, err error) {
	nb, err := Read(from)
	if err != nil {
		return 0, err
	}
	student, err := nb.StudentCopy()
	if err != nil {
		return 0, fmt.Errorf("%s: %w", from, err)
	}
	for _, cell := range nb.Cells {
		if _, hasSolution := cell.WithoutMarkers(); hasSolution {
			answers++
		}
	}
	return answers, student.Write(to)
}
