package kernel

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/gofrs/flock"

	"github.com/nnlab-go/course/nnlab/cmd/internal/kernel/requests"
)

// Folder holds the files of one kernel. It is not in the system's temporary folder,
// which may be cleaned while a notebook is still open.
//
// Jupyter starts a kernel that has died with the same connection file. The folder is named
// after that, so a kernel that finds it there knows what has happened.
type Folder struct {
	Path      string
	lock      *flock.Flock
	forgotten *string // the names that the kernel before this one knew, if it died
	recorded  string
	crashed   bool
}

const namesFile = "names"

// NewFolder makes the folder for a connection file, inside parent.
func NewFolder(parent, connectionFile string) (*Folder, error) {
	absolute, err := filepath.Abs(connectionFile)
	if err != nil {
		return nil, err
	}
	key := sha256.Sum256([]byte(absolute))
	f := &Folder{Path: filepath.Join(parent, fmt.Sprintf("%x", key[:6]))}
	if names, err := os.ReadFile(filepath.Join(f.Path, namesFile)); err == nil {
		f.forgotten = new(string(names))
	}
	removeAbandoned(parent)
	os.RemoveAll(f.Path)
	if err := os.MkdirAll(f.Path, 0o700); err != nil {
		return nil, err
	}
	f.lock = flock.New(filepath.Join(f.Path, namesFile))
	return f, f.lock.Lock()
}

// removeAbandoned removes the folders of kernels that died and were never started again.
func removeAbandoned(parent string) {
	entries, _ := os.ReadDir(parent)
	for _, entry := range entries {
		if info, err := entry.Info(); err != nil || time.Since(info.ModTime()) < time.Hour {
			continue
		}
		lock := flock.New(filepath.Join(parent, entry.Name(), namesFile), flock.SetFlag(os.O_RDONLY))
		if free, _ := lock.TryLock(); free {
			os.RemoveAll(filepath.Join(parent, entry.Name()))
			lock.Close()
		}
	}
}

// Close removes the folder, unless the next kernel must learn of a crash from it.
func (f *Folder) Close() {
	if !f.crashed {
		os.RemoveAll(f.Path)
	}
	f.lock.Close()
}

// record writes down what a crash would lose. Without it, the student is only told less.
func (f *Folder) record(names []string) {
	if list := strings.Join(names, ", "); list != f.recorded {
		f.recorded = list
		_ = os.WriteFile(filepath.Join(f.Path, namesFile), []byte(list), 0o600)
	}
}

// newsOfCrash returns, once, what to tell the student if the kernel before this one died.
func (f *Folder) newsOfCrash() string {
	if f.forgotten == nil {
		return ""
	}
	news := requests.NewsOfCrash(*f.forgotten)
	f.forgotten = nil
	return news
}

// only returns the path of the entry whose name starts with prefix.
func (f *Folder) only(prefix string) (string, error) {
	entries, err := os.ReadDir(f.Path)
	for _, entry := range entries {
		if entry.IsDir() && strings.HasPrefix(entry.Name(), prefix) {
			return filepath.Join(f.Path, entry.Name()), nil
		}
	}
	return "", errors.Join(err, fmt.Errorf("%s has nothing that starts with %s", f.Path, prefix))
}
