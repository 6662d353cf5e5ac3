// Package install provides what notebooks need, all under one cache folder:
//
//	versions/HASH/  one version of nnlab: its source, its program, its kernel
//	tools/          GoNB, goimports, gopls and ECharts, shared by the versions
//	jupyter/        JupyterLab, unless there was one already, and its settings
//	builds/         the programs of cells that have run, for this user alone
//	locks/
//
// Each step is skipped if it is done, and appears whole or not at all.
package install

import (
	"context"
	"fmt"
	"io"
	"io/fs"
	"path/filepath"
	"strings"

	"github.com/nnlab-go/course/nnlab/internal/disk"
)

// The environment variables that override where things are found.
const (
	CacheEnv = disk.CacheEnv
	GoEnv    = "NNLAB_GO"
	CondaEnv = "NNLAB_CONDA"
)

// Setup is one version of nnlab in the cache.
type Setup struct {
	Cache      string
	source     fs.FS
	files      []string
	hash       string
	progress   io.Writer
	goPath     string
	goSettings string // Go's version, and the settings on which a program depends
}

// New locates the version of nnlab that has this source. It changes nothing.
// Long steps are reported to progress.
func New(source fs.FS, progress io.Writer) (*Setup, error) {
	cache, err := cacheFolder()
	if err != nil {
		return nil, err
	}
	s := &Setup{Cache: cache, source: source, progress: progress}
	s.files, s.hash, err = survey(source)
	return s, err
}

func cacheFolder() (string, error) {
	folder, err := disk.Cache()
	// GoNB splits its list of modules at commas, and PATH is split at colons.
	if strings.ContainsAny(folder, ",:") {
		return "", fmt.Errorf("the kernel cannot use %s, which has a comma or a colon in it: set %s to another folder", folder, CacheEnv)
	}
	return folder, err
}

// in returns a path inside this version's folder.
func (s *Setup) in(names ...string) string {
	return filepath.Join(s.Cache, "versions", s.hash, filepath.Join(names...))
}

// sourceFolder follows links, since Go would compile everything again under another path.
func (s *Setup) sourceFolder() string {
	resolved, _ := filepath.EvalSymlinks(s.in("source")) // it is there once the program is
	return resolved
}

// Program is the copy of the nnlab program that kernels run. The original may
// be in Go's cache, which does not keep it.
func (s *Setup) Program() string { return s.in("nnlab") }

// Kernel provides all that the kernel needs to run cells.
func (s *Setup) Kernel(ctx context.Context) error {
	if err := s.unpack(ctx); err != nil {
		return err
	}
	for _, t := range []tool{gonb, goimports, goShim} {
		if err := s.build(ctx, t); err != nil {
			return err
		}
	}
	return nil
}

// unpack provides nnlab's source, and finds the Go that builds it.
func (s *Setup) unpack(ctx context.Context) (err error) {
	if err := s.installVersion(ctx); err != nil {
		return err
	}
	s.goPath, s.goSettings, err = s.findGo(ctx)
	return err
}
