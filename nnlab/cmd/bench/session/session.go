// Package session runs cells on a kernel for the benchmark, nnlab/bench, which
// is outside cmd and so may not import the kernel's client itself.
package session

import (
	"context"
	"os"
	"time"

	"github.com/nnlab-go/course/nnlab/cmd/internal/ipynb"
	"github.com/nnlab-go/course/nnlab/cmd/internal/kernel"
)

// Session is a kernel that has been set up.
type Session struct{ kernel *kernel.Kernel }

// Start starts the kernel that argv names, and runs the cell setUp on it.
func Start(ctx context.Context, argv []string, setUp string) (Session, error) {
	k, err := kernel.Start(ctx, os.TempDir(), argv...)
	if err != nil {
		return Session{}, err
	}
	s := Session{k}
	if _, err := s.Run(ctx, setUp); err != nil {
		s.Close()
		return Session{}, err
	}
	return s, nil
}

// Run runs a cell, and returns the size of its outputs.
func (s Session) Run(ctx context.Context, source string) (bytes int, err error) {
	nb := &ipynb.Notebook{Cells: []ipynb.Cell{{Type: ipynb.Code, Source: ipynb.Text(source)}}}
	err = s.kernel.Run(ctx, nb, 10*time.Minute)
	for _, output := range nb.Cells[0].Outputs {
		bytes += len(output.String())
		for mime, form := range output.Data {
			if mime != "text/plain" {
				bytes += len(form)
			}
		}
	}
	return bytes, err
}

// Close ends the kernel.
func (s Session) Close() { s.kernel.Close() }
