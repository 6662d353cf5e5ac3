package install

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/google/renameio/v2"

	"github.com/nnlab-go/course/nnlab/cmd/internal/kernel/builds"
)

// builderEnv names the variable that gives goshim its builder, as JSON.
const builderEnv = "NNLAB_BUILDER"

// BuildsEnv names a variable that may hold the most megabytes that one user's built cells take up.
const BuildsEnv = "NNLAB_BUILDS_MB"

// Without it these hold. On a hub, a class shares the disk.
const (
	usualMegabytes = 1000
	hubMegabytes   = 100
)

// Warm compiles the packages that cells import, so that no cell waits for them. Call it after Kernel.
func (s *Setup) Warm(ctx context.Context) error {
	return s.once(ctx, s.in("warm"), "Compiling the toolkit", func() error {
		if _, err := s.Builder(ctx); err != nil {
			return err
		}
		return os.WriteFile(s.in("warm"), nil, 0o666)
	})
}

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
	version := strings.Join([]string{s.sourceFolder(), s.goPath, s.goSettings}, "\n")
	return builds.Builder{Go: s.goPath, Toolkit: s.sourceFolder(), Version: version, Cache: cache}, err
}

// openBuilds falls back on the user's own cache, since on a hub nnlab's is read-only.
func (s *Setup) openBuilds() (builds.Cache, error) {
	chosen, err := strconv.ParseInt(cmp.Or(os.Getenv(BuildsEnv), "0"), 10, 32)
	if err != nil || chosen < 0 {
		return builds.Cache{}, fmt.Errorf("%s is %q, but it must be a whole number of megabytes", BuildsEnv, os.Getenv(BuildsEnv))
	}
	cache, err := builds.OpenCache(filepath.Join(s.Cache, "builds"), 1e6*cmp.Or(chosen, usualMegabytes))
	if err == nil {
		return cache, nil
	}
	own, ownErr := os.UserCacheDir()
	if ownErr != nil {
		return cache, err
	}
	return builds.OpenCache(filepath.Join(own, "nnlab", "builds"), 1e6*cmp.Or(chosen, hubMegabytes))
}

// listPackages writes the list of compiled packages, unless it is current.
func (s *Setup) listPackages(ctx context.Context, path string) error {
	if isCurrent(path) {
		return nil
	}
	lines, err := s.compileToolkit(ctx)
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

var (
	// commonInCells are the standard packages that cells import and the toolkit may not.
	commonInCells = []string{"flag", "math/rand", "runtime/debug", "sort", "time"}
	notForCells   = regexp.MustCompile(`/(internal|cmd|bench)(/|$)`)
)

// toolkit lists nnlab's packages that a cell can import.
func (s *Setup) toolkit(ctx context.Context) ([]string, error) {
	all, err := output(s.goCommand(ctx, s.goPath, "list", "-e", "-find", "./..."))
	return slices.DeleteFunc(strings.Fields(all), notForCells.MatchString), err
}

// compileToolkit fills Go's build cache, which env may choose, and lists where each package is.
func (s *Setup) compileToolkit(ctx context.Context, env ...string) (list string, err error) {
	toolkit, err := s.toolkit(ctx)
	if err != nil {
		return "", err
	}
	export := []string{s.goPath, "list", "-tags=nnlab_kernel", "-deps", "-export", "-f", "{{if .Export}}packagefile {{.ImportPath}}={{.Export}}{{end}}"}
	cmd := s.goCommand(ctx, slices.Concat(export, commonInCells, toolkit)...)
	cmd.Env = append(cmd.Env, env...)
	return output(cmd)
}
