package main

import (
	"context"
	"fmt"
	"os"

	"github.com/nnlab-go/course/nnlab/cmd/internal/install"
)

type prefixFlag struct {
	Prefix string `placeholder:"DIR" type:"path" help:"The folder of a conda or Python environment, in place of your own Jupyter folder."`
}

type installCommand struct{ prefixFlag }

func (c installCommand) Run(ctx context.Context, s *install.Setup) error {
	folder, err := s.Install(ctx, c.Prefix)
	if err == nil {
		fmt.Printf("The kernel \"Go (nnlab)\" is installed in %s.\nFor the notebooks, run: nnlab init FOLDER\n", folder)
	}
	return err
}

// upgradeInstalled does not stop the command that the user came for.
func upgradeInstalled(ctx context.Context, s *install.Setup) {
	if err := s.Upgrade(ctx); err != nil && ctx.Err() == nil {
		fmt.Fprintln(os.Stderr, "The installed kernel is still the older version:", err)
	}
}
