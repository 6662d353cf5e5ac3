package main

import (
	"fmt"
	"path/filepath"

	"github.com/nnlab-go/course/nnlab/cmd/internal/class"
)

type initCommand struct {
	Dir string `arg:"" help:"The work folder."`
	solutionsFlag
}

type solutionsFlag struct {
	Solutions bool `help:"Add the model answers, in a folder named solutions."`
}

func (c initCommand) Run() error { return fill(c.Dir, c.Solutions) }

func fill(dir string, withSolutions bool) error {
	added, left, err := class.Fill(dir, withSolutions)
	if err != nil {
		return err
	}
	dir, err = filepath.Abs(dir)
	fmt.Printf("Your notebooks are in %s (%d added, %d left as they were).\n", dir, added, left)
	return err
}
