package builds

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"sync"
	"syscall"
	"time"

	"github.com/gofrs/flock"
)

// Cache is one user's folder of programs. Each has an entry there, named after all that it was built from.
type Cache struct {
	Folder string
	Limit  int64 // in bytes; past it, the entries that have gone unused for longest are removed
}

// The files of an entry.
const (
	programFile = "program"
	sizeFile    = "size"   // written last, so that a program that was cut short is never run
	errorsFile  = "errors" // in place of those two
	lockFile    = "lock"
)

// OpenCache makes the folder if need be. It refuses one in which another user could have put a program.
func OpenCache(folder string, limit int64) (Cache, error) {
	if err := errors.Join(os.MkdirAll(filepath.Dir(folder), 0o777), os.MkdirAll(folder, 0o700)); err != nil {
		return Cache{}, err
	}
	info, err := os.Stat(folder)
	if err != nil {
		return Cache{}, err
	}
	if int(info.Sys().(*syscall.Stat_t).Uid) != os.Geteuid() || info.Mode()&0o022 != 0 {
		return Cache{}, fmt.Errorf("other users can change %s, so programs are not kept there: remove that folder", folder)
	}
	return Cache{folder, limit}, nil
}

// key is a name that stands for these texts.
func key(texts ...string) string {
	hash := sha256.New()
	for _, text := range texts {
		fmt.Fprint(hash, len(text), ":", text)
	}
	return fmt.Sprintf("%x", hash.Sum(nil))
}

// provide returns the program that these inputs give. If there is none yet, build must write it.
func (c Cache) provide(inputs []string, build func(program string) error) (string, error) {
	e := entry(filepath.Join(c.Folder, key(inputs...)))
	// Mkdir, since a cache that has been removed must be opened again.
	if err := os.Mkdir(string(e), 0o700); err != nil && !errors.Is(err, os.ErrExist) {
		return "", err
	}
	_ = os.Chtimes(string(e), time.Time{}, time.Now()) // otherwise it is only removed sooner
	lock := flock.New(e.path(lockFile))
	if err := lock.Lock(); err != nil {
		return "", err
	}
	defer lock.Close()

	program := e.path(programFile)
	if messages := e.read(errorsFile); messages != "" {
		return "", CompileError(messages)
	}
	if e.read(sizeFile) == strconv.FormatInt(e.size(programFile), 10) {
		return program, nil
	}
	var trimming sync.WaitGroup
	trimming.Go(c.trim)
	defer trimming.Wait()
	os.Remove(program) // go build would take what is left of it for up to date
	if err := build(program); err != nil {
		if errors.As(err, new(CompileError)) {
			_ = e.write(errorsFile, err.Error()) // the compiler can say it again
		}
		return "", err
	}
	return program, e.write(sizeFile, strconv.FormatInt(e.size(programFile), 10))
}

const (
	leastSize = 500_000             // what any entry counts for, so that their number has a bound too
	listsLast = 30 * 24 * time.Hour // a list of packages that is in use is written again long before
)

func (c Cache) trim() {
	found, _ := os.ReadDir(c.Folder)
	var entries []os.FileInfo
	for _, candidate := range found {
		switch info, err := candidate.Info(); {
		case err != nil: // another build has removed it
		case info.IsDir():
			entries = append(entries, info)
		case time.Since(info.ModTime()) > listsLast:
			os.Remove(filepath.Join(c.Folder, info.Name()))
		}
	}
	slices.SortFunc(entries, func(a, b os.FileInfo) int { return b.ModTime().Compare(a.ModTime()) })
	room := c.Limit
	for _, info := range entries {
		e := entry(filepath.Join(c.Folder, info.Name()))
		if room <= 0 {
			os.RemoveAll(string(e))
		}
		room -= max(e.size(programFile), leastSize)
	}
}

// An entry is the path of one program's folder.
type entry string

func (e entry) path(name string) string { return filepath.Join(string(e), name) }

// read returns "" for a file that is not there.
func (e entry) read(name string) string {
	text, _ := os.ReadFile(e.path(name))
	return string(text)
}

func (e entry) write(name, text string) error { return os.WriteFile(e.path(name), []byte(text), 0o600) }

// size returns 0 for a file that is not there.
func (e entry) size(name string) int64 {
	info, err := os.Stat(e.path(name))
	if err != nil {
		return 0
	}
	return info.Size()
}
