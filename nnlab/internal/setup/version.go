package setup

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/gofrs/flock"
	"github.com/google/renameio/v2"
)

// survey lists the source's files, less those that only tests need, and hashes them.
func survey(source fs.FS) (files []string, hash string, err error) {
	sum := sha256.New()
	err = fs.WalkDir(source, ".", func(name string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return err
		case entry.IsDir() && entry.Name() == "testdata":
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
		self, err := os.Executable()
		if err != nil {
			return err
		}
		program, err := os.ReadFile(self)
		if err != nil {
			return err
		}
		return renameio.WriteFile(s.Program(), program, 0o777)
	})
	if err != nil {
		return err
	}
	// The time of last use. A cache that is read-only is never pruned either.
	_ = os.Chtimes(s.in(), time.Time{}, time.Now())
	return nil
}

// hold keeps Prune away from this version until it is closed.
func (s *Setup) hold() (io.Closer, error) {
	lock := flock.New(s.Program(), flock.SetFlag(os.O_RDONLY))
	return lock, lock.RLock()
}

const unusedFor = 60 * 24 * time.Hour

// Prune removes the versions that are not running and have long been unused.
// One that cannot be removed only takes up room, so there is no error.
func (s *Setup) Prune() {
	versions := filepath.Dir(s.in())
	entries, _ := os.ReadDir(versions)
	for _, entry := range entries {
		if info, err := entry.Info(); err != nil || time.Since(info.ModTime()) < unusedFor {
			continue
		}
		old := Setup{Cache: s.Cache, hash: entry.Name()}
		lock := flock.New(old.Program(), flock.SetFlag(os.O_RDONLY))
		if free, _ := lock.TryLock(); free {
			// The program goes first, since it marks the version as whole.
			os.Remove(old.Program())
			os.RemoveAll(old.in())
		}
		lock.Close()
	}
}
