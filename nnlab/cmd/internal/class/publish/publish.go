// Package publish writes the browser edition: a static site on which notebooks can be read and run.
//
//	index.html, NAME.html    the front page, and a page to read for each notebook
//	lab/, build/, api/       JupyterLite
//	jupyter-lite.json        its settings, and the list of all parts
//	extensions/, parts/      the kernel, Go, the packages, the typesetters and the notebooks
//
// All in those last two is named after its content, so a page never mixes two publications.
package publish

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/nnlab-go/course/nnlab/cmd/internal/install"
	"github.com/nnlab-go/course/nnlab/internal/disk"
)

// Options says what is published.
type Options struct {
	Notebooks string // a folder, or "" for the course
	Solutions bool
}

// A site is gathered in memory, so that a failure leaves the old one whole.
type site struct {
	Options
	ctx   context.Context
	setup *install.Setup

	files    map[string][]byte // by their paths in the site
	parts    parts
	settings object // for the extension: Site, in its types.d.ts
	licences map[string]string
	notes    []string
}

// Write makes the site in dir, and returns what its publisher should know.
func Write(ctx context.Context, setup *install.Setup, dir string, o Options) (notes []string, err error) {
	earlier, err := earlierFiles(dir)
	if err != nil {
		return nil, err
	}
	s := &site{Options: o, ctx: ctx, setup: setup, files: map[string][]byte{}, licences: map[string]string{}}
	s.parts = parts{site: s, store: filepath.Join(setup.Cache, "tools", "site-parts"), list: map[string]part{}}
	s.settings = object{"files": s.parts.list, "published": time.Now().UnixMilli()}
	steps := []func() error{func() error { return s.addNotebooks(dir) }, s.addGo, s.addTypesetters, s.addLab, s.addLicences}
	for _, step := range steps {
		if err := step(); err != nil {
			return nil, err
		}
	}
	return s.notes, s.write(dir, earlier)
}

// listFile names the files that were published, so that the next publication removes those and no others.
const listFile = "nnlab-site.txt"

func earlierFiles(dir string) ([]string, error) {
	if list, err := os.ReadFile(filepath.Join(dir, listFile)); err == nil {
		return strings.Split(string(list), "\n"), nil
	}
	entries, err := os.ReadDir(dir)
	if err != nil && !errors.Is(err, os.ErrNotExist) {
		return nil, fmt.Errorf("%s cannot hold a site: %w", dir, err)
	}
	for _, entry := range entries {
		if name := entry.Name(); !strings.HasPrefix(name, ".") && name != "CNAME" {
			return nil, fmt.Errorf("%s holds other files: choose a new or empty folder, or one that nnlab has published to", dir)
		}
	}
	return nil, nil
}

// write adds the parts before what names them, so that a site that is being served stays whole.
func (s *site) write(dir string, earlier []string) error {
	s.files[".nojekyll"] = nil // or GitHub Pages would leave some out
	names := slices.Sorted(maps.Keys(s.files))
	writeList := func(names []string) error {
		return update(filepath.Join(dir, listFile), []byte(strings.Join(names, "\n")))
	}
	if err := writeList(slices.Concat(earlier, names)); err != nil {
		return err
	}
	for _, name := range append(slices.DeleteFunc(slices.Clone(names), isSettings), settingsFile) {
		if err := update(filepath.Join(dir, name), s.files[name]); err != nil {
			return err
		}
	}
	for _, name := range earlier {
		if _, stays := s.files[name]; !stays && filepath.IsLocal(name) {
			os.Remove(filepath.Join(dir, name))
			os.Remove(filepath.Join(dir, filepath.Dir(name))) // if that leaves it empty
		}
	}
	return writeList(names)
}

func isSettings(name string) bool { return name == settingsFile }

// update leaves a file that has not changed alone, since servers tell browsers of changes by its time.
func update(path string, content []byte) error {
	if old, err := os.ReadFile(path); err == nil && bytes.Equal(old, content) {
		return nil
	}
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		return err
	}
	return disk.Replace(path, content)
}
