package workspace_test

import (
	"bytes"
	"compress/gzip"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/nnlab-go/course/nnlab/hopfield"
	"github.com/nnlab-go/course/nnlab/internal/mistake"
	"github.com/nnlab-go/course/nnlab/internal/testkit"
	"github.com/nnlab-go/course/nnlab/workspace"
)

func TestBadFilesGetAClearError(t *testing.T) {
	path := filepath.Join(t.TempDir(), "mijn café.nnlab")
	sampleHopfield(hopfield.Lab).Save(path)
	good := mistake.Must(os.ReadFile(path))
	text := string(mistake.Must(io.ReadAll(mistake.Must(gzip.NewReader(bytes.NewReader(good))))))
	edited := func(old, replacement string) []byte {
		var file bytes.Buffer
		packed := gzip.NewWriter(&file)
		mistake.Must(io.WriteString(packed, strings.Replace(text, old, replacement, 1)))
		mistake.Check(packed.Close())
		return file.Bytes()
	}
	flipped := bytes.Clone(good)
	flipped[len(good)/2] ^= 1
	open := func() { workspace.Open[workspace.Hopfield](path) }
	for _, c := range []struct {
		want    string
		content []byte
	}{
		{"is empty (0 bytes)", nil},
		{"not a workspace file", []byte("name,age\n")},
		{"damaged or cut short", good[:len(good)-9]},
		{"damaged or cut short", flipped},
		{"a newer nnlab saved it (format 3", edited(`"Version":1`, `"Version":3`)},
		{`damaged: there is no paradigm "Elman (lab)"`, edited("Hopfield", "Elman")},
		{"damaged: it has 3 flags where 5 belong", edited(`"Width":3`, `"Width":5`)},
		{"damaged: there is no layer 7", edited(`"To":1`, `"To":7`)},
	} {
		mistake.Check(os.WriteFile(path, c.content, 0o600))
		testkit.Stops(t, c.want, open)
	}
	sampleBackprop().Save(path)
	testkit.Stops(t, "holds a Backprop workspace", open)
	mistake.Check(os.Remove(path))
	testkit.Stops(t, `there is no "mijn café.nnlab"`, open)
}

func TestAFailedSaveLeavesTheOldFile(t *testing.T) {
	folder := t.TempDir()
	path, ws := filepath.Join(folder, "mine.nnlab"), sampleBackprop()
	ws.Save(path)
	ws.Params.Eta = -1
	testkit.Stops(t, "Eta is -1", func() { ws.Save(path) })
	testkit.Equal(t, "the old rate", workspace.Open[workspace.Backprop](path).Params.Eta, 0.5)
	testkit.Equal(t, "files", len(mistake.Must(os.ReadDir(folder))), 1)
	testkit.Stops(t, "there is no folder", func() { sampleBackprop().Save(filepath.Join(folder, "nowhere", "mine.nnlab")) })
}
