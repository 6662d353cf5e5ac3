package install

import (
	"errors"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// Uninstall removes the kernel from the environment at prefix, or else from
// wherever it is. With the last kernel goes all that nnlab has put in the cache.
func (s *Setup) Uninstall(prefix string) (removed []string, err error) {
	data, err := jupyterData(prefix)
	if err != nil {
		return nil, err
	}
	others := s.installedKernels()
	delete(others, data)
	folders := []string{data}
	if prefix == "" {
		folders = slices.AppendSeq(folders, maps.Keys(others))
		others = nil
	}
	if len(others) == 0 {
		emptied, err := s.emptyCache()
		if err != nil {
			return nil, err
		}
		if emptied {
			removed = append(removed, "what nnlab had put in "+s.Cache)
		}
	}
	for _, data := range folders {
		if folder := kernelFolder(data); exists(folder) {
			if err := os.RemoveAll(folder); err != nil {
				return removed, err
			}
			removed = append(removed, "the kernel in "+folder)
		}
	}
	return removed, nil
}

// cached matches what nnlab puts in the cache, besides its versions. It is named
// piece by piece, since the user may have chosen a folder that holds other things too.
var cached = strings.Fields(`installed-kernels.json kernels/???????????? locks/versions-* locks/tools-* locks/jupyter-*
	tools/go-???????? tools/gonb-???????? tools/goimports-???????? tools/gopls-????????
	tools/echarts@* tools/pandoc-from-* tools/typst-from-*
	tools/jupyterlite-* tools/go-for-browser tools/site-parts tools/pandoc-wasm@* tools/@myriaddreamin tools/@bjorn3
	jupyter/command.json jupyter/env jupyter/python jupyter/downloads jupyter/data jupyter/settings jupyter/layouts jupyter/server-*
	builds/` + strings.Repeat("[0-9a-f]", 64))

func (s *Setup) emptyCache() (emptied bool, err error) {
	var paths []string
	for _, version := range s.versions() {
		claimed, err := version.claim()
		if err != nil {
			return false, err
		}
		defer claimed.Close()
		paths = append(paths, version.Program(), version.in())
	}
	if paths == nil {
		return false, nil // nnlab has never been here
	}
	for _, pattern := range cached {
		names, _ := fs.Glob(os.DirFS(s.Cache), pattern) // fails only on a bad pattern
		for _, name := range names {
			paths = append(paths, filepath.Join(s.Cache, name))
		}
	}
	// One version goes last, so that a second attempt finishes an interrupted one.
	for _, path := range slices.Concat(paths[2:], paths[:2]) {
		err = errors.Join(err, os.RemoveAll(path))
		os.Remove(filepath.Dir(path)) // only if it is empty
	}
	os.Remove(filepath.Join(s.Cache, "kernels"))
	os.Remove(filepath.Join(s.Cache, "builds"))
	os.Remove(s.Cache)
	return true, err
}
