package main

import (
	"testing"

	"github.com/nnlab-go/course/nnlab/internal/testkit"
)

func TestAHubRefusesAProgramWithAnswers(t *testing.T) {
	testkit.Contains(t, hubCommand{t.TempDir()}.Run(t.Context()).Error(), "model answers", "nnlab edition")
}
