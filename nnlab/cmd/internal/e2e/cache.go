package e2e

import (
	"io/fs"
	"os"
	"path/filepath"
	"testing"

	"github.com/nnlab-go/course/nnlab/internal/disk"
)

// NewCache gives the test a cache with no version of nnlab in it. It has links to
// what the patterns match in the user's cache, which need not be made again.
func NewCache(t testing.TB, patterns ...string) string {
	t.Helper()
	usual, err := disk.Cache()
	Must(t, err)
	folder := filepath.Join(t.TempDir(), "cache")
	for _, pattern := range patterns {
		names, err := fs.Glob(os.DirFS(usual), pattern)
		Must(t, err)
		for _, name := range names {
			link := filepath.Join(folder, name)
			Must(t, os.MkdirAll(filepath.Dir(link), 0o777))
			Must(t, os.Symlink(filepath.Join(usual, name), link))
		}
	}
	t.Setenv(disk.CacheEnv, folder)
	return folder
}
