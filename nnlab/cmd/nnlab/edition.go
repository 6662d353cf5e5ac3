package main

import (
	"fmt"

	"github.com/nnlab-go/course/nnlab/cmd/internal/class/edition"
)

type editionCommand struct {
	Dir       string `arg:"" help:"A new or empty folder."`
	WithTwins bool   `help:"Include the twins table, which has no licence. Ask its authors first."`
}

func (c editionCommand) Run() error {
	checkout, err := edition.Checkout()
	if err != nil {
		return err
	}
	if err := edition.Write(checkout, c.Dir, c.WithTwins); err != nil {
		return err
	}
	fmt.Printf("The student edition is in %s.\n", c.Dir)
	return nil
}
