package mark

import (
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"github.com/google/renameio/v2"
)

// A store is a folder of what has been worked out already, each file named after what it follows
// from. It lets a class share its work and an interrupted run go on, and keeps all that out of memory.
type store string

// remembered returns what work gave for this key before, or else does it.
func remembered[T any](s store, key []string, work func() (T, error)) (value T, err error) {
	path := filepath.Join(string(s), fmt.Sprintf("%x.json", sha256.Sum256(fmt.Appendf(nil, "%q", key))))
	if saved, err := os.ReadFile(path); err == nil && json.Unmarshal(saved, &value) == nil {
		return value, nil
	}
	value, err = work()
	if err != nil {
		return value, err
	}
	saved, err := json.Marshal(value)
	return value, errors.Join(err, renameio.WriteFile(path, saved, 0o600))
}

// A manifest lists files by their paths in the sandbox.
type manifest map[string]stored

type stored struct {
	Hash string
	Size int64
}

func (s store) save(files map[string][]byte) (manifest, error) {
	list := manifest{}
	for path, content := range files {
		list[path] = stored{fmt.Sprintf("%x", sha256.Sum256(content)), int64(len(content))}
		if err := writeOnce(filepath.Join(string(s), list[path].Hash), content); err != nil {
			return nil, err
		}
	}
	return list, nil
}

// writeOnce is for a file that is named after its content.
func writeOnce(path string, content []byte) error {
	if _, err := os.Stat(path); err == nil {
		return nil
	}
	return renameio.WriteFile(path, content, 0o600)
}

func (s store) load(list manifest) (files map[string][]byte, err error) {
	files = map[string][]byte{}
	for path, file := range list {
		files[path], err = os.ReadFile(filepath.Join(string(s), file.Hash))
		if err != nil {
			return nil, fmt.Errorf("%w: remove the folder %s, which only saves time, and mark again", err, s)
		}
	}
	return files, nil
}
