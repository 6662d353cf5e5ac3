// Package disk opens and writes a student's files, and says in one plain
// sentence why that failed.
package disk

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/nnlab-go/course/nnlab/internal/lists"
	"github.com/nnlab-go/course/nnlab/internal/words"
)

// File is an open file of a known size.
type File struct {
	*os.File
	Size int64
}

// Open opens an ordinary file that is not empty and has at most limit bytes.
func Open(path string, limit int64) (File, error) {
	info, err := os.Stat(path)
	switch {
	case err != nil:
		return File{}, Unreadable(path, err)
	case info.IsDir():
		return File{}, fmt.Errorf("%q is a folder, not a file", path)
	case !info.Mode().IsRegular():
		return File{}, fmt.Errorf("%q is not an ordinary file", path)
	case info.Size() == 0:
		return File{}, fmt.Errorf("%q is empty (0 bytes): save or download it again", path)
	case info.Size() > limit:
		return File{}, fmt.Errorf("%q is too large: it has %d MB, and the limit is %d MB", path, (info.Size()+1e6-1)/1e6, limit/1e6)
	}
	file, err := os.Open(path)
	if err != nil {
		return File{}, Unreadable(path, err)
	}
	return File{file, info.Size()}, nil
}

// Unreadable rewords an error of package os. If there is nothing at path, it
// says where that was looked for, and what is there under a similar name.
func Unreadable(path string, err error) error {
	if path == "" {
		return errors.New("the name of the file is empty")
	}
	whole, absErr := filepath.Abs(path)
	if !errors.Is(err, fs.ErrNotExist) || absErr != nil {
		return fmt.Errorf("cannot read %q: %w", path, cause(err))
	}
	folder, name := filepath.Dir(whole), filepath.Base(whole)
	entries, err := os.ReadDir(folder)
	if err != nil {
		return fmt.Errorf("cannot find %q: there is no folder %s", name, folder)
	}
	if other, ok := words.Nearest(name, lists.Map(entries, os.DirEntry.Name)); ok && other != name {
		return fmt.Errorf("there is no %q in the folder %s: did you mean %q?", name, folder, other)
	}
	return fmt.Errorf("there is no %q in the folder %s", name, folder)
}

// cause strips the call and the path from err.
func cause(err error) error {
	if inner := errors.Unwrap(err); inner != nil {
		return inner
	}
	return err
}
