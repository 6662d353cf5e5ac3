package main

import (
	"context"

	"github.com/nnlab-go/course/nnlab/internal/setup"
)

type kernelCommand struct {
	Completion bool   `help:"Complete names and give help, through gopls."`
	Connection string `arg:"" help:"Jupyter's connection file."`
}

func (c kernelCommand) Run(ctx context.Context, s *setup.Setup) error {
	if err := s.Kernel(ctx); err != nil {
		return err
	}
	return s.ServeKernel(ctx, c.Connection, c.Completion)
}
