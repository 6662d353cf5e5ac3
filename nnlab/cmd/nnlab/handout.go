package main

import (
	"fmt"

	"github.com/nnlab-go/course/nnlab/cmd/internal/class"
	"github.com/nnlab-go/course/nnlab/internal/words"
)

type handoutCommand struct {
	Solutions string `arg:"" help:"A notebook with solutions, or a folder of them."`
	Out       string `short:"o" required:"" placeholder:"DIR" help:"The folder for the student copies."`
}

func (c handoutCommand) Run() error {
	written, err := class.HandOut(c.Solutions, c.Out)
	for _, handout := range written {
		fmt.Printf("%s: solutions taken out of %s\n", handout.Path, words.Count(handout.Answers, "cell"))
	}
	return err
}
