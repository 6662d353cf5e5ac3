package main

import (
	"fmt"

	"github.com/nnlab-go/course/nnlab/cmd/internal/install"
)

type uninstallCommand struct{ prefixFlag }

func (c uninstallCommand) Run(s *install.Setup) error {
	removed, err := s.Uninstall(c.Prefix)
	for _, what := range removed {
		fmt.Println("Removed", what)
	}
	if removed == nil && err == nil {
		fmt.Println("There was nothing to remove.")
	}
	return err
}
