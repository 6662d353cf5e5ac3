package publish

import (
	"bytes"
	"compress/gzip"
	"crypto/sha256"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/nnlab-go/course/nnlab/internal/parallel"
)

// mostBytes is the largest file that every static host takes.
const mostBytes = 25_000_000

// A part is a file that the page fetches when a program first asks for it. It is gzipped, since
// hosts compress only text. Its name ends in .bin, since some would unpack a .gz.
type part struct {
	Address string `json:"address"`
	Packed  int    `json:"packed"`
	Size    int    `json:"size"`
	Early   bool   `json:"early,omitempty"`
}

type parts struct {
	site  *site
	store string          // holds what has been gzipped before
	list  map[string]part // by the paths at which programs see them
}

// add publishes files under their paths. Early ones are fetched unasked, for use offline.
func (p parts) add(files map[string][]byte, early bool) (err error) {
	paths := slices.Sorted(maps.Keys(files))
	var mutex sync.Mutex
	parallel.For(len(paths), func(i int) {
		path, content := paths[i], files[paths[i]]
		name := hashOf(content) + ".bin"
		packed := p.pack(name, content, strings.HasPrefix(path, "/site/"))
		mutex.Lock()
		defer mutex.Unlock()
		if len(packed) > mostBytes {
			err = fmt.Errorf("%s is too large for a site: it has %d MB when packed, and the limit is %d MB", filepath.Base(path), len(packed)/1e6+1, mostBytes/1_000_000)
		}
		p.site.files["parts/"+name] = packed
		p.list[path] = part{"parts/" + name, len(packed), len(content), early}
	})
	return err
}

func (p parts) pack(name string, content []byte, mayStore bool) []byte {
	stored := filepath.Join(p.store, name)
	if packed, err := os.ReadFile(stored); err == nil {
		return packed
	}
	var packed bytes.Buffer
	w := gzip.NewWriter(&packed)
	_, _ = w.Write(content) // a buffer cannot fail
	_ = w.Close()
	if mayStore {
		_ = update(stored, packed.Bytes()) // without it the next publication only takes longer
	}
	return packed.Bytes()
}

// addScripts publishes files as they are, in one folder whose address it returns.
func (p parts) addScripts(files map[string][]byte) string {
	var all []byte
	for _, name := range slices.Sorted(maps.Keys(files)) {
		all = append(all, files[name]...)
	}
	folder := "parts/" + hashOf(all)
	for name, content := range files {
		p.site.files[folder+"/"+name] = content
	}
	return folder
}

func hashOf(content []byte) string { return fmt.Sprintf("%.8x", sha256.Sum256(content)) }

// readAll returns the files of a folder by their paths in it.
func readAll(folder string) (map[string][]byte, error) {
	files, tree := map[string][]byte{}, os.DirFS(folder)
	return files, fs.WalkDir(tree, ".", func(name string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			files[name], err = fs.ReadFile(tree, name)
		}
		return err
	})
}
