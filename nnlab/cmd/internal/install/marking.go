package install

import (
	"context"
	"os"
)

// Warden returns the program that runs a cell inside the sandbox of nnlab mark. Call it after Kernel.
func (s *Setup) Warden(ctx context.Context) (string, error) {
	path := s.in("warden")
	return path, s.once(ctx, path, "Building the sandbox", func() error {
		if _, err := output(s.goCommand(ctx, s.goPath, "build", "-ldflags=-s -w", "-o", path+".new", "./nnlab/cmd/internal/class/mark/sandbox/warden")); err != nil {
			return err
		}
		return os.Rename(path+".new", path)
	})
}

// Goimports returns the path of that program. Call it after Kernel.
func (s *Setup) Goimports() string { return s.path(goimports) }
