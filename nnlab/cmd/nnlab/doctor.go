package main

import (
	"context"
	"errors"
	"fmt"

	"github.com/nnlab-go/course/nnlab/cmd/internal/install"
)

type doctorCommand struct{}

func (doctorCommand) Run(ctx context.Context, s *install.Setup) (err error) {
	for _, finding := range s.Diagnose(ctx) {
		fmt.Printf("%-8s %-11s %s\n", finding.State, finding.Part, finding.Detail)
		if finding.State == install.Missing {
			err = errors.New("something is missing: its line above says how to mend it")
		}
	}
	return err
}
