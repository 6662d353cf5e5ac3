package install

import (
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"runtime"
	"runtime/debug"
	"slices"
	"strings"
	"time"

	"github.com/gofrs/flock"
	"github.com/google/renameio/v2"
	"golang.org/x/mod/semver"
)

// forTests matches the folders that are not unpacked. gopls would read them, and the browser library that they import.
var forTests = regexp.MustCompile(`/(testdata|e2e|bench)$`)

// survey lists the source's files, less those that only tests need, and hashes them.
func survey(source fs.FS) (files []string, hash string, err error) {
	sum := sha256.New()
	err = fs.WalkDir(source, ".", func(name string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return err
		case entry.IsDir() && forTests.MatchString(name):
			return fs.SkipDir
		case entry.IsDir() || strings.HasSuffix(name, "_test.go"):
			return nil
		}
		data, err := fs.ReadFile(source, name)
		fmt.Fprintln(sum, name, len(data))
		sum.Write(data)
		files = append(files, name)
		return err
	})
	return files, hex.EncodeToString(sum.Sum(nil)[:8]), err
}

// Version tells this nnlab from any other. Go knows the module's version only in a
// program that was built or installed, so the hash of the source follows it.
func (s *Setup) Version() string {
	release := ""
	if build, ok := debug.ReadBuildInfo(); ok && semver.IsValid(build.Main.Version) {
		release = build.Main.Version + ", "
	}
	return fmt.Sprintf("nnlab %ssource %s (%s %s/%s)", release, s.hash, runtime.Version(), runtime.GOOS, runtime.GOARCH)
}

// installVersion unpacks the source and copies the running program beside it.
func (s *Setup) installVersion(ctx context.Context) error {
	err := s.once(ctx, s.Program(), "", func() error {
		for _, name := range s.files {
			data, err := fs.ReadFile(s.source, name)
			path := s.in("source", name)
			if err := errors.Join(err, os.MkdirAll(filepath.Dir(path), 0o777), os.WriteFile(path, data, 0o666)); err != nil {
				return err
			}
		}
		if err := s.writeGoplsScript(); err != nil {
			return err
		}
		return s.copyProgram()
	})
	if err != nil {
		return err
	}
	// Note the time of last use, for prune. This fails only in a read-only cache, which is never pruned.
	_ = os.Chtimes(s.in(), time.Time{}, time.Now())
	return nil
}

func (s *Setup) copyProgram() error {
	self, err := os.Executable()
	if err != nil {
		return err
	}
	program, err := os.ReadFile(self)
	if err != nil {
		return err
	}
	return renameio.WriteFile(s.Program(), program, 0o777)
}

// hold keeps prune away from this version until it is closed.
func (s *Setup) hold() (io.Closer, error) {
	lock := flock.New(s.Program(), flock.SetFlag(os.O_RDONLY))
	return lock, lock.RLock()
}

const unusedFor = 60 * 24 * time.Hour

// prune removes the versions that have long been unused, unless they are running or
// installed. One that cannot be removed only takes up room, so there is no error.
func (s *Setup) prune() {
	installed := slices.Collect(maps.Values(s.installedKernels()))
	for _, old := range s.versions() {
		if info, err := os.Stat(old.in()); err == nil && time.Since(info.ModTime()) >= unusedFor && !slices.Contains(installed, old.Program()) {
			_ = old.removeVersion()
		}
	}
}

var versionName = regexp.MustCompile(`^[0-9a-f]{16}$`)

// versions returns all that are in the cache.
func (s *Setup) versions() (all []*Setup) {
	entries, _ := os.ReadDir(filepath.Dir(s.in()))
	for _, entry := range entries {
		if versionName.MatchString(entry.Name()) {
			all = append(all, &Setup{Cache: s.Cache, hash: entry.Name()})
		}
	}
	return all
}

// claim is the counterpart of hold: it fails if the version is running.
func (s *Setup) claim() (io.Closer, error) {
	lock := flock.New(s.Program(), flock.SetFlag(os.O_RDONLY))
	if free, err := lock.TryLock(); !free && !errors.Is(err, fs.ErrNotExist) {
		return nil, cmp.Or(err, errors.New("a lab or a kernel is still running: save your notebooks and stop it first"))
	}
	return lock, nil
}

func (s *Setup) removeVersion() error {
	claimed, err := s.claim()
	if err != nil {
		return err
	}
	defer claimed.Close()
	// The program goes first, since it marks the version as whole.
	os.Remove(s.Program())
	return os.RemoveAll(s.in())
}
