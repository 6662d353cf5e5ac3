package picture

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"unicode"

	"github.com/nnlab-go/course/nnlab/internal/disk"
	"github.com/nnlab-go/course/nnlab/pattern"
)

// LoadFolder is [Load] for each picture in a folder, in natural order: 2.png
// comes before 10.png. They must all have the same size.
func LoadFolder(folder string) ([]pattern.Pattern, error) {
	var first pattern.Pattern
	var firstPath string
	return loadAll(folder, func(path string) (pattern.Pattern, error) {
		p, err := Load(path)
		if firstPath == "" {
			first, firstPath = p, path
		}
		if err == nil && (p.Rows() != first.Rows() || p.Columns() != first.Columns()) {
			err = fmt.Errorf("%s has %d rows of %d pixels but %s has %d of %d: make them the same size, or fit them to one with nnlab.Drawings(%q, 16, 16) or --fit=16x16",
				filepath.Base(path), p.Rows(), p.Columns(), filepath.Base(firstPath), first.Rows(), first.Columns(), folder)
		}
		return p, err
	})
}

// LoadDrawings is [LoadDrawing] for each picture in a folder, in natural order.
func LoadDrawings(folder string, rows, columns int) ([]pattern.Pattern, error) {
	return loadAll(folder, func(path string) (pattern.Pattern, error) { return LoadDrawing(path, rows, columns) })
}

func loadAll(folder string, load func(path string) (pattern.Pattern, error)) ([]pattern.Pattern, error) {
	entries, err := os.ReadDir(folder)
	if err != nil {
		return nil, disk.Unreadable(folder, err)
	}
	entries = slices.DeleteFunc(entries, func(entry os.DirEntry) bool {
		return entry.IsDir() || strings.HasPrefix(entry.Name(), ".") || !hasPictureName(entry.Name())
	})
	if len(entries) == 0 {
		return nil, fmt.Errorf("the folder %q has no PNG, JPEG, GIF or BMP files", folder)
	}
	slices.SortStableFunc(entries, func(a, b os.DirEntry) int { return strings.Compare(sortKey(a.Name()), sortKey(b.Name())) })
	patterns := make([]pattern.Pattern, len(entries))
	for i, entry := range entries {
		patterns[i], err = load(filepath.Join(folder, entry.Name()))
		if err != nil {
			return nil, err
		}
	}
	return patterns, nil
}

// hasPictureName includes formats that cannot be read, so that they get their
// message and are not passed over in silence.
func hasPictureName(name string) bool {
	return slices.Contains(strings.Fields(".png .jpg .jpeg .jfif .gif .bmp .heic .heif .avif .webp .tif .tiff .svg"), strings.ToLower(filepath.Ext(name)))
}

// sortKey puts each number's length before it, so that numbers sort by size.
func sortKey(name string) string {
	var key strings.Builder
	for rest := strings.ToLower(nameOf(name)); rest != ""; {
		words := strings.IndexFunc(rest+"0", unicode.IsDigit)
		after := strings.TrimLeftFunc(rest[words:], unicode.IsDigit)
		number := strings.TrimLeft(rest[words:len(rest)-len(after)], "0")
		fmt.Fprintf(&key, "%s\x00%03d%s", rest[:words], len(number), number)
		rest = after
	}
	return key.String()
}
