package e2e

import (
	"context"
	"slices"
	"strings"
	"testing"

	"github.com/nnlab-go/course/nnlab/cmd/internal/ipynb"
	"github.com/nnlab-go/course/nnlab/cmd/internal/kernel"
)

// Kernel is the course's kernel, in a temporary folder.
type Kernel struct{ *kernel.Kernel }

// StartKernel starts a kernel that lasts until the test ends, and runs [SetUp] on it.
func StartKernel(t testing.TB) Kernel {
	t.Helper()
	started, err := kernel.Start(t.Context(), t.TempDir(), Program(t), "kernel")
	Must(t, err)
	t.Cleanup(started.Close)
	k := Kernel{started}
	k.Succeeds(t, SetUp)
	return k
}

// Outputs runs a cell.
func (k Kernel) Outputs(t testing.TB, code string) []ipynb.Output {
	t.Helper()
	ctx, cancel := context.WithDeadline(t.Context(), Deadline())
	defer cancel()
	outputs, err := k.Execute(ctx, code)
	Must(t, err)
	return outputs
}

// Succeeds runs a cell that must not fail, and returns its outputs as text.
func (k Kernel) Succeeds(t testing.TB, code string) string {
	t.Helper()
	return k.text(t, code, false)
}

// Fails runs a cell that must fail, and returns all its outputs as text.
func (k Kernel) Fails(t testing.TB, code string) string {
	t.Helper()
	return k.text(t, code, true)
}

func (k Kernel) text(t testing.TB, code string, wantError bool) string {
	t.Helper()
	outputs := k.Outputs(t, code)
	if failed := slices.ContainsFunc(outputs, func(o ipynb.Output) bool { return o.Type == ipynb.Error }); failed != wantError {
		t.Fatalf("failed is %v, want %v, for the cell\n%s\nwhich gave\n%s", failed, wantError, code, Text(outputs))
	}
	return Text(outputs)
}

// Text joins outputs as plain text.
func Text(outputs []ipynb.Output) string {
	var text strings.Builder
	for _, output := range outputs {
		text.WriteString(output.String())
	}
	return strings.TrimSpace(text.String())
}
