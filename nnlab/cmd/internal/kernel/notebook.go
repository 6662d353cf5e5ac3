package kernel

import (
	"context"
	"errors"
	"fmt"
	"strconv"
	"strings"
	"time"

	"github.com/nnlab-go/course/nnlab/cmd/internal/ipynb"
	"github.com/nnlab-go/course/nnlab/figure"
)

// Run runs the notebook's code cells in order, each within limit, and replaces
// their outputs. It stops at the first cell that fails, and names it.
func (k *Kernel) Run(ctx context.Context, nb *ipynb.Notebook, limit time.Duration) error {
	for i := range nb.Cells {
		nb.Cells[i].Clear()
	}
	for i := range nb.Cells {
		cell := &nb.Cells[i]
		if cell.Type != ipynb.Code || strings.TrimSpace(string(cell.Source)) == "" {
			continue
		}
		if err := k.runCell(ctx, cell, limit); err != nil {
			return fmt.Errorf("cell %d, shown as [%d], %w", i+1, k.count, err)
		}
	}
	return nil
}

func (k *Kernel) runCell(ctx context.Context, cell *ipynb.Cell, limit time.Duration) error {
	ctx, cancel := context.WithTimeoutCause(ctx, limit, fmt.Errorf("it took longer than %v", limit))
	defer cancel()
	outputs, err := k.Execute(ctx, string(cell.Source))
	cell.Outputs, cell.Count = outputs, []byte(strconv.Itoa(k.count))
	if err != nil {
		return fmt.Errorf("was stopped: %w", err)
	}
	if !cell.Failed() {
		return nil
	}
	var report strings.Builder
	for _, output := range outputs {
		if output.Type == ipynb.Error || output.Name == "stderr" {
			report.WriteString(output.String())
		}
	}
	return errors.New("failed:\n" + strings.TrimSpace(report.String()))
}

// Checks counts the verdicts among a notebook's outputs.
func Checks(nb *ipynb.Notebook) map[figure.Outcome]int {
	counts := map[figure.Outcome]int{}
	for _, cell := range nb.Cells {
		for _, output := range cell.Outputs {
			if outcome := output.Outcome(); outcome != "" {
				counts[outcome]++
			}
		}
	}
	return counts
}
