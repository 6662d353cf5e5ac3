package main

import (
	"context"
	"fmt"
	"os"
	"sync"

	"github.com/nnlab-go/course/nnlab/cmd/internal/install"
)

type labCommand struct {
	Dir string `arg:"" default:"nnlab-work" help:"The work folder (default: ${default})."`
	solutionsFlag
	NoBrowser bool   `help:"Only print the address."`
	Port      uint16 `default:"8888" help:"The port to try first."`
}

const welcome = "00-welcome.ipynb"

func (c labCommand) Run(ctx context.Context, s *install.Setup) error {
	if err := fill(c.Dir, c.Solutions); err != nil {
		return err
	}
	if err := s.Kernel(ctx); err != nil {
		return err
	}
	if err := s.Warm(ctx); err != nil {
		return err
	}
	var background sync.WaitGroup
	defer background.Wait()
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	server, err := s.Lab(ctx, c.Dir, int(c.Port))
	if err != nil {
		return err
	}
	if c.Port != 0 && server.Port != int(c.Port) {
		fmt.Printf("Port %d is busy, so the lab uses %d.\n", c.Port, server.Port)
	}
	fmt.Printf("\nThe lab is open at\n\n    %s\n\nLeave this window open while you work. To stop, save your notebooks and press Ctrl-C here.\n", server.URL(welcome))
	if !c.NoBrowser {
		go openInBrowser(ctx, server.URL(welcome))
	}
	background.Go(func() {
		if err := s.Background(ctx); err != nil && ctx.Err() == nil {
			fmt.Fprintln(os.Stderr, "The lab works, but Tab may not complete names:", err)
		}
	})
	background.Go(func() {
		if err := s.FetchTypesetters(ctx); err != nil && ctx.Err() == nil {
			fmt.Fprintln(os.Stderr, "The lab works, but reports cannot be made yet:", err)
		}
	})
	if err := server.Wait(); err != nil {
		return err
	}
	fmt.Println("\nThe lab has stopped.")
	return nil
}
