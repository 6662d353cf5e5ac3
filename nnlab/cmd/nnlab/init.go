package main

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/nnlab-go/course/notebooks"
)

type initCommand struct {
	Dir string `arg:"" help:"The work folder."`
	solutionsFlag
}

type solutionsFlag struct {
	Solutions bool `help:"Add the model answers, in a folder named solutions."`
}

func (c initCommand) Run() error { return fill(c.Dir, c.Solutions) }

// fill copies into dir the notebooks that are not there yet.
func fill(dir string, withSolutions bool) error {
	files := map[string]fs.FS{}
	student, _ := fs.Glob(notebooks.Student, "*.ipynb") // fails only on a bad pattern
	for _, name := range student {
		files[name] = notebooks.Student
	}
	if withSolutions && solutions() == nil {
		return errors.New("this is the student edition, which has no solutions")
	} else if withSolutions {
		for _, name := range solutions() {
			files[name] = notebooks.Solutions
		}
	}
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return fmt.Errorf("%s cannot be the work folder: %w", dir, err)
	}
	added := 0
	for name, from := range files {
		switch err := copyNew(from, name, filepath.Join(dir, name)); {
		case err == nil:
			added++
		case !errors.Is(err, fs.ErrExist):
			return err
		}
	}
	dir, err := filepath.Abs(dir)
	fmt.Printf("Your notebooks are in %s (%d added, %d left as they were).\n", dir, added, len(files)-added)
	return err
}

// solutions names the model answers that this program holds.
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
	if err = errors.Join(err, file.Close()); err != nil {
		os.Remove(path)
	}
	return err
}
