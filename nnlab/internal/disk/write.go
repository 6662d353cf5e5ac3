package disk

import (
	"bytes"
	"errors"
	"fmt"
	"hash/crc64"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"sync"

	"github.com/natefinch/atomic"
)

// Notes is where Write says that it has moved a student's file aside.
var Notes io.Writer = os.Stderr

// writing keeps parallel trials from taking each other's file for the student's.
var writing sync.Mutex

// Write saves content in the student's folder, as [Replace] does. A file that is in
// the way is replaced only if it is just as nnlab wrote it. Any other is the
// student's own: it gets a new name, and a note says so.
func Write(path string, content []byte) error {
	writing.Lock()
	defer writing.Unlock()
	target, created, err := reserve(path)
	if err != nil {
		return unwritable(path, err)
	}
	sum := checksum(bytes.NewReader(content))
	if created || isReplaceable(target, sum) {
		err = fill(target, created, content)
	} else {
		err = writeAfterMoving(target, content)
	}
	if err != nil {
		return unwritable(path, err)
	}
	// Without this record, the next Write only moves one file aside for nothing.
	if record, err := recordOf(target); err == nil && os.MkdirAll(filepath.Dir(record), 0o777) == nil {
		_ = os.WriteFile(record, []byte(sum), 0o600)
	}
	return nil
}

// Replace puts content at path in one step, or at its target if path is a symbolic
// link. If that fails, a file that was there before is left as it was.
func Replace(path string, content []byte) error {
	target, created, err := reserve(path)
	if err == nil {
		err = fill(target, created, content)
	}
	if err != nil {
		return unwritable(path, err)
	}
	return nil
}

// reserve returns the full path of the file that path leads to, which it makes if there
// is none. The system thus follows links, checks permission and gives the usual mode.
func reserve(path string) (target string, created bool, err error) {
	info, err := os.Stat(path)
	switch {
	case err != nil:
		created = errors.Is(err, fs.ErrNotExist)
	case info.IsDir():
		return "", false, errors.New("a folder has that name")
	case !info.Mode().IsRegular():
		return "", false, errors.New("it is not an ordinary file")
	}
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE, 0o666)
	if err != nil {
		return "", false, err
	}
	_ = file.Close() // nothing was written
	target, err = realPath(path)
	return target, created, err
}

// realPath is the one name of a file, by whatever links it is reached.
func realPath(path string) (string, error) {
	path, err := filepath.EvalSymlinks(path)
	if err != nil || filepath.IsAbs(path) {
		return path, err
	}
	folder, err := os.Getwd()
	if err != nil {
		return "", err
	}
	folder, err = filepath.EvalSymlinks(folder)
	return filepath.Join(folder, path), err
}

func fill(target string, created bool, content []byte) error {
	err := atomic.WriteFile(target, bytes.NewReader(content))
	if err != nil && created {
		_ = os.Remove(target) // it is still empty
	}
	return err
}

// isReplaceable reports whether nothing is lost with a file: it is empty, or what
// nnlab last wrote there, or the same as its replacement.
func isReplaceable(target, replacement string) bool {
	file, err := os.Open(target)
	if err != nil {
		return false
	}
	defer file.Close()
	sum := checksum(file)
	if sum == replacement || strings.HasPrefix(sum, "0-") {
		return true
	}
	record, _ := recordOf(target)
	written, err := os.ReadFile(record)
	return err == nil && sum == string(written)
}

// checksum gives the size and the CRC of some content. A cell would have to link
// all of crypto for a stronger hash.
func checksum(content io.Reader) string {
	hash := crc64.New(crc64.MakeTable(crc64.ECMA))
	size, err := io.Copy(hash, content)
	if err != nil {
		return "unreadable"
	}
	return fmt.Sprintf("%d-%x", size, hash.Sum64())
}

// recordOf names the file in the user's cache that holds the checksum of what nnlab wrote to target.
func recordOf(target string) (string, error) {
	folder, err := os.UserCacheDir() // nnlab's own cache is read-only on a hub
	return filepath.Join(folder, "nnlab", "saved", checksum(strings.NewReader(target))), err
}

func writeAfterMoving(target string, content []byte) error {
	aside := FreeName(target)
	if err := os.Rename(target, aside); err != nil {
		return err
	}
	_, _, err := reserve(target)
	if err == nil {
		err = fill(target, true, content)
	}
	if err != nil {
		return errors.Join(os.Rename(aside, target), err)
	}
	fmt.Fprintf(Notes, "Note: there was a file %q already, which may hold work of your own. It is now called %q.\n", filepath.Base(target), filepath.Base(aside))
	return nil
}

// FreeName turns mine.xlsx into mine-old.xlsx, or else mine-old-2.xlsx, and so on.
func FreeName(path string) string {
	ending := filepath.Ext(path)
	stem := strings.TrimSuffix(path, ending) + "-old"
	name := stem + ending
	for n := 2; ; n++ {
		if _, err := os.Lstat(name); err != nil {
			return name
		}
		name = fmt.Sprintf("%s-%d%s", stem, n, ending)
	}
}

// unwritable keeps only the last part of err, since the rest may name a temporary file.
func unwritable(path string, err error) error {
	if path == "" {
		return errors.New("the name of the file is empty")
	}
	if errors.Is(err, fs.ErrNotExist) {
		return fmt.Errorf("cannot save %q: there is no folder %q", path, filepath.Dir(path))
	}
	parts := strings.Split(err.Error(), ": ")
	return fmt.Errorf("cannot save %q: %s", path, parts[len(parts)-1])
}
