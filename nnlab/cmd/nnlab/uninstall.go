package main

import (
	"fmt"

	"github.com/nnlab-go/course/nnlab/internal/setup"
)

type uninstallCommand struct{ prefixFlag }

func (c uninstallCommand) Run(s *setup.Setup) error {
	removed, err := s.Uninstall(c.Prefix)
	for _, what := range removed {
		fmt.Println("Removed", what)
	}
	if removed == nil && err == nil {
		fmt.Println("There was nothing to remove.")
	}
	return err
}
