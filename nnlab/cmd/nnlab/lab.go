package main

import (
	"context"
	"fmt"

	"github.com/nnlab-go/course/nnlab/cmd/internal/class"
	"github.com/nnlab-go/course/nnlab/cmd/internal/class/workzip"
	"github.com/nnlab-go/course/nnlab/cmd/internal/install"
)

type labCommand struct {
	Dir string `arg:"" default:"nnlab-work" help:"The work folder (default: ${default})."`
	solutionsFlag
	Restore   string `placeholder:"ZIP" help:"First bring in the work that was downloaded from a published site."`
	NoBrowser bool   `help:"Only print the address."`
	Port      uint16 `default:"8888" help:"The port to try first."`
}

func (c labCommand) Run(ctx context.Context, s *install.Setup) error {
	if err := fill(c.Dir, c.Solutions); err != nil {
		return err
	}
	if c.Restore != "" {
		said, err := workzip.Restore(c.Restore, c.Dir)
		fmt.Print(said)
		if err != nil {
			return err
		}
	}
	if err := s.Kernel(ctx); err != nil {
		return err
	}
	if err := s.Warm(ctx); err != nil {
		return err
	}
	if err := s.Lab(ctx, c.Dir, int(c.Port), func(server install.Server) { c.open(ctx, server) }); err != nil {
		return err
	}
	fmt.Println("\nThe lab has stopped.")
	return nil
}

func (c labCommand) open(ctx context.Context, server install.Server) {
	if c.Port != 0 && server.Port != int(c.Port) {
		fmt.Printf("Port %d is busy, so the lab uses %d.\n", c.Port, server.Port)
	}
	address := server.URL(class.Welcome)
	fmt.Printf("\nThe lab is open at\n\n    %s\n\nLeave this window open while you work. To stop, save your notebooks and press Ctrl-C here.\n", address)
	if c.NoBrowser {
		return
	}
	go func() { // some browsers return only when they are closed
		if install.OpenInBrowser(ctx, address) != nil {
			fmt.Println("No browser could be opened, so copy that address into one.")
		}
	}()
}
