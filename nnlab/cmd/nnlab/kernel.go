package main

import (
	"context"
	"os"
	"strings"
	"time"

	"github.com/nnlab-go/course/nnlab/cmd/internal/install"
)

type kernelCommand struct {
	Completion bool   `help:"Complete names and give help, through gopls."`
	Connection string `arg:"" help:"Jupyter's connection file."`
}

func (c kernelCommand) Run(ctx context.Context, s *install.Setup) error {
	parent := os.Getppid()
	if err := s.Kernel(ctx); err != nil {
		return err
	}
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	go func() { awaitOrphaning(ctx, parent); stop() }()
	return s.ServeKernel(ctx, c.Connection, c.Completion)
}

// awaitOrphaning returns when ctx ends or the parent has gone. A server that is
// killed, or stopped by JupyterHub, leaves its kernels running.
func awaitOrphaning(ctx context.Context, parent int) {
	for ctx.Err() == nil && os.Getppid() == parent {
		select {
		case <-ctx.Done():
		case <-time.After(time.Second):
		}
	}
}

type goplsCommand struct {
	Listen string `arg:"" help:"The socket, as GoNB gives it to gopls."`
}

func (c goplsCommand) Run(ctx context.Context, s *install.Setup) error {
	return s.AwaitGopls(ctx, strings.TrimPrefix(c.Listen, "unix;"))
}
