package install

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/google/renameio/v2"

	"github.com/nnlab-go/course/nnlab/cmd/internal/kernel/builds"
)

// builderEnv names the variable that gives goshim its builder, as JSON.
const builderEnv = "NNLAB_BUILDER"

// The most that one user's built cells take up. On a hub, a class shares the disk.
const (
	buildsLimit    = 1e9
	hubBuildsLimit = 1e8
)

// Builder returns what builds cells without a kernel, with the toolkit compiled. Call it after Kernel.
func (s *Setup) Builder(ctx context.Context) (builds.Builder, error) {
	builder, err := s.newBuilder()
	if err != nil {
		return builder, err
	}
	return builder, s.listPackages(ctx, builder.PackageList())
}

func (s *Setup) newBuilder() (builds.Builder, error) {
	cache, err := s.openBuilds()
	version := strings.Join([]string{s.in(), s.goPath, s.goSettings}, "\n")
	return builds.Builder{Go: s.goPath, Toolkit: s.in("source"), Version: version, Cache: cache}, err
}

// openBuilds falls back on the user's own cache, since on a hub nnlab's is read-only.
func (s *Setup) openBuilds() (builds.Cache, error) {
	cache, err := builds.OpenCache(filepath.Join(s.Cache, "builds"), buildsLimit)
	if err == nil {
		return cache, nil
	}
	own, ownErr := os.UserCacheDir()
	if ownErr != nil {
		return cache, err
	}
	return builds.OpenCache(filepath.Join(own, "nnlab", "builds"), hubBuildsLimit)
}

// commonInCells are the standard packages that cells import and the toolkit may not.
var commonInCells = []string{"flag", "math/rand", "runtime/debug", "sort", "time"}

// listPackages compiles what cells import, and writes down where Go keeps the results.
func (s *Setup) listPackages(ctx context.Context, path string) error {
	if isCurrent(path) {
		return nil
	}
	toolkit, err := s.toolkit(ctx)
	if err != nil {
		return err
	}
	list := []string{s.goPath, "list", "-tags=nnlab_kernel", "-deps", "-export", "-f", "{{if .Export}}packagefile {{.ImportPath}}={{.Export}}{{end}}"}
	lines, err := output(s.goCommand(ctx, slices.Concat(list, commonInCells, toolkit)...))
	if err != nil {
		return err
	}
	return renameio.WriteFile(path, []byte(lines), 0o600)
}

// isCurrent reports whether Go still has all that a list names. Go drops what it has
// not seen in use for five days, which listing again each day prevents.
func isCurrent(list string) bool {
	info, statErr := os.Stat(list)
	lines, readErr := os.ReadFile(list)
	if errors.Join(statErr, readErr) != nil || len(lines) == 0 || time.Since(info.ModTime()) > 24*time.Hour {
		return false
	}
	for line := range strings.SplitSeq(string(lines), "\n") {
		if _, compiled, _ := strings.Cut(line, "="); !exists(compiled) {
			return false
		}
	}
	return true
}

// toolkit lists nnlab's packages that a cell can import.
func (s *Setup) toolkit(ctx context.Context) ([]string, error) {
	list, err := output(s.goCommand(ctx, s.goPath, "list", "-e", "-find", "./..."))
	return slices.DeleteFunc(strings.Fields(list), notForCells.MatchString), err
}
