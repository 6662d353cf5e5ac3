package main

import (
	"context"
	"errors"
	"fmt"
	"os"

	"github.com/nnlab-go/course"
	"github.com/nnlab-go/course/nnlab/cmd/internal/class"
	"github.com/nnlab-go/course/nnlab/cmd/internal/class/hub"
)

type hubCommand struct {
	Dir string `arg:"" default:"/opt/nnlab" type:"path" help:"Where to put it (default: ${default})."`
}

func (c hubCommand) Run(ctx context.Context) error {
	if class.HasSolutions() {
		return errors.New("this program holds the model answers, and every student can read a hub's program: " +
			"make the student edition with \"nnlab edition DIR\", and set up the hub from there")
	}
	start, err := hub.SetUp(ctx, course.Source, c.Dir, os.Stderr)
	if err == nil {
		fmt.Printf("The hub is ready. Members of the Unix group nnlab may log in. Start it, or start it again, with\n\n    %s\n", start)
	}
	return err
}
