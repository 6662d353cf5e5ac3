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

func (c initCommand) Run() error { return fill(c.Dir, notebooks.Files, c.Solutions) }

// fill copies into dir the notebooks that are not there yet.
func fill(dir string, course fs.FS, withSolutions bool) error {
	names, _ := fs.Glob(course, "*.ipynb") // fails only on a bad pattern
	if withSolutions {
		solutions, _ := fs.Glob(course, "solutions/*.ipynb")
		names = append(names, solutions...)
	}
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return fmt.Errorf("%s cannot be the work folder: %w", dir, err)
	}
	added := 0
	for _, name := range names {
		switch err := copyNew(course, name, filepath.Join(dir, name)); {
		case err == nil:
			added++
		case !errors.Is(err, fs.ErrExist):
			return err
		}
	}
	dir, err := filepath.Abs(dir)
	fmt.Printf("Your notebooks are in %s (%d added, %d left as they were).\n", dir, added, len(names)-added)
	return err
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
