// Package npm fetches files of npm packages into nnlab's cache.
package npm

import (
	"archive/tar"
	"cmp"
	"compress/gzip"
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/nnlab-go/course/nnlab/internal/disk"
	"github.com/nnlab-go/course/nnlab/internal/page"
)

// A Package is some files of one version of an npm package.
type Package struct {
	Version string // as in "echarts@6.1.0"
	Files   []string
	SHA256  string // of the files, one after another
	mirror  string
}

// usualMirror serves the files of npm packages, for those who have no npm that works.
const usualMirror = "https://cdn.jsdelivr.net/npm"

// InCache returns the place of a file inside nnlab's cache.
func (p Package) InCache(file string) string { return filepath.Join("tools", p.Version, file) }

// Read returns a file that has been fetched.
func (p Package) Read(file string) ([]byte, error) {
	cache, err := disk.Cache()
	if err != nil {
		return nil, err
	}
	return os.ReadFile(filepath.Join(cache, p.InCache(file)))
}

// Fetch puts the files in the cache, unless they are there.
func (p Package) Fetch(ctx context.Context) error {
	if page.IsThere { // a published site has all that it needs, and asks no other host
		return nil
	}
	if files, _ := p.each(p.Read); p.check(files) == nil {
		return nil
	}
	files, err := p.download(ctx)
	if err != nil {
		return fmt.Errorf("%s could not be fetched: %w", p.Version, err)
	}
	cache, err := disk.Cache()
	for _, name := range p.Files {
		path := filepath.Join(cache, p.InCache(name))
		if err := errors.Join(err, os.MkdirAll(filepath.Dir(path), 0o777), disk.Replace(path, files[name])); err != nil {
			return err
		}
	}
	return nil
}

// contents holds files by their names.
type contents = map[string][]byte

func (p Package) each(read func(file string) ([]byte, error)) (files contents, err error) {
	files = contents{}
	for _, name := range p.Files {
		files[name], err = read(name)
		if err != nil {
			return nil, err
		}
	}
	return files, nil
}

func (p Package) check(files contents) error {
	hash := sha256.New()
	for _, name := range p.Files {
		hash.Write(files[name])
	}
	if sum := fmt.Sprintf("%x", hash.Sum(nil)); sum != p.SHA256 {
		return fmt.Errorf("its checksum is wrong (%s)", sum)
	}
	return nil
}

// download tries each source, since npm may be absent or broken, as Windows' is inside WSL.
func (p Package) download(ctx context.Context) (contents, error) {
	var failures error
	for _, source := range []func(context.Context) (contents, error){p.fromNpm, p.fromMirror} {
		ctx, cancel := context.WithTimeout(ctx, 5*time.Minute)
		files, err := source(ctx)
		cancel()
		err = cmp.Or(err, p.check(files))
		if err == nil {
			return files, nil
		}
		failures = errors.Join(failures, err)
	}
	return nil, failures
}

// fromNpm goes through npm, which knows the user's registry and proxy.
func (p Package) fromNpm(ctx context.Context) (contents, error) {
	folder, err := os.MkdirTemp("", "nnlab-npm-")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(folder)
	npm := exec.CommandContext(ctx, "npm", "pack", "--silent", "--fetch-retries=0", "--no-update-notifier", "--cache=cache", p.Version)
	npm.Dir, npm.WaitDelay = folder, time.Second
	name, err := npm.Output()
	if err != nil {
		return nil, fmt.Errorf("npm pack: %w", err)
	}
	packed, err := os.Open(filepath.Join(folder, strings.TrimSpace(string(name))))
	if err != nil {
		return nil, err
	}
	defer packed.Close()
	unzipped, err := gzip.NewReader(packed)
	if err != nil {
		return nil, err
	}
	files, archive := contents{}, tar.NewReader(unzipped)
	for len(files) < len(p.Files) {
		header, err := archive.Next()
		if err != nil {
			return nil, err
		}
		if name := strings.TrimPrefix(header.Name, "package/"); slices.Contains(p.Files, name) {
			files[name], _ = io.ReadAll(archive) // the checksum tells of a failure
		}
	}
	return files, nil
}

func (p Package) fromMirror(ctx context.Context) (contents, error) {
	return p.each(func(file string) ([]byte, error) {
		request, err := http.NewRequestWithContext(ctx, http.MethodGet, cmp.Or(p.mirror, usualMirror)+"/"+p.Version+"/"+file, nil)
		if err != nil {
			return nil, err
		}
		response, err := http.DefaultClient.Do(request)
		if err != nil {
			return nil, err
		}
		defer response.Body.Close()
		if response.StatusCode != http.StatusOK {
			return nil, errors.New(response.Status)
		}
		return io.ReadAll(response.Body)
	})
}
