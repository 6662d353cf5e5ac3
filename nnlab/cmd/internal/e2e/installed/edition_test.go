package installed

import (
	"bytes"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/nnlab-go/course/nnlab/cmd/internal/e2e"
	"github.com/nnlab-go/course/nnlab/cmd/internal/ipynb"
)

func contents(t *testing.T, dir string) map[string][]byte {
	t.Helper()
	files := map[string][]byte{}
	e2e.Must(t, fs.WalkDir(os.DirFS(dir), ".", func(name string, entry fs.DirEntry, err error) error {
		if err == nil && entry.Type().IsRegular() {
			files[name], err = os.ReadFile(filepath.Join(dir, name))
		}
		return err
	}))
	return files
}

// answers returns the long lines that are only in the solutions, cut at what JSON
// would escape.
func answers(t *testing.T) (lines []string) {
	block := regexp.MustCompile(`(?s)BEGIN SOLUTION.*?\n(.*?)END SOLUTION`)
	var lessons, solved strings.Builder
	folder := filepath.Join(e2e.Root(t), "notebooks", "solutions")
	names, _ := fs.Glob(os.DirFS(folder), "*.ipynb")
	for _, name := range names {
		nb, err := ipynb.Read(filepath.Join(folder, name))
		e2e.Must(t, err)
		for _, cell := range nb.Cells {
			lessons.WriteString(block.ReplaceAllString(string(cell.Source), ""))
			for _, match := range block.FindAllStringSubmatch(string(cell.Source), -1) {
				solved.WriteString(match[1] + "\n")
			}
		}
	}
	for piece := range strings.FieldsFuncSeq(solved.String(), func(r rune) bool { return strings.ContainsRune("\n\t\"\\", r) }) {
		if piece = strings.TrimSpace(piece); len(piece) >= 40 && !strings.Contains(lessons.String(), piece) {
			lines = append(lines, piece)
		}
	}
	return lines
}

func holdsNoAnswers(t *testing.T, files map[string][]byte) {
	lines := answers(t)
	teachers, err := os.ReadFile(e2e.Program(t))
	e2e.Must(t, err)
	if len(lines) < 50 || !bytes.Contains(teachers, []byte(lines[0])) {
		t.Fatalf("this test would find nothing: it has %d answers", len(lines))
	}
	heldBack := regexp.MustCompile(`solutions|_test\.go$|testdata|^\.git/|twins_iq`)
	for name, data := range files {
		if heldBack.MatchString(name) {
			t.Errorf("the edition has %s", name)
		}
		for _, line := range lines {
			if bytes.Contains(data, []byte(line)) {
				t.Errorf("%s gives away %q", name, line)
			}
		}
	}
}

func hasNoDeadLinks(t *testing.T, edition string, files map[string][]byte) {
	link, links := regexp.MustCompile(`\]\(([^:#)\s"]*[./][^:#)\s"]*)[#)]`), 0
	for name, data := range files {
		if path.Ext(name) != ".md" || strings.HasPrefix(name, "nnlab/") {
			continue
		}
		for _, match := range link.FindAllSubmatch(data, -1) {
			links++
			if _, err := os.Stat(filepath.Join(edition, path.Dir(name), string(match[1]))); err != nil {
				t.Errorf("%s links to %s", name, match[1])
			}
		}
	}
	if links == 0 {
		t.Error("no link was found")
	}
}
