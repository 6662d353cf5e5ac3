// Package workzip carries all of a student's work from one browser to another, or to the local lab.
package workzip

import (
	"archive/zip"
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/nnlab-go/course/nnlab/cmd/internal/ipynb"
	"github.com/nnlab-go/course/nnlab/internal/disk"
	"github.com/nnlab-go/course/nnlab/internal/words"
)

// mostBytes bounds what an archive may unpack to.
const mostBytes = 500_000_000

// Pack writes a folder as an ordinary zip file. It names what it had to leave out, a line each.
func Pack(folder, archive string) (said string, err error) {
	var packed bytes.Buffer
	w := zip.NewWriter(&packed)
	files := os.DirFS(folder)
	err = fs.WalkDir(files, ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		content, readErr := fs.ReadFile(files, name)
		info, infoErr := entry.Info()
		if errors.Join(readErr, infoErr) != nil { // offline, a published file may be out of reach
			said += name + " could not be read, and is left out.\n"
			return nil
		}
		file, err := w.CreateHeader(&zip.FileHeader{Name: name, Method: zip.Deflate, Modified: info.ModTime()})
		if err == nil {
			_, err = file.Write(content)
		}
		return err
	})
	if err := errors.Join(err, w.Close()); err != nil {
		return "", err
	}
	return said, disk.Replace(archive, packed.Bytes())
}

// Restore unpacks an archive into a folder, and says what it did. Nothing is lost: a file of
// the same name gets another, unless it is a lesson in which nothing has been done.
func Restore(archive, folder string) (said string, err error) {
	r, err := zip.OpenReader(archive)
	if errors.Is(err, fs.ErrNotExist) {
		return "", disk.Unreadable(archive, err)
	} else if err != nil {
		return "", errors.New(`that is no whole zip file: choose the one that "Download all my work" made`)
	}
	defer r.Close()
	files := slices.DeleteFunc(r.File, func(f *zip.File) bool { return !f.Mode().IsRegular() || isLitter(f.Name) })
	if err := check(files); err != nil {
		return "", err
	}
	restored := 0
	for _, file := range files {
		changed, aside, err := restore(file, filepath.Join(folder, file.Name))
		if err != nil {
			return said, fmt.Errorf("%s could not be restored: %w", file.Name, err)
		}
		if changed {
			restored++
		}
		if aside != "" {
			said += fmt.Sprintf("There was another %s here, which is now called %s.\n", file.Name, filepath.Base(aside))
		}
	}
	return fmt.Sprintf("Restored: %s.\n", words.Count(restored, "file")) + said, nil
}

// isLitter is true of what macOS adds to an archive.
func isLitter(name string) bool {
	return strings.HasPrefix(name, "__MACOSX/") || path.Base(name) == ".DS_Store"
}

func check(files []*zip.File) error {
	var size uint64
	for _, file := range files {
		size += min(file.UncompressedSize64, mostBytes+1)
		if !filepath.IsLocal(file.Name) {
			return fmt.Errorf("nothing was restored, since %q would lie outside the work folder", file.Name)
		}
	}
	if size > mostBytes {
		return fmt.Errorf("nothing was restored, since the archive holds more than %d MB", mostBytes/1_000_000)
	}
	return nil
}

// restore reports whether it wrote the file, and the new name of any that was in its way.
func restore(file *zip.File, target string) (changed bool, aside string, err error) {
	r, err := file.Open()
	if err != nil {
		return false, "", err
	}
	defer r.Close()
	content, err := io.ReadAll(r)
	if err != nil {
		return false, "", err
	}
	present, err := os.ReadFile(target)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		err = os.MkdirAll(filepath.Dir(target), 0o777)
	case err != nil:
	case bytes.Equal(present, content) || isBlankLesson(content):
		return false, "", nil
	case !isBlankLesson(present):
		aside = disk.FreeName(target)
		err = os.Rename(target, aside)
	}
	if err != nil {
		return false, "", err
	}
	return true, aside, disk.Replace(target, content)
}

// isBlankLesson reports whether a file is a student copy that has been neither changed nor run.
func isBlankLesson(file []byte) bool {
	var nb ipynb.Notebook
	if json.Unmarshal(file, &nb) != nil || len(nb.Cells) == 0 {
		return false
	}
	return !slices.ContainsFunc(nb.Cells, func(c ipynb.Cell) bool { return !c.Untouched() || c.Ran() })
}
