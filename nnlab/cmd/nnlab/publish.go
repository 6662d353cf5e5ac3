package main

import (
	"context"
	"errors"
	"fmt"
	"net"
	"net/http"
	"time"

	"github.com/nnlab-go/course/nnlab/cmd/internal/class/publish"
	"github.com/nnlab-go/course/nnlab/cmd/internal/install"
)

type publishCommand struct {
	Site      string `arg:"" help:"The site's folder: a new or empty one, or one that has been published to."`
	Notebooks string `placeholder:"DIR" help:"Publish this folder's notebooks and files, and not the course."`
	Solutions bool   `help:"Publish the model answers too."`
	Serve     bool   `help:"Then show the site, on this machine only."`
	Port      uint16 `default:"8800" help:"The port for --serve. A browser keeps work apart for each port."`
}

func (c publishCommand) Run(ctx context.Context, s *install.Setup) error {
	notes, err := publish.Write(ctx, s, c.Site, publish.Options{Notebooks: c.Notebooks, Solutions: c.Solutions})
	if err != nil {
		return err
	}
	for _, note := range notes {
		fmt.Println("Note:", note)
	}
	fmt.Printf("The site is in %s. Put that folder on any static host.\n", c.Site)
	if !c.Serve {
		return nil
	}
	return c.serve(ctx)
}

func (c publishCommand) serve(ctx context.Context) error {
	listener, err := net.Listen("tcp", fmt.Sprint("127.0.0.1:", c.Port))
	if err != nil {
		return fmt.Errorf("port %d cannot be used (%w): choose another with --port", c.Port, err)
	}
	fmt.Printf("\nIt is open at\n\n    http://%s/\n\nTo stop, press Ctrl-C.\n", listener.Addr())
	server := &http.Server{Handler: http.FileServer(http.Dir(c.Site)), ReadHeaderTimeout: time.Minute}
	context.AfterFunc(ctx, func() { _ = server.Close() })
	if err := server.Serve(listener); !errors.Is(err, http.ErrServerClosed) {
		return err
	}
	return nil
}
