package parcel

import (
	"go/scanner"
	"go/token"
	"maps"
	"net/url"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/nnlab-go/course/nnlab/cmd/internal/ipynb"
)

// dataFile matches the names of what a cell can load. Nothing else is carried, whatever a cell names.
var dataFile = regexp.MustCompile(`(?i)^[^.].*\.(csv|tsv|tab|txt|dat|xlsx|xlsm|json|nnlab|png|jpe?g|gif|bmp|webp|svg)$`)

// IsData reports whether a file is of a kind that is carried.
func IsData(name string) bool { return dataFile.MatchString(path.Base(name)) }

// FilesNamedIn reads the files that some cells name, from their folder: those in the code's
// quoted text, and the pictures in Markdown. The smallest are taken first, up to MostFiles.
func FilesNamedIn(cells []ipynb.Cell, folder string) (files Files, leftOut []string) {
	onDisk := func(name string) string {
		if filepath.IsAbs(name) {
			return name
		}
		return filepath.Join(folder, name)
	}
	sizes := map[string]int64{}
	for _, name := range namesIn(cells).paths(onDisk) {
		if info, err := os.Stat(onDisk(name)); err == nil && info.Mode().IsRegular() && IsData(name) {
			sizes[path.Clean(name)] = info.Size()
		}
	}
	names := slices.Sorted(maps.Keys(sizes))
	slices.SortStableFunc(names, func(a, b string) int { return int(sizes[a] - sizes[b]) })
	files, room := Files{}, int64(MostFiles)
	for _, name := range names {
		if sizes[name] > room {
			leftOut = append(leftOut, name)
		} else if content, err := os.ReadFile(onDisk(name)); err == nil {
			files[name], room = content, room-sizes[name]
		}
	}
	return files, leftOut
}

// names is the quoted text in a notebook.
type names struct {
	plain    map[string]bool
	patterns []string // with a gap where the code fills something in
	folders  bool     // some cell reads a whole folder
}

const gap = "\x00"

var (
	verb            = regexp.MustCompile(`%[-+0-9.]*[dsv]`)
	markdownPicture = regexp.MustCompile(`!\[[^\]]*\]\(<?([^)">]*[^)">\s])|<img[^>]*\ssrc="([^"]+)"`)
	readsFolder     = regexp.MustCompile(`\b(Pictures|Drawings|LoadFolder|LoadDrawings|ReadDir|Glob|With|Join)\(`)
)

func namesIn(cells []ipynb.Cell) names {
	n := names{plain: map[string]bool{}}
	for _, c := range cells {
		if c.Type == ipynb.Code {
			n.addCode(string(c.Source))
			n.folders = n.folders || readsFolder.MatchString(string(c.Source))
		}
		for _, name := range PicturesIn(c) {
			n.plain[name] = true
		}
	}
	return n
}

// PicturesIn returns the addresses of the pictures that a Markdown cell shows.
func PicturesIn(c ipynb.Cell) (addresses []string) {
	for _, match := range markdownPicture.FindAllStringSubmatch(string(c.Source), -1) {
		if address, err := url.PathUnescape(match[1] + match[2]); err == nil && c.Type == ipynb.Markdown {
			addresses = append(addresses, address)
		}
	}
	return addresses
}

// addCode takes each quoted text, but for the name under which something is saved.
func (n *names) addCode(code string) {
	var s scanner.Scanner
	s.Init(token.NewFileSet().AddFile("", -1, len(code)), []byte(code), nil, 0)
	var before token.Token
	var start string // the text with which the present sum began
	saving := false
	for _, kind, text := s.Scan(); kind != token.EOF; _, kind, text = s.Scan() {
		saving = kind != token.SEMICOLON && (saving || text == "Save")
		if kind == token.SEMICOLON || before == token.STRING && kind != token.ADD {
			start = ""
		}
		if name, err := strconv.Unquote(text); kind == token.STRING && err == nil && !saving {
			n.plain[name] = true
			if before == token.ADD {
				name = start + gap + name
			}
			start = verb.ReplaceAllString(name, gap)
			if strings.Contains(start, gap) {
				n.patterns = append(n.patterns, start)
			}
		}
		before = kind
	}
}

// paths returns all that the names may stand for. A gap is filled only by a number or by
// another of the notebook's texts, so that name + ".png" does not carry off every picture.
func (n names) paths(onDisk func(string) string) (paths []string) {
	fillings, folders := []string{`\d+`}, []string{"."}
	for name := range n.plain {
		if name == "" || !isPossibleName(name) {
			continue
		}
		paths, fillings = append(paths, name), append(fillings, regexp.QuoteMeta(name))
		if info, err := os.Stat(onDisk(name)); err == nil && info.IsDir() {
			folders = append(folders, name)
		}
	}
	filesIn := func(folder string) (files []string) {
		entries, _ := os.ReadDir(onDisk(folder))
		for _, entry := range entries {
			files = append(files, path.Join(folder, entry.Name()))
		}
		return files
	}
	for _, folder := range folders {
		if n.folders && n.plain[folder] && strings.Trim(folder, "./") != "" { // dots may be the row of a drawing
			paths = append(paths, filesIn(folder)...)
		}
	}
	for _, pattern := range n.patterns {
		fits, err := regexp.Compile("^(" + strings.ReplaceAll(regexp.QuoteMeta(path.Clean(pattern)), gap, "("+strings.Join(fillings, "|")+")+") + ")$")
		if err != nil || !IsData("x"+path.Ext(pattern)) {
			continue
		}
		fixed, _, _ := strings.Cut(pattern, gap)
		for _, folder := range append(slices.Clone(folders), path.Dir(fixed)) {
			paths = append(paths, slices.DeleteFunc(filesIn(folder), func(name string) bool { return !fits.MatchString(name) })...)
		}
	}
	return paths
}

func isPossibleName(text string) bool { return len(text) < 500 && !strings.ContainsAny(text, "\n"+gap) }
