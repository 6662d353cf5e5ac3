package e2e

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/gofrs/flock"

	"github.com/nnlab-go/course/nnlab/internal/disk"
)

// All the tests' cells must fit among the built ones, or each run would push out what the next one needs.
func init() { _ = os.Setenv("NNLAB_BUILDS_MB", "4000") }

// EmptyFolder is like t.TempDir, but a test gets the same path for the same name each time.
// Go compiles a package again for each path that it is found at, which takes most of a minute for nnlab.
func EmptyFolder(t testing.TB, name string) string {
	t.Helper()
	test, _, _ := strings.Cut(t.Name(), "/")
	key := sha256.Sum256([]byte(fmt.Sprint(os.Getuid(), Root(t), test)))
	parent := filepath.Join(os.TempDir(), fmt.Sprintf("nnlab-%x", key[:5]))
	folder := filepath.Join(parent, name)
	Must(t, os.MkdirAll(parent, 0o700))
	lock := flock.New(folder + ".lock") // against another run of the same test
	Must(t, lock.Lock())
	t.Cleanup(func() { Must(t, errors.Join(os.RemoveAll(folder), lock.Close())) })
	Must(t, errors.Join(os.RemoveAll(folder), os.Mkdir(folder, 0o777)))
	return folder
}

// Compiled matches the parts of a cache that spare a test the compiling of nnlab and its cells.
const Compiled = "versions locks builds"

// NewCache gives the test a cache of its own. It has links to what the patterns, which
// spaces part, match in the user's cache, and which need not be made again.
func NewCache(t testing.TB, patterns ...string) string {
	t.Helper()
	usual, err := disk.Cache()
	Must(t, err)
	folder := EmptyFolder(t, "cache")
	Must(t, os.Remove(folder))
	for pattern := range strings.FieldsSeq(strings.Join(patterns, " ")) {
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
