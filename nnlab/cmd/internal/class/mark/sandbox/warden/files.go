package main

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"syscall"

	"github.com/nnlab-go/course/nnlab/cmd/internal/class/mark/sandbox"
)

// placeFiles passes over a file with an impossible path. The cell that loads it will say so.
func placeFiles(files map[string][]byte) {
	for path, content := range files {
		if os.MkdirAll(filepath.Dir(path), 0o700) == nil {
			_ = os.WriteFile(path, content, 0o600)
		}
	}
}

var errTooMuch = errors.New("it saved too much")

// notTheCells are the parts of the disk that bubblewrap has brought in.
var notTheCells = []string{"/dev", "/lib", "/lib64", "/usr", "/warden", sandbox.Program}

// gatherFiles reads all ordinary files. One with holes may be larger than the disk.
func gatherFiles(room int64) (map[string][]byte, error) {
	const mostFiles = 5000
	files := map[string][]byte{}
	return files, filepath.WalkDir("/", func(path string, entry fs.DirEntry, err error) error {
		switch foreign := slices.Contains(notTheCells, path); {
		case err != nil:
			return err
		case foreign && entry.IsDir():
			return fs.SkipDir
		case foreign || !entry.Type().IsRegular():
			return nil
		}
		info, err := entry.Info()
		if err != nil {
			return err
		}
		room -= info.Size()
		if room < 0 || len(files) == mostFiles {
			return errTooMuch
		}
		files[path], err = os.ReadFile(path)
		return err
	})
}

func isDiskFull() bool {
	var disk syscall.Statfs_t
	return syscall.Statfs("/", &disk) == nil && disk.Bavail == 0
}
