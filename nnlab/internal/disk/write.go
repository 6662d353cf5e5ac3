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

	"github.com/google/renameio/v2/maybe"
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
	target, err := targetOf(path)
	if err != nil {
		return unwritable(path, err)
	}
	sum := checksum(bytes.NewReader(content))
	if !exists(target) || isReplaceable(target, sum) {
		err = put(target, content)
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
	target, err := targetOf(path)
	if err == nil {
		err = put(target, content)
	}
	if err != nil {
		return unwritable(path, err)
	}
	return nil
}

// targetOf returns the full path of the file that path leads to, if that may be written.
func targetOf(path string) (string, error) {
	info, err := os.Stat(path)
	switch {
	case errors.Is(err, fs.ErrNotExist) && path != "":
		return newTargetOf(path)
	case err != nil:
		return "", err
	case info.IsDir():
		return "", errors.New("a folder has that name")
	case !info.Mode().IsRegular():
		return "", errors.New("it is not an ordinary file")
	}
	file, err := os.OpenFile(path, os.O_WRONLY, 0) // a rename would ignore that it is read-only
	if err != nil {
		return "", err
	}
	_ = file.Close() // nothing was written
	return realPath(path)
}

// newTargetOf is [targetOf] for a path that leads to no file yet.
func newTargetOf(path string) (string, error) {
	folder, name := filepath.Split(path)
	if link, err := os.Readlink(path); err == nil {
		if filepath.IsAbs(link) {
			return targetOf(link)
		}
		return targetOf(folder + link) // Join would drop a ".." without following links
	}
	folder, err := realPath(folder + ".")
	return filepath.Join(folder, name), err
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

// put lets no other program see a file that is half written. Only atomic can replace a file
// on Windows, but it would make a new one private.
func put(target string, content []byte) error {
	if exists(target) {
		return atomic.WriteFile(target, bytes.NewReader(content))
	}
	return maybe.WriteFile(target, content, 0o666)
}

func exists(path string) bool {
	_, err := os.Lstat(path)
	return err == nil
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
	if err := put(target, content); err != nil {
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
	for n := 2; exists(name); n++ {
		name = fmt.Sprintf("%s-%d%s", stem, n, ending)
	}
	return name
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
