package install

import (
	"context"
	"os"
	"slices"
	"strings"

	"github.com/google/renameio/v2"
)

// packagesEnv names the file that tells goshim where compiled packages are.
const packagesEnv = "NNLAB_PACKAGES"

// commonInCells are the standard packages that cells import and the toolkit may not.
var commonInCells = []string{"flag", "math/rand", "runtime/debug", "sort", "time"}

// listPackages starts writing that file for one kernel, which also renews what
// Go has dropped from its cache. Meanwhile the last kernel's list serves. With none,
// or one that is out of date, cells are only built more slowly.
func (s *Setup) listPackages(ctx context.Context, path string) (stop func()) {
	last := s.in("packages")
	_ = os.Symlink(last, path)
	ctx, cancel := context.WithCancel(ctx)
	done := make(chan struct{})
	go func() {
		defer close(done)
		toolkit, _ := s.toolkit(ctx)
		list := []string{s.goPath, "list", "-tags=nnlab_kernel", "-deps", "-export", "-f", "{{if .Export}}packagefile {{.ImportPath}}={{.Export}}{{end}}"}
		if lines, err := output(s.goCommand(ctx, slices.Concat(list, commonInCells, toolkit)...)); err == nil {
			_ = renameio.WriteFile(path, []byte(lines), 0o600)
			_ = renameio.WriteFile(last, []byte(lines), 0o600)
		}
	}()
	return func() {
		cancel()
		<-done
	}
}

// toolkit lists nnlab's packages that a cell can import.
func (s *Setup) toolkit(ctx context.Context) ([]string, error) {
	list, err := output(s.goCommand(ctx, s.goPath, "list", "-e", "-find", "./..."))
	return slices.DeleteFunc(strings.Fields(list), notForCells.MatchString), err
}
