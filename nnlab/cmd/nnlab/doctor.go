package main

import (
	"context"
	"errors"
	"fmt"

	"github.com/nnlab-go/course/nnlab/internal/setup"
)

type doctorCommand struct{}

func (doctorCommand) Run(ctx context.Context, s *setup.Setup) (err error) {
	for _, finding := range s.Diagnose(ctx) {
		fmt.Printf("%-8s %-11s %s\n", finding.State, finding.Part, finding.Detail)
		if finding.State == setup.Missing {
			err = errors.New("the lab cannot start until what is missing has been mended")
		}
	}
	return err
}
